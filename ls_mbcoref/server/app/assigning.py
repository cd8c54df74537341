"""Which document an annotator gets next."""

from datetime import timedelta
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from tasks.models import Task

from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY
from ls_mbcoref.model.document import content_id
from ls_mbcoref.server.app.models import Assignment, Enrolment, GoldDocument, Study


class Ending(StrEnum):
    """Why there is no next document."""

    FAILED = "failed"
    FINISHED = "finished"
    NO_GOLD = "out of gold"


def next_assignment(enrolment: Enrolment) -> Assignment | Ending:
    """The same one until it is submitted or skipped."""
    with transaction.atomic():
        study = enrolment.study
        study.lock()
        if Enrolment.objects.filter(pk=enrolment.pk, failed=True).exists():
            return Ending.FAILED
        now = timezone.now()
        history = list(enrolment.assignments.defer("draft").order_by("active_at", "id"))
        current = next((each for each in history if each.state == Assignment.OPEN), None)
        if current is None:
            _release_abandoned(study)
            choice = _choose(enrolment, history)
            if isinstance(choice, Ending):
                return choice
            current = choice
        current.state, current.active_at = Assignment.OPEN, now
        current.started_at = current.started_at or now
        current.save()
        return current


def ending(enrolment: Enrolment) -> Ending | None:
    """What `next_assignment` would end with, without handing anything out."""
    if enrolment.failed:
        return Ending.FAILED
    with transaction.atomic():
        enrolment.study.lock()
        history = list(enrolment.assignments.defer("draft").order_by("active_at", "id"))
        if any(each.state == Assignment.OPEN for each in history):
            return None
        _release_abandoned(enrolment.study)
        choice = _choose(enrolment, history)
    return choice if isinstance(choice, Ending) else None


def tasks_with_room(study: Study) -> Any:
    """Those that have fewer annotations and holders than their overlap asks for."""
    holders = Assignment.objects.filter(task=OuterRef("pk"), state=Assignment.OPEN)
    held = Coalesce(Subquery(holders.values("task").annotate(number=Count("id")).values("number")), 0)
    unfinished = Task.objects.filter(project_id=study.project_id, total_annotations__lt=F("overlap"))
    return (
        unfinished.filter(data__has_key=DATA_KEY)
        .alias(held=held)
        .filter(overlap__gt=F("total_annotations") + F("held"))
    )


def _release_abandoned(study: Study) -> None:
    idle_since = timezone.now() - timedelta(minutes=study.protocol.abandon_minutes)
    held = Assignment.objects.filter(enrolment__study=study, state=Assignment.OPEN, task__isnull=False)
    held.filter(active_at__lt=idle_since).update(state=Assignment.ABANDONED)


def _choose(enrolment: Enrolment, history: list[Assignment]) -> Assignment | Ending:
    study, protocol = enrolment.study, enrolment.study.protocol
    gold = list(study.gold.filter(retired=False).only("text_key", "is_practice", "study_id").order_by("id"))
    seen = {each.text_key for each in history}
    if practice := next((each for each in gold if each.is_practice and each.text_key not in seen), None):
        return Assignment(enrolment=enrolment, gold=practice, text_key=practice.text_key)
    tests = [each for each in gold if not each.is_practice]
    done = [each for each in history if each.state == Assignment.SUBMITTED and (each.task_id or each.match is not None)]
    since_test = next((count for count, each in enumerate(reversed(done)) if each.match is not None), len(done))
    if protocol.quota and len(done) >= protocol.quota:
        return Ending.FINISHED
    test_is_due = bool(tests) and protocol.test_is_due(since_test)
    if test_is_due and (test := _test(enrolment, tests, history, seen)):
        return test
    ordinary = _ordinary(enrolment, history)
    if ordinary is None:
        return Ending.FINISHED
    return Ending.NO_GOLD if test_is_due and protocol.when_gold_runs_out == "stop" else ordinary


def _test(
    enrolment: Enrolment, tests: list[GoldDocument], history: list[Assignment], seen: set[str]
) -> Assignment | None:
    """A fresh one, in an order of this annotator's own, or else one that they skipped."""
    if fresh := [each for each in tests if each.text_key not in seen]:
        test = min(fresh, key=lambda each: content_id(enrolment.completion_code, each.text_key))
        return Assignment(enrolment=enrolment, gold=test, text_key=test.text_key)
    ids = {each.id for each in tests}
    skipped = next((each for each in history if each.gold_id in ids and each.state == Assignment.SKIPPED), None)
    if skipped:
        skipped.started_at = None
    return skipped


def _ordinary(enrolment: Enrolment, history: list[Assignment]) -> Assignment | None:
    available = tasks_with_room(enrolment.study)
    for each in history:
        if each.state == Assignment.ABANDONED and available.filter(pk=each.task_id).exists():
            return each
    seen_as_gold = {each.text_key for each in history if each.gold_id}
    fresh = available.exclude(pk__in=enrolment.assignments.filter(task__isnull=False).values("task"))
    fresh = fresh.exclude(annotations__completed_by=enrolment.person.user_id).order_by("id")
    for start in range(0, 1 << 30, len(seen_as_gold) + 1):
        candidates = list(fresh[start : start + len(seen_as_gold) + 1])
        for task in candidates:
            key = content_id(task.data["text"][task.data[DATA_KEY]["text_start"] :])
            if key not in seen_as_gold:
                return Assignment(enrolment=enrolment, task=task, text_key=key)
        if not candidates:
            break
    return None
