"""The linker's network. It scores spans as mentions, and then each mention's earlier ones as its antecedent."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array, softmax
from ls_mbcoref.suggest.linking.english_hints import EnglishHints
from ls_mbcoref.suggest.linking.plain_words import PlainWords
from ls_mbcoref.suggest.linking.span_pairs import Pairs
from ls_mbcoref.suggest.linking.word_encoder import Encoding

Values = Any
"""These are NumPy's arrays when the linker answers, and torch's tensors when it learns."""

CANDIDATES = 24
IMPOSSIBLE = -1e4
_LONGEST_SPAN = 30
_LENGTHS = (1, 2, 3, 4, 5, 7, 10, 14, 20)
_SPANS_PER_WORD, _NODES_PER_WORD = 0.8, 0.45
LEAST_LOG_ODDS = -2
_WORDS_TO_THE_HEAD = 7
_MENTIONS_BACK = 600
_DILATIONS = (1, 2, 4, 1)
_USUAL_WORDS = 50
"""States are centred on their text's own mean, which takes out its language, as if it had so many usual words more."""


class Reading(NamedTuple):
    """All that the network reads of a text. A neural linker has an encoding, and the other has hints for English."""

    words: PlainWords
    encoding: Encoding | None
    hints: EnglishHints | None


class Arithmetic:
    """What NumPy and torch spell differently, and the layers' weights."""

    def __init__(self, weights: Mapping[str, Values]) -> None:
        self.weights = weights

    def linear(self, name: str, inputs: Values, size: int) -> Values:
        """`size` is that of the output, which matters only to a network that has no weights yet."""
        flat = inputs.reshape(-1, inputs.shape[-1])  # One flat product is far faster than one for each row.
        return (flat @ self.weights[name] + self.weights[f"{name}.bias"]).reshape(*inputs.shape[:-1], size)

    def values(self, array: Array) -> Values:
        return array.astype(np.float32)

    def array(self, values: Values) -> Array:
        return np.asarray(values)

    def rows(self, values: Values, rows: Array) -> Values:
        return values[rows]

    def joined(self, parts: Sequence[Values]) -> Values:
        return np.concatenate(parts, axis=-1)

    def softmax(self, scores: Values) -> Values:
        return softmax(scores)

    def active(self, values: Values) -> Values:
        return np.maximum(values, 0)

    def dropout(self, values: Values, share: float) -> Values:
        return values

    def stacked(self, columns: Sequence[Array]) -> Values:
        shape = np.broadcast_shapes(*(each.shape for each in columns))
        stacked = np.empty((len(columns), *shape), dtype=np.float32)
        for number, column in enumerate(columns):
            stacked[number] = column
        return self.values(np.moveaxis(stacked, 0, -1))


class WordLayer:
    """It reads each word among its neighbours. `style` is the vector of the guidelines to imitate."""

    def __init__(self, math: Arithmetic, reading: Reading, forms: Array, style: Values) -> None:
        self.math, self.reading, count = math, reading, len(reading.words)
        self.size = size = len(style)
        vectors = math.rows(math.weights["vectors"], forms).reshape(count, -1)
        hidden = math.linear("words", math.joined([vectors, math.values(reading.words.features)]), size) + style
        if reading.hints:
            hidden = hidden + math.linear("word_hints", math.values(reading.hints.of_words), size)
        self.states = None
        if reading.encoding:
            states = math.values(reading.encoding.states)
            states -= (states.sum(0) + _USUAL_WORDS * math.weights["usual_state"]) / (count + _USUAL_WORDS)
            self.states = (states / math.weights["state_deviation"]).clip(-4, 4)
            hidden = hidden + math.linear("states", math.dropout(self.states, 0.3), size)
        hidden = math.active(hidden)
        for layer, step in enumerate(_DILATIONS[: 2 if reading.encoding else None]):
            around = (np.arange(count)[:, None] + [-step, 0, step]).clip(0, count - 1)
            context = math.rows(math.dropout(hidden, 0.15), around).reshape(count, -1)
            hidden = hidden + math.active(math.linear(f"context{layer}", context, size))
        self.hidden = math.dropout(hidden, 0.15)
        self.starts, self.ends, self.pronouns, self.heads = math.linear("roles", self.hidden, 4).T
        """They are the log odds that a word begins a mention, ends one, is a pronoun, and is its mention's head."""

    def likely_spans(self, given: Array) -> Array:
        """Return [span, 2] in text order, the outer first: those with the likeliest edges, and the given ones."""
        count, hints = len(self.reading.words), self.reading.hints
        starts, ends = (-np.logaddexp(0, -self.math.array(each)) for each in (self.starts, self.ends))
        last = np.arange(count)[:, None] + np.arange(_LONGEST_SPAN)
        scores = starts[:, None] + ends.take(last, mode="clip") - np.log1p(np.arange(_LONGEST_SPAN))
        best = _best(np.where(last < count, scores, -np.inf).ravel(), int(count * _SPANS_PER_WORD) + 1)
        found = np.column_stack([best // _LONGEST_SPAN, last.ravel()[best]])
        spans = np.concatenate([found, given, *([hints.spans] if hints else [])])
        return np.asarray(np.unique(spans * [1, -1], axis=0) * [1, -1])

    def mention_scores(self, spans: Array) -> Values:
        math, words, (first, last) = self.math, self.reading.words, spans.T
        edges = (np.exp(-np.logaddexp(0, -math.array(each))) for each in (self.starts, self.ends))
        counted = np.column_stack([*edges, words.marks, words.opens, np.diff(words.line, prepend=0)]).cumsum(0)
        inside = counted[last] - counted[first]
        lengths = np.eye(len(_LENGTHS))[np.searchsorted(_LENGTHS, last - first + 1, side="right") - 1]
        features = np.column_stack([inside.clip(0, 3), (inside[:, 0] - inside[:, 1]).clip(-3, 3), lengths])
        projected = math.linear("edges", self.hidden, 3 * 96)
        sums = projected[:, 192:].cumsum(0)
        hidden = math.rows(projected[:, :96], first) + math.rows(projected[:, 96:192], last)
        hidden = hidden + (math.rows(sums, last) - math.rows(sums, first)) / math.values(
            (last - first + 1)[:, None] ** 0.5
        )
        hidden = hidden + math.linear("spans", math.values(features), 96)
        if self.reading.hints:
            hidden = hidden + math.linear("span_hints", math.values(self.reading.hints.of_spans(spans)), 96)
        inner = math.active(math.linear("span_inner", math.active(hidden), 64))
        return math.linear("mention", inner, 1)[:, 0]

    def worth_linking(self, scores: Array) -> Array:
        is_kept = np.zeros(len(scores), dtype=bool)
        is_kept[_best(scores, int(len(self.reading.words) * _NODES_PER_WORD) + 4)] = True
        return np.asarray(is_kept & (scores > LEAST_LOG_ODDS))


class LinkChoices(NamedTuple):
    """The scores of some mentions' choices. A coarse score, of all earlier mentions in reach, picks the candidates."""

    in_reach: Array  # [earlier mention]
    coarse: Values  # [mention, earlier mention]
    candidates: Array  # [mention, candidate], the nearest first
    scores: Values  # [mention, candidate], and then opening a chain and being no mention


class PairLayer:
    """It links the `spans`, whose log odds of being a mention are `odds`."""

    def __init__(self, layer: WordLayer, spans: Array, odds: Array) -> None:
        math, (words, _, hints), (first, last) = layer.math, layer.reading, spans.T
        self._math, self._reading, self._odds = math, layer.reading, odds
        self.inside = inside = np.minimum(first[:, None] + np.arange(_WORDS_TO_THE_HEAD), last[:, None])
        is_repeated = np.diff(inside, prepend=-1) == 0
        self.head_scores = math.rows(layer.heads, inside) + math.values(is_repeated * IMPOSSIBLE)
        self.heads = first + math.array(self.head_scores).argmax(1)
        pooled = (math.softmax(self.head_scores)[:, None] @ math.rows(layer.hidden, inside))[:, 0]
        features = [np.log(last - first + 1) / 2, first == last, np.tanh(odds / 3), np.log1p(first.clip(0, 500)) / 6]
        parts = [math.rows(layer.hidden, first), math.rows(layer.hidden, last), pooled, math.stacked(features)]
        hidden, self._directions = math.linear("mentions", math.joined(parts), 2 * layer.size), None
        if layer.states is not None:
            states = math.rows(layer.states, self.heads)
            hidden = hidden + math.linear("head_states", math.dropout(states, 0.4), 2 * layer.size)
            self._directions = states / ((states * states).sum(1)[:, None] + 1) ** 0.5
        if hints:
            self._nodes = hints.nodes_of(spans, self.heads)
            hidden = hidden + math.linear("mention_hints", math.values(hints.of_spans(spans)), 2 * layer.size)
        hidden = math.dropout(math.active(hidden), 0.25)
        self._alone = math.linear("alone", hidden, 2) - math.values(odds[:, None] * [0, 0.7])
        self._own, self._other = (math.linear(name, hidden, 96 + 64 + 32) for name in ("own", "other"))
        self._pairs = Pairs(words, spans, self.heads)

    def choices(self, rows: Array, barred: Array | None = None) -> LinkChoices:
        math, pairs, (_, encoding, hints), own = self._math, self._pairs, self._reading, rows[:, None]
        in_reach = np.arange(max(rows[0] - _MENTIONS_BACK, 0), rows[-1] + 1)
        ours, columns = math.rows(self._own, rows), pairs.coarse(own, in_reach)
        columns.append(hints.share_a_chain(self._nodes[own], self._nodes[in_reach]) if hints else np.zeros(1))
        if self._directions is not None:
            columns.append(math.array(math.rows(self._directions, rows) @ math.rows(self._directions, in_reach).T))
        # Each mention weighs these for itself: nearness matters to a pronoun, and spelling to a name.
        weighing = math.linear("weighing", ours[:, 160:], len(columns))
        coarse = ours[:, 160:] @ math.rows(self._other, in_reach)[:, 160:].T / 6
        coarse = coarse + (math.stacked(columns) * (3 * weighing[:, None])).sum(2)
        is_impossible = (in_reach >= own) | (False if barred is None else barred[in_reach])
        coarse = coarse + math.values(is_impossible * np.float32(IMPOSSIBLE))
        chosen = -np.sort(-_best(math.array(coarse), CANDIDATES), axis=1)
        others, at = in_reach[chosen], (np.arange(len(rows))[:, None], chosen)

        columns = [np.broadcast_to(each, coarse.shape)[at] for each in columns] + pairs.fine(own, others)
        features, theirs = math.stacked([*columns, np.tanh(self._odds[others] / 3)]), math.rows(self._other, others)
        projected = math.linear("pairs", features, 96 + 64)
        products = ours[:, None, 96:160] * theirs[..., 96:160]
        # "I" and "you" swap with each turn, so what two mentions have in common depends on how they lie.
        hidden = math.linear("products", products * (1 + projected[..., 96:]), 96)
        hidden = hidden + projected[..., :96] + ours[:, None, :96] + theirs[..., :96]
        if encoding:
            attention = math.values(pairs.attention(encoding.attention, own, others)) / 64
            hidden = hidden + math.linear("attention", attention, 96)
        if hints:
            hinted = math.stacked(hints.of_pairs(self._nodes[own], self._nodes[others]))
            hidden = hidden + math.linear("pair_hints", hinted, 96)
        inner = math.active(math.linear("pair_inner", math.active(hidden), 48))
        picked = math.rows(coarse.reshape(-1), at[0] * len(in_reach) + chosen)
        scores = math.linear("antecedent", inner, 1)[..., 0] + picked / 2
        return LinkChoices(in_reach, coarse, others, math.joined([scores, math.rows(self._alone, rows)]))


def _best(scores: Array, count: int) -> Array:
    """Return the places of the highest scores along the last axis, in any order."""
    count = min(count, scores.shape[-1])
    return np.asarray(np.argpartition(-scores, count - 1, axis=-1)[..., :count])
