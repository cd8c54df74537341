"""From a ranker's probability to the chance that an annotator gives the same answer."""

from typing import NamedTuple

import numpy as np

from ls_mbcoref.suggest.network import Array

_PRECISION = 0.915
"""At the threshold, on held-out documents: 0.90 and a margin for the error of that estimate."""
_FEWEST_FOR_THRESHOLD = 1000
_PRIOR_ANSWERS = 20


class Calibration(NamedTuple):
    slope: float = 1.0
    intercept: float = 0.0
    threshold: float = 0.8

    def confidence(self, probabilities: Array) -> Array:
        return np.asarray(1 / (1 + np.exp(-self.slope * _logit(probabilities) - self.intercept)))

    def refitted(self, probabilities: Array, is_right: Array) -> "Calibration":
        """On held-out answers. The fewer there are, the nearer it stays to this one."""
        inputs = np.column_stack([_logit(probabilities), np.ones(len(probabilities))])
        weights = prior = np.array([self.slope, self.intercept])
        # Bounding the curvature by its greatest value makes every step safe.
        curvature = inputs.T @ inputs / 4 + _PRIOR_ANSWERS * np.eye(2)
        for _ in range(200):
            error = 1 / (1 + np.exp(-inputs @ weights)) - is_right
            weights = weights - np.linalg.solve(curvature, inputs.T @ error + _PRIOR_ANSWERS * (weights - prior))
        fitted = Calibration(round(float(weights[0]), 4), round(float(weights[1]), 4), self.threshold)
        if len(is_right) < _FEWEST_FOR_THRESHOLD:
            return fitted
        order = np.argsort(-probabilities)
        precise = np.flatnonzero(np.cumsum(is_right[order]) >= _PRECISION * np.arange(1, len(order) + 1))
        lowest = fitted.confidence(probabilities[order[precise[-1]]]) if len(precise) else _PRECISION
        return fitted._replace(threshold=round(float(lowest), 2))


def _logit(probabilities: Array) -> Array:
    bounded = np.clip(probabilities, 1e-4, 1 - 1e-4).astype(np.float64)
    return np.asarray(np.log(bounded / (1 - bounded)))
