"""Setting one annotator's work aside, or erasing it, on any Label Studio."""

import secrets
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.hosted import is_hosted
from ls_mbcoref.labelstudio.remote.leftovers import clear_leftovers
from ls_mbcoref.labelstudio.remote.name_erasure import names_to_erase, rename_entities, rename_in_decisions
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, delete_once, list_tasks, our_projects, task_pages
from ls_mbcoref.labelstudio.remote.record_store import change_record, record_of
from ls_mbcoref.labelstudio.remote.review_links import link_of
from ls_mbcoref.labelstudio.remote.review_search import reviews_among
from ls_mbcoref.labelstudio.remote.stored_suggestions import store_prediction
from ls_mbcoref.labelstudio.tasks.annotations import annotator_of, drafter_of, pseudonym, result_of, with_flag
from ls_mbcoref.labelstudio.tasks.predictions import prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY, TaskData, key_of
from ls_mbcoref.model.document import REMOVED, content_id
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.adjudication import disputed

Task = dict[str, Any]
_MARK_LENGTH = 4
"""So few digits of a digest tell a repeated command from a mistyped one, and name nobody."""


@dataclass
class Removal:
    """How much was set aside or deleted."""

    annotations: int = 0
    drafts: int = 0
    review_copies: int = 0
    documents: int = 0
    left_in_files: bool = False
    """Erased work can be read in the server's files until its admin clears them."""


def remove_annotator(client: Client, project: RemoteProject, name: str, *, erase: bool) -> Removal:
    """A run that fails or is cut short can be repeated under the same name."""
    route, hosted = f"/mbcoref/api/projects/{project.id}/removal/", is_hosted(client)
    enrolled = client.call("PUT", route, json={"name": name}) if hosted else None
    remover = _Remover(client, enrolled["annotator"] if enrolled else _pseudonym_of(client, name), erase)
    remover.was_found = bool(enrolled)
    if erase:
        _erase(client, project, name, remover, enrolled["remembered"] if enrolled else [])
    else:
        remover.done.annotations = enrolled["annotations"] if enrolled else 0
        tasks = _our_tasks(client, project, enrolled["tasks"] if enrolled else None)
        for task in tasks:
            remover.remove_work(task)
            remover.remove_copies(task)
        for task in chain.from_iterable(_under_review(client, project, tasks).values()):
            remover.remove_copies(task)
    if not remover.was_found:
        raise MbcorefError(f"{name} has no work in {project.title!r}; `ls-mbcoref status` lists who has")
    return remover.done


def _erase(client: Client, project: RemoteProject, name: str, remover: "_Remover", remembered: list[Any]) -> None:
    """Each step leaves what the later ones, or a second run, need in order to find the rest."""
    annotator, record, tasks = remover.annotator, record_of(client, project), _our_tasks(client, project)
    marks = {content_id(" ".join(each.lower().split()))[:_MARK_LENGTH] for each in (name, annotator)}
    reviews = _under_review(client, project, tasks)
    everywhere = [*tasks, *chain.from_iterable(reviews.values())]
    remover.was_found |= bool(marks & record.erasing) or record.without_credits_of(annotator) != record
    if not remover.was_found and not any(map(remover.has_work_in, everywhere)):
        return
    change_record(client, project, lambda record: record.with_erasing(marks))
    names = names_to_erase(annotator, everywhere, remembered)
    for each, its_tasks in {project: tasks, **reviews}.items():
        rename_in_decisions(client, each, everywhere, names)
        rename_entities(client, each, its_tasks, annotator, names)
    for task in tasks:
        remover.remove_work(task)
        remover.remove_copies(task)
    # A review that is being built either sees this token, or has sent its tasks before they are listed here.
    token = secrets.token_hex(8)
    change_record(client, project, lambda record: record.with_erasure(token))
    reviews = _under_review(client, project, tasks)
    for review, copies in reviews.items():
        rename_entities(client, review, copies, annotator, names)
        for task in copies:
            remover.remove_work(task)
            remover.remove_copies(task)
    for each in (project, *reviews):
        change_record(client, each, lambda record: record.without_credits_of(annotator))
    remover.done.left_in_files = not clear_leftovers(client, [project, *reviews], forgetting=annotator)
    change_record(client, project, lambda record: record.with_erasing(marks, ended=True))


def _under_review(client: Client, project: RemoteProject, tasks: list[Task]) -> dict[RemoteProject, list[Task]]:
    """Each review of the project with its tasks, but for those that stand for another source's documents.

    An update that was cut short, or a withdrawn decision, leaves a copy under a key that the project does not have.
    """
    found, ours = {}, {sign for task in tasks for sign in _signs(task)}
    for review in reviews_among(client, besides=project):
        link = link_of(client, review)
        if project.id in link.projects:
            sources = (each for id in link.projects - {project.id} for each in our_projects(client, id))
            theirs = {key_of(task) for each in sources for task in list_tasks(client, each, "id,data")} - ours
            found[review] = [task for task in _our_tasks(client, review) if key_of(task) not in theirs]
        elif (link.has_others or not link.projects) and (
            copies := [task for task in _our_tasks(client, review) if not ours.isdisjoint(_signs(task))]
        ):
            found[review] = copies
    return found


def _signs(task: Task) -> tuple[str | None, str]:
    return key_of(task), str(task["data"][DATA_KEY].get("document", {}).get("id")).partition(" (outdated ")[0]


def _pseudonym_of(client: Client, name: str) -> str:
    """A name that is no member's e-mail address is taken to be the one that exports give."""
    users = client.sdk.users.list() if "@" in name else ()
    return next((pseudonym(user.id) for user in users if user.email.lower() == name.strip().lower()), name.strip())


def _our_tasks(client: Client, project: RemoteProject, ids: list[int] | None = None) -> list[Task]:
    return list(filter(key_of, chain.from_iterable(task_pages(client, project, ids))))


class _Remover:
    def __init__(self, client: Client, annotator: str, erase: bool) -> None:
        self._client, self.annotator, self._erase = client, annotator, erase
        self.done, self.was_found = Removal(), False

    def remove_work(self, task: Task) -> None:
        for draft in (each for each in task["drafts"] if drafter_of(each) == self.annotator):
            self.was_found = True
            if self._erase:
                delete_once(self._client, f"/api/drafts/{draft['id']}/")
                self.done.drafts += 1
        for annotation in [each for each in task["annotations"] if annotator_of(each) == self.annotator]:
            self.was_found = True
            if self._erase:
                delete_once(self._client, f"/api/annotations/{annotation['id']}/")
                task["annotations"].remove(annotation)
            elif annotation["was_cancelled"]:
                continue
            else:
                result = with_flag(result_of(annotation), REMOVED)
                self._client.sdk.annotations.update(annotation["id"], result=result, was_cancelled=True)
            self.done.annotations += 1

    def remove_copies(self, task: Task) -> None:
        """A task's data holds annotations too: in a review those under dispute, and elsewhere outdated ones."""
        record = task["data"][DATA_KEY].get("document", {})
        copies = [*record.get("annotations", ()), *(record.get("reports", ()) if self._erase else ())]
        if self.annotator not in (each["annotator"] for each in copies):
            return
        self.was_found = True
        data = TaskData.parse(task["data"])
        others = [each for each in data.document.annotations if each.annotator != self.annotator]
        if not self._erase and not data.is_review:
            theirs = [each for each in data.document.annotations if each.annotator == self.annotator]
            others += [replace(each, flags=tuple(dict.fromkeys((*each.flags, REMOVED)))) for each in theirs]
        reports = tuple(each for each in data.document.reports if not self._erase or each.annotator != self.annotator)
        document = replace(data.document, annotations=tuple(others), reports=reports)
        self.done.review_copies += data.is_review
        if data.is_review and not task["annotations"] and not any(disputed([document])):
            delete_once(self._client, f"/api/tasks/{task['id']}/")
            return
        data = data.with_document(document)
        if data.is_review or self._erase:  # A stock server suggests the answers that a correction has outdated.
            store_prediction(self._client, task, prediction_for(data))
        self._client.sdk.tasks.update(task["id"], data=data.data)

    def has_work_in(self, task: Task) -> bool:
        record = task["data"][DATA_KEY].get("document", {})
        copied = (each["annotator"] for each in (*record.get("annotations", ()), *record.get("reports", ())))
        return self.annotator in (*map(annotator_of, task["annotations"]), *map(drafter_of, task["drafts"]), *copied)
