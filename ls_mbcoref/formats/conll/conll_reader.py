"""CoNLL-2012 and its shorter relatives: a word a line, with coreference brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise, repeat
from operator import sub
from pathlib import Path
from typing import NamedTuple

from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention
from ls_mbcoref.chains.to_annotations import as_document
from ls_mbcoref.formats.conll.brackets import BracketPairer
from ls_mbcoref.formats.conll.corpus_file import document_texts
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import MbcorefError, Report
from ls_mbcoref.read_options import ReadOptions

_BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
_LAST_LINE = re.compile(r"#\s*end document.*\s*", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"\((.*)\);?\s*(?:part\s+(\d{1,9}))?")
_BRACKET = re.compile(r"(\(?)([^()|\s]+)(\)?)")
_NO_MENTION = frozenset(("-", "_", "", "*"))
_CLINGS_LEFT = frozenset(
    ", . ; : ! ? % ) ] } ” ’ ' '' ... 's ’s 'S n't n’t 're ’re 've ’ve 'll ’ll 'd ’d 'm ’m".split(" ")  # noqa: SIM905
)
_CLINGS_RIGHT = frozenset(("(", "[", "{", "“", "‘", "``", "$", "£"))
_TREEBANK_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": "“", "''": "”", "/.": ".", "/?": "?", "/-": "-"},
}


def read_chains(path: Path, report: Report, encoding: str | None = None) -> Iterator[ChainedDocument]:
    """Words and mentions stay exactly as written. A blank word becomes a token of one space."""
    return _documents(path, report, encoding, {})


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    for chained in _documents(path, options.report, options.encoding, _TREEBANK_ESCAPES):
        yield as_document(chained, path, options.mentions)


class _WordColumns(NamedTuple):
    words: list[str]
    coreference: list[str]
    line_numbers: list[int]
    sentence_ends: list[int]
    """Each is the number of words up to the end of a sentence."""


def _documents(path: Path, report: Report, encoding: str | None, escapes: dict[str, str]) -> Iterator[ChainedDocument]:
    for first_number, text in document_texts(path, _BEGIN, encoding, report):
        begin = _BEGIN.match(text[: text.find("\n")] if "\n" in text else text)
        columns = (begin and _regular_columns(text, first_number)) or _columns(text, path, first_number)
        if escapes:
            columns.words[:] = [escapes.get(word, word) for word in columns.words]
        if begin or columns.words:
            yield _document(_name(begin[1] if begin else "") or path.stem, columns, path, report)


def _is_comment(line: str) -> bool:
    """In a file of two columns, a line may start with the word "#"."""
    return "\t" not in line or bool(_BEGIN.match(line) or _END.match(line))


def _name(heading: str) -> str:
    match = _NAME_AND_PART.fullmatch(heading.strip())
    if not match:
        return heading.strip()
    return f"{match[1]}_part_{int(match[2])}" if int(match[2] or 0) else match[1]


def _cells(line: str) -> list[str]:
    if "\t" not in line or line.isspace():
        return line.split()
    cells = line.split("\t")
    # A last tab is either an empty coreference column (LitBank) or a stray one (the reference scorer's cases).
    if len(cells) > 2 and not cells[-1].strip() and len(cells[-2]) > 1 and cells[-2].strip("()|0123456789") == "":
        return cells if cells[-2].isdigit() else cells[:-1]
    return cells


def _word_column(cells: list[str]) -> int:
    """The word follows the document's name, the part and the word's number, or as many of these as the file has."""
    if len(cells) > 4 and cells[1].strip().isdigit() and cells[2].strip().isdigit():
        return 3
    if len(cells) > 3 and cells[1].isdigit() and not cells[0].isdigit():
        return 2
    return 1 if len(cells) > 2 and cells[0].strip().isdigit() else 0


def _regular_columns(text: str, first_number: int) -> _WordColumns | None:
    """Split the usual document, whose lines are equally wide and all start with its name, in one call.

    Going line by line makes reading a quarter to a half slower.
    """
    start, end = text.find("\n") + 1, text.rfind("\n#")
    if not 0 < start < end or not _LAST_LINE.fullmatch(text, end + 1):
        return None
    body = text[start:end]
    line_numbers: list[int] = []
    sentence_ends: list[int] = []
    number = first_number + 1
    for sentence in body.split("\n\n"):
        if lines := sentence.strip("\n"):
            first = number + 1 if sentence.startswith("\n") else number
            line_numbers += range(first, first + lines.count("\n") + 1)
            sentence_ends.append(len(line_numbers))
        number += sentence.count("\n") + 2
    cells, row = body.split(), _cells(body.lstrip("\n").partition("\n")[0])
    width, count = len(row), len(line_numbers)
    if _word_column(row) != 3 or row[0].startswith("#") or len(cells) != width * count:
        return None
    if cells[::width].count(row[0]) != count or ("\t" in body and (" " in body or "\t\n" in text)):
        return None
    return _WordColumns(cells[3::width], cells[width - 1 :: width], line_numbers, sentence_ends)


def _columns(text: str, path: Path, first_number: int) -> _WordColumns:
    """Split line by line. A comment's row is None, and a blank line's empty row ends a sentence."""
    rows = [None if line[:1] == "#" and _is_comment(line) else _cells(line) for line in text.split("\n")]
    widths = Counter(map(len, filter(None, rows)))
    width = max(widths, key=widths.__getitem__, default=0)
    column = _word_column(next((row for row in rows if row and len(row) == width), []))
    words, coreference, line_numbers, sentence_ends = columns = _WordColumns([], [], [], [])
    for number, cells in enumerate([*rows, []], first_number):
        if not cells:
            if cells is not None and len(words) > (sentence_ends[-1] if sentence_ends else 0):
                sentence_ends.append(len(words))
            continue
        if len(cells) < 2 or len(cells) <= column:
            raise MbcorefError(f"{path}, line {number}: has too few columns for a word and its coreference")
        # Where spaces part the columns, a word that is itself a space leaves its line a column short.
        lacks_word = len(cells) == width - 1 and (column == len(cells) - 1 or cells[column] == "-")
        words.append(" " if lacks_word else cells[column].strip() or " ")
        coreference.append(cells[-1].strip())
        line_numbers.append(number)
    return columns


def _document(name: str, columns: _WordColumns, path: Path, report: Report) -> ChainedDocument:
    words = columns.words
    pieces = [
        word if word in _CLINGS_LEFT or before in _CLINGS_RIGHT else f" {word}"
        for before, word in zip(["(", *words], words, strict=False)
    ]
    ends = list(accumulate(map(len, pieces)))
    starts = list(map(sub, ends, map(len, words)))
    # `Span(start, end)` is a call in Python, and would be half the cost of reading.
    tokens = tuple(map(tuple.__new__, repeat(Span), zip(starts, ends, strict=True)))
    sentences = tuple(Span(starts[first], ends[stop - 1]) for first, stop in pairwise([0, *columns.sentence_ends]))
    brackets = BracketPairer(path, report)
    mentions: dict[str, list[ChainMention]] = {}
    for token, cell in enumerate(columns.coreference):
        if cell not in _NO_MENTION:
            for label in _take_brackets(cell, token, brackets, path, columns.line_numbers[token]):
                mentions.setdefault(label, [])
    for label, first, last, _ in brackets.finish():
        mentions[label].append(ChainMention(tokens[first] if first == last else Span(starts[first], ends[last])))
    chains = tuple(Chain(label, tuple(members)) for label, members in mentions.items() if members)
    return ChainedDocument(name, "".join(pieces), tokens, sentences, chains)


def _take_brackets(cell: str, token: int, brackets: BracketPairer, path: Path, number: int) -> list[str]:
    """Return the chains that open here in the reference scorer's order, one-word mentions first: 2, 1 for `(1|(2)`.

    That order decides which chain keeps a mention that two chains share.
    """
    found = _BRACKET.findall(cell)
    for opening, label, closing in found:
        if opening:
            brackets.open(label, token, number)
        if closing:
            brackets.close(label, token, number)
        if not opening and not closing and label not in _NO_MENTION:
            raise MbcorefError(f"{path}, line {number}: the last column should be coreference, but is {cell[:40]!r}")
    one_word = [label for opening, label, closing in found if opening and closing]
    return one_word + [label for opening, label, closing in found if opening and not closing]
