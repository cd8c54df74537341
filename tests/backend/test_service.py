import logging
import time
from types import SimpleNamespace

from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.suggest import load_suggester
from ml_backend.service import Service
from ml_backend.store import ProjectStore
from tests.suggest.stories import TOWN, story


def annotated_task(number):
    document = story(number, TOWN)
    data = TaskData.build(document, "grounded")
    annotation = {"id": number, **annotation_payload(data, document.annotations[0])}
    return {"id": number, "data": dict(data.data), "annotations": [annotation]}


def test_start_training_fetches_the_work_that_no_webhook_brought(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    foreign = {"id": 99, "data": {"text": "Not ours."}, "annotations": [{"id": 99}]}
    tasks = {"7": [*map(annotated_task, range(5)), foreign]}
    service = Service(load_suggester("light"), tmp_path, fetch_tasks=tasks.get)
    service.handle("7.1", "START_TRAINING", {})
    deadline = time.monotonic() + 120
    while "project 7.1" not in caplog.text and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "task 99" in caplog.text
    assert service.announce("7.1") != service.base.version, caplog.text


def test_a_bulk_webhook_stores_each_annotation_and_a_damaged_file_costs_one(tmp_path, caplog):
    tasks = [annotated_task(number) for number in range(3)]
    annotations = [{**task["annotations"][0], "task": task["id"]} for task in tasks]
    Service(load_suggester("light"), tmp_path).handle(
        "7", "ANNOTATIONS_CREATED", {"task": tasks, "annotation": annotations}
    )
    (tmp_path / "project-7/annotations/1-1.json").write_text('{"format_ver')
    assert [each.id for each in ProjectStore(tmp_path / "project-7").documents()] == ["story-0", "story-2"]
    assert "1-1.json" in caplog.text


def test_a_damaged_model_gives_way_to_the_base(tmp_path, caplog):
    service = Service(load_suggester("light"), tmp_path)
    path = ProjectStore(tmp_path / "project-7").model_path("light")
    path.parent.mkdir()
    path.write_bytes(b"PK")
    assert service.announce("7") == service.base.version
    assert "is damaged" in caplog.text


def test_a_model_that_cannot_be_trained_is_served_as_it_is(tmp_path):
    plugin = SimpleNamespace(version="mine/1", threshold=0.5, suggest=None)
    service, task = Service(load_suggester(plugin), tmp_path, train_every=1), annotated_task(1)
    service.handle("7", "ANNOTATION_CREATED", {"task": task, "annotation": task["annotations"][0]})
    assert (service.announce("7"), service.model("7")) == ("mine/1", service.base)
