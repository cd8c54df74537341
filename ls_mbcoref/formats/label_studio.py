"""Label Studio's JSON export, the files of a target storage, and the tasks files that `import -o` writes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from ls_mbcoref.formats.json_stream import open_json
from ls_mbcoref.labelstudio.tasks.listings import Listing, documents_from_listings
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.encoding import open_text
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions

_KEY = re.compile(r'"key" ?: ?"([0-9a-f]{16})"')
_LONGEST_KEY = len('"key" : "0123456789abcdef"')
_BLOCK = 1 << 18


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    return read_together([path], options)


def read_together(paths: Sequence[Path], options: ReadOptions) -> Iterator[Document]:
    """Read the files of one folder as one list, since each may hold one annotation of the same task."""
    key_counts = Counter(key for path in paths for key in _keys(path, options))
    listings = (listing for path in paths for listing in _listings(path, options))
    yield from documents_from_listings(listings, key_counts, options, str(paths[0].parent if paths[1:] else paths[0]))


def _listings(path: Path, options: ReadOptions) -> Iterator[Listing]:
    with open_json(path, options.encoding) as stream:
        if stream.peek() not in ("[", "{"):
            raise MbcorefError(f"{path}: only Label Studio's JSON export keeps the links; export the project as JSON")
        for where, task in stream.records():
            yield str(path) if isinstance(task, dict) and "id" in task else where, task


def _keys(path: Path, options: ReadOptions) -> Iterator[str]:
    """Searching for the tasks' keys takes a small part of the time that parsing the file twice would."""
    with open_text(path, options.encoding) as file:
        tail = ""
        while block := file.read(_BLOCK):
            yield from (match[1] for match in _KEY.finditer(tail + block) if match.end() > len(tail))
            tail = block[-_LONGEST_KEY:]
