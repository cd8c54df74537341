"""One module a format, and the table that picks among them.

A reader is `read(path, options) -> Iterator[Document]`, a writer `write(documents, file, report)`.
Modules are imported when used, so that a command pays only for the formats that it meets.
"""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path

from ls_mbcoref.document import Document
from ls_mbcoref.files import atomic_write
from ls_mbcoref.formats.options import ReadOptions
from ls_mbcoref.problems import MbcorefError, Report

READERS = {
    "released": "ls_mbcoref.formats.released",
    "jsonl": "ls_mbcoref.formats.jsonl",
    "label-studio": "ls_mbcoref.formats.label_studio",
}
WRITERS = {
    "released": "ls_mbcoref.formats.released",
    "jsonl": "ls_mbcoref.formats.jsonl",
    "csv": "ls_mbcoref.formats.links",
    "conll": "ls_mbcoref.formats.conll_writer",
    "corefud": "ls_mbcoref.formats.corefud_writer",
}


def read_documents(path: Path, options: ReadOptions, format: str | None = None) -> Iterator[Document]:
    from ls_mbcoref.formats.detect import detect_format

    if not path.exists():
        raise MbcorefError(f"{path}: no such file or folder")
    module = _module_name(READERS, format or detect_format(path))
    yield from import_module(module).read(path, options)


def write_documents(documents: Iterable[Document], path: Path, format: str, report: Report) -> None:
    writer = import_module(_module_name(WRITERS, format))
    with atomic_write(path) as file:
        writer.write(documents, file, report)


def _module_name(table: dict[str, str], format: str) -> str:
    if format not in table:
        raise MbcorefError(f"{format!r} is not a format; choose from {', '.join(table)}")
    return table[format]
