"""Records a release, once, at its commit: `python -m tests.compatibility.record NEW_FOLDER`."""

import contextlib
import json
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import ls_mbcoref
from ls_mbcoref import AddedEntity, Annotation, Answer, Span, TextSpan
from ls_mbcoref.suggest import load_suggester
from ml_backend.service import Service
from tests.backend.test_service import annotated_task
from tests.compatibility import surface
from tests.compatibility.record_hosted import record_hosted
from tests.harness.servers import Hosted
from tests.suggest.stories import SUBJECT, TOWN, story
from tests.support import run


def save(path, records):
    """An entry a line, two levels down, so that the file is short and can be searched."""

    def entries(record):
        if not isinstance(record, dict):
            return json.dumps(record)
        return "{\n" + ",\n".join(f"  {json.dumps(key)}: {json.dumps(each)}" for key, each in record.items()) + "\n }"

    path.write_text(
        "{\n" + ",\n".join(f" {json.dumps(key)}: {entries(each)}" for key, each in records.items()) + "\n}\n"
    )


def twice_annotated(number, condition):
    """The second annotator disagrees on the last two mentions."""
    document = story(number)
    subject = SUBJECT if condition == "grounded" else TextSpan(document.title, Span(0, len(document.title)))
    other = (AddedEntity("Critics"),) if condition == "grounded" else ()
    given = {"ann": [(subject,)] * 6, "bo": [(subject,)] * 4 + [other, ()]}
    annotations = (
        Annotation(name, tuple(map(Answer, document.mentions, each)), condition=condition, seconds=20.5 + number)
        for name, each in given.items()
    )
    return replace(document, annotations=tuple(annotations))


def record_inputs(folder):
    for name, documents in {
        "study": [twice_annotated(number, "grounded") for number in range(4)],
        "spans": [twice_annotated(number, "span") for number in range(4, 7)],
        "towns": [story(number, TOWN) for number in range(5)],
        "unanswered": [story(number) for number in (10, 11)],
    }.items():
        ls_mbcoref.write(documents, folder / f"{name}.jsonl", format="jsonl")


def record_results(folder):
    """The shapes, and the model that `train` writes on the way, with its answers."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(shutil.copytree(folder, f"{scratch}/inputs")):
        printed = {name: run(*line.split(), "--json").stdout for name, line in surface.JSON_COMMANDS.items()}
        save(folder / "json-shapes.json", {name: surface.shape(json.loads(each)) for name, each in printed.items()})
        shutil.copy("trained.npz", folder)
        answers = {}
        for task in ("grounded", "span"):
            run("suggest", "unanswered.jsonl", "--model", "trained.npz", "--task", task, "--format", "jsonl", "-o", "o")
            answers[task] = surface.answers(ls_mbcoref.read("o"))
        save(folder / "trained-answers.json", answers)


def record_backend(folder):
    """Five webhooks, and the model that is adopted after them."""
    service = Service(load_suggester("light"), folder / "backend-store", train_every=5)
    for task in map(annotated_task, range(5)):
        service.handle("7.1700000000", "ANNOTATION_CREATED", {"task": task, "annotation": task["annotations"][0]})
    while (version := service.announce("7.1700000000")) == service.base.version:
        time.sleep(0.1)
    save(folder / "backend-versions.json", {"base": service.base.version, "adopted": version})


def main(folder):
    folder.mkdir()
    save(folder / "flags.json", surface.flags())
    save(folder / "python-names.json", surface.python_names())
    for task in ("grounded", "span", "relations"):
        (folder / f"{task}.xml").write_text(ls_mbcoref.label_config(task))
    record_inputs(folder)
    record_results(folder)
    record_backend(folder)
    with tempfile.TemporaryDirectory() as scratch:
        server = Hosted(Path(scratch, "data")).start()
        try:
            record_hosted(folder, server, Path(scratch))
        finally:
            server.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
