"""Storing guidelines with a project, on any Label Studio."""

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, list_projects
from ls_mbcoref.labelstudio.tasks.guidelines import guidelines_in, with_guidelines


def guidelines_of(client: Client, project: RemoteProject) -> str:
    return guidelines_in(_instructions(client, project))


def set_guidelines(client: Client, project: RemoteProject, html: str) -> None:
    """While there are guidelines, the instructions open by themselves before the first document."""
    instructions = _instructions(client, project)
    if guidelines_in(instructions) != html:
        changed = with_guidelines(instructions, html)
        client.sdk.projects.update(project.id, expert_instruction=changed, show_instruction=bool(html))


def _instructions(client: Client, project: RemoteProject) -> str:
    return str(list_projects(client, "id,expert_instruction", project.id)[0].expert_instruction or "")
