"""What happens to an annotator's drafts, skips and submissions."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from django.db import transaction
from django.utils import timezone
from tasks.models import Annotation as StoredAnnotation
from webhooks.models import WebhookAction
from webhooks.utils import emit_webhooks_for_instance

from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload, flags_of, read_answers, record_of, with_record
from ls_mbcoref.labelstudio.tasks.interfaces.base import ResultItem
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.model.answers import spelled_out
from ls_mbcoref.model.document import FAILED, Annotation, Document
from ls_mbcoref.model.document_record import from_record
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app.assigning import has_room
from ls_mbcoref.server.app.models import Assignment, Enrolment
from ls_mbcoref.study.allocation import SET_ASIDE, submission_flags
from ls_mbcoref.study.gold import accepted_answers, mark
from ls_mbcoref.study.progress import ABANDONED, OPEN, SKIPPED, SUBMITTED
from ls_mbcoref.text.mentions import english_pronouns

_UNFINISHED = (OPEN, ABANDONED)
_INCOMPLETE = {"unanswered-mention", "deleted-mention", "contradictory-answer", "unnamed-entity", "unknown-entity"}
_CONTEXT_CHARACTERS = 50


def task_data(assignment: Assignment) -> TaskData:
    return TaskData.parse(assignment.gold.task["data"] if assignment.gold else assignment.task.data)


def save_draft(assignment: Assignment, result: list[ResultItem], seconds: float) -> None:
    unfinished = Assignment.objects.filter(pk=assignment.pk, state__in=_UNFINISHED)
    unfinished.update(draft=result, seconds=seconds, active_at=timezone.now())


@transaction.atomic
def skip(assignment: Assignment) -> None:
    assignment.enrolment.study.lock()
    Assignment.objects.filter(pk=assignment.pk, state__in=_UNFINISHED).update(state=SKIPPED, active_at=timezone.now())


def submit(assignment: Assignment, result: list[ResultItem], seconds: float) -> None:
    """Work that is sent twice is stored once. Incomplete work is kept as a draft and refused."""
    enrolment, task = assignment.enrolment, task_data(assignment)
    study = enrolment.study
    try:
        annotation = replace(_complete_annotation(task, result, enrolment), seconds=seconds)
    except MbcorefError:
        save_draft(assignment, result, seconds)
        raise
    with transaction.atomic():
        study.lock()
        assignment.refresh_from_db()
        if assignment.state == SUBMITTED:
            return
        if assignment.state == SKIPPED:
            raise MbcorefError("You skipped this document. Reload the page to get the next one.")
        now = timezone.now()
        assignment.late = study.protocol.is_late((now - assignment.started_at).total_seconds())
        if assignment.gold is None:
            _store(assignment, task, annotation)
        else:
            assignment.draft = annotation_payload(task, annotation)["result"]
            if not assignment.is_practice:
                assignment.match = mark(_gold(assignment), task.document, annotation).match
                if not study.protocol.passes(assignment.match):
                    _fail(enrolment)
        assignment.state, assignment.active_at, assignment.seconds = SUBMITTED, now, seconds
        assignment.save()


def practice_feedback(assignment: Assignment) -> dict[str, Any]:
    task, gold = task_data(assignment), _gold(assignment)
    annotation = Annotation("", read_answers(task, assignment.draft, lambda kind, message: None))
    marking, accepted, text = mark(gold, task.document, annotation), accepted_answers(gold), gold.text
    differences = [
        {
            "before": text[max(mention.start - _CONTEXT_CHARACTERS, 0) : mention.start],
            "word": gold.words(mention),
            "after": text[mention.end : mention.end + _CONTEXT_CHARACTERS],
            "given": spelled_out(task.document, annotation.by_mention[mention]),
            "expected": " or ".join(dict.fromkeys(spelled_out(gold, answer) for answer in accepted[mention])),
        }
        for mention in marking.missed
    ]
    return {"scored": marking.scored, "matched": marking.scored - len(differences), "differences": differences}


def _gold(assignment: Assignment) -> Document:
    return from_record(assignment.gold.document, english_pronouns())


def _complete_annotation(task: TaskData, result: list[ResultItem], enrolment: Enrolment) -> Annotation:
    faults: list[str] = []

    def complain(kind: str, message: str) -> None:
        if kind in _INCOMPLETE:
            faults.append(message.partition(";")[0])

    answers = read_answers(task, result, complain, confirmed_only=enrolment.study.protocol.confirm_suggestions)
    if faults:
        more = f", and {len(faults) - 1} more need attention" if len(faults) > 1 else ""
        raise MbcorefError(f"Not submitted: {faults[0]}{more}. Your work is saved; reload the page and finish it.")
    return Annotation(enrolment.person.pseudonym, answers, task.view.condition)


def _store(assignment: Assignment, task: TaskData, annotation: Annotation) -> None:
    enrolment = assignment.enrolment
    failed = Enrolment.objects.filter(pk=enrolment.pk, failed=True).exists()
    flags = submission_flags(assignment, partial(has_room, enrolment.study), late=assignment.late, failed=failed)
    assignment.draft, assignment.set_aside = None, not SET_ASIDE.isdisjoint(flags)
    # The result is written afresh from the answers, so nothing else that the browser sent is stored.
    assignment.annotation = StoredAnnotation.objects.create(
        **annotation_payload(task, replace(annotation, flags=tuple(flags))),
        task=assignment.task,
        project_id=enrolment.study.project_id,
        completed_by=enrolment.person.user,
        updated_by=enrolment.person.user,
        was_cancelled=assignment.set_aside,
    )
    _announce(assignment.annotation, WebhookAction.ANNOTATION_CREATED)


def _fail(enrolment: Enrolment) -> None:
    """Stop the annotator, and cancel their work since their last test, which returns those documents to the pool."""
    Enrolment.objects.filter(pk=enrolment.pk).update(failed=True)
    for earlier in cast(list[Assignment], enrolment.progress().untested):
        if stored := earlier.annotation:
            record = {**record_of(stored.result), "flags": [*flags_of(stored.result), FAILED]}
            stored.result, stored.was_cancelled = with_record(stored.result, record), True
            stored.save()
            Assignment.objects.filter(pk=earlier.pk).update(set_aside=True)
            _announce(stored, WebhookAction.ANNOTATION_UPDATED)


def _announce(stored: StoredAnnotation, action: str) -> None:
    project = stored.project
    transaction.on_commit(
        lambda: emit_webhooks_for_instance(project.organization, project, action, stored), robust=True
    )
