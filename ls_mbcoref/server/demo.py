"""The sample projects."""

from pathlib import Path

from ls_mbcoref.formats import read_documents
from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy
from ls_mbcoref.labelstudio.remote.importer import import_documents
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.problems import log_problem
from ls_mbcoref.read_options import ReadOptions

SAMPLES = Path(__file__).parent / "samples.jsonl"


def set_up_demo(client: Client) -> dict[str, str]:
    """Each project's title, and a link that opens it as the annotator `demo`."""
    from ls_mbcoref.suggest import load_suggester

    documents = list(read_documents(SAMPLES, ReadOptions()))
    recipes = {
        "Demo: grounded": TaskRecipe("grounded", suggester=load_suggester("light")),
        "Demo: span": TaskRecipe("span"),
    }
    links = {}
    for title, recipe in recipes.items():
        project = import_documents(client, title, documents, recipe, log_problem).project
        links[title] = HostedStudy(client, project).invite("demo")["link"]
    return links
