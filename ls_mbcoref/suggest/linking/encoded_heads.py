"""What the encoder saw of each word that may head a mention."""

import numpy as np

from ls_mbcoref.plumbing.network import Array
from ls_mbcoref.suggest.encoder import Window
from ls_mbcoref.suggest.linking.nodes import Nodes
from ls_mbcoref.text.tagging.words import TaggedWords

_STATE_BOUND = 3
"""A few of the encoder's dimensions are tens of times as large as the rest, and would drown them."""


class EncodedHeads:
    def __init__(self, words: TaggedWords) -> None:
        heads = words.possible_heads()
        self.spans = [words.span(at, at) for at in heads.tolist()]
        self._number = np.full(len(words), -1)
        self._number[heads] = np.arange(len(heads))
        self._windows: list[tuple[Array, Array, Array]] = []
        self._states: list[Array] = []

    def add(self, window: Window) -> None:
        if len(window.heads):
            self._windows.append((window.heads, window.visible, window.head_attention))
        self._states.append(window.states[window.head_positions].mean(1).astype(np.float16))

    def states(self, nodes: Nodes) -> Array:
        """Return [node, dimension]. A node without a head word gets zeros."""
        states = np.pad(np.concatenate(self._states), ((0, 1), (0, 0)))[self._number[nodes.head]]
        return np.asarray(states.astype(np.float32).clip(-_STATE_BOUND, _STATE_BOUND))

    def attention(self, nodes: Nodes, rows: Array, candidates: Array) -> Array:
        """Return [row, candidate, channel]. The last channel says that the encoder saw the two together."""
        own, others = self._number[nodes.head[rows]], self._number[nodes.head[candidates]]
        found = np.zeros((*candidates.shape, self._windows[0][2].shape[2] + 1), dtype=np.uint8)
        for heads, visible, attention in self._windows:
            is_read = (heads[0] <= own) & (own <= heads[-1])
            row, column = np.nonzero(is_read[:, None] & (visible[0] <= others) & (others <= visible[-1]))
            found[row, column, :-1] = attention[own[row] - heads[0], others[row, column] - visible[0]]
            found[row, column, -1] = 128
        return found
