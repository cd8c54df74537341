"""Predictions: the pronouns with which a task opens, and the answers that are filled in for them."""

from collections.abc import Mapping
from typing import Any

from ls_mbcoref.labelstudio.tasks.annotations import suggestion_meta
from ls_mbcoref.labelstudio.tasks.interfaces.base import PronounState, ResultItem, meta_of
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.model.antecedents import in_condition
from ls_mbcoref.model.document import Annotation
from ls_mbcoref.model.suggester import Suggester, checked_suggestions
from ls_mbcoref.problems import Report, log_problem
from ls_mbcoref.study.merging import agreed_answers
from ls_mbcoref.text.following import rule_links

STORED_VERSION = "ls-mbcoref"
"""Every stored prediction has this version, whichever model filled it, because a project shows only one version."""


def prediction_for(
    task: TaskData, suggester: Suggester | None = None, threshold: float | None = None, report: Report = log_problem
) -> dict[str, Any]:
    """Return all the pronouns, with the suggestions that reach the threshold or, in a review, the agreed answers."""
    states: dict[int, PronounState] = {}
    disputed: list[int] = []
    if task.is_review:
        answers = agreed_answers(task.document, task.settled)
        agreed = in_condition(task.document, Annotation("", answers), task.view.condition)
        states = {task.mention_numbers[answer.mention]: PronounState(answer.antecedents) for answer in agreed.answers}
        disputed = [number for number in task.mention_numbers.values() if number not in states]
    elif suggester and not task.blind:
        states = _suggestions(task, suggester, suggester.threshold if threshold is None else threshold, report)
    return {"model_version": STORED_VERSION, "result": copied_by_plus(task.result(states, disputed))}


def copied_by_plus(result: list[ResultItem]) -> list[ResultItem]:
    """Mark a result for the editor's "+", which begins an annotation with the marked items of all predictions."""
    return [{**item, "interactive_mode": False} for item in result]


def unmarked(result: list[ResultItem]) -> list[ResultItem]:
    """Only the stored prediction is marked, or "+" would put each pronoun in once for every prediction."""
    return [{name: value for name, value in item.items() if name != "interactive_mode"} for item in result]


def has_suggestions(prediction: Mapping[str, Any]) -> bool:
    return any(meta_of(item).keys() & {"suggested", "follows"} for item in prediction["result"])


def _suggestions(task: TaskData, suggester: Suggester, threshold: float, report: Report) -> dict[int, PronounState]:
    document = task.document
    answers = checked_suggestions(suggester, document, task.view.condition, report).answers
    states = {
        task.mention_numbers[answer.mention]: PronounState(
            None, answer.antecedents, suggestion_meta(document, answer.antecedents)
        )
        for answer in answers
        if (answer.confidence or 0) >= threshold
    }
    if task.interface == "grounded":  # The page script makes these follow, and it does so only with entities.
        leaders = {link.mention: link.leader for link in rule_links(document)}
        leaders |= {answer.mention: answer.follows for answer in answers if answer.follows}
        for mention, leader in leaders.items():
            states.setdefault(task.mention_numbers[mention], PronounState()).meta["follows"] = task.mention_numbers[
                leader
            ]
    return states
