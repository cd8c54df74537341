"""The sample projects."""

from dataclasses import replace
from pathlib import Path

from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.model.document import Document
from ls_mbcoref.workflows.project import Project
from ls_mbcoref.workflows.sources import Reader
from ls_mbcoref.works.split import split

SAMPLES = Path(__file__).parent / "samples.jsonl"
TRANSCRIPT = Path(__file__).parent / "allotment.txt"
STORY = Path(__file__).parent / "lamp.txt"
ANNOTATED_STORY = Path(__file__).parent / "mill.jsonl"
"""Both of its annotations are model-labelled, and differ on purpose."""


def set_up_demo(data_dir: Path) -> dict[str, str]:
    """Each project's title, and a link that opens it as the annotator `demo`."""
    url, api_key = DataFolder(data_dir).running_server()
    grounded, span = (Project(f"Demo: {task}", url=url, api_key=api_key) for task in ("grounded", "span"))
    grounded.add(SAMPLES, task="grounded", suggest=True)
    span.add(SAMPLES, task="span")
    talk = Project("Demo: transcript", url=url, api_key=api_key)
    talk.add(TRANSCRIPT)
    story = Project("Demo: story in two parts", url=url, api_key=api_key)
    story.add(STORY, part_size=600, no_extract=True, cast=STORY.with_name("lamp-cast.txt"))
    full = Project("Demo: full task, partly annotated", url=url, api_key=api_key)
    full.add(partly_annotated_chapters(), task="full", with_annotations=True)
    return {project.name: project.invite("demo", again=True) for project in (grounded, span, talk, story, full)}


def partly_annotated_chapters() -> list[Document]:
    [story] = Reader({"condition": "full"}).read(ANNOTATED_STORY)
    *done, last = split(story, 600)
    return [*done, replace(last, annotations=())]
