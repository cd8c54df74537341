"""CSV and TSV, whatever the separator."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from ls_mbcoref import limits
from ls_mbcoref.formats.tables.columns import ROWS_TO_SEARCH, Line, Row, Schema, is_blank, under_header
from ls_mbcoref.plumbing.encoding import open_text
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=[^\r\n]"?[,;\s]*')


def delimited_rows(path: Path, schema: Schema, options: ReadOptions) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_RECORD_CHARACTERS))
    file = _File(path, options.encoding)
    separator = _separator(file, schema)
    # Spreadsheets quote in these files too, while scripts write quotation marks as they come.
    quoted = separator not in ("\t", _ONE_COLUMN) or file.is_well_quoted(separator)
    return under_header(file.lines(separator, quoted=quoted), schema, options.report, is_delimited=True)


def _separator(file: "_File", schema: Schema) -> str:
    """The one under which the header names the most roles. Without a header, the one that cuts the rows evenly."""
    fits = {}
    for separator in _SEPARATORS:
        rows: list[list[str]] = []
        with suppress(MbcorefError):
            filled = (cells for _, cells in file.lines(separator, strict=False) if not all(map(is_blank, cells)))
            rows.extend(islice(filled, ROWS_TO_SEARCH))
        at = schema.header_at(rows)
        roles = 0 if at is None else len(schema.candidates(rows[at]))
        widths = [len(cells) for cells in rows[at or 0 :]] or [1]
        usual = widths[0] if roles else max(widths, key=widths.count)
        fits[separator] = (roles, usual > 1, widths.count(usual) / len(widths), usual)
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][1] else _ONE_COLUMN


class _File:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self._path, self._encoding = path, encoding

    def lines(self, separator: str, *, quoted: bool = True, strict: bool = True) -> Iterator[Line]:
        quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        reader = csv.reader(self._source(), delimiter=separator, quoting=quoting, strict=strict, skipinitialspace=True)  # type: ignore[arg-type]
        number = 1
        try:
            for cells in reader:
                if number > 1 or not _EXCEL_HINT.fullmatch(separator.join(cells)):
                    yield f"{self._path}, line {number}", cells
                number = reader.line_num + 1
        except csv.Error as error:
            fault = 'has a quotation mark out of place; close the cell, and write " inside it as ""'
            if "limit" in str(error):
                fault = f"has a cell over the limit of {limits.MAX_RECORD_CHARACTERS:,} characters; split it"
            raise MbcorefError(f"{self._path}, line {number}: {fault}") from None

    def _source(self) -> Iterator[str]:
        limit = limits.MAX_RECORD_CHARACTERS
        with open_text(self._path, self._encoding) as file:
            for line in iter(partial(file.readline, limit + 1), ""):
                if len(line) > limit:
                    raise MbcorefError(f"{self._path}: has a line over the limit of {limit:,} characters; split it")
                yield line.removeprefix("\ufeff")

    def is_well_quoted(self, separator: str) -> bool:
        try:
            return all(True for _ in self.lines(separator))
        except MbcorefError:
            return False
