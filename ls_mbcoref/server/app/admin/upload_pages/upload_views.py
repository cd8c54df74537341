"""From chosen files, by way of a preview, to documents in a study."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from organizations.models import Organization
from tasks.models import Task

from ls_mbcoref import limits
from ls_mbcoref.labelstudio.remote.projects import create_project
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app import admin_annotator
from ls_mbcoref.server.app.admin.page_routes import admin_page, project_page
from ls_mbcoref.server.app.admin.study_page.local import LocalClient
from ls_mbcoref.server.app.admin.study_page.visit import Visit
from ls_mbcoref.server.app.admin.study_page.wording import in_page_words
from ls_mbcoref.server.app.admin.upload_pages import supervisor
from ls_mbcoref.server.app.admin.upload_pages.file_names import plain_names
from ls_mbcoref.server.app.admin.upload_pages.upload_forms import (
    TASKS,
    CastForm,
    ChoicesForm,
    TextsForm,
    job_for,
    unused_title,
)
from ls_mbcoref.server.app.annotator.page_views import editor_page
from ls_mbcoref.server.app.models import Study, Upload, UploadedText
from ls_mbcoref.server.uploads.job import Job, JobOutcome
from ls_mbcoref.suggest import SHIPPED_MODELS

_LIMITS = {"most_bytes": limits.MAX_UPLOAD_BYTES, "most_files": limits.MAX_UPLOADED_FILES}
_THEN_ANNOTATE = "annotate"
_CAST_COLUMNS = ("name", "kb_id", "aliases", "type", "description")
_LATEST_SHOWN = 10
_TRAINING = "Learning from finished work"


def new_study(request: HttpRequest) -> HttpResponse:
    form = TextsForm(request.POST or None, is_new=True)
    if upload := _received(request, form, {}):
        return redirect("mbcoref-upload", upload.pk)
    context = {"form": form, "tasks": TASKS, "uploads": unfinished_uploads(), **_LIMITS}
    return admin_page(request, "uploads/new_study", context, 422 if form.errors else 200)


def documents(visit: Visit) -> HttpResponse:
    request, id, task = visit.request, visit.remote.id, visit.remote.interface
    if visit.is_review:
        raise MbcorefError("A review gets its documents from its study; add or correct them there")
    tasks = Task.objects.filter(project_id=id).order_by("id")
    records = tasks.values_list(f"data__{DATA_KEY}__document", flat=True)
    first, last = records.first() or {}, records.last() or {}
    # Where works have casts of their own, a correction finds each among the flags of its import.
    shared = {"task": task, "study_cast": _cast_of(first) if _cast_names(first) == _cast_names(last) else []}
    is_cast, language = "cast" in request.POST, {"language": first.get("language")}
    form = TextsForm(None if is_cast else request.POST or None, is_new=False, initial=language)
    cast_form = CastForm(request.POST if is_cast else None)
    if cast_form.is_valid():
        upload = Upload.objects.create(project_id=id, label="The cast")
        supervisor.start(upload, job_for({**shared, "update": True, **cast_form.cleaned_data}, [], id))
        return redirect("mbcoref-upload", upload.pk)
    if upload := _received(request, form, shared, id):
        return redirect("mbcoref-upload", upload.pk)
    context = {
        "form": form,
        "cast_form": cast_form,
        "cast": _cast_names(first),
        "uploads": Upload.objects.filter(project_id=id).order_by("-id")[:_LATEST_SHOWN],
    }
    return project_page(visit, "uploads/documents", context | _LIMITS, 422 if form.errors or cast_form.errors else 200)


def train(visit: Visit) -> HttpResponse:
    """Training takes minutes, so it runs as an upload's job does."""
    model, id = visit.request.POST.get("model"), visit.remote.id
    if model not in SHIPPED_MODELS or visit.is_review:
        raise MbcorefError("The page is out of date, so nothing was done; try again")
    with transaction.atomic():  # With this lock, two clicks at once train once.
        Study.objects.get(project_id=id).lock()
        earlier = Upload.objects.filter(project_id=id, label=_TRAINING).exclude(state=Upload.DONE)
        upload = next((each for each in earlier if each.state in Upload.RUNNING and not each.is_stopped), None)
        if upload is None:
            earlier.delete()
            upload = Upload.objects.create(project_id=id, label=_TRAINING)
    if not upload.attempt:
        supervisor.start(upload, Job(task=visit.remote.interface, keywords={}, project=id, trains=model))
    return redirect("mbcoref-upload", upload.pk)


def _cast_of(record: dict[str, Any]) -> list[dict[str, Any]]:
    pinned = (each for each in record.get("entities", ()) if each.get("pinned"))
    return [{key: each[key] for key in _CAST_COLUMNS if key in each} for each in pinned]


def _cast_names(record: dict[str, Any]) -> list[str]:
    return sorted(each["name"] for each in _cast_of(record))


def unfinished_uploads(**of: Any) -> Any:
    return Upload.objects.filter(**of).exclude(state=Upload.DONE).order_by("-id")[:_LATEST_SHOWN]


def upload_page(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = Upload.objects.filter(pk=upload_id).select_related("project").first()
    if upload is None:
        messages.warning(request, "That upload has been discarded.")
        return redirect("mbcoref-studies")
    step = request.POST.get("step")
    if step and request.POST.get("attempt") != str(upload.attempt):
        return redirect(request.get_full_path())  # A second click, or an old tab. The page shows where things stand.
    if step == "discard" and upload.state != Upload.DONE:
        Upload.objects.filter(pk=upload.pk).delete()
        kept = "" if upload.state in (Upload.PREVIEWING, Upload.PREVIEWED) else " What it imported stays."
        messages.success(request, f"Discarded the upload.{kept}")
        return redirect("mbcoref-documents", upload.project_id) if upload.project_id else redirect("mbcoref-new")
    if upload.state == Upload.PREVIEWED:
        return _preview_page(request, upload, step)
    if step in ("again", "agree") and (upload.is_stopped or upload.state == Upload.HALTED):
        agreed = {"agreed_losses": upload.outcome.get("losses", [])} if step == "agree" else {}
        supervisor.start(upload, Job(**upload.job | agreed))
    return redirect(request.get_full_path()) if step else _progress_page(request, upload)


def _received(
    request: HttpRequest, form: TextsForm, choices: dict[str, Any], project: int | None = None
) -> Upload | None:
    """Store what was sent, and begin its preview."""
    if not form.is_valid():
        return None
    chosen = dict(form.cleaned_data)
    text, title = chosen.pop("text"), chosen.pop("text_title") or "Pasted text"
    files = [(each.name, each.read()) for each in request.FILES.getlist("files")]
    files += [(f"{title}.txt", text.encode())] if text else []
    if not files:
        form.add_error(None, "Choose a file, or paste a text.")
        return None
    names = plain_names(name for name, _ in files)
    label = names[0] + (f" and {len(names) - 1:,} more" if len(names) > 1 else "")
    choices = chosen | choices | ({} if project else {"title": unused_title(names)})
    supervisor.delete_old_uploads()
    with transaction.atomic():
        upload: Upload = Upload.objects.create(project_id=project, label=label, choices=choices)
        for name, (_, content) in zip(names, files, strict=True):
            UploadedText.objects.create(upload=upload, name=name, content=content)
    supervisor.start(upload, job_for(choices, []))
    return upload


def _preview_page(request: HttpRequest, upload: Upload, step: str | None) -> HttpResponse:
    previewed = JobOutcome(**upload.previewed)
    initial = {"own_name": admin_annotator.usual_name(), **upload.choices}
    form = ChoicesForm(request.POST or None, is_new=not upload.project_id, previewed=previewed, initial=initial)
    if form.is_valid():
        upload.choices |= form.cleaned_data
        if step == "preview" or form.changes_the_preview or previewed.error:
            upload.choices["asked_to_import"] = step != "preview"
            supervisor.start(upload, job_for(upload.choices, previewed.header))
            return redirect(request.path)
        try:
            _begin_import(request, upload, previewed, annotates=step == _THEN_ANNOTATE)
            return redirect(request.path + (f"?{_THEN_ANNOTATE}" if step == _THEN_ANNOTATE else ""))
        except MbcorefError as error:
            form.add_error("own_name" if step == _THEN_ANNOTATE else None, in_page_words(str(error)))
    context = {"form": form, "needs_column": bool(previewed.header and "text" not in previewed.roles)}
    return admin_page(request, "uploads/preview", context | _shown(upload), 422 if form.errors else 200)


def _begin_import(request: HttpRequest, upload: Upload, previewed: JobOutcome, *, annotates: bool) -> None:
    choices = upload.choices
    if annotates:
        admin_annotator.check_name(choices.get("own_name", ""))
    if not upload.project_id:
        with transaction.atomic():  # With this lock, two clicks at once make one project.
            Organization.objects.select_for_update(no_key=True).get(pk=request.user.active_organization_id)
            upload.project_id = create_project(LocalClient(request), choices["title"], choices["task"]).id
    if annotates:
        admin_annotator.enrol_admin(upload.project_id, choices["own_name"])
    supervisor.start(upload, job_for(choices, previewed.header, upload.project_id))


def _progress_page(request: HttpRequest, upload: Upload) -> HttpResponse:
    if upload.job.get("trains"):
        return admin_page(request, "uploads/training", _shown(upload))
    has_news = upload.outcome.get("problems", {}).keys() - upload.previewed.get("problems", {})
    if upload.state == Upload.DONE and _THEN_ANNOTATE in request.GET and not has_news:
        return redirect(editor_page(upload.project_id))
    preview = JobOutcome(**upload.previewed).preview
    is_first = "title" in upload.choices
    context = {
        "tasks": Task.objects.filter(project_id=upload.project_id).count() if upload.project_id else 0,
        "expected": preview.tasks if preview and preview.is_complete and is_first else None,
        "annotates": upload.project_id and admin_annotator.own_place(upload.project_id),
    }
    return admin_page(request, "uploads/progress", context | _shown(upload))


def _shown(upload: Upload) -> dict[str, Any]:
    outcome = JobOutcome(**upload.outcome)
    warnings = [(in_page_words(first), number - 1) for first, number in outcome.problems.values()]
    notes = [in_page_words(each) for each in outcome.notes]
    error = in_page_words(outcome.error)
    return {"upload": upload, "outcome": outcome, "warnings": warnings, "notes": notes, "error": error}
