"""Finding the projects that may hold copies of another's documents."""

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, our_projects
from ls_mbcoref.labelstudio.tasks.task_data import DATA_KEY


def reviews_among(client: Client, besides: RemoteProject) -> list[RemoteProject]:
    """List every other review. One may have any name and several sources, so only its first task shows what it is."""

    def is_review(project: RemoteProject) -> bool:
        first = client.sdk.tasks.list(project=project.id, include="id,data", page_size=1).items
        return any(isinstance(ours := task.data.get(DATA_KEY), dict) and ours.get("review") for task in first)

    return [project for project in our_projects(client) if project.id != besides.id and is_review(project)]
