"""The part of Label Studio's API that its labelling stream needs, answered from an annotator's own assignments."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from ls_mbcoref import limits
from ls_mbcoref.labelstudio.tasks.interfaces.base import ResultItem
from ls_mbcoref.labelstudio.tasks.predictions import STORED_VERSION
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app.annotator import signed_out, submissions, ways_back
from ls_mbcoref.server.app.annotator.assignments import may_skip, next_assignment
from ls_mbcoref.server.app.annotator.browsers import own_enrolments
from ls_mbcoref.server.app.annotator.earlier_parts import own_fields, own_opening
from ls_mbcoref.server.app.annotator.openings import opening_of, part_of
from ls_mbcoref.server.app.annotator.sent_work import NotSaved, SentWork, work_key
from ls_mbcoref.server.app.json_views import json_body
from ls_mbcoref.server.app.models import Assignment, Enrolment
from ls_mbcoref.study.progress import WITHDRAWN, Ending

_PROJECT_FIELDS = ("id", "title", "label_config", "expert_instruction", "show_instruction", "show_skip_button")


def own_enrolment(request: HttpRequest, project_id: Any) -> Enrolment:
    own = own_enrolments(request).filter(revoked=False).select_related("study", "person")
    is_id = str(project_id).isdecimal() and len(str(project_id)) < 10
    enrolment: Enrolment | None = own.filter(study__project_id=int(project_id)).first() if is_id else None
    if enrolment is None:
        raise PermissionDenied
    return enrolment


def whoami(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    names = {"username": user.username, "first_name": user.first_name, "last_name": user.last_name, "initials": "A"}
    blanks: dict[str, Any] = {"last_activity": "", "phone": "", "avatar": None, "permissions": []}
    return {"id": user.pk, "email": user.username, **names, **blanks}


def project(request: HttpRequest, project_id: int | None = None) -> dict[str, Any]:
    found = own_enrolment(request, project_id or request.GET.get("project")).study.project
    return {
        **{name: getattr(found, name) for name in _PROJECT_FIELDS},
        "config_has_control_tags": True,
        "show_collab_predictions": True,
        "enable_empty_annotation": True,
        "model_version": STORED_VERSION,
    }


def next_task(request: HttpRequest) -> Any:
    if request.GET.get("id") != "next_task":
        raise PermissionDenied
    enrolment = own_enrolment(request, request.GET.get("project"))
    assignment = ways_back.reopened(enrolment) or next_assignment(enrolment)
    if isinstance(assignment, Ending):
        return JsonResponse({"detail": "There are no more documents for you.", "page": end_page(enrolment)}, status=404)
    response = JsonResponse(_task(enrolment, assignment))
    signed_out.remember(response, enrolment)
    return response


def save_draft(request: HttpRequest, assignment_id: int) -> JsonResponse:
    work = SentWork.parse(json_body(request, limits.MAX_SUBMISSION_BYTES))
    try:
        submissions.save_draft(_own_assignments(request), assignment_id, work)
    except Assignment.DoesNotExist:
        raise PermissionDenied from None
    except NotSaved as error:
        return _refusal(error)
    return JsonResponse({"id": assignment_id}, status=201 if request.method == "POST" else 200)


def submit(request: HttpRequest, assignment_id: int) -> JsonResponse:
    assignment, body = _own_assignment(request, assignment_id), json_body(request, limits.MAX_SUBMISSION_BYTES)
    is_skip = body.get("was_cancelled") or request.GET.get("was_cancelled", "").lower() in ("1", "true")
    try:
        (submissions.skip if is_skip else submissions.submit)(assignment, SentWork.parse(body))
    except MbcorefError as error:
        return _refusal(error)
    reply: dict[str, Any] = {"id": assignment.pk}
    if assignment.is_practice and not is_skip:
        reply["page"] = f"/mbcoref/projects/{assignment.enrolment.study.project_id}/practice/"
    return JsonResponse(reply, status=201)


def go_back(request: HttpRequest, project_id: int) -> dict[str, Any]:
    ways_back.go_back(own_enrolment(request, project_id), request.GET.get("to", ""))
    return {}


def go_back_from_end(request: HttpRequest, project_id: int) -> HttpResponse:
    try:
        go_back(request, project_id)
    except MbcorefError as error:
        return render(request, "mbcoref/no_way_back.html", {"cause": error}, status=409)
    return redirect(f"/projects/{project_id}/data?labeling=1")


def end_page(enrolment: Enrolment) -> str:
    return f"/mbcoref/projects/{enrolment.study.project_id}/end/"


def _own_assignments(request: HttpRequest) -> Any:
    at_work = own_enrolments(request).filter(revoked=False, dismissed=False)
    return Assignment.objects.filter(enrolment__in=at_work).exclude(state=WITHDRAWN)


def _own_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    own = _own_assignments(request).filter(pk=assignment_id)
    assignment: Assignment | None = own.select_related("enrolment__study", "enrolment__person").first()
    if assignment is None:
        raise PermissionDenied
    return assignment


def _refusal(error: MbcorefError) -> JsonResponse:
    cause = {"reason": error.reason, "stamp": error.stamp} if isinstance(error, NotSaved) else {"reason": "incomplete"}
    # Of all refusals, Label Studio's page shows the words of this kind only.
    return JsonResponse({"detail": str(error), **cause, "display_context": {"reason": "PAUSED"}}, status=403)


def _task(enrolment: Enrolment, assignment: Assignment) -> dict[str, Any]:
    data, protocol = submissions.task_data(assignment), enrolment.study.protocol
    result = own_opening(assignment, data, opening_of(assignment, data))
    drafts = _drafts(assignment, result, may_delete=data.interface == "full")
    fields = {**data.data, **own_fields(assignment, data, drafts[0]["result"] if drafts else result)}
    fields["title"] = data.document.title  # Its caption would tell a part from a test.
    spent = (timezone.now() - assignment.started_at).total_seconds()
    is_timed = protocol.minutes and not assignment.is_practice and not assignment.reopened_at
    # The document's id, source and flags stay behind: any of them could mark a test.
    study = {
        "interface": data.interface,
        "practice": assignment.is_practice,
        "part": part_of(assignment, data),
        "mentions": len(data.document.mentions),
        "confirm": protocol.confirm_suggestions,
        "seconds_left": protocol.minutes * 60 - spent if is_timed else None,
        "saving": {
            "key": work_key(assignment),
            "stamp": assignment.stamp,
            "seconds": assignment.seconds or 0,
            "reopened": assignment.reopened_at is not None,
            "ways_back": [] if assignment.reopened_at else list(ways_back.last_closed(enrolment)),
        },
    }
    return {
        "id": assignment.pk,
        "project": enrolment.study.project_id,
        "data": {**{name: fields[name] for name in sorted(fields)}, DATA_KEY: {"study": study}},
        "predictions": [{"id": assignment.pk, "model_version": STORED_VERSION, "result": result}],
        "annotations": [],
        "drafts": drafts,
        "allow_postpone": False,
        "allow_skip": assignment.reopened_at is not None or may_skip(assignment),
    }


def _drafts(assignment: Assignment, opening: list[ResultItem], *, may_delete: bool) -> list[dict[str, Any]]:
    """A deleted pronoun is put back, or the document could never be completed, unless deleting one is an answer."""
    work = (
        (assignment.redraft or submissions.submitted_result(assignment)) if assignment.reopened_at else assignment.draft
    )
    if work is None:
        return []
    kept = {str(item.get("id")) for item in work}
    restored = [item for item in opening if item.get("id", "").startswith("m_") and item["id"] not in kept]
    if may_delete and any(id.startswith("m_") for id in kept):
        restored = []
    times = {"lead_time": assignment.seconds, "created_at": assignment.started_at.isoformat()}
    return [{"id": assignment.pk, "result": work + restored, **times, "annotation": None}]
