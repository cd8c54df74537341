"""The routes behind `study`, `invite` and `status`. They are private to the command line."""

from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from projects.models import Project
from users.models import User

from ls_mbcoref import limits
from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.model.document_record import from_record
from ls_mbcoref.plumbing.validation import JsonObject, ListOf, member
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app import people
from ls_mbcoref.server.app.admin.annotator_status import settle_codes, standings
from ls_mbcoref.server.app.annotator.page_views import ADMIN_LOGIN_SALT
from ls_mbcoref.server.app.annotator.verdicts import flag_untested_work
from ls_mbcoref.server.app.json_views import json_body
from ls_mbcoref.server.app.models import Assignment, Study
from ls_mbcoref.study.advice import crowd_risks
from ls_mbcoref.study.gold import text_key
from ls_mbcoref.study.progress import OPEN


def about(request: HttpRequest) -> dict[str, Any]:
    admin = User.objects.filter(is_superuser=True).earliest("id")
    return {"login": link_to(request, "admin-login", signing.dumps(admin.pk, salt=ADMIN_LOGIN_SALT))}


def read_study(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study = _study(project_id)
    practice_keys = list(study.gold.filter(retired=False, is_practice=True).values_list("text_key", flat=True))
    return {
        "protocol": asdict(study.protocol),
        "gold": study.tests.count(),
        "practice": len(practice_keys),
        "practice_keys": practice_keys,
        "crowd": "none" if not study.crowd_secret else "closed" if study.crowd_closed else "open",
        "entrants": study.entrants(),
        "apart_from": [other.project.title for other in study.apart_from.all()],
    }


def update_study(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study, body = _study(project_id), json_body(request, limits.MAX_REQUEST_BYTES)
    with transaction.atomic():
        for other in member(body, "apart_from", ListOf[Any]):
            people.keep_apart(study, _study(other))
        study.lock()
        changes = member(body, "protocol", JsonObject | None)
        protocol = study.protocol.updated(changes or {})
        if protocol.completion_code != study.protocol.completion_code:
            settle_codes(study)
            people.keep_earned_codes(study)
        study.settings = asdict(protocol)
        study.save(update_fields=["settings"])
        if body.get("retire_gold"):
            study.gold.update(retired=True)
        had_tests = study.tests.exists()
        for entry in member(body, "gold", ListOf[Any]):
            _store_gold(study, entry)
        if not had_tests and study.tests.exists():
            flag_untested_work(study)
    return read_study(request, project_id)


def annotators(request: HttpRequest, project_id: int) -> list[dict[str, Any]]:
    return standings(_study(project_id))


def invite(request: HttpRequest, project_id: int) -> dict[str, Any]:
    study, body = _study(project_id), json_body(request, limits.MAX_REQUEST_BYTES)
    name, action = member(body, "name", str | None), member(body, "action", str)
    if name is None and action == "close":
        people.close_crowd(study)
        return {"link": None}
    if name is None and action == "revoke":
        with transaction.atomic():
            study.lock()
            people.revoke_crowd(study, finished=settle_codes(study))
        return {"link": None}
    if name is None:
        risks = list(crowd_risks(study.protocol, tests=study.tests.count()))
        secret = people.open_crowd(study, without_gold=action == "invite without gold")
        return {"link": link_to(request, "crowd", secret), "risks": risks}
    if action == "revoke":
        people.revoke(study, name)
        return {"link": None}
    enrolment, is_repeated = (
        (people.reinstate(study, name), False) if action == "reinstate" else people.enrol(study, name)
    )
    link = link_to(request, "join", enrolment.secret)
    return {"link": link, "failed": enrolment.failed, "repeated": is_repeated, "from_crowd": enrolment.from_crowd}


def _store_gold(study: Study, entry: dict[str, Any]) -> None:
    record = member(entry, "document", JsonObject)
    key = text_key(from_record(record, english_pronouns()))
    fields = {"document": record, "is_practice": member(entry, "practice", bool), "retired": False}
    # While someone has the document open, its task stays as they see it.
    if not Assignment.objects.filter(gold__study=study, gold__text_key=key, state=OPEN).exists():
        fields["task"] = entry["task"]
    study.gold.update_or_create(text_key=key, defaults=fields)


def _study(project_id: int) -> Study:
    if not Project.objects.filter(pk=project_id).exists():
        raise MbcorefError(f"There is no project {project_id}")
    study: Study = Study.objects.get_or_create(project_id=project_id)[0]
    return study


def link_to(request: HttpRequest, kind: str, secret: str) -> str:
    path = f"/mbcoref/{kind}/{secret}/"
    return str(settings.HOSTNAME + path if settings.HOSTNAME else request.build_absolute_uri(path))
