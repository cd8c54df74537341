"""Our own lossless format: one document a line."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ls_mbcoref.formats.json_stream import open_json
from ls_mbcoref.model.document import Document
from ls_mbcoref.model.document_record import from_record, to_record
from ls_mbcoref.plumbing.records import located
from ls_mbcoref.problems import Report
from ls_mbcoref.read_options import ReadOptions


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    with open_json(path, options.encoding) as stream:
        for where, record in stream.records():
            with located(where):
                document = from_record(record, options.mentions)
            is_bare = record.get("entities") is None and not document.annotations
            yield options.find_entities(document) if is_bare else document


def write(documents: Iterable[Document], file: TextIO, report: Report) -> None:
    for document in documents:
        line = json.dumps(to_record(document), ensure_ascii=False)
        # Other tools take these for line ends.
        file.write(line.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085") + "\n")
