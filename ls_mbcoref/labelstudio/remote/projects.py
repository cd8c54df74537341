"""Finding, creating and listing projects."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

from ls_mbcoref.labelstudio.remote.client import RETRY_DELAYS, Client, Interrupted, Refused
from ls_mbcoref.labelstudio.tasks.configs import INSTRUCTIONS, config_xml, interface_of
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.plumbing.background import in_background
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
    """By title, else by id."""
    name = name.strip()
    projects = list(_pages(client, "/api/projects/", "results", {"include": "id,title", "page_size": 100}))
    ids = sorted(each["id"] for each in projects if each["title"] == name)
    ids = ids or [each["id"] for each in projects if str(each["id"]) == name]
    if len(ids) > 1:
        raise MbcorefError(f"Several projects are called {name!r}; give one of their ids: {', '.join(map(str, ids))}")
    if not ids:
        return None
    found = client.call("GET", f"/api/projects/{ids[0]}/", params={"include": "id,title,label_config"})
    interface = interface_of(found["label_config"])
    if interface is None:
        raise MbcorefError(f"Project {name!r} has none of our labelling configs; use one that `ls-mbcoref import` made")
    return RemoteProject(found["id"], found["title"], interface)


def require_project(client: Client, name: str) -> RemoteProject:
    if project := find_project(client, name):
        return project
    raise MbcorefError(f"{client.url}: has no project {name!r}; `ls-mbcoref status` lists the projects")


def our_projects(client: Client) -> list[RemoteProject]:
    listed = _pages(client, "/api/projects/", "results", {"include": "id,title,label_config", "page_size": 100})
    found = [
        RemoteProject(p["id"], p["title"], interface) for p in listed if (interface := interface_of(p["label_config"]))
    ]
    return sorted(found, key=lambda project: project.id)


def create_project(client: Client, title: str, interface: InterfaceName) -> RemoteProject:
    for delay in (*RETRY_DELAYS, None):
        try:
            with client.sdk() as sdk:
                created = sdk.projects.create(
                    title=title,
                    label_config=config_xml(interface),
                    expert_instruction=INSTRUCTIONS,
                    show_collab_predictions=True,
                )
            return RemoteProject(created.id, title, interface)
        except Interrupted:
            if delay is None:
                raise
            time.sleep(delay)
            if project := find_project(client, title):
                return project
    raise AssertionError


def list_tasks(
    client: Client, project: RemoteProject, include: str, fields: str = "task_only"
) -> Iterator[dict[str, Any]]:
    """Some fields of every task, which is far quicker than an export."""
    parameters = {"project": project.id, "include": include, "fields": fields, "page_size": 1000}
    return _pages(client, "/api/tasks/", "tasks", parameters)


def task_pages(client: Client, project: RemoteProject, ids: list[int] | None = None) -> Iterator[list[dict[str, Any]]]:
    """Label Studio's JSON export in pages, fetched one ahead, so that no request is long and memory stays flat."""
    ids = _task_ids(client, project) if ids is None else ids

    def page(chosen: list[int]) -> list[dict[str, Any]]:
        parameters = {
            "exportType": "JSON",
            "download_all_tasks": "true",
            "download_resources": "false",
            "ids[]": chosen,
        }
        tasks = client.call("GET", f"/api/projects/{project.id}/export", params=parameters)
        return sorted(tasks, key=lambda task: task["id"])

    pages = (in_background(page, ids[at : at + _TASKS_PER_EXPORT]) for at in range(0, len(ids), _TASKS_PER_EXPORT))
    coming = next(pages, None)
    while coming:
        tasks, coming = coming.result(), next(pages, None)
        yield tasks


def _task_ids(client: Client, project: RemoteProject) -> list[int]:
    """Listing them costs a quarter of an export, and is not needed where they have no gaps."""

    def nth(number: int) -> dict[str, Any]:
        parameters = {"project": project.id, "include": "id", "page_size": 1, "page": number}
        return dict(client.call("GET", "/api/tasks/", params=parameters))

    first = nth(1)
    if first["total"]:
        ids = range(first["tasks"][0]["id"], nth(first["total"])["tasks"][0]["id"] + 1)
        if len(ids) == first["total"]:
            return list(ids)
    return sorted(task["id"] for task in list_tasks(client, project, "id"))


def _pages(client: Client, path: str, key: str, parameters: dict[str, Any]) -> Iterator[dict[str, Any]]:
    seen = 0
    for number in count(1):
        try:
            page = client.call("GET", path, params={**parameters, "page": number})
        except Refused as error:
            if error.status == 404 and number > 1:  # Something was deleted meanwhile.
                return
            raise
        if not isinstance(page, dict) or key not in page:
            raise MbcorefError(f"{client.url}: does not answer like Label Studio; check the address")
        yield from page[key]
        seen += len(page[key])
        if not page[key] or seen >= page["total" if "total" in page else "count"]:
            return
