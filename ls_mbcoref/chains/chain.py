"""A tokenised text with full coreference chains, as corpora and resolvers give them. Spans are code points."""

from dataclasses import dataclass
from typing import NamedTuple

from ls_mbcoref.model.document import Span


class ChainMention(NamedTuple):
    span: Span
    head: Span | None = None
    """The head word, where the source gives one or has a dependency tree."""


@dataclass(frozen=True)
class Chain:
    id: str
    mentions: tuple[ChainMention, ...]
    """In text order. As in the source, a mention may be repeated, and may be in another chain too."""
    identity: str | None = None
    """A Wikipedia title or a Wikidata id."""
    split_antecedents: tuple[str, ...] = ()
    """The ids of the chains that together make up this one."""


@dataclass(frozen=True)
class ChainedDocument:
    name: str
    text: str
    tokens: tuple[Span, ...]
    """Never empty spans. The words of a contraction that does not spell them out (French "du") share its span."""
    sentences: tuple[Span, ...]
    chains: tuple[Chain, ...]
    """In the order in which the source first mentions them."""
    title: str = ""
    url: str | None = None
