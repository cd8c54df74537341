"""Krippendorff's alpha over sets of antecedents, with Passonneau's MASI distance."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from ls_mbcoref.measures.bootstrap import Array, ratio
from ls_mbcoref.model.answers import AnswerKey


def masi_similarity(one: AnswerKey, other: AnswerKey) -> float:
    """Jaccard's index, times 2/3 if one set holds the other and 1/3 if they only overlap."""
    if one == other:
        return 1.0
    shared = len(one & other)
    return shared / len(one | other) * (2 if shared == min(len(one), len(other)) else 1) / 3


class Alpha:
    """A `Statistic`, built from each document's observed disagreement and how often it has each answer."""

    def __init__(self, disagreements: Sequence[float], answers: Sequence[Mapping[AnswerKey, float]]) -> None:
        numbers: dict[AnswerKey, int] = {}
        columns = [numbers.setdefault(key, len(numbers)) for counts in answers for key in counts]
        rows = np.repeat(np.arange(len(answers)), [len(counts) for counts in answers])
        self._counts = csr_array(([count for counts in answers for count in counts.values()], (columns, rows)))
        self._similarity = _similarities(list(numbers))
        self._disagreements = np.array(disagreements)

    def __call__(self, weights: Array) -> Array:
        """Alpha for each row of document weights; NaN where every answer is the same."""
        totals = self._counts @ weights.T
        size = totals.sum(axis=0)
        expected = size**2 - (totals * (self._similarity @ totals)).sum(axis=0)
        return 1 - ratio((size - 1) * (weights @ self._disagreements), expected.round(6))


def _similarities(keys: list[AnswerKey]) -> csr_array:
    """The MASI similarity of every two answers, which is 0 unless they share an antecedent."""
    names: dict[str | None, int] = {}
    members = [[names.setdefault(name, len(names)) for name in key or [None]] for key in keys]
    sizes = np.array([len(each) for each in members])
    rows, columns = np.repeat(np.arange(len(keys)), sizes), np.concatenate(members)
    incidence = csr_array((np.ones(len(rows)), (rows, columns)))
    overlaps = (incidence @ incidence.T).tocoo()
    shared, one, other = overlaps.data, sizes[overlaps.row], sizes[overlaps.col]
    is_same, is_subset = shared == np.maximum(one, other), shared == np.minimum(one, other)
    monotonicity = np.select([is_same, is_subset], [1, 2 / 3], default=1 / 3)
    return csr_array((shared / (one + other - shared) * monotonicity, (overlaps.row, overlaps.col)))
