"""What each button of the study page does."""

from collections.abc import Callable
from functools import partial

from projects.models import Project as StoredProject

from ls_mbcoref.labelstudio.remote.review_links import reviews_of
from ls_mbcoref.server.app.admin.study_page.visit import Visit
from ls_mbcoref.workflows.project import review_sources


def _name(visit: Visit) -> str:
    return str(visit.request.POST.get("name", ""))


def _invite(visit: Visit) -> str:
    visit.project.invite(_name(visit))
    return f"Invited {_name(visit)}. Copy their link and send it to them."


def _revoke(visit: Visit) -> str:
    visit.project.revoke(_name(visit))
    return f"Revoked the link of {_name(visit)}. Their work is kept."


def _reinstate(visit: Visit) -> str:
    visit.project.reinstate(_name(visit))
    return f"{_name(visit)} can go on, with the link in their row."


def _reject(visit: Visit) -> str:
    count = visit.project.remove(annotator=_name(visit)).annotations
    return f"Rejected the work of {_name(visit)}. Documents that go to others: {count:,}."


def _open_crowd(visit: Visit, *, without_gold: bool = False) -> str:
    visit.project.invite(crowd=True, without_gold=without_gold)
    return "The crowd's link is open."


def _close_crowd(visit: Visit) -> str:
    visit.project.close_crowd()
    return "The crowd's link admits no new workers. Those who are in can finish."


def _revoke_crowd(visit: Visit) -> str:
    visit.project.revoke(crowd=True)
    return "Revoked the crowd's link, and stopped everyone who came by it."


def _review(visit: Visit) -> str:
    """A review of several projects is refreshed from them all."""
    latest = next(reversed(reviews_of(visit.client, [visit.remote])), None)
    ids = StoredProject.objects.filter(pk__in=latest.link.projects if latest else ()).values_list("pk", flat=True)
    result = review_sources(visit.sources(*sorted(ids)), str(latest.project.id) if latest else None, {})
    if result is None:
        return "Nothing to review: no answer is disputed or marked unsure."
    return f"The review is up to date. Documents added: {result.added:,}."


ACTIONS: dict[str, Callable[[Visit], str]] = {
    "invite": _invite,
    "revoke": _revoke,
    "reinstate": _reinstate,
    "reject": _reject,
    "open-crowd": _open_crowd,
    "open-untested-crowd": partial(_open_crowd, without_gold=True),
    "close-crowd": _close_crowd,
    "revoke-crowd": _revoke_crowd,
    "review": _review,
}
"""Each returns what to tell the admin."""
