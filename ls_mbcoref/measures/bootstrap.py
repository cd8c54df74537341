"""Percentile intervals from resampling whole documents, since the mentions of one document are not independent."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Interval = tuple[float, float]
Statistic = Callable[[Array], Array]
"""Gets rows that say how often each document was drawn, and gives a row of results for each."""
RESAMPLES = 1000
_CELLS_AT_ONCE = 1 << 20


def resample(statistic: Statistic, documents: int, seed: int) -> Array:
    """Give one row of results for each resample."""
    generator, rows = np.random.default_rng(seed), []
    batch = max(_CELLS_AT_ONCE // documents, 1)
    for done in range(0, RESAMPLES, batch):
        draws = generator.integers(documents, size=(min(batch, RESAMPLES - done), documents))
        rows.append(statistic(np.array([np.bincount(row, minlength=documents) for row in draws], dtype=np.float64)))
    return np.concatenate(rows)


def interval(values: Array) -> Interval | None:
    """The central 95% of the resamples in which the statistic is defined."""
    defined = values[np.isfinite(values)]
    if not defined.size:
        return None
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)


def ratio(numerator: Array, denominator: Array) -> Array:
    """The ratio is NaN where the denominator is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(denominator == 0, np.nan, numerator / denominator)
