"""What Label Studio's own pages call an annotator. Its exports hold only their number."""

from users.models import User

from ls_mbcoref.server.app.models import Person


def show_name(person: Person) -> None:
    """Its badge is the first two letters of the full name, so Ada Lovelace becomes "AL (Ada Lovelace)"."""
    name = person.name.removeprefix("worker:")
    words = name.split()
    first, last = (words[0][0] + words[-1][0], f"({name})") if len(words) > 1 else (name, "")
    User.objects.filter(pk=person.user_id).update(username=person.pseudonym, first_name=first, last_name=last)


def show_older_names() -> None:
    """The first release called everyone by their pseudonym."""
    for person in Person.objects.filter(user__first_name__startswith="annotator-"):
        show_name(person)
