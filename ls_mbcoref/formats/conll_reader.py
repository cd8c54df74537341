"""CoNLL-2012 and its shorter relatives: a word a line, with coreference brackets in the last column."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ls_mbcoref.chains import Chain, ChainedDocument, ChainMention
from ls_mbcoref.document import Document, Span
from ls_mbcoref.formats.corpus import Brackets, as_document, document_lines
from ls_mbcoref.formats.options import ReadOptions
from ls_mbcoref.problems import MbcorefError, Report

BEGIN = re.compile(r"#\s*begin document\s*(.*)", re.IGNORECASE)
_END = re.compile(r"#\s*end document", re.IGNORECASE)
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


def read_chains(path: Path, report: Report) -> Iterator[ChainedDocument]:
    """Words and mentions stay exactly as written. A blank word becomes a token of one space."""
    return _documents(path, report, None, {})


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    for chained in _documents(path, options.report, options.encoding, _TREEBANK_ESCAPES):
        yield as_document(chained, path, options)


def _documents(path: Path, report: Report, encoding: str | None, escapes: dict[str, str]) -> Iterator[ChainedDocument]:
    for first_number, lines in document_lines(path, BEGIN, encoding, report):
        begin = BEGIN.match(lines[0])
        rows = [None if line[:1] == "#" and _is_comment(line) else _cells(line) for line in lines]
        if begin or any(rows):
            yield _document(_name(begin[1] if begin else "") or path.stem, rows, path, first_number, report, escapes)


def _is_comment(line: str) -> bool:
    """In a file of two columns, a line may start with the word "#"."""
    return "\t" not in line or bool(BEGIN.match(line) or _END.match(line))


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
    """After the document's name, the part and the word's number, whichever of these the file has."""
    if len(cells) > 4 and cells[1].strip().isdigit() and cells[2].strip().isdigit():
        return 3
    if len(cells) > 3 and cells[1].isdigit() and not cells[0].isdigit():
        return 2
    return 1 if len(cells) > 2 and cells[0].strip().isdigit() else 0


def _document(
    name: str, rows: list[list[str] | None], path: Path, first_number: int, report: Report, escapes: dict[str, str]
) -> ChainedDocument:
    widths = Counter(map(len, filter(None, rows)))
    width = max(widths, key=widths.__getitem__, default=0)
    column = _word_column(next((row for row in rows if row and len(row) == width), []))
    brackets: Brackets[None] = Brackets(path, report)
    mentions: dict[str, list[ChainMention]] = {}
    pieces: list[str] = []
    tokens: list[Span] = []
    sentences: list[Span] = []
    end, sentence_first, clinging = 0, 0, True
    for number, cells in enumerate([*rows, []], first_number):
        if not cells:
            if cells is not None and sentence_first < len(tokens):
                sentences.append(Span(tokens[sentence_first].start, end))
                sentence_first = len(tokens)
            continue
        if len(cells) < 2 or len(cells) <= column:
            raise MbcorefError(f"{path}, line {number}: has too few columns for a word and its coreference")
        # Where spaces part the columns, a word that is itself a space leaves its line a column short.
        lacks_word = len(cells) == width - 1 and (column == len(cells) - 1 or cells[column] == "-")
        word = " " if lacks_word else cells[column].strip() or " "
        word = escapes.get(word, word)
        if not clinging and word not in _CLINGS_LEFT:
            pieces.append(" ")
            end += 1
        clinging = word in _CLINGS_RIGHT
        pieces.append(word)
        start, end = end, end + len(word)
        tokens.append(Span(start, end))
        if cells[-1] not in _NO_MENTION:
            for label in _take_brackets(cells[-1].strip(), len(tokens) - 1, brackets, path, number):
                mentions.setdefault(label, [])
    for label, first, last, _ in brackets.finish():
        mentions[label].append(ChainMention(Span(tokens[first].start, tokens[last].end)))
    chains = tuple(Chain(label, tuple(members)) for label, members in mentions.items() if members)
    return ChainedDocument(name, "".join(pieces), tuple(tokens), tuple(sentences), chains)


def _take_brackets(cell: str, token: int, brackets: Brackets[None], path: Path, number: int) -> list[str]:
    """Gives the cell's chains in the reference scorer's order, which decides who keeps a shared mention."""
    found = _BRACKET.findall(cell)
    for opening, label, closing in found:
        if opening:
            brackets.open(label, token, number, None)
        if closing:
            brackets.close(label, token, number)
        if not opening and not closing and label not in _NO_MENTION:
            raise MbcorefError(f"{path}, line {number}: the last column should be coreference, but is {cell[:40]!r}")
    return [label for opening, label, _ in sorted(found, key=lambda bracket: not bracket[2]) if opening]
