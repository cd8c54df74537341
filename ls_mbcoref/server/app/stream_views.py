"""The part of Label Studio's API that its labelling stream needs, answered from an annotator's own assignments."""

from typing import Any

import label_studio
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from ls_mbcoref.labelstudio.tasks.annotations import result_of
from ls_mbcoref.labelstudio.tasks.interfaces.base import ResultItem
from ls_mbcoref.labelstudio.tasks.predictions import STORED_VERSION
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY
from ls_mbcoref.plumbing.records import optional
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app import submitting
from ls_mbcoref.server.app.assigning import next_assignment
from ls_mbcoref.server.app.json_views import Denied, json_body
from ls_mbcoref.server.app.live_suggestions import opening_result
from ls_mbcoref.server.app.models import Assignment, Enrolment
from ls_mbcoref.study.progress import Ending

_MOST_BYTES = 4_000_000
_LONGEST_SECONDS = 1e7


def own_enrolment(request: HttpRequest, project_id: Any) -> Enrolment:
    own = Enrolment.objects.filter(person__user=request.user, revoked=False).select_related("study", "person")
    is_id = str(project_id).isdecimal() and len(str(project_id)) < 10
    enrolment: Enrolment | None = own.filter(study__project_id=int(project_id)).first() if is_id else None
    if enrolment is None:
        raise Denied
    return enrolment


def nothing(request: HttpRequest, **arguments: Any) -> list[Any]:
    return []


def whoami(request: HttpRequest) -> dict[str, Any]:
    user = request.user
    names = {"username": user.username, "first_name": user.first_name, "last_name": "", "initials": "A"}
    return {
        "id": user.pk,
        **names,
        "email": user.username,
        "last_activity": "",
        "phone": "",
        "avatar": None,
        "permissions": [],
    }


def project(request: HttpRequest, project_id: int | None = None) -> dict[str, Any]:
    found = own_enrolment(request, project_id or request.GET.get("project")).study.project
    return {
        **{
            name: getattr(found, name)
            for name in ("id", "title", "label_config", "expert_instruction", "show_instruction", "show_skip_button")
        },
        "label_config_line": found.label_config,
        "config_has_control_tags": True,
        "show_collab_predictions": True,
        "enable_empty_annotation": True,
        "model_version": STORED_VERSION,
    }


def columns(request: HttpRequest) -> dict[str, Any]:
    """The page keeps only the fields of a task that are columns."""
    fields: list[dict[str, Any]] = [
        {"id": "id", "type": "Number"},
        {"id": "text", "type": "Text", "parent": "data"},
        {"id": "data", "type": "List", "children": ["text"]},
    ]
    return {"columns": [{**field, "title": field["id"], "target": "tasks"} for field in fields]}


def version(request: HttpRequest) -> dict[str, Any]:
    return {"label-studio-os-package": {"version": label_studio.__version__, "latest_version_upload_time": 0}}


def tabs(request: HttpRequest) -> list[dict[str, Any]]:
    """The stream opens on top of a task list. Annotators get one that is empty."""
    return [{"id": 1, "data": {"title": "Documents", "type": "list", "target": "tasks"}}]


def no_tasks(request: HttpRequest) -> dict[str, Any]:
    return {"tasks": [], "total": 0, "total_annotations": 0, "total_predictions": 0}


def only_me(request: HttpRequest) -> list[dict[str, Any]]:
    return [whoami(request)]


def next_task(request: HttpRequest) -> Any:
    if request.GET.get("id") != "next_task":
        raise Denied
    enrolment = own_enrolment(request, request.GET.get("project"))
    assignment = next_assignment(enrolment)
    if isinstance(assignment, Ending):
        return JsonResponse({"detail": "There are no more documents for you.", "page": end_page(enrolment)}, status=404)
    data, protocol = submitting.task_data(assignment), enrolment.study.protocol
    result = (
        assignment.gold.task["predictions"][0]["result"] if assignment.gold else opening_result(assignment.task, data)
    )
    spent = (timezone.now() - assignment.started_at).total_seconds()
    # The document's id, source and flags stay behind: any of them could mark a test.
    study = {
        "interface": data.interface,
        "practice": assignment.is_practice,
        "confirm": protocol.confirm_suggestions,
        "seconds_left": protocol.minutes * 60 - spent if protocol.minutes and not assignment.is_practice else None,
    }
    return {
        "id": assignment.pk,
        "project": enrolment.study.project_id,
        "data": {**{name: data.data[name] for name in sorted(data.data)}, DATA_KEY: {"study": study}},
        "predictions": [{"id": assignment.pk, "model_version": STORED_VERSION, "result": result}],
        "annotations": [],
        "drafts": [] if assignment.draft is None else [_draft(assignment, result)],
        "allow_postpone": False,
    }


def save_draft(request: HttpRequest, assignment_id: int) -> Any:
    assignment = _own_assignment(request, assignment_id)
    submitting.save_draft(assignment, *_work(json_body(request, _MOST_BYTES)))
    return JsonResponse({"id": assignment.pk}, status=201 if request.method == "POST" else 200)


def submit(request: HttpRequest, assignment_id: int) -> JsonResponse:
    assignment, body = _own_assignment(request, assignment_id), json_body(request, _MOST_BYTES)
    reply: dict[str, Any] = {"id": assignment.pk}
    if body.get("was_cancelled") or request.GET.get("was_cancelled", "").lower() in ("1", "true"):
        submitting.skip(assignment)
    else:
        try:
            submitting.submit(assignment, *_work(body))
        except MbcorefError as error:
            # Of all refusals, Label Studio's page shows the words of this kind only.
            return JsonResponse({"detail": str(error), "display_context": {"reason": "PAUSED"}}, status=403)
        if assignment.is_practice:
            reply["page"] = f"/mbcoref/projects/{assignment.enrolment.study.project_id}/practice/"
    return JsonResponse(reply, status=201)


def end_page(enrolment: Enrolment) -> str:
    return f"/mbcoref/projects/{enrolment.study.project_id}/end/"


def _own_assignment(request: HttpRequest, assignment_id: int) -> Assignment:
    own = Assignment.objects.filter(enrolment__person__user=request.user, enrolment__revoked=False)
    assignment: Assignment | None = (
        own.select_related("enrolment__study", "enrolment__person").filter(pk=assignment_id).first()
    )
    if assignment is None:
        raise Denied
    return assignment


def _work(body: dict[str, Any]) -> tuple[list[ResultItem], float]:
    return result_of(body), min(max(optional(body, "lead_time", float) or 0, 0), _LONGEST_SECONDS)


def _draft(assignment: Assignment, opening: list[ResultItem]) -> dict[str, Any]:
    """With any deleted pronoun put back, or the document could never be completed."""
    kept = {str(item.get("id")) for item in assignment.draft}
    restored = [item for item in opening if item.get("id", "").startswith("m_") and item["id"] not in kept]
    return {
        "id": assignment.pk,
        "result": assignment.draft + restored,
        "lead_time": assignment.seconds,
        "created_at": assignment.started_at.isoformat(),
        "annotation": None,
    }
