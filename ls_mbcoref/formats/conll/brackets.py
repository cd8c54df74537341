"""The brackets around mentions: pairing them when reading, and placing them on words when writing."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ls_mbcoref.chains.chain import Chain, ChainedDocument
from ls_mbcoref.model.document import Span
from ls_mbcoref.problems import Problem, Report

BracketPair = tuple[str, int, int, str]
"""A mention's label, its first word, its last word, and whatever else its opening bracket said."""
PIECE = re.compile(r"(.*)\[(\d{1,4})/\d{1,4}\]")
"""The pieces of a discontinuous mention are labelled `e1[1/2]` and `e1[2/2]`."""


class CorpusRow(NamedTuple):
    """A line that may hold brackets, in its last cell."""

    span: Span | None
    line: int
    cell: str
    is_word: bool = True
    """A contraction's own row is none."""


class BracketPairer:
    """A closing bracket ends the mention of its label that was opened last, so `(1 (1 1) 1)` nests."""

    def __init__(self, path: Path, report: Report) -> None:
        self.path, self.report = path, report
        self._open: dict[str, list[tuple[int, int, str]]] = {}
        self._closed: list[BracketPair] = []

    def open(self, label: str, word: int, line: int, details: str = "") -> None:
        self._open.setdefault(label, []).append((word, line, details))

    def close(self, label: str, word: int, line: int) -> None:
        if stack := self._open.get(label):
            first, _, details = stack.pop()
            self._closed.append((label, first, word, details))
        else:
            self._unpaired(label, line, "opened")

    def finish(self) -> list[BracketPair]:
        """Report the brackets that are still open, and return the pairs in text order."""
        for label, stack in self._open.items():
            for _, line, _ in stack:
                self._unpaired(label, line, "closed")
        return sorted(self._closed, key=lambda pair: pair[1:3])

    def _unpaired(self, label: str, line: int, verb: str) -> None:
        message = f"a mention of chain {label[:40]} is never {verb}; skipped"
        self.report(Problem("unpaired-bracket", f"{self.path}, line {line}", message))


def zero_mention(path: Path, line: int) -> Problem:
    message = "a mention of empty nodes alone has no place in the text; skipped"
    return Problem("zero-mention", f"{path}, line {line}", message)


class BracketedWord(NamedTuple):
    """Mentions open outermost first and close innermost first, so that the brackets nest. In [[[her] son]'s [dog]]:

    her   (1(2(3)   1 and 2 are `opening`, and 3 is `whole`, a mention of this word alone
    son   2)        2 is `closing`
    's
    dog   (4)1)     4 is `whole`, and comes before the `closing` 1 that holds it
    """

    span: Span
    opening: list[tuple[Span, Chain]]
    whole: list[tuple[Span, Chain]]
    closing: list[tuple[Span, Chain]]


def bracketed_sentences(chained: ChainedDocument) -> Iterator[list[BracketedWord]]:
    words = [BracketedWord(span, [], [], []) for span in chained.tokens]
    starting, ending = {word.span.start: word for word in words}, {word.span.end: word for word in words}
    members = [(mention.span, chain) for chain in chained.chains for mention in chain.mentions]
    for span, chain in sorted(members, key=lambda member: (member[0].start, -member[0].end)):
        first, last = starting[span.start], ending[span.end]
        if first is last:
            first.whole.append((span, chain))
        else:
            first.opening.append((span, chain))
            last.closing.insert(0, (span, chain))
    sentence_ends, sentence = {span.end for span in chained.sentences}, []
    for word in words:
        sentence.append(word)
        if word.span.end in sentence_ends:
            yield sentence
            sentence = []
