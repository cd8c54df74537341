"""Predictions: the pronouns with which a task opens, and the answers that are filled in for them."""

import logging
from typing import TYPE_CHECKING, Any

from ls_mbcoref.labelstudio.tasks.annotations import suggestion_meta
from ls_mbcoref.labelstudio.tasks.interfaces.base import Reading
from ls_mbcoref.labelstudio.tasks.task_data import TaskData, key_of
from ls_mbcoref.model.antecedents import in_condition
from ls_mbcoref.model.document import Annotation
from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.problems import Problem, Report
from ls_mbcoref.study.merging import agreed_answers

if TYPE_CHECKING:
    from ls_mbcoref.labelstudio.remote.client import Client

STORED_VERSION = "ls-mbcoref"
"""Of every stored prediction, whichever model filled it: a project shows one version, and it must hold the pronouns."""


def prediction_for(
    task: TaskData, suggester: Suggester | None = None, threshold: float | None = None
) -> dict[str, Any]:
    """All the pronouns, with the suggestions that reach the threshold or, in a review, the agreed answers."""
    readings: dict[int, Reading] = {}
    disputed: list[int] = []
    if task.is_review:
        agreed = in_condition(task.document, Annotation("", agreed_answers(task.document)), task.view.condition)
        readings = {task.mention_numbers[answer.mention]: Reading(answer.antecedents) for answer in agreed.answers}
        disputed = [number for number in task.mention_numbers.values() if number not in readings]
    elif suggester and not task.blind:
        readings = _suggestions(task, suggester, suggester.threshold if threshold is None else threshold)
    return {"model_version": STORED_VERSION, "result": task.result(readings, disputed)}


def refresh_suggestions(
    client: "Client", project: str, suggester: Suggester, threshold: float | None, everywhere: bool, report: Report
) -> int:
    """Store new suggestions with the tasks that nobody has begun. Returns how many there were."""
    from ls_mbcoref.labelstudio.remote.projects import require_project, task_pages

    refreshed = 0
    found = require_project(client, project)
    for task in (task for page in task_pages(client, found) for task in page):
        if not key_of(task):
            report(Problem("foreign-task", f"task {task['id']}", "was not imported by ls-mbcoref; left as it is"))
            continue
        data = TaskData.parse(task["data"])
        if task["annotations"] or task["drafts"] or data.is_review or (data.blind and not everywhere):
            continue
        if data.blind:
            data = data.with_blind(False)
            client.call("PATCH", f"/api/tasks/{task['id']}/", json={"data": data.data})
        store_prediction(client, task, prediction_for(data, suggester, threshold))
        refreshed += 1
    return refreshed


def store_prediction(client: "Client", task: dict[str, Any], prediction: dict[str, Any]) -> None:
    """Replaces the stored prediction in place, so that the task is never without its pronouns."""
    # An export lists only ids. The import's prediction is the task's first; a live backend adds later ones.
    if task["predictions"]:
        client.call("PATCH", f"/api/predictions/{min(task['predictions'])}/", json=prediction)
    else:
        client.call("POST", "/api/predictions/", json={**prediction, "task": task["id"]})


def _suggestions(task: TaskData, suggester: Suggester, threshold: float) -> dict[int, Reading]:
    document = task.document
    try:
        answers = suggester.suggest(document, task.view.condition).answers
    except Exception as error:  # Whatever a model does, the task keeps its pronouns.
        logging.getLogger("ls_mbcoref").warning("document %s: no suggestions, the model failed: %s", document.id, error)
        return {}
    return {
        task.mention_numbers[answer.mention]: Reading(
            None, answer.antecedents, suggestion_meta(document, answer.antecedents)
        )
        for answer in answers
        if (answer.confidence or 0) >= threshold
    }
