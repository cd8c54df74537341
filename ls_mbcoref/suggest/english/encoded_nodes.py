"""What the encoder saw of each node's head word, alone and with the heads of its candidates."""

from collections.abc import Iterator, Sequence

import numpy as np

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.suggest.encoder import CHANNELS, STATE_SIZE, Encoder, Window
from ls_mbcoref.suggest.english.graph import NodeGraph

_STATE_BOUND = 3
"""A few of the encoder's dimensions are tens of times as large as the rest, and would drown them."""
_SEEN_TOGETHER = 128


class EncodedNodes:
    """The arrays are filled by `read`. A node without a head word keeps its zeros."""

    def __init__(self, graph: NodeGraph, encoder: Encoder) -> None:
        self._graph, self._encoder = graph, encoder
        self.states = np.zeros((len(graph.nodes), STATE_SIZE), dtype=np.float32)
        self.attention = np.zeros((*graph.candidates.shape, CHANNELS + 1), dtype=np.uint8)
        """It is [node, candidate, channel]. The last channel says that the encoder saw the two together."""

    def read(self, document: Document, mentions: Sequence[Span]) -> Iterator[Window]:
        """Yield the windows too, so that one pass of the encoder serves the pointer as well."""
        nodes, candidates = self._graph.nodes, self._graph.candidates
        heads = nodes.words.possible_heads()
        numbers = np.full(len(nodes.words), -1)
        numbers[heads] = np.arange(len(heads))
        own = numbers[nodes.head]
        spans = [nodes.words.span(at, at) for at in heads.tolist()]
        for window in self._encoder.read(document.text, document.title, mentions, spans):
            if len(window.heads):
                rows = np.flatnonzero((window.heads[0] <= own) & (own <= window.heads[-1]))
                read, others = own[rows] - window.heads[0], own[candidates[rows]] - window.visible[0]
                self.states[rows] = window.states[window.head_positions[read]].mean(1).clip(-_STATE_BOUND, _STATE_BOUND)
                row, column = np.nonzero((others >= 0) & (others < len(window.visible)))
                self.attention[rows[row], column, :-1] = window.head_attention[read[row], others[row, column]]
                self.attention[rows[row], column, -1] = _SEEN_TOGETHER
            yield window
