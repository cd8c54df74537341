"""The text, words and trees of one CoNLL-U document."""

import re
from pathlib import Path
from typing import NamedTuple

from ls_mbcoref.model.document import Span
from ls_mbcoref.problems import MbcorefError

NEWDOC = re.compile(r"#\s*newdoc\b")
_WORD_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_COLUMNS = 10
_ROOT = -1
_DEEPEST_RELATIVE = 6


class Word(NamedTuple):
    span: Span | None
    """None for an empty node."""
    parent: int | None
    """An index into the document's words. None where the file has no tree."""
    relation: str
    features: str
    misc: str
    line: int

    def attribute(self, name: str) -> str:
        if name not in self.misc:
            return ""
        return next((item[len(name) + 1 :] for item in self.misc.split("|") if item.startswith(f"{name}=")), "")


class _Row(NamedTuple):
    number: int
    kind: str | None
    """`-` for a multiword token, `.` for an empty node."""
    last: int
    cells: list[str]
    line: int


class Treebank:
    def __init__(self, lines: list[str], path: Path, first_number: int) -> None:
        self.comments: dict[str, str] = {}
        self.words: list[Word] = []
        self.sentences: list[Span] = []
        self._pieces: list[str] = []
        self._end, self._gap = 0, ""
        rows: list[_Row] = []
        speaker = None
        for number, line in enumerate([*lines, ""], first_number):
            if line.startswith("#"):
                key, _, value = (part.strip() for part in line[1:].partition("="))
                self.comments.setdefault(key, value)
                if self._end and (key in ("newpar", "newpar id") or (key == "speaker" and value != speaker)):
                    self._gap = "\n\n"
                speaker = value if key == "speaker" else speaker
            elif line.strip():
                rows.append(_row(line, path, number))
            elif rows:
                self._add_sentence(rows)
                rows = []
        self.text = "".join(self._pieces)

    def relative_pronouns(self) -> dict[Span, Span]:
        """Each relative pronoun with the word that its clause modifies, or with itself if the tree shows none."""
        nouns = {}
        for word in self.words:
            if word.span and "PronType=Rel" in word.features:
                nouns[word.span], above = word.span, word
                for _ in range(_DEEPEST_RELATIVE):
                    if above.parent is None or above.parent == _ROOT:
                        break
                    relation, above = above.relation, self.words[above.parent]
                    if relation == "acl:relcl":
                        nouns[word.span] = above.span or word.span
                        break
        return nouns

    def _add_sentence(self, rows: list[_Row]) -> None:
        nodes = [row for row in rows if row.kind != "-"]
        forms = {row.number: row.cells[1] for row in nodes if row.kind is None}
        indices = {row.cells[0]: index for index, row in enumerate(nodes, len(self.words))} | {"0": _ROOT}
        spans: dict[int, Span] = {}
        first_word = len(self.words)
        for row in rows:
            if row.kind == "-":
                numbers = range(row.number, min(row.last, row.number + _COLUMNS) + 1)
                parts = [forms.get(number, "") for number in numbers]
                spans |= zip(numbers, _word_spans(self._append(row), row.cells[1], parts), strict=True)
                continue
            span = None if row.kind else spans.pop(row.number, None) or self._append(row)
            self.words.append(Word(span, indices.get(row.cells[6]), row.cells[7], row.cells[5], row.cells[9], row.line))
        if placed := [word.span for word in self.words[first_word:] if word.span]:
            self.sentences.append(Span(placed[0].start, placed[-1].end))

    def _append(self, row: _Row) -> Span:
        form, start = row.cells[1] or " ", self._end + len(self._gap)
        self._pieces += (self._gap, form)
        self._end, self._gap = start + len(form), "" if "SpaceAfter=No" in row.cells[9] else " "
        return Span(start, self._end)


def _row(line: str, path: Path, number: int) -> _Row:
    cells = line.rstrip(" \t").split("\t") if "\t" in line else line.split()
    if len(cells) != _COLUMNS:
        raise MbcorefError(f"{path}, line {number}: has {len(cells)} columns, and CoNLL-U has 10, parted by tabs")
    match = _WORD_ID.fullmatch(cells[0])
    if not match:
        raise MbcorefError(f"{path}, line {number}: should start with a word's number, but has {cells[0][:40]!r}")
    return _Row(int(match[1]), match[2], int(match[3] or 0), cells, number)


def _word_spans(whole: Span, form: str, parts: list[str]) -> list[Span]:
    if "".join(parts) != form or not all(parts):
        return [whole] * len(parts)
    spans, start = [], whole.start
    for part in parts:
        spans.append(Span(start, start + len(part)))
        start += len(part)
    return spans
