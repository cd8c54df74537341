"""From each mention's chances of linking to earlier ones, to chains."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array

OPENS_CHAIN, NO_MENTION = -2, -1
"""These two choices follow a mention's candidates."""
_EAGERNESS = 1.3
"""A mention joins a chain if that is this many times less likely than its opening one, which gives the best F1."""
_NEGLIGIBLE = 0.005


class Clustering:
    """Each mention in turn joins the chain on whose members most of its chances lie. A chain goes by its first mention.

    Only the `kept` mentions take part. Those that are `bound` to one thing share a chain, and two things never do.
    """

    def __init__(
        self, candidates: Array, chances: Array, kept: Array, bound: Mapping[int, Hashable] | None = None
    ) -> None:
        self._earlier, self._bound = list(range(len(kept))), dict(bound or {})
        self.antecedent = [-1] * len(kept)
        self.confidence: list[float] = chances[:, OPENS_CHAIN:].sum(1).tolist()
        is_likely = (chances[:, :OPENS_CHAIN] > _NEGLIGIBLE) & kept[candidates]
        begun: dict[Hashable, int] = {}
        for own in np.flatnonzero(kept).tolist():
            row, thing = is_likely[own], self._bound.get(own)
            totals: defaultdict[int, float] = defaultdict(float)
            best = {}
            for chance, other in sorted(
                zip(chances[own, :OPENS_CHAIN][row].tolist(), candidates[own, row].tolist(), strict=True)
            ):
                if thing is None or self._bound.get(self._first(other), thing) == thing:
                    totals[self._first(other)] += chance
                    best[self._first(other)] = other
            chain = max(totals, key=totals.__getitem__, default=None)
            if chain is not None and totals[chain] * _EAGERNESS > self.confidence[own]:
                self.antecedent[own], self.confidence[own] = best[chain], totals[chain]
                self._join(own, chain)
            if thing is not None:
                self._join(own, begun.setdefault(thing, own))
                self._bound[self._first(own)], self.confidence[own] = thing, 1.0
        self.chain = [self._first(each) for each in range(len(kept))]

    def _first(self, mention: int) -> int:
        while self._earlier[mention] != mention:
            mention = self._earlier[mention]
        return mention

    def _join(self, one: int, other: int) -> None:
        first, later = sorted((self._first(one), self._first(other)))
        self._earlier[later] = first
