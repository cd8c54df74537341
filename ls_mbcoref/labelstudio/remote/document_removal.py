"""Taking a document out of a project for good.

The project's description lists what was removed, because it is the one place for a note that every Label Studio has.
"""

import json
import re

from ls_mbcoref.labelstudio.remote.annotator_removal import Removal
from ls_mbcoref.labelstudio.remote.client import Client, unless_deleted
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, list_projects, list_tasks
from ls_mbcoref.labelstudio.remote.review_copies import copies_under_review
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY, key_of
from ls_mbcoref.problems import MbcorefError

_HEADING = "Removed documents:"
_LINE = re.compile(rf"^{_HEADING}(.*)$", re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"')


def removed_documents(client: Client, project: RemoteProject) -> list[str]:
    return _listed(_description(client, project))


def remove_document(client: Client, project: RemoteProject, id: str) -> Removal:
    """The id of a work takes all its parts, and that of a part only this part."""
    description, tasks = _description(client, project), []
    for task in filter(key_of, list_tasks(client, project, "id,data,total_annotations")):
        record = task["data"][DATA_KEY].get("document", {})
        if id in (record.get("id"), record.get("provenance", {}).get("parent_id")):
            tasks.append(task)
    if id not in (removed := _listed(description)):
        if not tasks:
            raise MbcorefError(f"{project.title!r} has no document {id!r}; `export --format jsonl` shows the ids")
        line = f"{_HEADING} {' '.join(json.dumps(each, ensure_ascii=False) for each in [*removed, id])}"
        client.sdk.projects.update(project.id, description=f"{_LINE.sub('', description).strip()}\n{line}".strip())
    copies = [copy for _, found in copies_under_review(client, project, {*map(key_of, tasks)}) for copy in found]
    for task in (*copies, *tasks):
        with unless_deleted():
            client.sdk.tasks.delete(task["id"])
    annotations = sum(task["total_annotations"] for task in tasks)
    return Removal(annotations=annotations, review_copies=len(copies), documents=len(tasks))


def _description(client: Client, project: RemoteProject) -> str:
    return "".join(each.description or "" for each in list_projects(client, "id,description", project.id))


def _listed(description: str) -> list[str]:
    return [json.loads(quoted, strict=False) for line in _LINE.findall(description) for quoted in _QUOTED.findall(line)]
