"""The queries that hand out documents by the rules of `study.allocation`."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any, cast

from django.db import transaction
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from tasks.models import Task

from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY
from ls_mbcoref.server.app.models import Assignment, Enrolment, Study
from ls_mbcoref.study.allocation import Pool, next_step
from ls_mbcoref.study.gold import key_of_text
from ls_mbcoref.study.progress import ABANDONED, OPEN, SKIPPED, Ending, Handout, Progress


@transaction.atomic(savepoint=False)
def look_ahead(enrolment: Enrolment) -> tuple[Progress, Assignment | Ending]:
    """Find what the annotator has done and would get next, without handing it out."""
    enrolment.study.lock()
    progress = enrolment.progress()
    step = next_step(progress, enrolment.study.protocol, partial(_pool, enrolment, progress))
    return progress, cast(Assignment | Ending, step)


@transaction.atomic
def next_assignment(enrolment: Enrolment) -> Assignment | Ending:
    step: Assignment | Ending = look_ahead(enrolment)[1]
    if isinstance(step, Assignment):
        step.active_at = timezone.now()
        if step.started_at is None or step.state == SKIPPED:
            step.started_at = step.active_at
        step.state = OPEN
        step.save()
    return step


def has_room(study: Study, handout: Handout) -> bool:
    return bool(_tasks_with_room(study).filter(pk=handout.task_id).exists())


def _tasks_with_room(study: Study) -> Any:
    """A task has room while its annotations and its holders together are fewer than its overlap."""
    holders = Assignment.objects.filter(task=OuterRef("pk"), state=OPEN)
    held = Coalesce(Subquery(holders.values("task").annotate(number=Count("id")).values("number")), 0)
    unfinished = Task.objects.filter(project_id=study.project_id, total_annotations__lt=F("overlap"))
    return unfinished.filter(data__has_key=DATA_KEY, overlap__gt=F("total_annotations") + held)


def _pool(enrolment: Enrolment, progress: Progress) -> Pool:
    """Tasks whose holders have been idle for too long go back into the pool first."""
    study = enrolment.study
    idle_since = timezone.now() - timedelta(minutes=study.protocol.abandon_minutes)
    held = Assignment.objects.filter(enrolment__study=study, state=OPEN, task__isnull=False)
    held.filter(active_at__lt=idle_since).update(state=ABANDONED)
    practice: list[Handout] = []
    tests: list[Handout] = []
    in_use = study.gold.filter(retired=False).order_by("id")
    for gold_id, key, is_practice in in_use.values_list("id", "text_key", "is_practice"):
        (practice if is_practice else tests).append(Assignment(enrolment=enrolment, gold_id=gold_id, text_key=key))
    # The rules pass over a task only if its text was met as gold, so one page is nearly always enough.
    page_size = 1 + len([each for each in progress.history if each.gold_id])
    return Pool(practice, tests, _new_tasks(enrolment, page_size), partial(has_room, study))


def _new_tasks(enrolment: Enrolment, page_size: int) -> Iterator[Assignment]:
    given = enrolment.assignments.filter(task__isnull=False).values("task")
    new = _tasks_with_room(enrolment.study).exclude(pk__in=given)
    new = new.exclude(annotations__completed_by=enrolment.person.user_id).order_by("id")
    last_id = 0
    while page := list(new.filter(pk__gt=last_id)[:page_size]):
        for task in page:
            # The task is not parsed, so that a damaged one cannot stop the whole study.
            text = task.data["text"][task.data[DATA_KEY]["text_start"] :]
            yield Assignment(enrolment=enrolment, task=task, text_key=key_of_text(text))
        last_id = page[-1].pk
