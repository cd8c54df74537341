"""Where a text names its entities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from ls_mbcoref.extract.entities.aliases import personal_name, short_forms
from ls_mbcoref.extract.entities.honorifics import is_another_person
from ls_mbcoref.model.document import Document, Entity, Span
from ls_mbcoref.text import english
from ls_mbcoref.text.disambiguators import without_disambiguator
from ls_mbcoref.text.tokens import Token, name_key, tokenise

# These two keep the cost of a token constant.
_LONGEST_NAME = 40
_MOST_NAMESAKES = 8
_MOST_MIDDLE_NAMES = 3
_NAME_LINKS = english.NAME_PARTICLES | {"of", "the", "and", "for", "s"}


class _FormKind(IntEnum):
    """Where several entities have a form in common, the lowest kind wins."""

    GIVEN = 0
    SHORT = 1
    SURNAME = 2
    FIRST_NAME = 3


class _NameForm(NamedTuple):
    entity: int
    kind: _FormKind
    text: str


@dataclass(slots=True)
class _TrieNode:
    forms: list[_NameForm] = field(default_factory=list)
    children: dict[str, "_TrieNode"] = field(default_factory=dict)


class _NameMatch(NamedTuple):
    span: Span
    forms: list[_NameForm]
    is_proper: bool


def occurrences(document: Document) -> list[list[Span]]:
    """Find the places that name each listed entity, in text order and never overlapping each other.

    Anchors count as they are. Names and aliases match whole words whatever their accents, and so do shorter forms: the
    name without its "(disambiguator)", an acronym, a surname or a first name that stands alone. A form that several
    entities share goes to the document's subject, else to the one named last. Another title, initial or first
    name makes another person. A name inside a longer proper name ("Daventry" in "Daventry Academy") counts only for an
    entity that occurs nowhere else.
    """
    entities = document.entities
    if not entities:
        return []
    anchored = {anchor: index for index, entity in enumerate(entities) for anchor in entity.anchors}
    matches = list(NameIndex(entities, document.text).matches(document.text))
    matches += [_NameMatch(anchor, [], is_proper=False) for anchor in anchored]
    subject = without_disambiguator(document.title).lower()
    is_subject = [without_disambiguator(entity.name).lower() == subject for entity in entities]
    found = [list(entity.anchors) for entity in entities]
    fallback: list[list[Span]] = [[] for _ in entities]
    last_named = [-1] * len(entities)
    covered = 0
    for span, forms, is_proper in sorted(matches, key=lambda match: (match.span.start, -match.span.end)):
        for form in forms:
            if form.kind <= _FormKind.SHORT:
                fallback[form.entity].append(span)
        if span in anchored:
            last_named[anchored[span]] = span.start
        elif span.end > covered:
            best = max(forms, key=lambda form: (-form.kind, is_subject[form.entity], last_named[form.entity]))
            found[best.entity].append(span)
            last_named[best.entity] = span.start
        if is_proper:
            covered = max(covered, span.end)
    return [_without_overlaps(spans or others) for spans, others in zip(found, fallback, strict=True)]


def cast_places(document: Document) -> dict[Span, int]:
    """Find where the text spells a name or an alias that only one member of the cast has, and give that one's index."""
    cast = [index for index, entity in enumerate(document.entities) if entity.pinned]
    matches = NameIndex(document.entities, derived=False).matches(document.text) if cast else ()
    found, covered = {}, 0
    for span, forms, is_proper in sorted(matches, key=lambda match: (match.span.start, -match.span.end)):
        members = {form.entity for form in forms}.intersection(cast)
        if span.end > covered and len(members) == 1:
            found[span] = members.pop()
        if is_proper or span in found:
            covered = max(covered, span.end)
    return found


def _without_overlaps(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in sorted(spans, key=lambda each: (each.start, -each.end)):
        if span.start < span.end and (not kept or span.start >= kept[-1].end):
            kept.append(span)
    return kept


class NameIndex:
    """A trie of the forms of some entities. `text` is what their anchors point into.

    Without `derived`, it holds no surnames, acronyms or other guesses, which a long list would find in any text.
    """

    def __init__(self, entities: Sequence[Entity], text: str = "", *, derived: bool = True) -> None:
        self._root = _TrieNode()
        self._names = [entity.name for entity in entities]
        self._first_names: dict[int, str] = {}
        for index, entity in enumerate(entities):
            # A link's words name the entity elsewhere too, unless they only describe it ("the team").
            linked = [text[start:end] for start, end in entity.anchors if text[start : start + 1].isupper()]
            for name in dict.fromkeys([entity.name, *entity.aliases, *linked]):
                self._add(_NameForm(index, _FormKind.GIVEN, name))
        for index, entity in enumerate(entities):
            for name in dict.fromkeys(short_forms(entity.name) if derived else [without_disambiguator(entity.name)]):
                if name != entity.name:
                    self._add(_NameForm(index, _FormKind.SHORT, name))
            if derived and (words := personal_name(entity.name)):
                self._first_names[index] = words[0]
                self._add(_NameForm(index, _FormKind.SURNAME, words[-1]))
                if len(words) > 2:
                    self._add(_NameForm(index, _FormKind.SURNAME, " ".join(words[-2:])))
                if len(words) > 1 and not words[0].endswith("."):
                    self._add(_NameForm(index, _FormKind.FIRST_NAME, words[0]))

    def named(self, text: str) -> list[int]:
        """List in text order the entities that the text names, unless it does so only inside a longer name."""
        named: list[int] = []
        covered = 0
        for span, forms, _ in sorted(self.matches(text), key=lambda match: (match.span.start, -match.span.end)):
            if span.end > covered:
                named += [form.entity for form in forms]
                covered = span.end
        return list(dict.fromkeys(named))

    def matches(self, text: str) -> Iterator[_NameMatch]:
        tokens = [token for token in tokenise(text) if token.key != "-"]
        proper = {token.key for token in tokens if token.is_capitalised and not token.opens_sentence}
        beginnings = self._root.children
        for first, token in enumerate(tokens):
            node, last = beginnings.get(token.key), first
            while node:
                if node.forms:
                    yield from self._checked(node.forms, text, tokens, first, last, proper)
                last += 1
                node = node.children.get(tokens[last].key) if last < len(tokens) else None

    def _add(self, form: _NameForm) -> None:
        keys = name_key(form.text)
        if not 0 < len(keys) <= _LONGEST_NAME or (form.kind != _FormKind.GIVEN and len(form.text) < 2):
            return
        node = self._root
        for key in keys:
            node = node.children.get(key) or node.children.setdefault(key, _TrieNode())
        if len(node.forms) < _MOST_NAMESAKES:
            node.forms.append(form)

    def _checked(
        self, forms: list[_NameForm], text: str, tokens: list[Token], first: int, last: int, proper: set[str]
    ) -> Iterator[_NameMatch]:
        words = tokens[first : last + 1]
        by_start: dict[int, list[_NameForm]] = {}
        for form in forms:
            if _case_fits(form, words, proper):
                start = first if form.kind <= _FormKind.SHORT else self._name_start(form, text, tokens, first, last)
                place = Span(tokens[first if start is None else start].start, words[-1].end)
                if start is not None and not is_another_person(self._names[form.entity], text, place):
                    by_start.setdefault(start, []).append(form)
        is_proper = words[0].is_capitalised and all(not w.text.islower() or w.key in _NAME_LINKS for w in words)
        for start, fitting in by_start.items():
            yield _NameMatch(Span(tokens[start].start, words[-1].end), fitting, is_proper)

    def _name_start(self, form: _NameForm, text: str, tokens: list[Token], first: int, last: int) -> int | None:
        """For "Payton" in "Walter J Payton", return the token "Walter". Return None if the name is someone else's."""

        def joined(left: int) -> bool:
            if left < 0 or left + 1 >= len(tokens) or text[tokens[left].end : tokens[left + 1].start] not in (" ", "-"):
                return False
            return all(t.is_capitalised and t.key not in english.FUNCTION_WORDS for t in tokens[left : left + 2])

        if joined(last) and tokens[last + 1].key not in english.NAME_SUFFIXES:
            return None
        start = first
        while first - start <= _MOST_MIDDLE_NAMES and joined(start - 1):
            start -= 1
            if tokens[start].text == self._first_names[form.entity]:
                return start
        return first if start == first or tokens[first - 1].key in english.TITLES else None


def _case_fits(form: _NameForm, words: list[Token], proper: set[str]) -> bool:
    """Tell "US" from "us" and Mr Green from the colour, yet find the page "Touchdown" in "a touchdown"."""
    word = words[0]
    if all(each.key in english.FUNCTION_WORDS for each in words):
        is_distinct = len(words) > 1 or (len(word.text) > 1 and word.text.isupper()) or word.key in english.CALENDAR
        return is_distinct and " ".join(each.text for each in words) == form.text
    if form.kind > _FormKind.SHORT:
        return words[-1].is_capitalised
    if len(words) > 1 or form.text.islower():
        return True
    return word.text.isupper() if form.text.isupper() else not (word.text.islower() and word.key in proper)
