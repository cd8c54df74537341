"""A plain text file: one document, named after the file."""

from collections.abc import Iterator
from pathlib import Path

from ls_mbcoref.formats.prose.own_texts import file_document, file_text
from ls_mbcoref.model.document import Document
from ls_mbcoref.read_options import ReadOptions


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    yield from file_document(path, file_text(path, options.encoding), options)
