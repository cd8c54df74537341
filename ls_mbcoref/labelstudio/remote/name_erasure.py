"""Taking the entity names that one person typed out of everyone else's work."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ls_mbcoref.labelstudio.remote.client import Client, unless_deleted
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.projects import RemoteProject
from ls_mbcoref.labelstudio.remote.record_store import change_record, record_of
from ls_mbcoref.labelstudio.remote.stored_suggestions import store_prediction
from ls_mbcoref.labelstudio.tasks.annotations import annotator_of, drafter_of, result_of
from ls_mbcoref.labelstudio.tasks.exporter import document_from_task
from ls_mbcoref.labelstudio.tasks.payloads import Task
from ls_mbcoref.labelstudio.tasks.predictions import prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY, TaskData, text_of
from ls_mbcoref.labelstudio.tasks.typed_names import Renamer, names_in
from ls_mbcoref.model.document import content_id
from ls_mbcoref.model.document_record import to_record
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.study.own_names import NameUse, neutral_names


def names_to_erase(annotator: str, tasks: list[Task], remembered: list[tuple[str, str, int]]) -> dict[str, str]:
    """`remembered` has the names that the hosted server carried from their parts, each with its work and offset."""
    uses = [NameUse(name, annotator, work, offset) for name, work, offset in remembered]
    texts: dict[str, list[str]] = defaultdict(list)
    for task in tasks:
        record = task["data"][DATA_KEY].get("document", {})
        origin = record.get("provenance", {})
        work, offset = content_id(str(origin.get("parent_id") or record.get("id"))), origin.get("parent_offset") or 0
        texts[work] += [record.get("title", ""), text_of(task["data"])]
        for who, names in _names_by_annotator(task):
            if who == annotator or not task["data"][DATA_KEY].get("review"):  # A reviewer may only have chosen a name.
                uses += [NameUse(name, who, work, offset) for name in names]
    return neutral_names(annotator, uses, texts)


def rename_entities(
    client: Client, project: RemoteProject, tasks: list[Task], annotator: str, names: Mapping[str, str]
) -> None:
    """The person's own work keeps the names, so that a second run would find them again."""
    if not names:
        return
    renamer = Renamer(lambda name: names.get(name, name))
    if is_hosted(client):  # There an admin's change would count as a correction, which keeps the original.
        HostedStudy(client, project).rename_entities(annotator, names)
    for task in tasks:
        with unless_deleted():
            _rename_in_copies(client, task, annotator, renamer)
            for path, stored in () if is_hosted(client) else _results_of_others(task, annotator):
                if (renamed := renamer.in_result(result_of(stored))) != result_of(stored):
                    client.call("PATCH", path, json={"result": renamed})


def rename_in_decisions(client: Client, project: RemoteProject, tasks: list[Task], names: Mapping[str, str]) -> None:
    """The `tasks` must still hold the person's work, since a decision knows a chain by where it begins."""
    if names and record_of(client, project).entity_decisions:
        options = ReadOptions(include_flagged=True, report=lambda problem: None)
        documents = [each for task in tasks if (each := document_from_task(task, options))]
        change_record(client, project, lambda record: record.with_renamed(names, documents))


def _names_by_annotator(task: Task) -> Iterator[tuple[str, set[str]]]:
    for each in TaskData.parse(task["data"]).document.annotations if _has_copies(task) else ():
        yield each.annotator, names_in(each)
    for each in task["annotations"]:
        with suppress(MbcorefError):  # No review or later part can have taken a name from an unreadable one.
            yield annotator_of(each), names_in(result_of(each))


def _has_copies(task: Task) -> bool:
    return bool(task["data"][DATA_KEY].get("document", {}).get("annotations"))


def _rename_in_copies(client: Client, task: Task, annotator: str, renamer: Renamer) -> None:
    if not _has_copies(task):
        return
    data = TaskData.parse(task["data"])
    copies = (
        each if each.annotator == annotator else renamer.in_annotation(each) for each in data.document.annotations
    )
    document = replace(data.document, annotations=tuple(copies))
    if to_record(document) != to_record(data.document):  # Entities are equal whatever their names.
        data = data.with_document(document)
        if data.is_review:
            store_prediction(client, task, prediction_for(data))
        client.sdk.tasks.update(task["id"], data=data.data)
        task["data"] = data.data


def _results_of_others(task: Task, annotator: str) -> Iterator[tuple[str, dict[str, Any]]]:
    yield from ((f"/api/annotations/{e['id']}/", e) for e in task["annotations"] if annotator_of(e) != annotator)
    yield from ((f"/api/drafts/{each['id']}/", each) for each in task["drafts"] if drafter_of(each) != annotator)
