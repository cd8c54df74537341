"""The text, words and trees of one CoNLL-U document."""

import re
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from conllu.parser import DEFAULT_FIELDS, parse_pair_value

from ls_mbcoref.model.document import Span
from ls_mbcoref.problems import MbcorefError

_WORD_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")
_LONGEST_CONTRACTION = 10
_ROOT = -1
_DEEPEST_RELATIVE = 6


class TreebankWord(NamedTuple):
    span: Span | None
    """An empty node has no span."""
    parent: int | None
    """This is an index into the document's words, or None where the file has no tree."""
    relation: str
    features: str
    misc: str
    line: int

    def attribute(self, name: str) -> str:
        if name not in self.misc:
            return ""
        return next((item[len(name) + 1 :] for item in self.misc.split("|") if item.startswith(f"{name}=")), "")


class _NodeLine(NamedTuple):
    number: int
    kind: str | None
    """The id `4-5` has the kind `-` and is a contraction of words 4 and 5. `4.1` has `.` and is an empty node."""
    last: int
    id: str
    form: str
    features: str
    head: str
    relation: str
    misc: str
    line: int


class Treebank:
    def __init__(self, text: str, path: Path, first_number: int) -> None:
        self.comments: dict[str, str] = {}
        self.words: list[TreebankWord] = []
        self.sentences: list[Span] = []
        self._pieces: list[str] = []
        self._end, self._gap = 0, ""
        rows: list[_NodeLine] = []
        speaker = None
        for number, line in enumerate([*text.split("\n"), ""], first_number):
            if line.startswith("#"):
                key, value = parse_pair_value(line[1:])
                self.comments.setdefault(key, value or "")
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
        """Map each relative pronoun to the word that its clause modifies, or to itself if the tree shows none."""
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

    def _add_sentence(self, rows: list[_NodeLine]) -> None:
        nodes = [row for row in rows if row.kind != "-"]
        forms = {row.number: row.form for row in nodes if row.kind is None}
        indices = {row.id: index for index, row in enumerate(nodes, len(self.words))} | {"0": _ROOT}
        spans: dict[int, Span] = {}
        first_word = len(self.words)
        for row in rows:
            if row.kind == "-":
                numbers = range(row.number, min(row.last, row.number + _LONGEST_CONTRACTION) + 1)
                parts = [forms.get(number, "") for number in numbers]
                spans |= zip(numbers, _word_spans(self._append(row), row.form, parts), strict=True)
                continue
            span = None if row.kind else spans.pop(row.number, None) or self._append(row)
            self.words.append(TreebankWord(span, indices.get(row.head), row.relation, row.features, row.misc, row.line))
        if placed := [word.span for word in self.words[first_word:] if word.span]:
            self.sentences.append(Span(placed[0].start, placed[-1].end))

    def _append(self, row: _NodeLine) -> Span:
        form, start = row.form or " ", self._end + len(self._gap)
        self._pieces += (self._gap, form)
        self._end, self._gap = start + len(form), "" if "SpaceAfter=No" in row.misc else " "
        return Span(start, self._end)


def _row(line: str, path: Path, number: int) -> _NodeLine:
    # Not conllu's parser: with no field parsers at all, it still makes reading GUM a sixth to a half slower.
    cells = line.rstrip(" \t").split("\t") if "\t" in line else line.split()
    if len(cells) != len(DEFAULT_FIELDS):
        raise MbcorefError(f"{path}, line {number}: has {len(cells)} columns, and CoNLL-U has 10, parted by tabs")
    id, form, _, _, _, features, head, relation, _, misc = cells
    match = _WORD_ID.fullmatch(id)
    if not match:
        raise MbcorefError(f"{path}, line {number}: should start with a word's number, but has {id[:40]!r}")
    return _NodeLine(int(match[1]), match[2], int(match[3] or 0), id, form, features, head, relation, misc, number)


def _word_spans(whole: Span, form: str, parts: list[str]) -> list[Span]:
    """The words of "don't" get their own letters. Those of French "du" (de, le) both get the whole."""
    if "".join(parts) != form or not all(parts):
        return [whole] * len(parts)
    return [Span(*ends) for ends in pairwise(accumulate(map(len, parts), initial=whole.start))]
