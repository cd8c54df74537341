"""Finding the words of a list in a text."""

import re
from collections.abc import Iterable
from typing import Literal
from unicodedata import normalize

from ls_mbcoref.text.tokens import MARKS, UNSPACED

_UNSPACED = re.compile(f"[{UNSPACED}]")
_WORD_START = rf"(?<![^\W_])(?<![{MARKS}])(?<![^\W_]_)"
_WORD_END = rf"(?!_?[^\W_]|[{MARKS}])"
_COMPOSITIONS: tuple[Literal["NFC", "NFD"], ...] = ("NFC", "NFD")


def whole_words(alternatives: Iterable[str]) -> re.Pattern[str]:
    """Match any of these phrases as whole words, the longest first, whatever their case, spacing and composition."""
    given = {normalize(form, phrase) for phrase in alternatives if phrase.strip() for form in _COMPOSITIONS}
    phrases = sorted(given, key=lambda phrase: (-len(phrase), phrase))
    by_initial: dict[str, list[str]] = {}  # Grouped so, the search is about three times as fast.
    for phrase in (phrase.strip().replace("’", "'") for phrase in phrases if not _UNSPACED.search(phrase)):
        initial = phrase[0].lower() if len(phrase[0].lower()) == 1 else phrase[0]
        by_initial.setdefault(initial, []).append(r"\s+".join(map(re.escape, re.split(r"\s+", phrase[1:]))))
    spaced = "|".join(f"{re.escape(initial)}(?:{'|'.join(rests)})" for initial, rests in by_initial.items())
    unspaced = [re.escape(phrase) for phrase in phrases if _UNSPACED.search(phrase)]
    spaced = spaced.replace("'", "['’]")
    # An elided word, such as the j' of "j'ai", ends at its apostrophe.
    bounded = [f"{_WORD_START}(?:{spaced})(?:{_WORD_END}|(?<=['’]))"] if spaced else []
    return re.compile("|".join(bounded + unspaced) or "(?!)", re.IGNORECASE)
