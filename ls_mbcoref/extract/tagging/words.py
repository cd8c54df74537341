"""A document as tagged words, in arrays."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ls_mbcoref.extract.tagging.lexicon import IS_CAPITALISED, TAG, TAGS, Lexicon, shipped_lexicon
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.text.disambiguators import without_disambiguator
from ls_mbcoref.text.english import PRONOUNS
from ls_mbcoref.text.quotations import quotations
from ls_mbcoref.text.tokens import tokenise

_BLANK_LINE = re.compile(r"\n\s*\n")
_BRACKETED = re.compile(r"\([^()\n]{1,300}\)")
_PRONOUNS = " ".join(PRONOUNS)
MARGIN = 6
"""So many empty words stand before and after the text, so that every word has neighbours."""
TITLE = (2, 3)
"""Here the margin holds the title's first and last word, for a subject that the text never names."""


class TaggedWords:
    def __init__(self, document: Document, lexicon: Lexicon) -> None:
        tokens, length = tokenise(document.text), len(document.text)
        margin = ["."] * MARGIN
        self.text = document.text
        self.forms = [*margin, *(token.text for token in tokens), *margin]
        self.keys = [*margin, *(token.key for token in tokens), *margin]
        if title := tokenise(without_disambiguator(document.title)):
            self.forms[TITLE[0]], self.forms[TITLE[1]] = title[0].text, title[-1].text
        self.starts = np.array([*[-1] * MARGIN, *(token.start for token in tokens), *[length + 1] * MARGIN])
        self.ends = np.array([*[-1] * MARGIN, *(token.end for token in tokens), *[length + 1] * MARGIN])
        self.opens = np.pad(np.array([token.opens_sentence for token in tokens], dtype=bool), MARGIN)

        self.turn = np.zeros(len(self.keys), dtype=np.int64)
        """A word's turn is 0 in the passage, and n in the nth question and its answer."""
        self.in_question, self.in_answer = np.zeros((2, len(self.keys)), dtype=bool)
        for number, turn in enumerate(document.turns, 1):
            for span, inside in ((turn.question, self.in_question), (turn.answer, self.in_answer)):
                if span:
                    first, stop = np.searchsorted(self.starts, span)
                    inside[first:stop], self.turn[first:stop], self.opens[first] = True, number, True
        self.is_prose = (self.starts >= 0) & (self.ends <= len(document.passage)) | self.in_question | self.in_answer
        self.in_label = np.zeros(len(self.keys), dtype=bool)
        for first, stop in np.searchsorted(self.starts, document.speaker_labels).reshape(-1, 2):
            self.in_label[first:stop] = True
        self.opens &= self.is_prose
        self.sentence = np.cumsum(self.opens)
        self.paragraph_breaks = np.searchsorted(self.starts, [match.end() for match in _BLANK_LINE.finditer(self.text)])
        """These are the positions of the words that follow a blank line."""

        self.vectors, spelling = lexicon.describe(self.forms, self.opens)
        self.is_capitalised = spelling[:, IS_CAPITALISED] > 0
        self.is_unknown = np.logical_not(self.vectors[:, TAG].any(1))
        self.is_glued = self.starts == np.roll(self.ends, 1)
        """No space parts it from the word before."""
        self.quotations = self._stretches(quotations(self.text))
        self.in_quotation = self._inside(self.quotations)
        self.in_brackets = self._inside(self._stretches(match.span() for match in _BRACKETED.finditer(self.text)))
        self._numbers = {key: number for number, key in enumerate(dict.fromkeys(self.keys))}
        self.numbered = np.array([self._numbers[key] for key in self.keys])
        """Words with the same key have the same number."""
        self._lexicon = lexicon
        self.tags = np.where(self.is_prose, lexicon.tag(self.vectors, spelling), TAGS.index("."))
        self._correct_tags()

    def _correct_tags(self) -> None:
        """The tagger takes unknown words for nouns, "solemnly" too, and mistakes "a show" and "she rows"."""
        is_plain = ~self.is_capitalised & ~np.roll(self.are("-") & self.is_glued, -1)
        for at in np.flatnonzero(self.is_unknown & self.tagged("N") & is_plain).tolist():
            self.tags[at] = TAGS.index({"ly": "R", "ed": "G"}.get(self.keys[at][-2:], "N"))
        for wrong, before, right in (("BV", "a an the my your its our their", "N"), ("NS", "he she they we i", "V")):
            self.tags[is_plain & self.tagged(wrong) & np.roll(self.are(before), 1)] = TAGS.index(right)

    def __len__(self) -> int:
        return len(self.keys)

    def are(self, choices: str) -> Array:
        """Tell for each word whether it is one of the choices, which are separated by spaces."""
        chosen = np.zeros(len(self._numbers), dtype=bool)
        chosen[[self._numbers[key] for key in choices.split() if key in self._numbers]] = True
        return np.asarray(chosen[self.numbered])

    def features(self, relation: str, groups: Iterable[str], at: Array) -> dict[str, Array]:
        """Make a feature such as "follows a an" of each group of choices, for the words at these positions."""
        return {f"{relation} {choices}": self.are(choices)[at] for choices in groups}

    def tagged(self, tags: str) -> Array:
        """Tell for each word whether it has one of these letters of TAGS: "NS" finds singular and plural nouns."""
        return np.asarray(np.array([tag in tags for tag in TAGS])[self.tags])

    def usual_tags(self, places: list[int]) -> dict[int, str]:
        """Return each word's commonest tag, whatever its case and its context, or "" if the lexicon lacks it."""
        vectors, _ = self._lexicon.describe([self.forms[at].title() for at in places], np.ones(len(places), bool))
        return {at: TAGS[tags.argmax()] if tags.any() else "" for at, tags in zip(places, vectors[:, TAG], strict=True)}

    def covering(self, spans: Array) -> tuple[Array, Array]:
        """Return the first and the last word of each (start, end) in characters."""
        inner = (MARGIN - 1, len(self) - MARGIN - 1)
        first = np.clip(np.searchsorted(self.ends, spans[:, 0], side="right"), *inner)
        return first, np.clip(np.searchsorted(self.starts, spans[:, 1]) - 1, first, inner[1])

    def possible_heads(self) -> Array:
        """Return the position of each word that may head a mention, or that opens or closes a quotation."""
        is_apostrophe = self.are("'") & self.is_glued & np.roll(self.is_glued, -1)
        is_mark = self.are("' \" « »") & ~is_apostrophe
        may_head = self.tagged("NSPMO") | self.is_capitalised | self.are(_PRONOUNS) | is_mark
        return np.flatnonzero(may_head[MARGIN:-MARGIN]) + MARGIN

    def span(self, first: int, last: int) -> Span:
        return Span(int(self.starts[first]), int(self.ends[last]))

    def spelled(self, first: int, last: int) -> str:
        return " ".join(self.text[self.starts[first] : self.ends[last]].split())

    def _stretches(self, spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
        first, last = self.covering(np.array(list(spans)).reshape(-1, 2))
        return list(zip(first.tolist(), last.tolist(), strict=True))

    def _inside(self, stretches: list[tuple[int, int]]) -> Array:
        inside = np.zeros(len(self), dtype=bool)
        for first, last in stretches:
            inside[first + 1 : last] = True
        return inside


def tagged_words(document: Document) -> TaggedWords:
    """Its mentions, its entity list and its suggestions all ask for these, so the latest are kept."""
    return _tagged(Document("", document.text, document.title, turns=document.turns, speeches=document.speeches))


@lru_cache(maxsize=1)
def _tagged(document: Document) -> TaggedWords:
    return TaggedWords(document, shipped_lexicon())


def last_where(flags: Array) -> Array:
    """For each position, find the latest one up to it that is flagged, or 0."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))


def next_where(flags: Array) -> Array:
    """For each position, find the earliest one from it on that is flagged, or the last position."""
    return np.asarray(len(flags) - 1 - last_where(flags[::-1])[::-1])
