"""The routes behind `study`, `invite` and `status`. They are private to the command line."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from projects.models import Project
from tasks.models import Task
from users.models import User

from ls_mbcoref import limits
from ls_mbcoref.model.document_record import from_record
from ls_mbcoref.plumbing.records import listed, optional, required
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app import people
from ls_mbcoref.server.app.assigning import ending
from ls_mbcoref.server.app.json_views import json_body
from ls_mbcoref.server.app.models import Assignment, Enrolment, Study, new_secret
from ls_mbcoref.server.app.page_views import ADMIN_LOGIN_SALT
from ls_mbcoref.study.gold import text_key
from ls_mbcoref.text.mentions import english_pronouns


def about(request: HttpRequest) -> dict[str, Any]:
    admin = User.objects.filter(is_superuser=True).earliest("id")
    return {"login": _link(request, "admin-login", signing.dumps(admin.pk, salt=ADMIN_LOGIN_SALT))}


def read_study(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study = _study(project_id)
    return {
        "protocol": asdict(study.protocol),
        "gold": study.gold.filter(retired=False, is_practice=False).count(),
        "practice": study.gold.filter(retired=False, is_practice=True).count(),
        "apart_from": [other.project.title for other in study.apart_from.all()],
    }


def update_study(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study, body = _study(project_id), json_body(request, limits.MAX_REQUEST_BYTES)
    with transaction.atomic():
        for other in listed(body, "apart_from"):
            people.keep_apart(study, _study(other))
        study.lock()
        study.settings = asdict(study.protocol.updated(optional(body, "protocol", dict) or {}))
        study.save(update_fields=["settings"])
        if body.get("retire_gold"):
            study.gold.update(retired=True)
        for entry in listed(body, "gold"):
            document = from_record(required(entry, "document", dict), english_pronouns())
            # Its task stays as it is, since someone may be working on it.
            answers = {
                "document": entry["document"],
                "is_practice": required(entry, "practice", bool),
                "retired": False,
            }
            gold, is_new = study.gold.get_or_create(
                text_key=text_key(document), defaults={**answers, "task": entry["task"]}
            )
            if not is_new:
                is_in_use = Assignment.objects.filter(gold=gold, state=Assignment.OPEN).exists()
                study.gold.filter(pk=gold.pk).update(**answers, **({} if is_in_use else {"task": entry["task"]}))
    return read_study(request, project_id)


def set_overlap(request: HttpRequest, project_id: int) -> dict[str, Any]:
    """What Label Studio's API needs one request a task for."""
    study = _study(project_id)
    with transaction.atomic():
        study.lock()
        for change in listed(json_body(request, limits.MAX_REQUEST_BYTES), "tasks"):
            task = Task.objects.get(project_id=project_id, pk=change["id"])
            task.overlap, task.data = change["overlap"], change["data"]
            task.update_is_labeled()
            Task.objects.filter(pk=task.pk).update(overlap=task.overlap, data=task.data, is_labeled=task.is_labeled)
    return {}


def annotators(request: HttpRequest, project_id: int) -> list[dict[str, Any]]:
    enrolments = _study(project_id).enrolments.select_related("person", "study").order_by("id")
    return [_annotator(enrolment) for enrolment in enrolments]


def invite(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study, body = _study(project_id), json_body(request, limits.MAX_REQUEST_BYTES)
    name, action = optional(body, "name", str), required(body, "action", str)
    if name is None:
        with transaction.atomic():
            study.lock()
            study.refresh_from_db()
            study.crowd_secret = None if action == "revoke" else study.crowd_secret or new_secret()
            study.save(update_fields=["crowd_secret"])
        return {"link": study.crowd_secret and _link(request, "crowd", study.crowd_secret)}
    if action == "revoke":
        people.revoke(study, name)
        return {"link": None}
    enrolment = people.reinstate(study, name) if action == "reinstate" else people.enrol(study, name)
    return {"link": _link(request, "join", enrolment.secret), "failed": enrolment.failed}


def _study(project_id: int) -> Study:
    if not Project.objects.filter(pk=project_id).exists():
        raise MbcorefError(f"There is no project {project_id}")
    study: Study = Study.objects.get_or_create(project_id=project_id)[0]
    return study


def _link(request: HttpRequest, kind: str, secret: str) -> str:
    path = f"/mbcoref/{kind}/{secret}/"
    return str(settings.HOSTNAME + path if settings.HOSTNAME else request.build_absolute_uri(path))


def _annotator(enrolment: Enrolment) -> dict[str, Any]:
    history = list(enrolment.assignments.defer("draft").order_by("active_at"))
    submitted = [each for each in history if each.state == Assignment.SUBMITTED]
    documents = [each for each in submitted if each.task_id]
    state = "revoked" if enrolment.revoked else ending(enrolment) or ("active" if history else "invited")
    return {
        "name": enrolment.person.name,
        "annotator": enrolment.person.pseudonym,
        "state": str(state),
        "documents": len(documents),
        "flagged": sum(each.set_aside for each in documents),
        "late": sum(each.late for each in documents),
        "skipped": sum(each.state == Assignment.SKIPPED for each in history),
        "seconds": sum(each.seconds for each in submitted),
        "gold": [each.match for each in submitted if each.match is not None],
        "completion_code": enrolment.study.protocol.completion_code or enrolment.completion_code
        if enrolment.from_crowd
        else None,
    }
