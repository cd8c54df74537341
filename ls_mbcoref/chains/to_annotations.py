"""From a corpus's full chains to a document: chains become entities, and their pronouns one annotation."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity, Provenance, Span
from ls_mbcoref.plumbing.records import located
from ls_mbcoref.text import english
from ls_mbcoref.text.mentions import MentionFinder

_ANNOTATOR = "corpus"
_LONGEST_NAME = 60
_CLAUSE = re.compile(r", | (?:that|which|who|whom|whose) ")
_WIKIDATA_ID = re.compile(r"Q\d+")


def as_document(
    chained: ChainedDocument, path: Path, finder: MentionFinder, relatives: Mapping[Span, Span] | None = None
) -> Document:
    """`relatives` gives the noun that each relative pronoun depends on, for corpora that keep these out of chains."""
    with located(str(path)):
        provenance = Provenance(source=path.name, url=chained.url)
        document = finder.mark(Document(chained.name, chained.text, chained.title, provenance=provenance))
        lookup = _ChainLookup(chained, document, relatives or {})
        targets = {mention: lookup.antecedents(mention) for mention in document.mentions}
        wanted = {chain.id for chains in targets.values() for chain in chains or ()}
        listed = [chain for chain in chained.chains if chain.id in wanted or lookup.is_worth_listing(chain)]
        index = {chain.id: ListedEntity(number) for number, chain in enumerate(listed)}
        answers = tuple(
            Answer(mention, tuple(index[chain.id] for chain in chains))
            for mention, chains in targets.items()
            if chains is not None
        )
        entities = _with_distinct_names([_entity(chain, lookup.nominals(chain), document) for chain in listed])
        annotations = (Annotation(_ANNOTATOR, answers),) if chained.chains else ()
        return replace(document, entities=entities, annotations=annotations)


class _ChainLookup:
    def __init__(self, chained: ChainedDocument, document: Document, relatives: Mapping[Span, Span]) -> None:
        self._document, self._relatives = document, relatives
        self._markables = set(document.mentions)
        self._by_id = {chain.id: chain for chain in chained.chains}
        self._by_span: dict[Span, list[Chain]] = {}
        self._by_head: dict[Span, Chain] = {}
        members = [(mention, chain) for chain in chained.chains for mention in chain.mentions]
        for mention, chain in sorted(members, key=lambda pair: pair[0].span.end - pair[0].span.start):
            self._by_span.setdefault(mention.span, []).append(chain)
            if mention.head:
                self._by_head.setdefault(mention.head, chain)
        self._starts = {span.start for span in self._by_span}

    def antecedents(self, mention: Span) -> list[Chain] | None:
        """The list is empty for a pronoun with no reference. It is None where the corpus does not say."""
        if self._relatives.get(mention) in self._by_head and mention not in self._by_span:
            return [self._by_head[self._relatives[mention]]]
        chains = self._by_span.get(mention, [])
        if not chains and mention in self._by_head:
            chains = [self._by_head[mention]]
        if not chains:
            may_be_relative = self._document.words(mention).lower() in english.RELATIVE_PRONOUNS and not self._relatives
            return None if may_be_relative or mention in self._relatives or mention.start in self._starts else []
        return list({target.id: target for chain in chains for target in self._targets(chain)}.values())

    def is_worth_listing(self, chain: Chain) -> bool:
        return bool(chain.identity or (len(chain.mentions) > 1 and self.nominals(chain)))

    def nominals(self, chain: Chain) -> list[ChainMention]:
        return [mention for mention in chain.mentions if not self._is_pronoun(mention.span)]

    def _targets(self, chain: Chain) -> list[Chain]:
        """A "they" that begins a chain refers to its split antecedents, and a lone mention refers to nothing."""
        parts = [self._by_id[part] for part in chain.split_antecedents if part in self._by_id]
        if parts and self._is_pronoun(chain.mentions[0].head or chain.mentions[0].span):
            return parts
        return [chain] if len(chain.mentions) > 1 or chain.identity else []

    def _is_pronoun(self, span: Span) -> bool:
        short = span.end - span.start < _LONGEST_NAME
        return span in self._markables or (short and self._document.words(span).lower() in english.PRONOUNS)


def _entity(chain: Chain, nominals: list[ChainMention], document: Document) -> Entity:
    members = nominals or [chain.mentions[0]]
    if chain.identity and not _WIKIDATA_ID.fullmatch(chain.identity):
        name = chain.identity.replace("_", " ").strip()
    else:
        names = [_short_words(mention, document) for mention in members]
        name = next(filter(_is_proper, names), names[0])
    anchors = tuple(dict.fromkeys(mention.span for mention in members))
    return Entity(name or f"Entity {chain.id}", chain.identity, anchors=anchors)


def _short_words(mention: ChainMention, document: Document) -> str:
    """Shorten "the ferry that sank" to "the ferry", and cut at a word what is still too long for a name."""
    start, end = mention.span
    words = document.text[start : min(end, start + 2 * _LONGEST_NAME)]
    clause = _CLAUSE.search(words, mention.head.end - start if mention.head else 1)
    words = " ".join((words[: clause.start()] if clause else words).split())
    return words if len(words) <= _LONGEST_NAME else words[:_LONGEST_NAME].rsplit(" ", 1)[0] + "…"


def _is_proper(name: str) -> bool:
    words = [word for word in name.split() if word.lower() not in english.FUNCTION_WORDS]
    return bool(words) and all(word[0].isupper() for word in words)


def _with_distinct_names(entities: list[Entity]) -> tuple[Entity, ...]:
    """A second "the ferry" becomes "the ferry (2)", because annotators and the released format go by names."""
    seen: Counter[str] = Counter()
    renamed = []
    for entity in entities:
        seen[entity.name.lower()] += 1
        copy = seen[entity.name.lower()]
        renamed.append(entity if copy == 1 else replace(entity, name=f"{entity.name} ({copy})"))
    return tuple(renamed)
