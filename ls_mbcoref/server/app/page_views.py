"""The pages that annotators see around the editor."""

import re
from typing import Any

from data_manager.views import task_page
from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from users.functions.common import login
from users.models import User

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app import people
from ls_mbcoref.server.app.assigning import look_ahead
from ls_mbcoref.server.app.going_back import reopened, ways_back
from ls_mbcoref.server.app.models import Enrolment, Study
from ls_mbcoref.server.app.stream_views import end_page, own_enrolment
from ls_mbcoref.server.app.submitting import practice_feedback
from ls_mbcoref.study.progress import SUBMITTED, Ending

ADMIN_LOGIN_SALT = "mbcoref.admin-login"
_ADMIN_LOGIN_SECONDS = 120
_WORKER_PARAMETERS = ("PROLIFIC_PID", "workerId", "worker")
_WORKER_ID = re.compile(r"[\w.@-]{1,100}", re.ASCII)
_MTURK_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"


def join(request: HttpRequest, secret: str) -> HttpResponse:
    enrolment = Enrolment.objects.filter(secret=secret, revoked=False).first()
    return _enter(request, enrolment) if enrolment else _page(request, "dead_link", status=404)


def crowd(request: HttpRequest, secret: str) -> HttpResponse:
    study = Study.objects.filter(crowd_secret=secret).first()
    if study is None:
        return _page(request, "dead_link", status=404)
    if request.GET.get("assignmentId") == _MTURK_PREVIEW:
        return _page(request, "crowd", project=study.project, preview=True)
    worker_id = next(filter(None, (request.GET.get(name, "").strip() for name in _WORKER_PARAMETERS)), "")
    if not _WORKER_ID.fullmatch(worker_id):
        return _page(request, "crowd", project=study.project, malformed=bool(worker_id))
    try:
        enrolment = people.enrol_worker(study, worker_id, request.user)
    except people.NameTaken:
        return _page(request, "worker_taken", status=403)
    except MbcorefError:
        return _page(request, "kept_apart", status=403)
    return _page(request, "dead_link", status=403) if enrolment.revoked else _enter(request, enrolment)


def admin_login(request: HttpRequest, secret: str) -> HttpResponse:
    """`serve` opens this link in the browser, so that the admin arrives signed in."""
    try:
        admin_id = signing.loads(secret, salt=ADMIN_LOGIN_SALT, max_age=_ADMIN_LOGIN_SECONDS)
    except signing.BadSignature:
        return redirect("/user/login/")
    _sign_in(request, User.objects.get(pk=admin_id))
    return redirect("/projects/")


def home(request: HttpRequest) -> HttpResponse:
    return _page(request, "home", projects=_projects(request))


def editor(request: HttpRequest, project_id: int) -> HttpResponse:
    enrolment = own_enrolment(request, project_id)
    _, step = look_ahead(enrolment)
    if isinstance(step, Ending) and not reopened(enrolment):
        return redirect(end_page(enrolment))
    if request.GET.dict() != {"labeling": "1"}:
        return redirect(_editor_page(project_id))
    return task_page(request, project_id)


def end(request: HttpRequest, project_id: int) -> HttpResponse:
    enrolment = own_enrolment(request, project_id)
    progress, step = look_ahead(enrolment)
    if not isinstance(step, Ending) or reopened(enrolment):
        return redirect(_editor_page(project_id))
    protocol, code = enrolment.study.protocol, None
    if progress.earns_code(protocol, from_crowd=enrolment.from_crowd):
        code = protocol.completion_code or enrolment.completion_code
    others = [each for each in _projects(request) if each.pk != project_id]
    name = "failed" if step == Ending.FAILED else "finished"
    return _page(
        request, name, submitted=len(progress.done), code=code, projects=others, ways_back=ways_back(enrolment)
    )


def practice(request: HttpRequest, project_id: int) -> HttpResponse:
    done = own_enrolment(request, project_id).assignments.filter(gold__is_practice=True, state=SUBMITTED)
    if assignment := done.order_by("active_at").last():
        return _page(request, "practice", next=_editor_page(project_id), **practice_feedback(assignment))
    return redirect(_editor_page(project_id))


def _enter(request: HttpRequest, enrolment: Enrolment) -> HttpResponse:
    _sign_in(request, enrolment.person.user)
    return redirect(_editor_page(enrolment.study.project_id))


def _sign_in(request: HttpRequest, user: User) -> None:
    if request.user != user:
        # Django would do this inside `login`, and drop the time that Label Studio has just stored.
        request.session.flush()
    login(request, user, backend=settings.AUTHENTICATION_BACKENDS[-1])


def _editor_page(project_id: int) -> str:
    return f"/projects/{project_id}/data?labeling=1"


def _projects(request: HttpRequest) -> list[Any]:
    own = Enrolment.objects.filter(person__user=request.user, revoked=False).select_related("study__project")
    return [enrolment.study.project for enrolment in own.order_by("id")]


def _page(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, f"mbcoref/{name}.html", context, status=status)
