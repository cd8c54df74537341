"""Chains as the linker learns from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ls_mbcoref.model.document import Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.linking.network import Reading

NO_CHAIN = -1


@dataclass(frozen=True, eq=False)
class LabelledText:
    reading: Reading
    style: str
    spans: Array  # [mention, 2]
    chains: Array  # [mention], with NO_CHAIN for a pronoun that has no reference
    heads: Array  # [mention]: its head word, or -1 where that is not known
    pronouns: Array | None = None  # [word]: whether it is one
    is_complete: bool = True
    """Otherwise only the pronouns were answered, and the other spans are places where their entities are named."""
    knows_forms: bool = True
    """Without, the linker learns as if it had never met the language."""

    @classmethod
    def of(
        cls,
        reading: Reading,
        style: str,
        chains: Mapping[Span, int],
        pronouns: Iterable[Span] | None,
        heads: Mapping[Span, Span] | None = None,
    ) -> "LabelledText":
        words, known = reading.words, heads or {}
        head_words = words.covering(known.get(each, each) for each in chains)[:, 0]
        head_words[[each not in known for each in chains]] = -1
        is_pronoun = None if pronouns is None else words.inside(sorted(pronouns)) >= 0
        return cls(
            reading, style, words.covering(chains), np.array([*chains.values()], np.int64), head_words, is_pronoun
        )

    def labels(self, spans: Array, heads: Array) -> tuple[Array, Array, Array]:
        """Return each span's chain and head, and whether its link was asked about."""
        rows = dict(zip(map(tuple, self.spans.tolist()), range(len(self.spans)), strict=True))
        row = np.array([rows.get(each, -1) for each in map(tuple, spans.tolist())])
        chains, own_heads = (np.r_[each, NO_CHAIN][row] for each in (self.chains, self.heads))
        if self.is_complete or self.pronouns is None:
            return chains, own_heads, np.ones(len(spans), dtype=bool)
        named = np.full(len(self.pronouns), NO_CHAIN)
        for (first, last), chain in zip(self.spans.tolist(), self.chains.tolist(), strict=True):
            named[first : last + 1] = np.where(self.pronouns[first], NO_CHAIN, chain)
        return np.where(row >= 0, chains, named[heads]), own_heads, (row >= 0) & self.pronouns[spans[:, 0]]
