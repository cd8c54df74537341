"""The network that scores each node's candidates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array, softmax
from ls_mbcoref.plumbing.weights import load_weights
from ls_mbcoref.suggest import SHIPPED
from ls_mbcoref.suggest.english.encoded_nodes import EncodedNodes
from ls_mbcoref.suggest.english.graph import NodeGraph
from ls_mbcoref.suggest.english.link_chances import NodeLinks
from ls_mbcoref.suggest.english.nodes import Nodes
from ls_mbcoref.suggest.english.pairs import pair_features

HIDDEN, PRODUCTS = 64, 32
WORD_SLOTS = 4
_ROWS_AT_ONCE = 1000

Values = Any
"""These are NumPy's arrays when the linker answers, and torch's tensors when it learns."""


class LinkerSchema(NamedTuple):
    """The features that a linker reads, and the words for which it has vectors of its own."""

    node: Sequence[str]
    pair: Sequence[str]
    words: Sequence[str]


@dataclass(frozen=True, eq=False)
class NodeLinker:
    schema: LinkerSchema
    weights: Mapping[str, Values]

    @classmethod
    def from_arrays(cls, schema: Mapping[str, list[str]], arrays: Mapping[str, Array]) -> "NodeLinker":
        own = {name: array for name, array in arrays.items() if name.startswith("linker.")}
        weights = {name.removeprefix("linker."): array.astype(np.float32) for name, array in own.items()}
        return cls(LinkerSchema(*(tuple(schema[part]) for part in LinkerSchema._fields)), weights)

    def to_arrays(self) -> dict[str, Array]:
        return {f"linker.{name}": array.astype(np.float16) for name, array in self.weights.items()}

    def link(self, graph: NodeGraph, encoded: EncodedNodes | None = None) -> NodeLinks:
        nodes, features, candidates = graph.nodes, graph.features, graph.candidates
        states = encoded.states if encoded else None
        described = self.describe(features.table.only(tuple(self.schema.node)), self.word_rows(nodes), states)

        def chances() -> Iterator[Array]:
            for rows in np.split(np.arange(len(nodes)), range(_ROWS_AT_ONCE, len(nodes), _ROWS_AT_ONCE)):
                others = candidates[rows]
                pairs = pair_features(nodes, features, rows, others).only(tuple(self.schema.pair))
                attention = encoded.attention[rows].astype(np.float32) if encoded else None
                scores = np.where(others < 0, -np.inf, self.score(described, rows, others, pairs, attention))
                yield softmax(np.column_stack([scores, described[rows, :2]]))

        return NodeLinks(nodes, features, candidates, np.concatenate(list(chances())))

    def word_rows(self, nodes: Nodes) -> Array:
        """Return [node, WORD_SLOTS]: the vectors' rows for its head, its first word and the words on either side."""
        rows = np.array([self._row_of.get(key, 0) for key in nodes.words.keys])
        return np.asarray(rows[np.column_stack([nodes.head, nodes.first, nodes.first - 1, nodes.last + 1])])

    def describe(self, features: Values, word_rows: Values, states: Values | None) -> Values:
        """Give each node the scores for opening a chain and for being no mention, then its four vectors for `score`."""
        weights = self.weights
        words = weights["vectors"][word_rows].reshape(len(word_rows), -1)
        hidden = features @ weights["node"] + words @ weights["words"] + weights["node_bias"]
        if states is not None:
            hidden += states @ weights["states"]
        return hidden.clip(0) @ weights["description"] + weights["description_bias"]

    def score(self, described: Values, rows: Values, others: Values, pairs: Values, attention: Values | None) -> Values:
        """Return [row, candidate]. A node has one half of its vectors for linking, and one for being linked to."""
        weights, half = self.weights, HIDDEN + PRODUCTS
        own, other = described[:, 2 : 2 + half][rows][:, None], described[:, 2 + half :][others]
        hidden = _applied(pairs, weights["pair"]) + own[..., :HIDDEN] + other[..., :HIDDEN]
        hidden += _applied(own[..., HIDDEN:] * other[..., HIDDEN:], weights["products"])
        if attention is not None:
            hidden += _applied(attention, weights["attention"] / 128)
        inner = _applied(hidden.clip(0), weights["inner"]) + weights["inner_bias"]
        return _applied(inner.clip(0), weights["score"])[..., 0]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.schema.words, 1)}


@cache
def shipped_node_linker() -> NodeLinker:
    header, arrays = load_weights(SHIPPED / "light.npz")
    return NodeLinker.from_arrays(header["linker"], arrays)


def _applied(pairs: Values, weights: Values) -> Values:
    """One flat product is far faster than one for each row."""
    return (pairs.reshape(-1, pairs.shape[-1]) @ weights).reshape(*pairs.shape[:-1], -1)
