"""Inviting, revoking and reinstating annotators."""

import secrets

from django.db import transaction
from organizations.models import Organization
from users.models import User

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app.models import Enrolment, Person, Study, new_secret
from ls_mbcoref.study.progress import ABANDONED, OPEN

WORKER_PREFIX = "worker:"


class NameTaken(MbcorefError):
    """Another browser has already brought this worker id."""


@transaction.atomic
def enrol(study: Study, name: str) -> Enrolment:
    """Inviting someone again gives the same link, or a new one if it was revoked."""
    person, _ = _find_or_create_person(study, _normal_name(name))
    enrolment = _join(study, person)
    enrolment.revoked = False
    enrolment.save(update_fields=["revoked"])
    return enrolment


@transaction.atomic
def enrol_worker(study: Study, worker_id: str, user: User) -> Enrolment:
    """The first browser to bring a worker id owns it, so knowing the id later is not enough."""
    person, is_new = _find_or_create_person(study, _normal_name(WORKER_PREFIX + worker_id))
    if not is_new and person.user_id != user.pk:
        raise NameTaken
    return _join(study, person, from_crowd=True)


@transaction.atomic
def revoke(study: Study, name: str) -> None:
    """End the link and every session of this person. Their work stays, and their open document goes back."""
    study.lock()
    enrolment = _enrolment_of(study, name)
    enrolment.revoked, enrolment.secret = True, new_secret()
    enrolment.save(update_fields=["revoked", "secret"])
    enrolment.assignments.filter(state=OPEN, task__isnull=False).update(state=ABANDONED)
    enrolment.person.user.set_unusable_password()  # Django ties sessions to the password field.
    enrolment.person.user.save(update_fields=["password"])


@transaction.atomic
def reinstate(study: Study, name: str) -> Enrolment:
    """Let them go on. What was flagged stays flagged, since others may have redone it."""
    study.lock()
    enrolment = _enrolment_of(study, name)
    enrolment.failed = enrolment.revoked = False
    enrolment.save(update_fields=["failed", "revoked"])
    return enrolment


@transaction.atomic
def keep_apart(study: Study, other: Study) -> None:
    _lock_people(study)
    if study == other:
        raise MbcorefError("--apart-from needs another project")
    both = Person.objects.filter(enrolments__study=study).filter(enrolments__study=other)
    if names := list(both.values_list("name", flat=True)[:5]):
        raise MbcorefError(f"The pools cannot be kept apart: {', '.join(names)} already joined both projects")
    study.apart_from.add(other)


def _normal_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 200 or not name.isprintable():
        raise MbcorefError("A name needs 1 to 200 printable characters")
    # Platforms and people vary the case of worker ids.
    return name.lower() if name.lower().startswith(WORKER_PREFIX) else name


def _lock_people(study: Study) -> Organization:
    return Organization.objects.select_for_update(no_key=True).get(pk=study.project.organization_id)


def _find_or_create_person(study: Study, name: str) -> tuple[Person, bool]:
    organization = _lock_people(study)
    if person := Person.objects.filter(name=name).first():
        return person, False
    # Label Studio needs an e-mail address. This one says nothing about the person.
    user = User(
        email=f"{secrets.token_hex(8)}@annotators.invalid", active_organization=organization, allow_newsletters=False
    )
    user.set_unusable_password()
    user.save()
    organization.add_user(user)
    person = Person.objects.create(user=user, name=name)
    User.objects.filter(pk=user.pk).update(username=person.pseudonym, first_name=person.pseudonym)
    return person, True


def _join(study: Study, person: Person, *, from_crowd: bool = False) -> Enrolment:
    if rival := person.enrolments.filter(study__in=study.apart_from.all()).first():
        raise MbcorefError(f"{person.name} has joined {rival.study.project.title!r}, whose annotators are kept apart")
    enrolment: Enrolment = study.enrolments.get_or_create(person=person, defaults={"from_crowd": from_crowd})[0]
    return enrolment


def _enrolment_of(study: Study, name: str) -> Enrolment:
    enrolment: Enrolment | None = study.enrolments.filter(person__name=_normal_name(name)).first()
    if enrolment is None:
        raise MbcorefError(f"{name} is not in this project; `ls-mbcoref status` lists who is")
    return enrolment
