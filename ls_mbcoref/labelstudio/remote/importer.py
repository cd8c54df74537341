"""Putting documents into a project exactly once, whatever happens on the way."""

import json
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace

from ls_mbcoref.labelstudio.remote.client import Client, Refused
from ls_mbcoref.labelstudio.remote.projects import (
    TITLE_LENGTHS,
    RemoteProject,
    create_project,
    find_project,
    list_projects,
    list_tasks,
)
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.labelstudio.tasks.payloads import DocumentsRefused, TaskRecipe
from ls_mbcoref.labelstudio.tasks.predictions import STORED_VERSION
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY, key_of
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.background import in_background
from ls_mbcoref.plumbing.retrying import with_retries
from ls_mbcoref.problems import MbcorefError, Problem, Report

# A batch goes as soon as the server is free, so it is never idle and batches grow while it is busy.
_SMALLEST_BATCH_BYTES = 300_000
_LARGEST_BATCH_BYTES = 16_000_000


@dataclass(frozen=True)
class Imported:
    project: RemoteProject
    added: int
    total: int


def import_documents(
    client: Client,
    name: str,
    documents: Iterable[Document],
    recipe: TaskRecipe,
    report: Report,
    interface: InterfaceName | None = None,
) -> Imported:
    """Create or extend a project. Without `interface`, an old project keeps its own and a new one has the recipe's."""
    project = find_project(client, name)
    if project and interface not in (None, project.interface):
        raise MbcorefError(f"Project {name!r} has the {project.interface} task, not {interface}; name another project")
    if not project and (len(name.strip()) not in TITLE_LENGTHS or name.strip().isdecimal()):
        raise MbcorefError(
            f"There is no project {name!r}, and a new one needs a name of 3 to 50 characters, not a number"
        )
    recipe = replace(recipe, interface=project.interface if project else interface or recipe.interface)
    upload = _Upload(client, name.strip(), project, recipe.interface)
    refused = None
    try:
        for task in recipe.tasks(documents, report, upload.present):
            ours = task["data"][DATA_KEY]
            if ours["document"]["id"] in upload.present_ids:
                message = "the project has another text under this id; both are kept"
                report(Problem("changed-document", f"document {ours['document']['id']}", message))
            upload.add(ours["key"], json.dumps(task, separators=(",", ":")))
    except DocumentsRefused as error:
        refused = error
    imported = upload.finish(report)
    if refused:
        raise MbcorefError(f"{refused} ({upload.added:,} other documents were imported)")
    if imported is None:
        raise MbcorefError("The sources hold no documents, so no project was created")
    return imported


class _Upload:
    """Sends one batch while the next is being built."""

    def __init__(self, client: Client, title: str, project: RemoteProject | None, interface: InterfaceName) -> None:
        self._client, self._title, self._project, self._interface = client, title, project, interface
        self.present: set[str] = set()
        self.present_ids: set[str] = set()
        for task in list_tasks(client, project, "id,data") if project else ():
            if key := key_of(task):
                self.present.add(key)
                self.present_ids.add(task["data"][DATA_KEY]["document"]["id"])
        self.added = 0
        self._batch: dict[str, str] = {}
        self._bytes = 0
        self._sending: Future[None] | None = None

    def add(self, key: str, task: str) -> None:
        self._batch[key] = task
        self._bytes += len(task)
        self.added += 1
        is_free = self._sending is None or self._sending.done()
        if self._bytes >= (_SMALLEST_BATCH_BYTES if is_free else _LARGEST_BATCH_BYTES):
            self._flush()

    def finish(self, report: Report) -> Imported | None:
        self._flush()
        if self._sending:
            self._sending.result()
        if not self._project:
            return None
        total = len(self.present) + self.added
        for state in list_projects(self._client, "id,task_number,model_version", self._project.id):
            if state.task_number > total:
                _remove_duplicates(self._client, self._project, report)
            if total and not state.model_version:
                self._client.sdk.projects.update(state.id, model_version=STORED_VERSION, show_collab_predictions=True)
        return Imported(self._project, self.added, total)

    def _flush(self) -> None:
        if self._sending:
            self._sending.result()
        if self._batch:
            self._project = self._project or create_project(self._client, self._title, self._interface)
            self._sending = in_background(self._send, self._project, self._batch)
            self._batch, self._bytes = {}, 0

    def _send(self, project: RemoteProject, batch: dict[str, str]) -> None:
        is_first_attempt = True

        def attempt() -> None:
            nonlocal is_first_attempt
            # An attempt whose reply was lost may have been carried out.
            arrived = () if is_first_attempt else set(map(key_of, list_tasks(self._client, project, "id,data")))
            is_first_attempt = False
            if missing := [task for key, task in batch.items() if key not in arrived]:
                # This bypasses the SDK, whose validation of each task nearly doubles the time of an import.
                self._client.call("POST", f"/api/projects/{project.id}/import", data=f"[{','.join(missing)}]".encode())

        try:
            with_retries(attempt)
        except Refused as error:
            if error.status != 413 or len(batch) == 1:
                raise
            tasks = list(batch.items())  # A proxy caps the size of requests.
            self._send(project, dict(tasks[: len(tasks) // 2]))
            self._send(project, dict(tasks[len(tasks) // 2 :]))


def _remove_duplicates(client: Client, project: RemoteProject, report: Report) -> None:
    """A request given up as lost, here or in a killed run, may still have been carried out later."""
    tasks = list_tasks(client, project, "id,data,total_annotations")
    originals: dict[str, int] = {}
    for task_id, key, annotations in sorted((task["id"], key_of(task), task["total_annotations"]) for task in tasks):
        if not key or originals.setdefault(key, task_id) == task_id:
            continue
        # Annotations that came with the import have no `updated_by`.
        if annotations and any(each.updated_by for each in client.sdk.annotations.list(task_id)):
            message = f"repeats task {originals[key]} but has work in it; kept"
            report(Problem("duplicate-task", f"task {task_id}", message))
        else:
            with suppress(Refused):  # A repeated DELETE finds it gone.
                client.sdk.tasks.delete(task_id)
