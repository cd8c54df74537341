"""The model that a project has learnt from its own work."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.project_record import AdoptedModel, ProjectRecord
from ls_mbcoref.labelstudio.remote.projects import RemoteProject
from ls_mbcoref.labelstudio.remote.record_store import change_record, record_of, recorded_projects
from ls_mbcoref.labelstudio.remote.stored_files import delete_file, store_file, stored_file
from ls_mbcoref.labelstudio.remote.stored_suggestions import refresh_suggestions
from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.suggest import SHIPPED_MODELS, ModelChoice, load_suggester
from ls_mbcoref.suggest.result_types import HeldOutComparison
from ls_mbcoref.workflows.sources import Sources
from ls_mbcoref.workflows.suggestions import training_documents


@dataclass(frozen=True)
class ProjectTraining:
    """`model` is the version that the project has now, which is the new one only if `held_out.is_better`."""

    model: str
    old_model: str
    held_out: HeldOutComparison
    documents: int
    refreshed: int
    """So many tasks got the new model's suggestions."""


def shipped_model_of(record: ProjectRecord) -> str:
    """The kind of the adopted model, or else the shipped one that an import named."""
    named = _remembered(record, "model")
    return record.model.kind if record.model else named if named in SHIPPED_MODELS else SHIPPED_MODELS[0]


def _remembered(record: ProjectRecord, flag: str) -> Any:
    return next((each.flags[flag] for each in reversed(record.imports) if flag in each.flags), None)


def model_of(client: Client, record: ProjectRecord) -> Suggester:
    if not record.model:
        return load_suggester(shipped_model_of(record))
    with TemporaryDirectory() as folder:
        path = Path(folder, f"{record.model.kind}.npz")
        path.write_bytes(stored_file(client, record.model.digest, "name a model with --model"))
        return load_suggester(path)


def train_project(client: Client, project: RemoteProject, work: Sources, model: ModelChoice | None) -> ProjectTraining:
    """Training starts from a shipped model each time, so that what has been deleted or corrected is forgotten."""
    from ls_mbcoref.suggest.adaptation import adapt, trainable

    record, report = record_of(client, project), work.reader.report
    shipped = shipped_model_of(record)
    base = trainable(load_suggester(model or shipped))
    # One object for both lets them share each document's analysis.
    old = base if not record.model and model in (None, shipped) else trainable(model_of(client, record))
    adapted = adapt(training_documents(work), base, rival=old)
    if not adapted.held_out.is_better:
        return ProjectTraining(old.version, old.version, adapted.held_out, adapted.documents, 0)
    new = adapted.model
    with TemporaryDirectory() as folder:
        new.save(path := Path(folder, "model.npz"))
        adopted = AdoptedModel(
            digest=store_file(client, project, path.read_bytes()), kind=new.kind, documents=adapted.documents
        )
    change_record(client, project, lambda record: record.model_copy(update={"model": adopted}))
    if record.model and all(each.record.model != record.model for each in recorded_projects(client)):
        delete_file(client, record.model.digest)
    refreshed = refresh_suggestions(client, str(project.id), new, _remembered(record, "threshold"), False, report)
    return ProjectTraining(new.version, old.version, adapted.held_out, adapted.documents, refreshed)
