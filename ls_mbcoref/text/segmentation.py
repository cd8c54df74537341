"""Words and sentences in the manner of OntoNotes, cut so that given spans are whole words of one sentence."""

import re
from collections.abc import Collection
from itertools import pairwise

from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.text.english import ABBREVIATIONS
from ls_mbcoref.text.mentions import LETTER

_WORD = re.compile(
    rf"""(?:[^\W\d_]\.){{2,9}}                                          # U.S., i.e.
    | (?:(?-i:[A-Z])|{"|".join(sorted(ABBREVIATIONS))})\.(?=\s*\S)      # J., Dr.
    | \d+(?:[.,:]\d+)+
    | [a-z]{{2,6}}(?=n['’]t\b) | n['’]t\b
    | (?<=[\w.])['’](?:s|re|ve|ll|d|m)\b
    | {LETTER}+(?:['’](?!(?:s|re|ve|ll|d|m)\b){LETTER}+)*               # O'Brien
    | \.{{3}} | -- | \S""",
    re.VERBOSE | re.IGNORECASE,
)
_STOPS = frozenset([*".!?…।؟", "..."])
_UNSPACED_STOPS = frozenset("。！？")
_CLOSERS = frozenset("'\"’”)]»」』")


def words(text: str, whole: Collection[Span]) -> tuple[Span, ...]:
    cuts = {place for span in whole for place in span}
    found: list[Span] = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        if inner_cuts := cuts.intersection(range(start + 1, end)):
            found += [Span(*ends) for ends in pairwise([start, *sorted(inner_cuts), end])]
        else:
            found.append(Span(start, end))
    return tuple(found)


def sentences(document: Document, tokens: tuple[Span, ...], whole: Collection[Span]) -> tuple[Span, ...]:
    """A paragraph ends a sentence, and so does each line of a dialogue."""
    if not tokens:
        return ()
    text, dialogue_start = document.text, len(document.passage)
    span_ends = {span.start: span.end for span in sorted(whole)}
    found, start, unbroken_until, stop = [], tokens[0].start, 0, ""
    for token, following in pairwise(tokens):
        word, gap, initial = text[token.start : token.end], text[token.end : following.start], text[following.start]
        unbroken_until = max(unbroken_until, span_ends.get(token.start, 0))
        stop = stop if word in _CLOSERS else word  # The full stop of `left.")` still counts at the bracket.
        is_last = (
            (stop in _STOPS and gap and not initial.islower())
            or (stop in _UNSPACED_STOPS and initial not in _CLOSERS)
            or gap.count("\n") >= (2 if token.end < dialogue_start else 1)
        )
        if is_last and unbroken_until <= token.end:
            found.append(Span(start, token.end))
            start, stop = following.start, ""
    return (*found, Span(start, tokens[-1].end))
