"""A project of the documents on which annotators disagree."""

from os import PathLike
from pathlib import Path
from typing import Unpack

from ls_mbcoref.labelstudio.remote.importer import Imported, import_documents
from ls_mbcoref.labelstudio.remote.projects import TITLE_LENGTHS, require_project
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe, write_tasks
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError, Report, log_problem
from ls_mbcoref.study.adjudication import combined, disputed
from ls_mbcoref.workflows.gold_sources import GoldKeywords, without_failed_work
from ls_mbcoref.workflows.sources import ProjectSource, Source, Sources

_SUFFIX = " review"


def review_title(title: str) -> str:
    return title[: max(TITLE_LENGTHS) - len(_SUFFIX)] + _SUFFIX


def write_review(
    source: Source, path: str | PathLike[str], *, on_problem: Report = log_problem, **gold: Unpack[GoldKeywords]
) -> int:
    """Writes the disputed documents as a tasks file, unless there are none, and returns their number."""
    sources = Sources.of(source, on_problem)
    documents, recipe = _disputes(sources, gold)
    if documents:
        with atomic_write(Path(path)) as file:
            write_tasks(recipe.tasks(documents, sources.reader.report), file)
    return len(documents)


def import_review(sources: Sources, into: str | None, gold: GoldKeywords) -> Imported | None:
    """Adds the disputed documents to a project named after the first source. None means that there are none."""
    documents, recipe = _disputes(sources, gold)
    if not documents:
        return None
    title = into or review_title(_first_name(sources))
    return import_documents(
        sources.reader.connection.client, title, documents, recipe, sources.reader.report, recipe.interface
    )


def _first_name(sources: Sources) -> str:
    name, origin = sources.origins[0]
    return require_project(*sources.projects()[0]).title if isinstance(origin, ProjectSource) else Path(name).stem


def _disputes(sources: Sources, gold: GoldKeywords) -> tuple[list[Document], TaskRecipe]:
    documents = list(disputed(combined(without_failed_work(sources, gold, sources.reader))))
    conditions = {annotation.condition for document in documents for annotation in document.annotations}
    if len(conditions) > 1:
        raise MbcorefError("The sources mix grounded and span annotations; review each by itself")
    return documents, TaskRecipe(next(iter(conditions), "grounded"), review=True)
