"""Finding and creating projects, and listing their tasks."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ls_mbcoref.labelstudio.remote.client import Client, Refused
from ls_mbcoref.labelstudio.tasks.configs import INSTRUCTIONS, config_xml, interface_of
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.plumbing.background import in_background
from ls_mbcoref.plumbing.retrying import with_retries
from ls_mbcoref.problems import MbcorefError

TITLE_LENGTHS = range(3, 51)
# Their ids go into the address, which servers cap at 4,094 characters.
_TASKS_PER_EXPORT = 200


@dataclass(frozen=True)
class RemoteProject:
    id: int
    title: str
    interface: InterfaceName


def find_project(client: Client, name: str) -> RemoteProject | None:
    """Look for a project with this title, or else with this id."""
    name = name.strip()
    projects = list_projects(client, "id,title")
    ids = sorted(each.id for each in projects if each.title == name)
    ids = ids or [each.id for each in projects if str(each.id) == name]
    if len(ids) > 1:
        raise MbcorefError(f"Several projects are called {name!r}; give one of their ids: {', '.join(map(str, ids))}")
    if not ids:
        return None
    if ours := our_projects(client, ids[0]):
        return ours[0]
    raise MbcorefError(f"Project {name!r} has none of our labelling configs; use one that `ls-mbcoref import` made")


def require_project(client: Client, name: str) -> RemoteProject:
    if project := find_project(client, name):
        return project
    raise MbcorefError(f"{client.url}: has no project {name!r}; `ls-mbcoref status` lists the projects")


def our_projects(client: Client, only_id: int | None = None) -> list[RemoteProject]:
    """List the projects that have one of our labelling configs, oldest first."""
    listed = sorted(list_projects(client, "id,title,label_config", only_id), key=lambda each: each.id)
    return [RemoteProject(each.id, each.title, name) for each in listed if (name := interface_of(each.label_config))]


def list_projects(client: Client, include: str, only_id: int | None = None) -> list[Any]:
    """Return the SDK's records of the projects, with just the fields that `include` names."""
    return list(_every(client, client.sdk.projects.list, "count", include=include, ids=only_id, page_size=100))


def create_project(client: Client, title: str, interface: InterfaceName) -> RemoteProject:
    def create() -> RemoteProject:
        settings = {"expert_instruction": INSTRUCTIONS, "show_collab_predictions": True}
        created = client.sdk.projects.create(title=title, label_config=config_xml(interface), **settings)
        return RemoteProject(created.id, title, interface)

    # An attempt whose reply was lost may have made the project.
    return with_retries(lambda: find_project(client, title) or create())


def delete_once(client: Client, path: str) -> None:
    """A DELETE that is repeated after a lost reply finds the thing gone, which is no fault."""
    try:
        client.call("DELETE", path)
    except Refused as error:
        if error.status != 404:
            raise


def list_tasks(
    client: Client, project: RemoteProject, include: str, fields: str = "task_only"
) -> Iterator[dict[str, Any]]:
    """Yield the fields that `include` names for every task, which is far quicker than an export."""
    query = {"project": project.id, "include": include, "fields": fields, "page_size": 1000}
    for task in _every(client, client.sdk.tasks.list, "total", **query):
        yield task.model_dump(include=set(include.split(",")), exclude_unset=True, warnings=False)


def task_pages(client: Client, project: RemoteProject, ids: list[int] | None = None) -> Iterator[list[dict[str, Any]]]:
    """Yield Label Studio's JSON export in pages, fetched one ahead. No request is long, and memory stays flat."""
    ids = _task_ids(client, project) if ids is None else ids

    def page(chosen: list[int]) -> list[dict[str, Any]]:
        blocks = client.sdk.projects.exports.download_sync(
            project.id,
            export_type="JSON",
            download_all_tasks=True,
            download_resources=False,
            # The server ignores the SDK's own `ids`, which lacks the brackets.
            request_options={"additional_query_parameters": {"ids[]": chosen}},
        )
        return sorted(json.loads(b"".join(blocks)), key=lambda task: task["id"])

    pages = (in_background(page, ids[at : at + _TASKS_PER_EXPORT]) for at in range(0, len(ids), _TASKS_PER_EXPORT))
    coming = next(pages, None)
    while coming:
        tasks, coming = coming.result(), next(pages, None)
        yield tasks


def _task_ids(client: Client, project: RemoteProject) -> list[int]:
    """Listing the ids costs a quarter of an export. Where they have no gaps, the first and the last are enough."""
    query = {"project": project.id, "include": "id", "page_size": 1}
    first = client.sdk.tasks.list(**query).response
    if first.total:
        last = client.sdk.tasks.list(**query, page=first.total).response
        ids = range(first.tasks[0].id, last.tasks[0].id + 1)
        if len(ids) == first.total:
            return list(ids)
    return sorted(task["id"] for task in list_tasks(client, project, "id"))


def _every(client: Client, listing: Callable[..., Any], total_field: str, **query: Any) -> Iterator[Any]:
    """Yield the items of one of the SDK's listings, without asking for the page after the last."""
    seen = 0
    try:
        for page in listing(**query).iter_pages():
            yield from page.items
            seen += len(page.items)
            if seen >= getattr(page.response, total_field):
                return
    except (AttributeError, TypeError):
        raise MbcorefError(f"{client.url}: does not answer like Label Studio; check the address") from None
    except Refused as error:
        if error.status != 404 or not seen:  # A later page is missing if something was deleted meanwhile.
            raise
