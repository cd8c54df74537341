"""The network that scores a mention's candidates, and its training."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ls_mbcoref.suggest.features import SHORTLIST, Block
from ls_mbcoref.suggest.network import Adam, Array, Network, dropout, softmax

NO_REFERENCE, UNLISTED = SHORTLIST, SHORTLIST + 1
"""Two choices after the shortlist. The second is an antecedent that it lacks, and is never suggested."""
CHOICES = SHORTLIST + 2
STYLES = ("grounded", "span", "treebank")
"""Whose answers to imitate. People disagree by task on what counts as a reference."""
_HIDDEN = 48
_MENTIONS_PER_STEP = 96
_FEWEST_STEPS = 60


@dataclass(frozen=True)
class Example:
    block: Block
    style: str
    targets: Array
    """[mention, choice]: the weight of the answers that made each choice."""


class Schedule(NamedTuple):
    epochs: int = 12
    rate: float = 4e-3
    decay: float = 0.3
    dropped: float = 0.15


class _Pass(NamedTuple):
    pair_values: list[Array]
    context: Array
    probabilities: Array


class Ranker:
    """Answers every mention twice: the second time it also sees its first answers to the mentions around."""

    def __init__(self, mention: Network, pair: Network, context: Network) -> None:
        self._networks = self._mention, self._pair, self._context = mention, pair, context

    @classmethod
    def random(cls, like: Block, random: np.random.Generator) -> "Ranker":
        return cls(
            Network.random([like.mention_features.shape[1] + len(STYLES), _HIDDEN, _HIDDEN + 2], random),
            Network.random([like.pair_features.shape[2], _HIDDEN, _HIDDEN // 2, 1], random),
            Network.random([len(like.links), _HIDDEN], random),
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str) -> "Ranker":
        return cls(*(Network.from_arrays(arrays, f"{name}.{part}") for part in range(3)))

    def to_arrays(self, name: str) -> dict[str, Array]:
        parts = (network.to_arrays(f"{name}.{part}") for part, network in enumerate(self._networks))
        return {key: array for arrays in parts for key, array in arrays.items()}

    def probabilities(self, block: Block, style: str) -> Array:
        """[mention, choice]"""
        return self._forward(block, _styled(block.mention_features, style), block.pair_features)[1][-1].probabilities

    def trained(
        self, examples: Sequence[Example], schedule: Schedule, random: np.random.Generator, *, stay_close: bool
    ) -> "Ranker":
        """A copy after training, its weights pulled towards the present ones or towards zero."""
        copy = Ranker(*(Network(network.parameters) for network in self._networks))
        batches = [batch for _ in range(schedule.epochs) for batch in _batches(examples, random)]
        while len(batches) < _FEWEST_STEPS:
            batches += _batches(examples, random)
        anchors = self._parameters if stay_close else None
        optimiser = Adam(copy._parameters, len(batches), schedule.rate, schedule.decay, anchors)
        for batch in batches:
            gradients = [copy._gradients(example, schedule.dropped, random) for example in batch]
            optimiser.step([np.sum(each, axis=0) / _MENTIONS_PER_STEP for each in zip(*gradients, strict=True)])
        # As they will be stored, so that a model answers alike before it is saved and after it is loaded.
        return Ranker.from_arrays(copy.to_arrays("ranker"), "ranker")

    @property
    def _parameters(self) -> list[Array]:
        return [parameter for network in self._networks for parameter in network.parameters]

    def _forward(self, block: Block, mention_inputs: Array, pair_inputs: Array) -> tuple[list[Array], list[_Pass]]:
        count = len(block.mentions)
        mention_values = self._mention.forward(mention_inputs)
        shift = np.repeat(mention_values[-1][:, 2:], SHORTLIST, axis=0)
        context = np.zeros((count * SHORTLIST, len(block.links)), dtype=np.float32)
        passes: list[_Pass] = []
        for _ in range(2):
            if passes:
                context = _context(block, passes[0].probabilities)
            values = self._pair.forward(pair_inputs.reshape(count * SHORTLIST, -1), shift + self._context(context))
            scores = np.where(block.shortlist < len(block.candidates), values[-1].reshape(count, SHORTLIST), -np.inf)
            passes.append(_Pass(values, context, softmax(np.column_stack([scores, mention_values[-1][:, :2]]))))
        return mention_values, passes

    def _gradients(self, example: Example, dropped: float, random: np.random.Generator) -> list[Array]:
        block, targets = example.block, example.targets
        mention_inputs = _styled(dropout(block.mention_features, 2 * dropped, random), example.style)
        # A feature is dropped for all of a mention's candidates at once, which leaves their comparison fair.
        kept = dropout(np.ones_like(block.pair_features[:, :1]), dropped, random)
        mention_values, passes = self._forward(block, mention_inputs, block.pair_features * kept)
        totals = []
        for weight, each in zip((0.4, 1), passes, strict=True):
            error = weight * (each.probabilities * targets.sum(1, keepdims=True) - targets)
            pair, shift = self._pair.backward(each.pair_values, error[:, :SHORTLIST].reshape(-1, 1))
            to_mention = np.column_stack([error[:, SHORTLIST:], shift.reshape(len(error), SHORTLIST, -1).sum(1)])
            totals.append([to_mention, *pair, each.context.T @ shift, shift.sum(0)])
        to_mention, *others = (first + second for first, second in zip(*totals, strict=True))
        return [*self._mention.backward(mention_values, to_mention)[0], *others]


def _styled(features: Array, style: str) -> Array:
    flags = np.tile(np.array([each == style for each in STYLES], dtype=np.float32), (len(features), 1))
    return np.column_stack([features, flags])


def _context(block: Block, probabilities: Array) -> Array:
    """For each pair and each kind of link, how far the linked mentions chose that candidate."""
    rows = np.arange(len(probabilities))[:, None]
    by_candidate = np.zeros((len(rows), len(block.candidates) + 1), dtype=np.float32)
    by_candidate[rows, block.shortlist] = probabilities[:, :SHORTLIST]
    linked = (block.links @ by_candidate)[:, rows, block.shortlist]
    return np.sqrt(linked.reshape(len(block.links), -1).T)


def _batches(examples: Sequence[Example], random: np.random.Generator) -> list[list[Example]]:
    batches: list[list[Example]] = [[]]
    size = 0
    for index in random.permutation(len(examples)):
        if size >= _MENTIONS_PER_STEP:
            batches.append([])
            size = 0
        batches[-1].append(examples[index])
        size += np.count_nonzero(examples[index].targets.any(1))
    return batches
