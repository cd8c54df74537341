"""A trained linker, and its answer for one text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ls_mbcoref.model.document import Span
from ls_mbcoref.plumbing.dense_network import Array, softmax
from ls_mbcoref.suggest.linking.clustering import NO_MENTION
from ls_mbcoref.suggest.linking.network import CANDIDATES, LEAST_LOG_ODDS, Arithmetic, PairLayer, Reading, WordLayer
from ls_mbcoref.suggest.linking.plain_words import PlainWords

EVERY_ENTITY = "every entity"
"""This style marks all kinds of thing, in any language."""
_ROWS_AT_ONCE = 400
_LEEWAY = 2


class Links(NamedTuple):
    """The spans that may be mentions, in text order and the outer first."""

    words: PlainWords
    spans: Array  # [mention, 2]: its first and its last word
    heads: Array  # [mention]
    candidates: Array  # [mention, CANDIDATES]
    chances: Array  # [mention, choice]: the candidates, OPENS_CHAIN and NO_MENTION
    pronouns: Array  # [word]: the log odds that it is one


@dataclass(frozen=True, eq=False)
class Linker:
    weights: Mapping[str, Array]
    forms: tuple[str, ...]
    """Each has a row of the weights' "vectors", after the one for all others."""
    styles: tuple[str, ...]
    """These are the guidelines that it can imitate, each with a row of "styles". A language's code names its own."""
    incomplete: frozenset[str] = frozenset()
    """These styles leave many kinds of thing unmarked."""
    seen: frozenset[str] = frozenset()
    """These are the fingerprints of the documents that it learnt from."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> "Linker":
        own = {name.removeprefix("spans."): each for name, each in arrays.items() if name.startswith("spans.")}
        weights = {name: array.astype(np.float32) for name, array in own.items()}
        forms, styles = tuple(header["forms"]), tuple(header["styles"])
        incomplete, seen = frozenset(header["incomplete"]), frozenset(header["seen"])
        return cls(weights, forms, styles, incomplete, seen)

    def header(self) -> dict[str, Any]:
        incomplete, seen = sorted(self.incomplete), sorted(self.seen)
        return {"forms": self.forms, "styles": self.styles, "incomplete": incomplete, "seen": seen}

    def to_arrays(self) -> dict[str, Array]:
        return {f"spans.{name}": array.astype(np.float16) for name, array in self.weights.items()}

    @property
    def is_neural(self) -> bool:
        return "states" in self.weights

    def style_for(self, language: str | None) -> str:
        return (language or "en") if (language or "en") in self.styles else EVERY_ENTITY

    def form_rows(self, words: PlainWords) -> Array:
        return np.array([[self._row_of.get(form, 0) for form in each] for each in words.forms()], dtype=np.int64)

    def link(self, reading: Reading, style: str, given: Iterable[Span] = (), *, are_sure: bool = False) -> Links:
        """The `given` spans get chances however unlikely they are. If they `are_sure`, they count as mentions."""
        words, layer = reading.words, self._word_layer(reading, style)
        asked = words.covering(given)
        spans = layer.likely_spans(asked)
        odds, is_asked = layer.mention_scores(spans), is_among(spans, asked)
        # Spans with unlikely edges are not met in training, so their own scores mean little.
        odds = np.minimum.reduce([odds, layer.starts[spans[:, 0]] + _LEEWAY, layer.ends[spans[:, 1]] + _LEEWAY])
        kept = is_asked | layer.worth_linking(odds)
        spans, odds = spans[kept], np.where(is_asked & are_sure, odds.clip(2), odds)[kept]
        candidates = np.zeros((len(spans), CANDIDATES), dtype=np.int64)
        chances = np.zeros((len(spans), CANDIDATES + 2), dtype=np.float32)
        if not len(spans):
            return Links(words, spans, spans[:, 0], candidates, chances, layer.pronouns)
        # In training, a span this unlikely is linked only if it is a mention after all, so the pairs overrate it.
        linking, is_unlikely = PairLayer(layer, spans, odds), odds <= LEAST_LOG_ODDS
        for rows in np.split(np.arange(len(spans)), range(_ROWS_AT_ONCE, len(spans), _ROWS_AT_ONCE)):
            _, _, others, scores = linking.choices(rows, barred=is_unlikely)
            candidates[rows, -others.shape[1] :], chances[rows, -scores.shape[1] :] = others, softmax(scores)
        chances[is_unlikely, :NO_MENTION] /= 1 + np.exp(-odds[is_unlikely, None].clip(-50))
        chances[:, NO_MENTION] = 1 - chances[:, :NO_MENTION].sum(1)
        return Links(words, spans, linking.heads, candidates, chances, layer.pronouns)

    def _word_layer(self, reading: Reading, style: str) -> WordLayer:
        own, forms = self.style_for(reading.words.document.language), self.form_rows(reading.words)
        vector, usual = (self.weights["styles"][self.styles.index(each)] for each in (style, own))
        if style != own and self.is_neural:
            # The language itself suggests its corpus's style, so it takes more to get away from that.
            vector, forms = vector + (vector - usual) / 2, forms * 0
        return WordLayer(Arithmetic(self.weights), reading, forms, vector)

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {form: row for row, form in enumerate(self.forms, 1)}


def is_among(spans: Array, others: Array) -> Array:
    return np.isin(spans @ [1 << 32, 1], others @ [1 << 32, 1])
