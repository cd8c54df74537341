"""CoNLL-2012 and its shorter relatives: a word a line, with coreference brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, pairwise, repeat
from operator import sub
from pathlib import Path
from typing import Any, NamedTuple

from ls_mbcoref.chains.chain import Chain, ChainedDocument, ChainMention, TreeNode, ZeroMention
from ls_mbcoref.chains.convert.speakers import named_speakers, speeches_of
from ls_mbcoref.chains.convert.to_annotations import WordTags, as_document
from ls_mbcoref.chains.convert.to_full import as_full_document
from ls_mbcoref.formats.conll.brackets import BracketPairer, CorpusRow, zero_mention
from ls_mbcoref.formats.conll.coreference_cell import BARE_NUMBERS, BRACKETS_ALONE, NO_MENTION, take_brackets
from ls_mbcoref.formats.conll.corpus_file import document_texts
from ls_mbcoref.formats.conll.running_text import contracted_spans, spaced
from ls_mbcoref.model.document import Document, Span
from ls_mbcoref.problems import MbcorefError, Problem, Report
from ls_mbcoref.read_options import ReadOptions

_BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
_LAST_LINE = re.compile(r"#\s*end document.*\s*", re.IGNORECASE)
_NAME_AND_PART = re.compile(r"\((.*)\);?\s*(?:part\s+(\d{1,9}))?")
_WORD_NUMBER = re.compile(r"\s*(\d{1,9})(?:([-.])(\d{1,9}))?\s*")
_SPEAKER_COLUMN = 9
_NAME_BRACKET = re.compile(r"\(\w+\*?\)|\(\w+\*")
"""Some corpora have their named entities, such as `(PER*)`, in the speakers' column."""
_UNKNOWN_WORD = "\ufffd"
_TREEBANK_ESCAPES = {
    **{"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
    **{"``": "“", "''": "”", "/.": ".", "/?": "?", "/-": "-"},
}


def read_chains(path: Path, report: Report, encoding: str | None = None) -> Iterator[ChainedDocument]:
    """Words and mentions stay exactly as written. A blank word becomes a token of one space."""
    return (chained for chained, *_ in _documents(path, report, encoding, {}))


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    for chained, tags, *_ in _documents(path, options.report, options.encoding, _TREEBANK_ESCAPES):
        if set(chained.text) - {" "} == {_UNKNOWN_WORD}:
            raise MbcorefError(f"{path}, document {chained.name}: has coreference but no words; only `score` reads it")
        if options.condition == "full" and chained.chains:
            yield as_full_document(chained, path, options.report)
        else:
            yield as_document(chained, path, options.mentions, tags, options.report)


def read_rows(path: Path, report: Report, encoding: str | None) -> Iterator[tuple[ChainedDocument, list[CorpusRow]]]:
    """Give the chains at the offsets that `read` uses, and the rows that they are written in."""
    for chained, _, columns, spans in _documents(path, report, encoding, _TREEBANK_ESCAPES):
        are_words = (row not in columns.odd_numbers for row in range(len(spans)))
        yield chained, list(map(CorpusRow, spans, columns.line_numbers, columns.coreference, are_words))


class _WordColumns(NamedTuple):
    words: list[str]
    coreference: list[str]
    line_numbers: list[int]
    sentence_ends: list[int]
    """Each is the number of words up to the end of a sentence."""
    speakers: list[str]
    """It is empty where the file has no such column."""
    odd_numbers: dict[int, re.Match[str]]
    """By row, the numbers that come from CoNLL-U: `4-5` for a contraction of the next rows, `4.1` for an empty node."""


class _ConllDocument(NamedTuple):
    chained: ChainedDocument
    tags: WordTags
    columns: _WordColumns
    spans: list[Span | None]


def _documents(path: Path, report: Report, encoding: str | None, escapes: dict[str, str]) -> Iterator[_ConllDocument]:
    for first_number, text in document_texts(path, _BEGIN, encoding, report):
        begin = _BEGIN.match(text[: text.find("\n")] if "\n" in text else text)
        columns = (begin and _regular_columns(text, first_number)) or _columns(text, path, first_number)
        if escapes:
            columns.words[:] = [escapes.get(word, word) for word in columns.words]
        if begin or columns.words:
            document = _document(_name(begin[1] if begin else "") or path.stem, columns, path, report)
            if not document.chained.chains and BRACKETS_ALONE.search(text):
                message = "has brackets, but none in the last column, which alone is read as coreference"
                report(Problem("unread-chains", f"{path}, document {document.chained.name}", message))
            yield document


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
    if len(cells) > 2 and not cells[-1].strip() and len(cells[-2]) > 1 and cells[-2].strip("()|_0123456789") == "":
        return cells if cells[-2].replace("_", "").isdigit() else cells[:-1]
    return cells


def _word_column(cells: list[str]) -> int:
    """The word follows the document's name, the part and the word's number, or as many of these as the file has."""
    if len(cells) > 4 and cells[1].strip().isdigit() and _WORD_NUMBER.fullmatch(cells[2]):
        return 3
    if len(cells) > 3 and _WORD_NUMBER.fullmatch(cells[1]) and not _WORD_NUMBER.fullmatch(cells[0]):
        return 2
    return 1 if len(cells) > 2 and _WORD_NUMBER.fullmatch(cells[0]) else 0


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
    if not "".join(cells[2::width]).isdigit():
        return None
    speakers = cells[_SPEAKER_COLUMN::width] if width > _SPEAKER_COLUMN + 1 else []
    return _WordColumns(cells[3::width], cells[width - 1 :: width], line_numbers, sentence_ends, speakers, {})


def _columns(text: str, path: Path, first_number: int) -> _WordColumns:
    """Split line by line. A comment's row is None, and a blank line's empty row ends a sentence."""
    rows = [None if line[:1] == "#" and _is_comment(line) else _cells(line) for line in text.split("\n")]
    widths = Counter(map(len, filter(None, rows)))
    width = max(widths, key=widths.__getitem__, default=0)
    column = _word_column(next((row for row in rows if row and len(row) == width), []))
    words, coreference, line_numbers, sentence_ends, speakers, odd_numbers = columns = _WordColumns(
        [], [], [], [], [], {}
    )
    for number, cells in enumerate([*rows, []], first_number):
        if not cells:
            if cells is not None and len(words) > (sentence_ends[-1] if sentence_ends else 0):
                sentence_ends.append(len(words))
            continue
        if width == len(cells) == 1:  # The reference scorer needs only the last column.
            cells = [_UNKNOWN_WORD, *cells]
        if len(cells) < 2 or len(cells) <= column:
            raise MbcorefError(f"{path}, line {number}: has too few columns for a word and its coreference")
        # Where spaces part the columns, a word that is itself a space leaves its line a column short.
        lacks_word = len(cells) == width - 1 and (column == len(cells) - 1 or cells[column] == "-")
        if column and not cells[column - 1].isdigit() and (odd := _WORD_NUMBER.fullmatch(cells[column - 1])) and odd[2]:
            odd_numbers[len(words)] = odd
        if column == 3 and width > _SPEAKER_COLUMN + 1:
            place = _SPEAKER_COLUMN - lacks_word
            speakers.append(cells[place].strip() if place < len(cells) - 1 else "-")
        words.append(" " if lacks_word else cells[column].strip() or " ")
        coreference.append(cells[-1].strip())
        line_numbers.append(number)
    return columns


def _document(name: str, columns: _WordColumns, path: Path, report: Report) -> _ConllDocument:
    has_names_there = any(map(_NAME_BRACKET.fullmatch, set(columns.speakers)))
    speakers = named_speakers([] if has_names_there else columns.speakers, columns.words)
    text, spans, contracted = _laid_out(columns, speakers)
    brackets = BracketPairer(path, report)
    mentions: dict[str, list[ChainMention]] = {}
    has_brackets = any("(" in cell for cell in columns.coreference)
    for row, cell in enumerate(columns.coreference):
        if cell not in NO_MENTION and not (has_brackets and BARE_NUMBERS.fullmatch(cell)):
            for label in take_brackets(cell, row, brackets, columns.line_numbers[row]):
                mentions.setdefault(label, [])
    unspoken: Counter[str] = Counter()
    zeros = []
    for label, first, last, _ in brackets.finish():
        if span := _extent(spans, first, last):
            mentions[label].append(ChainMention(span))
        else:
            unspoken[label] += 1
            zeros.append(ZeroMention(label, _empty_node(spans, first)))
            report(zero_mention(path, columns.line_numbers[first]))
    sentences = (_extent(spans, first, stop - 1) for first, stop in pairwise([0, *columns.sentence_ends]))
    words = [span for row, span in enumerate(spans) if row not in columns.odd_numbers] if columns.odd_numbers else spans
    chained = ChainedDocument(
        name,
        text,
        tokens=tuple(filter(None, words)),
        sentences=tuple(filter(None, sentences)),
        chains=tuple(Chain(label, tuple(each), unspoken=unspoken[label]) for label, each in mentions.items() if each),
        speeches=speeches_of((speaker, span) for speaker, span in zip(speakers, spans, strict=False) if span),
        zeros=tuple(zeros),
    )
    return _ConllDocument(chained, WordTags(contracted=contracted), columns, spans)


def _empty_node(spans: list[Span | None], row: int) -> TreeNode:
    earlier = (TreeNode(span, f".{row - index}") for index in reversed(range(row)) if (span := spans[index]))
    return next(earlier, TreeNode(Span(0, 0), f"0.{row + 1}"))


def _laid_out(columns: _WordColumns, speakers: list[str | None]) -> tuple[str, list[Span | None], dict[Span, str]]:
    """Return the text, the span of each row, and the forms of the words inside contractions."""
    words, inner = columns.words, {}
    unwritten: set[int] = set()
    for row, number in columns.odd_numbers.items():
        if number[2] == "-":
            inner[row] = range(row + 1, min(row + 2 + int(number[3]) - int(number[1]), len(words)))
        unwritten.update(inner.get(row, [row]))
    rows = [row for row in range(len(words)) if row not in unwritten] if unwritten else range(len(words))
    written = [words[row] for row in rows] if unwritten else words
    pieces = spaced(written)
    for place, (before, row) in enumerate(pairwise(rows) if speakers else (), 1):
        if speakers[before] != speakers[row]:
            pieces[place] = f"\n\n{words[row]}"
    ends = list(accumulate(map(len, pieces)))
    # `Span(start, end)` is a call in Python, and would be half the cost of reading.
    placed: list[Any] = list(
        map(tuple.__new__, repeat(Span), zip(map(sub, ends, map(len, written)), ends, strict=True))
    )
    if not unwritten:
        return "".join(pieces), placed, {}
    spans = dict(zip(rows, placed, strict=True))
    contracted: dict[Span, str] = {}
    for row, its_rows in inner.items():
        if row in spans:
            forms = [words[each] for each in its_rows]
            own = contracted_spans(spans[row], words[row], forms)
            spans |= zip(its_rows, own, strict=True)
            contracted |= {span: form for span, form in zip(own, forms, strict=True) if own.count(span) == 1}
    return "".join(pieces), list(map(spans.get, range(len(words)))), contracted


def _extent(spans: list[Span | None], first: int, last: int) -> Span | None:
    start, end = spans[first], spans[last]
    if not (start and end):
        if not (placed := [span for span in spans[first : last + 1] if span]):
            return None
        start, end = placed[0], placed[-1]
    return start if start is end else Span(start.start, end.end)
