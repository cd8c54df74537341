"""Which pronouns almost always have the answer of an earlier one. `benchmarks/following.py` measures each rule."""

import re
from bisect import bisect_right
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ls_mbcoref.model.document import Document, Span

_PERSONS = {
    word: words.split()[0]
    for words in (
        "i me my mine myself",
        "you your yours yourself",
        "he him his himself",
        "she her hers herself",
        "we us our ours ourselves",
    )
    for word in words.split()
}
# A single quotation mark is told from an apostrophe by what stands around it.
_QUOTATION_MARK = re.compile(r"""(?P<opening>[“«]|(?<![\w.,!?])[‘'](?=\w))|[”»"]|(?<=[.,!?;—-])[’'](?!\w)|\n\s*\n""")
_CLOSING_MARKS = {"“": '”"', '"': '"”', "«": "»", "‘": "’'", "'": "'’"}
_SENTENCE_END = re.compile(r"[.!?;:]|\n\s*\n")


class FollowLink(NamedTuple):
    mention: Span
    leader: Span
    person: str
    """The pronoun of which both are forms, such as "she" for "her"."""


def rule_links(document: Document) -> Iterator[FollowLink]:
    """Link each "I" to the previous one in its voice, and "you", "he", "she" and "we" to that of their sentence.

    A voice is one quotation, or else all that one speaker or the narrator says. The rules are for English.
    """
    if document.language not in (None, "en"):
        return
    sentence_ends = [match.start() for match in _SENTENCE_END.finditer(document.text)]
    latest: dict[tuple[Hashable, str], Span] = {}
    for mention, voice in zip(document.mentions, _voices(document), strict=True):
        words = document.words(mention)
        if (person := _PERSONS.get(words.lower())) is None or words in ("i", "US") or _is_numeral(document, mention):
            continue
        if leader := latest.get((voice, person)):
            in_one_sentence = bisect_right(sentence_ends, leader.start) == bisect_right(sentence_ends, mention.start)
            if person == "i" or in_one_sentence:
                yield FollowLink(mention, leader, person)
        latest[voice, person] = mention


def _is_numeral(document: Document, mention: Span) -> bool:
    """The "I" of "Chapter I" and of "Charles I" follows a capitalised word that does not open its sentence."""
    before = document.text[max(mention.start - 40, 0) : mention.start]
    return document.words(mention) == "I" and bool(re.search(r"(?:CHAPTER|Chapter|Part|Book|\w [A-Z][a-z]+) $", before))


def _voices(document: Document) -> Iterator[Hashable]:
    """Give the voice of each mention: where its quotation begins, or else its speaker, who is None in narration."""
    quotations = list(_quotations(document.text))
    turns = [(speech.span, speech.speaker) for speech in document.speeches]
    turns += [(turn.question, "the questioner") for turn in document.turns]
    for mention in document.mentions:
        quotation = bisect_right(quotations, mention.start, key=lambda span: span.start) - 1
        turn = bisect_right(turns, mention.start, key=lambda each: each[0].start) - 1
        if quotation >= 0 and mention.end <= quotations[quotation].end:
            yield quotations[quotation].start
        else:
            yield turns[turn][1] if turn >= 0 and mention.end <= turns[turn][0].end else None


def _quotations(text: str) -> Iterator[Span]:
    """A paragraph's end closes a quotation, so that one missing mark does not turn the rest of the text inside out."""
    start = None
    for mark in _QUOTATION_MARK.finditer(text):
        if start is None:
            start = mark.start() if mark["opening"] or mark[0] == '"' else None
        elif mark[0].isspace() or (mark[0] in _CLOSING_MARKS[text[start]] and not mark["opening"]):
            yield Span(start, mark.end())
            start = None
    if start is not None:
        yield Span(start, len(text))
