"""Predictions: the pronouns with which a task opens, and the answers that are filled in for them."""

import logging
from typing import Any

from ls_mbcoref.labelstudio.tasks.annotations import suggestion_meta
from ls_mbcoref.labelstudio.tasks.interfaces.base import PronounState
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.model.antecedents import in_condition
from ls_mbcoref.model.document import Annotation
from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.study.merging import agreed_answers

STORED_VERSION = "ls-mbcoref"
"""Every stored prediction has this version, whichever model filled it, because a project shows only one version."""


def prediction_for(
    task: TaskData, suggester: Suggester | None = None, threshold: float | None = None
) -> dict[str, Any]:
    """Return all the pronouns, with the suggestions that reach the threshold or, in a review, the agreed answers."""
    states: dict[int, PronounState] = {}
    disputed: list[int] = []
    if task.is_review:
        agreed = in_condition(task.document, Annotation("", agreed_answers(task.document)), task.view.condition)
        states = {task.mention_numbers[answer.mention]: PronounState(answer.antecedents) for answer in agreed.answers}
        disputed = [number for number in task.mention_numbers.values() if number not in states]
    elif suggester and not task.blind:
        states = _suggestions(task, suggester, suggester.threshold if threshold is None else threshold)
    return {"model_version": STORED_VERSION, "result": task.result(states, disputed)}


def _suggestions(task: TaskData, suggester: Suggester, threshold: float) -> dict[int, PronounState]:
    document = task.document
    try:
        answers = suggester.suggest(document, task.view.condition).answers
    except Exception as error:  # Whatever a model does, the task keeps its pronouns.
        logging.getLogger("ls_mbcoref").warning("document %s: no suggestions, the model failed: %s", document.id, error)
        return {}
    return {
        task.mention_numbers[answer.mention]: PronounState(
            None, answer.antecedents, suggestion_meta(document, answer.antecedents)
        )
        for answer in answers
        if (answer.confidence or 0) >= threshold
    }
