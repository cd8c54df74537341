"""From documents to tasks: in a list, in a file, or in a project."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from ls_mbcoref.labelstudio.tasks import payloads
from ls_mbcoref.labelstudio.tasks.configs import config_xml
from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError, Report, log_problem
from ls_mbcoref.suggest import ModelChoice
from ls_mbcoref.workflows.keywords import ReadKeywords
from ls_mbcoref.workflows.model_choice import chosen_suggester
from ls_mbcoref.workflows.sources import Reader, Source, Sources


def label_config(task: InterfaceName = "grounded") -> str:
    """The XML for a Label Studio project."""
    return config_xml(_checked(task))


def to_tasks(
    documents: Iterable[Document],
    *,
    task: InterfaceName = "grounded",
    with_annotations: bool = False,
    on_problem: Report = log_problem,
) -> list[dict[str, Any]]:
    """One task a document, for a project that has `label_config(task)`. `split` long documents first.

    For the full task, `read` them with `condition="full"`, which marks names and nouns too.
    """
    return list(TaskRecipe(_checked(task), with_annotations).tasks(documents, on_problem))


def write_tasks(
    source: Source | None,
    path: str | PathLike[str],
    *,
    task: InterfaceName | None = None,
    with_annotations: bool = False,
    suggest: bool = False,
    model: ModelChoice | None = None,
    suggestions: Source | None = None,
    threshold: float | None = None,
    on_problem: Report = log_problem,
    **keywords: Unpack[ReadKeywords],
) -> int:
    """Writes what `Project.add` would send as a file to upload by hand, and returns the number of tasks."""
    sources = Sources.of(source, on_problem, **keywords).meant_for(task)
    recipe = task_recipe(task, with_annotations, suggest, model, suggestions, threshold, sources.reader)
    documents = sources.reader.progress(sources.marked_by(recipe.suggester).for_tasks(), "Importing")
    with atomic_write(Path(path)) as file:
        written = payloads.write_tasks(recipe.tasks(documents, sources.reader.report), file)
        if not written:
            raise MbcorefError("The sources hold no documents, so no file was written")
    return written


def task_recipe(
    task: InterfaceName | None,
    with_annotations: bool,
    suggest: bool,
    model: ModelChoice | None,
    suggestions: Source | None,
    threshold: float | None,
    reader: Reader,
) -> TaskRecipe:
    """Naming a model, a system's output or a threshold asks for suggestions too."""
    is_asked = suggest or any(option is not None for option in (model, suggestions, threshold))
    suggester = chosen_suggester(model, suggestions, reader) if is_asked else None
    return TaskRecipe(_checked(task or "grounded"), with_annotations, suggester, threshold)


def _checked(task: InterfaceName) -> InterfaceName:
    if task not in INTERFACES:
        raise MbcorefError(f"{task!r} is not a task; choose from {', '.join(INTERFACES)}")
    return task
