"""How `agreement` and the chain exports grow: ten times the input should cost at most twelve times as much.

python -m benchmarks.agreement [--plurals DOCUMENTS]
"""

import argparse
import tempfile
import time
import tracemalloc
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import ls_mbcoref
from benchmarks.scoring import cpu_seconds, ignore
from ls_mbcoref.formats import read_documents, write_documents
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity, Span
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


def plural_answers(count):
    """Every "we" is the narrator and someone whom only its own document has."""
    we, both = Span(0, 2), (ListedEntity(0), ListedEntity(1))
    for number in range(count):
        given = {"ann": both, "bo": both[: 1 + number % 2]}
        annotations = tuple(Annotation(name, (Answer(we, each),)) for name, each in given.items())
        entities = Entity("narrator"), Entity(f"Person {number}")
        yield Document(f"d{number}", f"We left on day {number}.", "", entities, (we,), annotations=annotations)


def measure_plurals(size):
    ls_mbcoref.agreement(plural_answers(2))  # Imports are not measured.
    costs = []
    for count in (size, 10 * size):
        documents, start = list(plural_answers(count)), time.process_time()
        ls_mbcoref.agreement(documents)
        seconds = time.process_time() - start
        tracemalloc.start()
        ls_mbcoref.agreement(documents)
        costs.append((seconds, tracemalloc.get_traced_memory()[1] / 1e6))
        tracemalloc.stop()
    for unit, small, large in zip(("s", "MB"), *costs, strict=True):
        print(f"plural_answers, agreement: {small:.1f} {unit}, then {large:.1f} {unit}, {large / small:.1f} times")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--plurals", type=int, metavar="DOCUMENTS", help="Measure only plural answers, from this size.")
    size = parser.parse_args().plurals
    measure_plurals(size or 6000)
    if size:
        return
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
