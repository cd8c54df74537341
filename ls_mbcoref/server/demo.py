"""The sample projects."""

from pathlib import Path

from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.workflows.project import Project

SAMPLES = Path(__file__).parent / "samples.jsonl"
TRANSCRIPT = Path(__file__).parent / "allotment.txt"
STORY = Path(__file__).parent / "lamp.txt"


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
    return {project.name: project.invite("demo") for project in (grounded, span, talk, story)}
