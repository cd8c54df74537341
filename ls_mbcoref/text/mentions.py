"""Markables from a word list."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.plumbing.encoding import read_text
from ls_mbcoref.problems import MbcorefError

_CLASS_WORDS = {
    "personal": "i, me, you, he, him, she, her, it, we, us, they, them, thou, thee, ye",
    "possessive": "my, mine, your, yours, his, hers, its, our, ours, their, theirs, thy, thine",
    "reflexive": "myself, yourself, himself, herself, itself, oneself, ourselves, ourself, yourselves, themselves, "
    "themself, thyself",
    "reciprocal": "each other, one another",
    "demonstrative": "this, that, these, those, such, there, yon, yonder",
    "relative": "who, whom, whose, which, where, as, whoever, whomever, whosever, whosoever, whomsoever, whichever, "
    "whichsoever, wherever, whereby, wherein, whereof, whereon, whereto, wherewith",
    "interrogative": "what, whatever, whatsoever, whether",
    "indefinite": "all, another, any, anybody, anyone, anything, both, each, either, enough, everybody, everyone, "
    "everything, few, many, most, neither, no one, nobody, none, nothing, one, other, others, several, some, "
    "somebody, someone, something, somewhat",
}
PRONOUN_CLASSES = {name: tuple(words.split(", ")) for name, words in _CLASS_WORDS.items()}
_CLASS_OF = {word: name for name, words in PRONOUN_CLASSES.items() for word in words}

# `\w` leaves out combining marks, and a word does not end at one.
_WORD_CHARACTER = r"[\w\u0300-\u036f\u0900-\u0963\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]"
# Scripts written without spaces have no word boundaries to look for.
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
LETTER = rf"(?:(?!{_UNSPACED.pattern}){_WORD_CHARACTER})"
"""This pattern matches one character of a word, in a script that puts spaces between words."""
_ID_EST = re.compile(r"i\.e\b", re.IGNORECASE)


def pronoun_class(word: str) -> str:
    """Return the class of an English pronoun, or `other`. A form with several uses is in the class of its commonest."""
    return _CLASS_OF.get(" ".join(word.lower().split()), "other")


def whole_words(alternatives: Iterable[str]) -> re.Pattern[str]:
    """Match any of these phrases as whole words, the longest first, whatever their case and spacing."""
    phrases = sorted({phrase for phrase in alternatives if phrase.strip()}, key=lambda phrase: (-len(phrase), phrase))
    spaced = "|".join(r"\s+".join(map(re.escape, p.split())) for p in phrases if not _UNSPACED.search(p))
    unspaced = [re.escape(phrase) for phrase in phrases if _UNSPACED.search(phrase)]
    bounded = [f"(?<!{_WORD_CHARACTER})(?:{spaced})(?!{_WORD_CHARACTER})"] if spaced else []
    return re.compile("|".join(bounded + unspaced) or "(?!)", re.IGNORECASE)


class MentionFinder:
    def __init__(self, words: Iterable[str]) -> None:
        self._pattern = whole_words(words)

    def find(self, document: Document) -> tuple[Span, ...]:
        """Find the markables of the passage and the questions. Answers hold none."""
        text = document.text
        return tuple(
            Span(*match.span())
            for start, end in [(0, len(document.passage)), *(turn.question for turn in document.turns)]
            for match in self._pattern.finditer(text, start, end)
            if not _ID_EST.match(text, match.start())
        )

    __call__ = find

    def mark(self, document: Document) -> Document:
        return replace(document, mentions=self.find(document))


@cache
def english_pronouns() -> MentionFinder:
    return MentionFinder(_CLASS_OF)


def mention_finder(choice: str | None, encoding: str | None = None) -> MentionFinder:
    """`choice` is comma-separated pronoun classes, or the path of a list with one word or phrase a line."""
    if choice is None or choice == "all":
        return english_pronouns()
    classes = [name.strip().lower() for name in choice.split(",")]
    if all(name in PRONOUN_CLASSES for name in classes):
        return MentionFinder(word for name in classes for word in PRONOUN_CLASSES[name])
    if not Path(choice).is_file():
        raise MbcorefError(f"--mentions {choice}: give a word list file, or classes from {', '.join(PRONOUN_CLASSES)}")
    lines = [line for line in read_text(Path(choice), encoding).splitlines() if not line.lstrip().startswith("#")]
    words = [word.strip() for line in lines for word in line.split(",") if word.strip()]
    if not words:
        raise MbcorefError(f"{choice}: holds no words; write one word or phrase a line")
    return MentionFinder(words)
