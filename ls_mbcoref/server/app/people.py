"""Inviting, revoking and reinstating annotators."""

import secrets

from django.db import transaction
from organizations.models import Organization
from users.models import User

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.server.app.models import Assignment, Enrolment, Person, Study, new_secret

WORKER_PREFIX = "worker:"


class NameTaken(MbcorefError):
    pass


def enrol(study: Study, name: str) -> Enrolment:
    """The same again gives the same link, or a new one if it was revoked."""
    with transaction.atomic():
        enrolment = _enrolment(study, _person(study, _checked(name))[0])
        enrolment.revoked = False
        enrolment.save(update_fields=["revoked"])
        return enrolment


def enrol_worker(study: Study, worker_id: str, user: User) -> Enrolment:
    """The first browser to bring a worker id owns it, so knowing the id later is not enough."""
    with transaction.atomic():
        person, is_new = _person(study, _checked(WORKER_PREFIX + worker_id))
        if not is_new and person.user_id != user.pk:
            raise NameTaken
        return _enrolment(study, person, from_crowd=True)


def revoke(study: Study, name: str) -> None:
    """Ends the link and every session of this person. Their work stays, and their open document goes back."""
    with transaction.atomic():
        study.lock()
        enrolment = _existing(study, name)
        enrolment.revoked, enrolment.secret = True, new_secret()
        enrolment.save(update_fields=["revoked", "secret"])
        enrolment.assignments.filter(state=Assignment.OPEN, task__isnull=False).update(state=Assignment.ABANDONED)
        enrolment.person.user.set_unusable_password()  # Django ties sessions to the password field.
        enrolment.person.user.save(update_fields=["password"])


def reinstate(study: Study, name: str) -> Enrolment:
    """They go on. What was flagged stays flagged, since others may have redone it."""
    with transaction.atomic():
        study.lock()
        enrolment = _existing(study, name)
        enrolment.failed = enrolment.revoked = False
        enrolment.save(update_fields=["failed", "revoked"])
        return enrolment


def keep_apart(study: Study, other: Study) -> None:
    with transaction.atomic():
        _lock_people(study)
        both = Person.objects.filter(enrolments__study=study).filter(enrolments__study=other)
        if study == other:
            raise MbcorefError("--apart-from needs another project")
        if names := list(both.values_list("name", flat=True)[:5]):
            raise MbcorefError(f"The pools cannot be kept apart: {', '.join(names)} already joined both projects")
        study.apart_from.add(other)


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 200 or not name.isprintable():
        raise MbcorefError("A name needs 1 to 200 printable characters")
    # Platforms and people vary the case of worker ids.
    return name.lower() if name.lower().startswith(WORKER_PREFIX) else name


def _lock_people(study: Study) -> Organization:
    return Organization.objects.select_for_update(no_key=True).get(pk=study.project.organization_id)


def _person(study: Study, name: str) -> tuple[Person, bool]:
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


def _enrolment(study: Study, person: Person, *, from_crowd: bool = False) -> Enrolment:
    if rival := person.enrolments.filter(study__in=study.apart_from.all()).first():
        raise MbcorefError(f"{person.name} has joined {rival.study.project.title!r}, whose annotators are kept apart")
    enrolment: Enrolment = Enrolment.objects.get_or_create(
        study=study, person=person, defaults={"from_crowd": from_crowd}
    )[0]
    return enrolment


def _existing(study: Study, name: str) -> Enrolment:
    enrolment: Enrolment | None = study.enrolments.filter(person__name=_checked(name)).first()
    if enrolment is None:
        raise MbcorefError(f"{name} is not in this project; `ls-mbcoref status` lists who is")
    return enrolment
