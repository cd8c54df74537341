"""The functions for export scripts. Each imports what it needs, so that importing the package stays cheap."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError, Report, log_problem

if TYPE_CHECKING:
    import pandas

_Task = Literal["grounded", "span", "relations"]


def read(
    path: str | PathLike[str],
    *,
    format: str | None = None,
    mentions: str | None = None,
    on_problem: Report = log_problem,
) -> list[Document]:
    """The documents of any file or folder that the command line reads."""
    from ls_mbcoref.formats import read_documents
    from ls_mbcoref.read_options import ReadOptions
    from ls_mbcoref.text.mentions import mention_finder

    return list(read_documents(Path(path), ReadOptions(on_problem, mention_finder(mentions)), format))


def read_project(
    project: str | int,
    *,
    url: str | None = None,
    api_key: str | None = None,
    data_dir: str | PathLike[str] = "mbcoref-data",
    include_flagged: bool = False,
    on_problem: Report = log_problem,
) -> list[Document]:
    """From the Label Studio at `url`, else at LABEL_STUDIO_URL, else the hosted one of `data_dir`."""
    from ls_mbcoref.labelstudio.remote.client import connect
    from ls_mbcoref.labelstudio.remote.exporting import export_project
    from ls_mbcoref.read_options import ReadOptions

    options = ReadOptions(on_problem, include_flagged=include_flagged)
    return list(export_project(connect(url, api_key, Path(data_dir)), str(project), options))


def write(
    documents: Iterable[Document],
    path: str | PathLike[str],
    *,
    format: str = "released",
    on_problem: Report = log_problem,
) -> None:
    """As released, jsonl, csv, conll or corefud. An earlier file is replaced only by a complete one."""
    from ls_mbcoref.formats import write_documents

    write_documents(documents, Path(path), format, on_problem)


def to_tasks(
    documents: Iterable[Document],
    *,
    task: _Task = "grounded",
    with_annotations: bool = False,
    on_problem: Report = log_problem,
) -> list[dict[str, Any]]:
    """Ready to import into a project that has `label_config(task)`."""
    from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe

    return list(TaskRecipe(_checked(task), with_annotations).tasks(documents, on_problem))


def from_tasks(
    tasks: Iterable[Mapping[str, Any]], *, include_flagged: bool = False, on_problem: Report = log_problem
) -> list[Document]:
    """From the tasks of Label Studio's JSON export."""
    from ls_mbcoref.labelstudio.tasks.exporter import document_from_task
    from ls_mbcoref.read_options import ReadOptions

    options = ReadOptions(on_problem, include_flagged=include_flagged)
    return [document_from_task(task, options) for task in tasks]


def links(documents: Iterable[Document]) -> "pandas.DataFrame":
    """One row for each antecedent, and one for each No reference."""
    from ls_mbcoref.formats.links import data_frame

    return data_frame(documents)


def label_config(task: _Task = "grounded") -> str:
    """The XML for a Label Studio project."""
    from ls_mbcoref.labelstudio.tasks.configs import config_xml

    return config_xml(_checked(task))


def _checked(task: _Task) -> _Task:
    if task not in ("grounded", "span", "relations"):
        raise MbcorefError(f"{task!r} is not a task; choose grounded, span or relations")
    return task
