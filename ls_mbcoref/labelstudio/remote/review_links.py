"""Which projects a review belongs to. Its description says so by id, since titles can change."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.projects import TITLE_LENGTHS, RemoteProject, list_projects, our_projects

_OTHERS = "other sources"
_LINK = re.compile(rf"Review of ((?:project #\d+|{_OTHERS}|, )+)\.")


@dataclass(frozen=True)
class Link:
    """The sources of a review. A review of the first release has none."""

    projects: frozenset[int] = frozenset()
    has_others: bool = False
    """It also draws on files, or on another server."""

    @classmethod
    def read(cls, description: str | None) -> "Link":
        listed = found[1] if (found := _LINK.search(description or "")) else ""
        return cls(frozenset(map(int, re.findall(r"\d+", listed))), _OTHERS in listed)

    def __or__(self, other: "Link") -> "Link":
        return Link(self.projects | other.projects, self.has_others or other.has_others)

    def __str__(self) -> str:
        names = [f"project #{id}" for id in sorted(self.projects)] + [_OTHERS] * self.has_others
        return f"Review of {', '.join(names)}."

    def is_within(self, read: "Link") -> bool:
        """Whether whoever reads these sources sees all the work that the review was made from."""
        return bool(self.projects) and self | read == read


@dataclass(frozen=True)
class Review:
    project: RemoteProject
    link: Link


def review_title(title: str, number: int = 1) -> str:
    suffix = " review" if number == 1 else f" review {number}"
    return title[: max(TITLE_LENGTHS) - len(suffix)] + suffix


def reviews_of(client: Client, sources: Iterable[RemoteProject]) -> list[Review]:
    """Oldest first. A review that names no project goes by its title, as in the first release."""
    ids, titles = {each.id for each in sources}, {review_title(each.title) for each in sources}
    links = {
        each.id: link
        for each in list_projects(client, "id,title,description")
        if ids & (link := Link.read(each.description)).projects or (not link.projects and each.title in titles)
    }
    return [Review(project, links[id]) for id in sorted(links.keys() - ids) for project in our_projects(client, id)]


def link_of(client: Client, review: RemoteProject) -> Link:
    return Link.read(_description(client, review))


def add_link(client: Client, review: RemoteProject, link: Link) -> None:
    """The rest of the description, which an admin may have written, stays."""
    description = _description(client, review)
    earlier = Link.read(description)
    if earlier | link != earlier:
        client.sdk.projects.update(review.id, description=f"{earlier | link} {_LINK.sub('', description)}".strip())


def _description(client: Client, project: RemoteProject) -> str:
    return next((each.description or "" for each in list_projects(client, "id,description", project.id)), "")
