"""How `agreement` and the chain exports grow: ten times the input should cost at most twelve times as much.

python -m benchmarks.agreement
"""

import tempfile
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from benchmarks.scoring import cpu_seconds, ignore
from ls_mbcoref.formats import read_documents, write_documents
from ls_mbcoref.model.document import Span
from ls_mbcoref.read_options import ReadOptions
from tests.support import public_data


def doubly_annotated():
    documents = read_documents(public_data("released/wiki-grounded.json"), ReadOptions(report=ignore))
    return [document for document in documents if len(document.annotations) == 2]


def many_documents(count):
    """Each copy has entities of its own, so the number of distinct answers grows too."""
    for number, document in enumerate(islice(cycle(doubly_annotated()), count)):
        entities = tuple(replace(entity, name=f"{entity.name} ({number})") for entity in document.entities)
        yield replace(document, id=f"d{number}", title=f"Document {number}", entities=entities)


def one_long_document(copies):
    document = doubly_annotated()[0]
    offsets = range(0, copies * (len(document.text) + 1), len(document.text) + 1)

    def moved(span, offset):
        return Span(span.start + offset, span.end + offset)

    annotations = tuple(
        replace(each, answers=tuple(replace(a, mention=moved(a.mention, by)) for by in offsets for a in each.answers))
        for each in document.annotations
    )
    mentions = tuple(moved(mention, by) for by in offsets for mention in document.mentions)
    yield replace(document, text=f"{document.text} " * copies, mentions=mentions, annotations=annotations)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for make, size in ((many_documents, 2000), (one_long_document, 200)):
            files = [Path(folder, f"{name}.jsonl") for name in ("small", "large")]
            for path, count in zip(files, (size, 10 * size), strict=True):
                write_documents(make(count), path, "jsonl", ignore)
            for command in (["agreement", "--json"], ["export", "--format", "corefud", "-o", Path(folder, "out")]):
                small, large = (cpu_seconds(("ls_mbcoref", *command, path)) for path in files)
                print(f"{make.__name__}, {command[0]}: {small:.1f} s, then {large:.1f} s, {large / small:.1f} times")


if __name__ == "__main__":
    main()
