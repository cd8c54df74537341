"""A small head on the frozen encoder, which turns its attention into the probability that two tokens corefer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.suggest.ranking.encoder import TOKENS_PER_MENTION, Encoder, Window
from ls_mbcoref.suggest.ranking.features import Evidence
from ls_mbcoref.suggest.ranking.network import Array, Network, softmax

CHANNELS = ("any mention", "noun or name")
_STATE_FEATURES = 32
_ATTENTION_BANDS = 12
"""The ranker also gets the plain attention, averaged over pairs of layers in each direction."""


@dataclass(frozen=True)
class Pointer:
    encoder: Encoder
    reduction: Network
    """The principal components of the encoder's states."""
    network: Network

    @classmethod
    def from_arrays(cls, encoder: Encoder, arrays: Mapping[str, Array]) -> "Pointer":
        return cls(encoder, Network.from_arrays(arrays, "reduction"), Network.from_arrays(arrays, "pointer"))

    def to_arrays(self) -> dict[str, Array]:
        return self.reduction.to_arrays("reduction") | self.network.to_arrays("pointer")

    def __call__(self, document: Document, mentions: Sequence[Span]) -> Evidence:
        offsets = np.full((len(mentions), TOKENS_PER_MENTION), -2)
        weights = np.zeros((*offsets.shape, len(CHANNELS) + _ATTENTION_BANDS), dtype=np.float32)
        features = np.zeros((len(mentions), len(CHANNELS) + _STATE_FEATURES), dtype=np.float32)
        for window in self.encoder.read(document.text, document.title, mentions):
            inputs, rows, width = self.inputs(window), window.mentions, window.attended.shape[1]
            scores = self.network(inputs.reshape(-1, inputs.shape[2])).reshape(len(rows), width, -1)
            scores[window.attended == window.positions[:, None]] = -np.inf
            pointed = softmax(scores.transpose(0, 2, 1)).transpose(0, 2, 1)
            bands = window.attention.reshape(len(rows), width, _ATTENTION_BANDS, -1).mean(3, dtype=np.float32)
            weights[rows, :width] = np.concatenate([pointed, bands], axis=2)
            offsets[rows, :width] = window.offsets[window.attended, 0]
            state = self.reduction(window.states[window.positions].astype(np.float32))
            features[rows] = np.column_stack([pointed[:, 0], state[:, :_STATE_FEATURES] / 2])
        return Evidence(offsets, weights, features)

    def inputs(self, window: Window) -> Array:
        """[mention, attended token, feature]"""
        states = self.reduction(window.states.astype(np.float32))
        own, other = states[window.positions][:, None, :], states[window.attended]
        distance = window.attended - window.positions[:, None]
        start = window.offsets[window.attended, 0]
        place = [start == -2, start == -1, distance > 0, np.log1p(np.abs(distance)) / 3 * (start >= 0)]
        parts = [
            np.log1p(window.attention.astype(np.float32) * 200) / 3,
            np.stack([*place, (own * other).mean(2)], axis=2),
            np.broadcast_to(own / 2, other.shape),
            other / 2,
            own * other / 4,
        ]
        return np.concatenate(parts, axis=2, dtype=np.float32)
