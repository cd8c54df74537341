"""From pronouns linked to entities or spans, to the chains of CoNLL-2012 and CorefUD. What is lost is reported."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace

from ls_mbcoref.chains.anchoring import mentions_of
from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention
from ls_mbcoref.model.antecedents import AntecedentFinder
from ls_mbcoref.model.document import Answer, Antecedent, Document, Entity, ListedEntity, Span, TextSpan
from ls_mbcoref.problems import Problem, Report
from ls_mbcoref.text import segmentation
from ls_mbcoref.text.entities.occurrences import occurrences

_SINGULAR = re.compile(r"he|him|his|she|hers?|its?|i|me|my|mine|\w+self", re.IGNORECASE)


def as_chains(document: Document, report: Report, *, first_name_only: bool = False) -> ChainedDocument:
    """Make a chain for everything that a pronoun refers to. Several annotations must have been merged into one.

    An entity is anchored wherever the text names it, or with `first_name_only` at the first such place.
    """
    linker = _Linker(document, report, first_name_only)
    chains = linker.chains(document.annotations[0].answers) if document.annotations else ()
    spans = [mention.span for chain in chains for mention in chain.mentions]
    markables = [span for mention in document.mentions if (span := _trimmed(document.text, mention))]
    tokens = segmentation.words(document.text, [*spans, *markables])
    sentences = segmentation.sentences(document, tokens, spans)
    return ChainedDocument(
        document.id, document.text, tokens, sentences, chains, document.title, document.provenance.url
    )


class _Linker:
    """Disjoint sets of mentions (spans) and of what they refer to: entities (indices), bare words, and groups."""

    def __init__(self, document: Document, report: Report, first_name_only: bool) -> None:
        self._document, self._report = document, report
        self._most_names = 1 if first_name_only else None
        self._finder = AntecedentFinder(document)
        self._parents: dict[Hashable, Hashable] = {}
        self._entities = list(document.entities)
        self._added: dict[str, int] = {}
        # Anchors of one entity are coreference that the source states, so they are kept without a pronoun.
        self._pronouns: dict[int, list[Span]] = {
            i: [] for i, each in enumerate(self._entities) if len(each.anchors) > 1
        }

    def chains(self, answers: Sequence[Answer]) -> tuple[Chain, ...]:
        plurals = []
        for answer in answers:
            mention = _trimmed(self._document.text, answer.mention)
            if not mention or not (antecedents := self._antecedents(answer)):
                continue
            first, *others = referents = [self._referent(each, mention) for each in antecedents]
            if others and not self._is_singular(mention):
                self._root(mention)
                plurals.append((mention, referents))
            else:
                for referent in (first, *others):
                    self._join(mention, referent)
        self._place_entities()
        groups = [(mention, list(dict.fromkeys(map(self._root, referents)))) for mention, referents in plurals]
        for mention, parts in groups:
            self._join(mention, frozenset(parts) if len(parts) > 1 else parts[0])
        return self._as_chains([(mention, parts) for mention, parts in groups if len(parts) > 1])

    def _antecedents(self, answer: Answer) -> Sequence[Antecedent]:
        """A singular pronoun's several spans are mentions of one thing, but its several entities are not one entity."""
        antecedents = [each for each in dict.fromkeys(answer.antecedents) if self._document.name_of(each).strip()]
        if len(antecedents) < len(set(answer.antecedents)):
            self._lose("blank-antecedent", f"an antecedent of {self._named(answer.mention)} has no words; left out")
        if len(antecedents) > 1 and self._is_singular(answer.mention) and not isinstance(antecedents[0], TextSpan):
            self._lose("extra-antecedent", f"{self._named(answer.mention)} is singular; only its first entity is kept")
            return antecedents[:1]
        return antecedents

    def _referent(self, antecedent: Antecedent, mention: Span) -> Hashable:
        if isinstance(antecedent, TextSpan):
            placed = antecedent if antecedent.span else self._finder.span(antecedent.text.strip(), mention)
            if placed.span and not placed.in_title and (span := _trimmed(self._document.text, placed.span)):
                # Where only the words were kept, the same words are the same antecedent, as they are in agreement.
                if not antecedent.span and span not in self._document.annotations[0].by_mention:
                    self._join(span, antecedent.text.lower())
                self._root(span)
                return span
        if not isinstance(antecedent, ListedEntity):
            antecedent = self._finder.entity(self._document.name_of(antecedent).strip())
        index = antecedent.index if isinstance(antecedent, ListedEntity) else self._add(antecedent.name)
        self._pronouns.setdefault(index, []).append(mention)
        return index

    def _add(self, name: str) -> int:
        if name.lower() not in self._added:
            self._added[name.lower()] = len(self._entities)
            self._entities.append(Entity(name))
        return self._added[name.lower()]

    def _place_entities(self) -> None:
        if not self._pronouns:
            return
        text = self._document.text
        places = occurrences(replace(self._document, entities=tuple(self._entities), annotations=()))
        for index, pronouns in sorted(self._pronouns.items()):
            entity = self._entities[index]
            names = (places[index] or self._spelled(entity, pronouns))[: self._most_names]
            mentions = mentions_of(text, names, entity.anchors, pronouns)
            spans = [span for mention in mentions if (span := _trimmed(text, mention))]
            if not spans:
                self._lose("unplaced-entity", f"the text never names {entity.name[:80]!r}; only its pronouns are kept")
            free = [span for span in spans if span not in self._parents]
            # Two names whose only places are the same, such as "the band" and "band", are one thing.
            for span in free or spans[:1]:
                self._join(span, index)

    def _spelled(self, entity: Entity, pronouns: Sequence[Span]) -> list[Span]:
        """Annotators add whole clauses as entities too, which are no names but stand in the text as whole words."""
        text = self._document.text
        found = (self._finder.span(entity.name, pronoun) for pronoun in pronouns)
        spans = {each.span for each in found if each.span and not each.in_title}
        return sorted(
            s for s in spans if not any(map(str.isalnum, text[s.start - 1 : s.start] + text[s.end : s.end + 1]))
        )

    def _as_chains(self, groups: list[tuple[Span, list[Hashable]]]) -> tuple[Chain, ...]:
        members: dict[Hashable, list[Span]] = {}
        for span in sorted(node for node in list(self._parents) if isinstance(node, Span)):
            members.setdefault(self._root(span), []).append(span)
        ids = {root: str(number) for number, root in enumerate(members)}
        identities = {self._root(i): kb_id for i in reversed(self._pronouns) if (kb_id := self._entities[i].kb_id)}
        splits: dict[Hashable, tuple[str, ...]] = {}
        for mention, parts in groups:
            whole = self._root(mention)
            kept = tuple(dict.fromkeys(ids[root] for root in map(self._root, parts) if root in ids and root != whole))
            if len(kept) < 2 or set(splits.setdefault(whole, kept)) != set(kept):
                self._lose("incomplete-split", f"the antecedents of {self._named(mention)} cannot be placed as a group")
        return tuple(
            Chain(ids[root], self._bracketable(spans), identities.get(root), splits.get(root, ()))
            for root, spans in members.items()
        )

    def _bracketable(self, spans: list[Span]) -> tuple[ChainMention, ...]:
        """Brackets with one label can nest, but cannot cross."""
        kept: list[Span] = []
        open_ends: list[int] = []
        for span in sorted(spans, key=lambda each: (each.start, -each.end)):
            while open_ends and open_ends[-1] <= span.start:
                open_ends.pop()
            if open_ends and open_ends[-1] < span.end:
                self._lose("crossing-mention", f"{self._named(span)} crosses another mention of its chain; left out")
            else:
                open_ends.append(span.end)
                kept.append(span)
        return tuple(map(ChainMention, sorted(kept)))

    # SciPy's DisjointSet would do, but takes as long to import (0.6 s) as 70 documents take to export.
    def _root(self, node: Hashable) -> Hashable:
        parents = self._parents
        while parents.setdefault(node, node) != node:
            parents[node] = parents[parents[node]]
            node = parents[node]
        return node

    def _join(self, one: Hashable, other: Hashable) -> None:
        self._parents[self._root(one)] = self._root(other)

    def _is_singular(self, mention: Span) -> bool:
        return bool(_SINGULAR.fullmatch(self._document.words(mention)))

    def _named(self, span: Span) -> str:
        return f"{self._document.words(span)[:80]!r} at {span.start}"

    def _lose(self, kind: str, message: str) -> None:
        self._report(Problem(kind, f"document {self._document.id}", message))


def _trimmed(text: str, span: Span) -> Span | None:
    words = text[span.start : span.end]
    start = span.end - len(words.lstrip())
    return Span(start, span.start + len(words.rstrip())) if start < span.end else None
