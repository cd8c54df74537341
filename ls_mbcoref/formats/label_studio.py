"""Label Studio's JSON export, and the tasks files that `import -o` writes."""

from collections.abc import Iterator
from pathlib import Path

from ls_mbcoref.formats.json_stream import open_json
from ls_mbcoref.labelstudio.tasks.exporter import document_from_task
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    with open_json(path, options.encoding) as stream:
        if stream.peek() not in ("[", "{"):
            raise MbcorefError(f"{path}: only Label Studio's JSON export keeps the links; export the project as JSON")
        for where, task in stream.records():
            yield document_from_task(task, options, str(path) if isinstance(task, dict) and "id" in task else where)
