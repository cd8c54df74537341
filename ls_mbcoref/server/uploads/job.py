"""What the server and the process that reads an upload tell each other, through two files in a folder."""

from pydantic import BaseModel, JsonValue

from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName

JOB_FILE, OUTCOME_FILE, TEXTS_FOLDER = "job.json", "outcome.json", "texts"


class Job(BaseModel):
    task: InterfaceName
    keywords: dict[str, JsonValue]
    """Those of `Project.add` that say how to read."""
    cast: list[dict[str, JsonValue]] = []
    """The rows of a gazetteer."""
    project: int | None = None
    """Without one, the upload is only previewed."""
    suggest: bool = False
    with_annotations: bool = False
    update: bool = False
    agreed_losses: list[str] = []
    trains: str = ""
    """With the name of a shipped model, nothing is imported, and the project learns from its finished work."""


class Sample(BaseModel):
    """The first task, as an annotator would get it."""

    title: str
    pieces: list[tuple[str, int]]
    """The text, each piece with the number of mentions that cover it."""
    is_cut: bool
    mentions: int
    entities: list[tuple[str, tuple[str, ...]]]
    """Names with their aliases."""


class Preview(BaseModel):
    sample: Sample | None = None
    documents: int = 0
    tasks: int = 0
    mentions: int = 0
    is_complete: bool = True
    """The counts are of the whole upload, and not only of its beginning."""
    has_answers: bool = False


class JobOutcome(BaseModel):
    """It grows as the job goes on."""

    read: int = 0
    problems: dict[str, tuple[str, int]] = {}
    """The first problem of each kind, and their number."""
    notes: list[str] = []
    error: str = ""
    header: list[str] = []
    """That of the first table in the upload."""
    roles: dict[str, int] = {}
    """The columns that were taken, by their place in `header`."""
    preview: Preview | None = None
    losses: list[str] = []
    """The answers that an update would drop. The admin has not agreed, so nothing was changed."""
    added: int = 0
    corrected: int = 0
    reopened: int = 0
    verdict: str = ""
    refreshed: int | None = None
    """So many tasks got the suggestions of a model that was adopted."""
