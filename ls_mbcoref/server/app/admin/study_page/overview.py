"""The figures of the list of studies, and of one study's page."""

from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db.models import Count, Min
from django.http import HttpRequest
from django.utils import timezone
from django.utils.timesince import timesince
from projects.models import Project as StoredProject

from ls_mbcoref.labelstudio.remote.hosted import HostedStudy
from ls_mbcoref.labelstudio.remote.record_store import record_of
from ls_mbcoref.labelstudio.remote.review_links import link_of, reviews_of
from ls_mbcoref.labelstudio.tasks.configs import interface_of
from ls_mbcoref.measures.annotator_scores import AnnotatorScore
from ls_mbcoref.server.app.admin.bulk_views import counts
from ls_mbcoref.server.app.admin.study_page.forms import ExportForm
from ls_mbcoref.server.app.admin.study_page.visit import Visit
from ls_mbcoref.server.app.admin.study_views import link_to
from ls_mbcoref.server.app.models import Assignment, Enrolment, Study
from ls_mbcoref.study.progress import SUBMITTED
from ls_mbcoref.workflows.project_model import shipped_model_of
from ls_mbcoref.workflows.status import HostedAnnotatorStatus, Status, status_of

_PACE_WINDOW = timedelta(hours=1)
_FEWEST_FOR_PACE, _SHORTEST_FOR_PACE = 3, timedelta(minutes=5)


def studies() -> list[Any]:
    """Our projects, the newest first."""
    listed = StoredProject.objects.only("title", "label_config").order_by("-id")
    return [each for each in listed if interface_of(each.label_config)]


def study_row(request: HttpRequest, project: Any) -> dict[str, Any]:
    people = Enrolment.objects.filter(study__project=project).count()
    named = {"id": project.pk, "title": project.title, "task": interface_of(project.label_config), "people": people}
    return {**named, **counts(request, project.pk)}


def overview(visit: Visit) -> dict[str, Any]:
    from ls_mbcoref.server.app.admin.study_page import (  # The measures load SciPy.
        correction_readings,
        quality_readings,
        readings,
    )

    request, id = visit.request, visit.remote.id
    status, state = status_of(visit.remote, {}, visit.reader), HostedStudy(visit.client, visit.remote).state()
    study, reviews = Study.objects.get(project_id=id), reviews_of(visit.client, [visit.remote])
    comparison = readings.comparison(id, reviews)
    quality = quality_readings.study_quality(id, reviews, comparison.ballots if comparison else {})
    people = _people(request, status, study, quality.scores)
    record = record_of(visit.client, visit.remote)
    return {
        "status": status,
        "time": _time_left(status),
        "people": people,
        "active": sum(each["state"] == "active" for each in people),
        "names": {each.annotator: each.name for each in status.annotators},
        "state": state,
        "has_tests": state["gold"] or any(each["tests"] for each in people),
        "crowd_link": study.crowd_secret and link_to(request, "crowd", study.crowd_secret),
        "crowd_closed": study.crowd_closed,
        "comparison": comparison,
        "quality": quality,
        "batches": correction_readings.batches_of(id),
        "adopted": record.model,
        "shipped_model": shipped_model_of(record),
        "has_backend": visit.stored.ml_backends.exists(),
        "remarks": readings.remarks(id),
        "most_remarks": readings.MOST_REMARKS,
        "reviewed": StoredProject.objects.filter(pk__in=link_of(visit.client, visit.remote).projects),
        "review": reviews and {**asdict(reviews[-1].project), **readings.review_counts(id, reviews[-1])},
        # The paper's format cannot say that a mention was removed, or that a name is in a chain.
        "export_form": ExportForm(initial={"format": "corefud" if status.task == "full" else "released"}),
    }


def _people(
    request: HttpRequest, status: Status, study: Study, scores: dict[str, AnnotatorScore]
) -> list[dict[str, Any]]:
    secrets = dict(study.enrolments.filter(revoked=False).values_list("person__name", "secret"))
    return [
        {
            **vars(each),
            "time": _duration(each.seconds) if each.seconds else "–",
            "tests": list(zip(each.gold, getattr(each, "verdicts", ()), strict=False)),
            "score": scores.get(each.annotator),
            "known_as": each.name if isinstance(each, HostedAnnotatorStatus) else each.annotator,
            "link": link_to(request, "join", secrets[each.name]) if each.name in secrets else None,
        }
        for each in status.annotators
    ]


def _time_left(status: Status) -> dict[str, Any]:
    """`work` is what all the annotators still have to spend, and `clock` how long that takes at their latest pace."""
    left, now = status.annotations_needed - status.annotations, timezone.now()
    timed = [each for each in status.annotators if each.seconds]
    done = sum(each.documents for each in timed)
    latest = Assignment.objects.filter(
        task__project_id=status.id, state=SUBMITTED, set_aside=False, active_at__gt=now - _PACE_WINDOW
    ).aggregate(number=Count("id"), since=Min("started_at"))
    has_pace = latest["number"] >= _FEWEST_FOR_PACE and now - latest["since"] >= _SHORTEST_FOR_PACE
    span = min(now - latest["since"], _PACE_WINDOW).total_seconds() if has_pace else 0
    return {
        "annotations": left,
        "work": _duration(left * sum(each.seconds for each in timed) / done) if done else None,
        "clock": timesince(now, now + timedelta(seconds=60 + left * span / latest["number"])) if has_pace else None,
    }


def _duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{minutes} min" if minutes < 90 else f"{seconds / 3600:,.1f} h"
