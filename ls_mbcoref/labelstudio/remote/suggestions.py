"""Replacing the suggestions that are stored with a project's tasks."""

from typing import Any

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.projects import require_project, task_pages
from ls_mbcoref.labelstudio.tasks.predictions import prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import TaskData, key_of
from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.problems import Problem, Report


def refresh_suggestions(
    client: Client, project: str, suggester: Suggester, threshold: float | None, everywhere: bool, report: Report
) -> int:
    """Store new suggestions with the tasks that nobody has begun. Returns how many there were."""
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
            client.sdk.tasks.update(task["id"], data=data.data)
        store_prediction(client, task, prediction_for(data, suggester, threshold))
        refreshed += 1
    return refreshed


def store_prediction(client: Client, task: dict[str, Any], prediction: dict[str, Any]) -> None:
    """Replaces the stored prediction in place, so that the task is never without its pronouns."""
    # An export lists only ids. The import's prediction is the task's first; a live backend adds later ones.
    if task["predictions"]:
        client.sdk.predictions.update(min(task["predictions"]), **prediction)
    else:
        client.sdk.predictions.create(task=task["id"], **prediction)
