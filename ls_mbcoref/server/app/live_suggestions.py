"""Live suggestions, which may fail, on top of the pronouns, which may not."""

import logging
from typing import Any

from django.conf import settings
from django.db import transaction
from ml.models import MLBackend
from projects.models import Project
from tasks.models import Task
from webhooks.models import Webhook

from ls_mbcoref.labelstudio.tasks.configs import interface_of
from ls_mbcoref.labelstudio.tasks.predictions import STORED_VERSION, prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import TaskData

BACKEND_TITLE = "ls-mbcoref live"
_log = logging.getLogger(__name__)


def connect_backend(project: Project) -> None:
    """Give one of our projects the backend of `serve --suggest`, unless it has another."""
    url = settings.MBCOREF_BACKEND_URL
    if not url or not interface_of(project.label_config) or project.ml_backends.exists():
        return
    with transaction.atomic():
        projects = Project.objects.filter(pk=project.pk)
        locked = projects.select_for_update(no_key=True).first()  # Two annotators may arrive at once.
        if locked and not project.ml_backends.exists():
            MLBackend.objects.create(project=project, url=url, title=BACKEND_TITLE, state="CO")
            projects.update(model_version=BACKEND_TITLE)
    project.refresh_from_db(fields=["model_version"])


def disconnect_backend() -> None:
    """This runs at start-up, since the last run's backend had another port."""
    for backend in MLBackend.objects.filter(title=BACKEND_TITLE):
        Webhook.objects.filter(project=backend.project, url__startswith=f"{backend.url}/").delete()
    MLBackend.objects.filter(title=BACKEND_TITLE).delete()
    Project.objects.filter(model_version=BACKEND_TITLE).update(model_version=STORED_VERSION)


def opening_result(task: Task, data: TaskData) -> list[dict[str, Any]]:
    """A task opens with the live prediction, or else the stored one, or else its bare pronouns."""
    if not data.blind:
        try:
            connect_backend(task.project)
            for prediction in task.get_predictions_for_prelabeling() or ():
                if _has_every_pronoun(prediction.result, data):
                    return list(prediction.result)
        except Exception:
            _log.exception("No live suggestions for task %s", task.pk)
    return stored_result(task, data)


def stored_result(task: Task, data: TaskData) -> list[dict[str, Any]]:
    stored = None if data.blind else task.predictions.filter(model_version=STORED_VERSION).first()
    return list(stored.result if stored and _has_every_pronoun(stored.result, data) else prediction_for(data)["result"])


def _has_every_pronoun(result: list[dict[str, Any]], data: TaskData) -> bool:
    return {item.get("id") for item in result} >= {f"m_{number}" for number in data.mention_numbers.values()}
