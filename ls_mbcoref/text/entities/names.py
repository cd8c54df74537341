"""Proper names, found by their capitals."""

import re
from collections import Counter

from ls_mbcoref.model.document import Span
from ls_mbcoref.text import english
from ls_mbcoref.text.tokens import Token, is_verb

_LONGEST_NAME = 14
_LONGEST_TITLE = 10
_QUOTED = re.compile(
    r"""(?<![\w'"])(?:"([^"\n]{2,80})"|“([^”\n]{2,80})”|['‘]((?:[^'’\n]|['’](?=\w)){2,80})['’])(?!\w)"""
)
_CONTRACTED = re.compile(r"\w+n['’]t\b|(?:Let|That|There|Here|What|It|He|She|We|You|They|Who)['’]\w", re.IGNORECASE)
_LINE_BREAK = re.compile(r"[ \t]?\r?\n")
_SAYING = re.compile(r"\s+(?:\w+\s+)?(?:said|says|cried|asked|answered|replied|whispered|shouted|thought)\b")
_SMALL_IN_TITLES = english.ARTICLES | english.PREPOSITIONS | {"and", "or", "but", "nor"}
_HEADINGS = frozenset(("chapter", "volume"))
_NOT_NAMES = english.FUNCTION_WORDS | english.CALENDAR | english.NATIONALITIES | english.TITLES | english.NUMBERS
_NOT_NAMES |= {"chapter", "volume", "figure", "table", "section"}
_SAID_ALONE = english.FUNCTION_WORDS | english.INTERJECTIONS
_NEVER_FIRST = _SAID_ALONE | english.VERBS | english.NUMBERS
_TAKES_OF = english.NOT_IN_PERSONAL_NAMES | english.TITLES


def find_names(text: str, tokens: list[Token]) -> list[Span]:
    """Find runs of capitalised words, and titles in quotation marks, in text order."""
    titles = _quoted_titles(text)
    inside = {place for title in titles for place in range(*title)}
    return sorted(titles + [span for span in _CapitalisedRuns(text, tokens).spans() if span.start not in inside])


def _quoted_titles(text: str) -> list[Span]:
    titles = []
    for match in _QUOTED.finditer(text):
        start, quoted = match.start(match.lastindex or 0), match[match.lastindex or 0].rstrip(",. ")
        words = quoted.split()
        in_title_case = all(not word[0].islower() or word in _SMALL_IN_TITLES for word in words)
        fits = 0 < len(words) <= _LONGEST_TITLE and quoted[0].isupper() and words[-1][0].isupper()
        if fits and in_title_case and not _is_speech(text, match, quoted):
            titles.append(Span(start, start + len(quoted)))
    return titles


def _is_speech(text: str, match: re.Match[str], quoted: str) -> bool:
    """Tell "Mary! Dickon!" and "It's Colin," he said, from the song "Yellow Submarine"."""
    opens_a_line = text[max(match.start() - 8, 0) : match.start()].rstrip(" \t")[-1:] in ("", "\n")
    is_a_sentence = match[0][-2] in ",.!?-—"
    if _SAYING.match(text, match.end()) or (opens_a_line and is_a_sentence) or _CONTRACTED.match(quoted):
        return True
    is_cry = quoted.endswith(("!", "?", "-", "—")) or (quoted.isupper() and " " in quoted)
    return is_cry or all(word.lower().strip(",") in _SAID_ALONE for word in quoted.split())


class _CapitalisedRuns:
    def __init__(self, text: str, tokens: list[Token]) -> None:
        self._text, self._tokens = text, tokens
        self._lower_uses = Counter(token.key for token in tokens if token.text.islower())
        self._upper_uses = Counter(token.key for token in tokens if token.text.isupper())
        self._common = self._lower_uses.keys()
        self._proper = {t.key for i, t in enumerate(tokens) if t.is_capitalised and not self._has_capital_anyway(i)}

    def spans(self) -> list[Span]:
        spans, first = [], 0
        while first < len(self._tokens):
            last = first
            if self._tokens[first].is_capitalised and self._may_begin(first):
                while last - first < _LONGEST_NAME and (following := self._next_part(first, last)):
                    last = following
                if self._is_name(first, last):
                    spans.append(Span(self._tokens[first].start, self._tokens[last].end))
            first = last + 1
        return spans

    def _key(self, index: int) -> str:
        return self._tokens[index].key if 0 <= index < len(self._tokens) else ""

    def _has_capital_anyway(self, index: int) -> bool:
        token = self._tokens[index]
        after_break = index > 0 and "\n" in self._text[self._tokens[index - 1].end : token.start]
        after_mark = self._key(index - 1) in ('"', ":") or (
            self._key(index - 1) == "'" and self._key(index - 2) in ",:;"
        )
        return token.opens_sentence or after_mark or (after_break and token.key in english.FUNCTION_WORDS)

    def _may_begin(self, index: int) -> bool:
        token = self._tokens[index]
        if _CONTRACTED.match(self._text, token.start) or token.key in english.INTERJECTIONS:
            return False
        is_after_apostrophe = self._key(index - 1) == "'" and self._text[token.start - 2 : token.start - 1].isalpha()
        if (is_after_apostrophe and token.key in ("s", "d", "m", "t", "ll", "re", "ve")) or self._is_emphasis(index):
            return False
        if token.key in _HEADINGS and re.fullmatch(r"[ivxlc]+|\d+", self._key(index + 1)):
            return False
        if token.key == "i" or (token.key in english.CALENDAR and self._key(index + 1)[:1].isdigit()):
            return False
        if not self._has_capital_anyway(index) or (len(token.text) > 1 and token.text.isupper()):
            return True
        if token.key in _NEVER_FIRST:
            return self._key(index + 1) == "." and len(token.key) == 1
        if token.key in self._proper or token.key in _TAKES_OF:
            return True
        return token.key not in self._common and not (len(token.key) > 6 and token.key.endswith(("ing", "ed", "ly")))

    def _is_emphasis(self, index: int) -> bool:
        """An ordinary word in capitals is stressed, or stands in a heading."""
        token = self._tokens[index]
        if len(token.text) < 2 or not token.text.isupper() or token.text in ("US", "WHO"):
            return False
        is_everyday = token.key in english.FUNCTION_WORDS or token.key in english.VERBS
        return is_everyday or self._lower_uses[token.key] > self._upper_uses[token.key]

    def _next_part(self, first: int, last: int) -> int | None:
        """Return the token with which the name goes on after `last`: "England" after "Bank" in "Bank of England"."""
        tokens = self._tokens
        for index in range(last + 1, min(last + 4, len(tokens))):
            token = tokens[index]
            gap = self._text[tokens[index - 1].end : token.start]
            if token.opens_sentence or (len(gap) > 1 and not _LINE_BREAK.fullmatch(gap)):
                return None
            if token.is_capitalised:
                between = _LINE_BREAK.sub("\n", self._text[tokens[last].end : token.start])
                is_date = token.key in english.CALENDAR and self._key(index + 1)[:1].isdigit()
                is_pronoun = token.key == "i" or (token.key in english.FUNCTION_WORDS and between not in (" ", "."))
                is_pronoun = is_pronoun or bool(_CONTRACTED.match(self._text, token.start))
                is_initial = len(token.key) == 1 and self._key(index + 1) == "."
                joins = self._joins(first, last, between)
                return index if joins and (is_initial or not (is_date or is_pronoun)) else None
        return None

    def _joins(self, first: int, last: int, between: str) -> bool:
        key, words = self._key(last), between.split()
        if between in (" ", "\n", "\xa0", "-", "'", "’", " & ", "&") or between.strip(" -") in english.NAME_PARTICLES:
            return True
        if words == ["."]:
            return len(key) == 1 or key in english.ABBREVIATIONS
        if words in (["'s"], ["’s"]):
            return self._key(last - 1) == "st" or key in self._common or key in english.IRREGULAR_PLURALS
        if words in (["of"], ["of", "the"]):
            # "Bank of England" is one name, and "Jane Doe of the Times" two.
            return key in _TAKES_OF or (key not in english.CALENDAR and (first == last or key in self._common))
        return key in _TAKES_OF if words == ["for"] else bool(words) and english.NAME_PARTICLES.issuperset(words)

    def _is_name(self, first: int, last: int) -> bool:
        token = self._tokens[first]
        if first < last:
            return any(each.key not in _NOT_NAMES and each.key.isalnum() for each in self._tokens[first : last + 1])
        if len(token.key) < 2 or (token.key in _NOT_NAMES and token.text not in ("US", "WHO")):
            return False
        if re.fullmatch(r"[qa]\d+|[ivx]+", token.key) or token.key in english.NAME_SUFFIXES:
            return False
        if not self._has_capital_anyway(first) or token.key in self._proper or token.text.isupper():
            return True
        # Alone at the start of a sentence, a word is a name only if it acts as the subject.
        following = self._key(first + 1)
        if following == "," and self._key(first + 2) not in ("who", "a", "an", "whose"):
            return False
        acts = is_verb(following) or following.endswith(("s", "ly")) or following in english.AUXILIARIES
        return token.key not in self._common and (acts or following in (",", "'", "and", "(", ":", "also", "then"))
