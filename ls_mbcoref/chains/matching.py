"""The best one-to-one pairing in a sparse table of weights, which CEAF needs.

SciPy's solver wants a dense matrix, and takes longer to import than a thousand documents take to score.
"""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush


def best_total(rows: Sequence[Mapping[int, float]]) -> float:
    """Each row maps columns, numbered from 0, to positive weights. The Hungarian method, by shortest paths."""
    prices: dict[int, float] = {}
    owners: dict[int, int] = {}
    taken: dict[int, int] = {}
    for newcomer in range(len(rows)):
        # A row may also stay unpaired: it then takes the column ~row, which is its alone and worth nothing.
        frontier: list[tuple[float, int, int]] = []
        reached: dict[int, tuple[float, int]] = {}
        row, loss = newcomer, 0.0
        while True:
            heappush(frontier, (loss, ~row, row))
            for column, weight in rows[row].items():
                if column not in reached:
                    heappush(frontier, (loss - weight + prices.get(column, 0), column, row))
            loss, column, row = heappop(frontier)
            while column in reached:
                loss, column, row = heappop(frontier)
            if column not in owners:
                break
            reached[column] = loss, row
            row = owners[column]
            loss += rows[row][column] - prices.get(column, 0)
        for passed, (its_loss, _) in reached.items():
            prices[passed] = prices.get(passed, 0) + loss - its_loss
        while row != newcomer:
            owners[column] = row
            taken[row], column = column, taken[row]
            row = reached[column][1]
        owners[column], taken[row] = row, column
    return sum([rows[row].get(column, 0) for row, column in taken.items()])
