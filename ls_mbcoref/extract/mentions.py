"""Markables: the pronouns of a word list and, on request, names and noun phrases."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.encoding import read_text
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.text.chapters import numbers_a_chapter
from ls_mbcoref.text.english import NUMBERED_KINDS, PRONOUN_CLASSES
from ls_mbcoref.text.languages import Language, language, language_code
from ls_mbcoref.text.tokens import is_verb
from ls_mbcoref.text.whole_words import whole_words

PHRASE_CLASSES = ("names", "nouns")
"""The tagger finds these in English, and capitals in other languages."""
FULL_CLASSES = "personal,possessive,reflexive,reciprocal,demonstrative,names,nouns"
"""The full task marks these by default. Corpora hardly ever put the other pronouns into chains."""

_POSSESSIVES = (*PRONOUN_CLASSES["possessive"], "her")

_DIVISIONS = ("Act", "Book", "Canto", "Chapter", "Letter", "Part", "Scene", "Section", "Stave", "Volume", "World War")
_NO_PRONOUN = re.compile(
    "|".join([r"(?i:i\.e)\b", *(rf"(?<=\b{form} )I\b" for each in _DIVISIONS for form in (each, each.upper()))])
)
"""It matches the "i" of "i.e." and the numeral of "CHAPTER I"."""
_CUE_REACH = 24
_KIND = re.compile(rf"\b(?:[Aa]n? [A-Z]\w+|(?i:(?<!the )(?<!this )(?<!that )(?:{'|'.join(NUMBERED_KINDS)}))) \Z")
_NEXT_WORD, _SELDOM_A_VERB = re.compile(r" ([a-z]+)"), 0.25
_BEFORE_A_NOUN = re.compile(r"\s+(?:[a-zäöüß]+en?\s+)?[A-ZÄÖÜ\d]")


def pronoun_class(word: str, code: str | None = None) -> str:
    """Return the class of a pronoun, or `other`. A form with several uses is in the class of its commonest."""
    return _classes_by_form(code).get(" ".join(word.lower().replace("’", "'").split()), "other")


@cache
def _classes_by_form(code: str | None) -> dict[str, str]:
    classes = language(code).pronouns if code else PRONOUN_CLASSES
    return {form: name for name, forms in classes.items() for form in forms}


class MentionFinder:
    def __init__(self, words: Iterable[str], classes: frozenset[str] = frozenset()) -> None:
        self._pattern = whole_words(words)
        self.classes = classes
        """The classes that it stands for. A user's own word list has none."""

    def find(self, document: Document) -> tuple[Span, ...]:
        """Find the markables of the passage and the questions. Answers and speakers' labels hold none."""
        text = document.text
        edges = [0, *chain.from_iterable(document.speaker_labels), len(document.passage)]
        return tuple(
            Span(*match.span())
            for start, end in [*zip(edges[::2], edges[1::2], strict=True), *(turn.question for turn in document.turns)]
            for match in self._pattern.finditer(text, start, end)
            if not (
                _NO_PRONOUN.match(text, match.start())
                or (match[0] in ("I", "ONE") and numbers_a_chapter(text, match.start()))
                or (match[0] == "I" and _numbers_a_kind(text, match.start()))
            )
        )

    def __call__(self, document: Document) -> tuple[Span, ...]:
        return self.find(document)

    def mark(self, document: Document) -> Document:
        return replace(document, mentions=self.find(document))


class ShippedPronouns(MentionFinder):
    """It takes some or all classes from the list of the given language or, without one, of each document's own."""

    def __init__(self, classes: Iterable[str] = PRONOUN_CLASSES, language_given: str | None = None) -> None:
        self.classes, self._given = frozenset(classes), language_given

    def find(self, document: Document) -> tuple[Span, ...]:
        code = language_code(self._given) if self._given else document.language
        found = _finder(self.classes, code).find(document)
        found = tuple(span for span in found if not (code and _is_article(document.text, span, language(code))))
        if self.classes.isdisjoint(PHRASE_CLASSES):
            return found
        return (
            _with_names(replace(document, language=code), found)
            if code
            else _with_phrases(document, found, self.classes)
        )


def _numbers_a_kind(text: str, place: int) -> bool:
    """Tell "a Salter I fracture" and "type I diabetes" from "a Frenchman I know", by the noun that follows."""
    if not (_KIND.search(text, max(place - _CUE_REACH, 0), place) and (after := _NEXT_WORD.match(text, place + 1))):
        return False
    import numpy as np

    from ls_mbcoref.extract.tagging.lexicon import TAGS, shipped_lexicon

    [tags], _ = shipped_lexicon().describe([after[1]], np.zeros(1, dtype=bool))
    return bool(tags[[TAGS.index(each) for each in "VGBXRI"]].sum() < _SELDOM_A_VERB) and not is_verb(after[1])


def _with_names(document: Document, pronouns: tuple[Span, ...]) -> tuple[Span, ...]:
    """With no tagger for the language, only the cast's names and capitalised words are found."""
    from ls_mbcoref.extract.entities.foreign_names import foreign_places
    from ls_mbcoref.extract.entities.occurrences import cast_places

    kept, covered = [], bytearray(len(document.text))
    for start, end in (*document.speaker_labels, *filter(None, (turn.answer for turn in document.turns))):
        covered[start:end] = b"\1" * (end - start)
    for span in (*cast_places(document), *(place.span for place in foreign_places(document)), *pronouns):
        if not any(covered[slice(*span)]):
            covered[slice(*span)] = b"\1" * (span.end - span.start)
            kept.append(span)
    return tuple(sorted(kept))


def _with_phrases(document: Document, pronouns: tuple[Span, ...], classes: frozenset[str]) -> tuple[Span, ...]:
    """The "her" of "her boat" is a mention of its own, and the "this" of "this boat" is not."""
    from ls_mbcoref.extract.tagging.letters import spell
    from ls_mbcoref.extract.tagging.phrases import find_phrases
    from ls_mbcoref.extract.tagging.words import tagged_words

    words = tagged_words(document)
    phrases = [
        words.span(phrase.first, phrase.last)
        for phrase in find_phrases(words, spell(words))
        if ("names" if phrase.is_name else "nouns") in classes and not words.in_answer[phrase.head]
    ]
    covered = bytearray(len(document.text))
    for start, end in phrases:
        covered[start:end] = b"\1" * (end - start)
    kept = (span for span in pronouns if not any(covered[slice(*span)]) or document.words(span).lower() in _POSSESSIVES)
    return tuple(sorted({*phrases, *kept}))


@cache
def _finder(classes: frozenset[str], code: str | None) -> MentionFinder:
    return MentionFinder((form for form, name in _classes_by_form(code).items() if name in classes), classes)


def _is_article(text: str, span: Span, its_language: Language) -> bool:
    """Tell the article in "la barca" from the pronoun in "se la regaló", by the words on either side."""
    if text[span.start : span.end].lower().replace("’", "'") not in its_language.article_like:
        return False
    if its_language.cue_after.match(text, span.end):
        return False
    if its_language.noun_openers and _BEFORE_A_NOUN.match(text, span.end):
        return True
    return not its_language.cue_before.search(text, max(span.start - _CUE_REACH, 0), span.start)


@cache
def english_pronouns() -> MentionFinder:
    return _finder(frozenset(PRONOUN_CLASSES), None)


def mention_finder(choice: str | None, encoding: str | None = None, language: str | None = None) -> MentionFinder:
    """`choice` is comma-separated classes, or the path of a list with one word or phrase a line.

    The class "all", which is the default, stands for all the classes of pronouns.
    """
    classes = {name.strip().lower() for name in ("all" if choice is None else choice).split(",")}
    known = (*PRONOUN_CLASSES, "all", *PHRASE_CLASSES)
    if choice is None or classes.issubset(known):
        return ShippedPronouns(classes - {"all"} | PRONOUN_CLASSES.keys() if "all" in classes else classes, language)
    if not Path(choice).is_file():
        raise MbcorefError(f"--mentions {choice}: give a word list file, or classes from {', '.join(known)}")
    lines = [line for line in read_text(Path(choice), encoding).splitlines() if not line.lstrip().startswith("#")]
    words = [word.strip() for line in lines for word in line.split(",") if word.strip()]
    if not words:
        raise MbcorefError(f"{choice}: holds no words; write one word or phrase a line")
    return MentionFinder(words)
