"""A Label Studio project, and all that an admin does with one."""

from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from typing import Unpack

from ls_mbcoref.labelstudio.remote.annotator_removal import Removal, remove_annotator
from ls_mbcoref.labelstudio.remote.document_removal import readmit_document, remove_document
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
from ls_mbcoref.labelstudio.remote.importer import Imported
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, our_projects, require_project
from ls_mbcoref.labelstudio.remote.record_store import record_of
from ls_mbcoref.labelstudio.remote.repair import repair, report_faults
from ls_mbcoref.labelstudio.remote.stored_suggestions import refresh_suggestions
from ls_mbcoref.labelstudio.remote.task_list import show_title_and_text
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError, Problem, Report, WrongUsage, log_problem
from ls_mbcoref.suggest import ModelChoice
from ls_mbcoref.workflows.consent import Consent, require_consent
from ls_mbcoref.workflows.entities import EntityTable
from ls_mbcoref.workflows.exports import corpus_documents
from ls_mbcoref.workflows.gold_sources import GoldKeywords
from ls_mbcoref.workflows.import_flags import RECIPE_FLAGS, given_flags
from ls_mbcoref.workflows.keywords import ConnectionKeywords, ReadKeywords
from ls_mbcoref.workflows.model_choice import chosen_suggester
from ls_mbcoref.workflows.project_import import ProjectImport
from ls_mbcoref.workflows.project_model import ProjectTraining, model_of, train_project
from ls_mbcoref.workflows.reviews import SpotChecks, import_review
from ls_mbcoref.workflows.sources import ProjectSource, Reader, Source, Sources
from ls_mbcoref.workflows.status import Status, status_of
from ls_mbcoref.workflows.study_setup import ProtocolKeywords, StudySetup, set_protocol


@dataclass(frozen=True)
class AddedTasks:
    """What adding documents to a project came to."""

    project: "Project"
    added: int
    total: int
    url: str
    """The project's list of tasks in Label Studio."""
    corrected: int = 0
    """The number of documents that `update` changed. A work in parts counts once."""
    reopened: int = 0
    """The number of tasks whose annotations it left without some answers."""


class Project(ProjectSource):
    """A project by name or id: at `url`, else at LABEL_STUDIO_URL, else on the hosted server of `data_dir`.

    The first `add` creates it. A project is also a source of documents for every other function.
    """

    def __init__(
        self,
        name: str | int,
        *,
        url: str | None = None,
        api_key: str | None = None,
        data_dir: str | PathLike[str] = "mbcoref-data",
        on_problem: Report = log_problem,
        reader: Reader | None = None,
    ) -> None:
        """A command passes its `reader` instead of the other keywords, to share its connection, flags and terminal."""
        self._reader = reader or Reader({"url": url, "api_key": api_key, "data_dir": data_dir}, on_problem)
        super().__init__(name, self._reader.connection, self._reader.options)

    def __repr__(self) -> str:
        return f"Project({self.name!r})"

    def add(
        self,
        source: Source | None = None,
        *,
        task: InterfaceName | None = None,
        with_annotations: bool = False,
        suggest: bool = False,
        model: ModelChoice | None = None,
        suggestions: Source | None = None,
        threshold: float | None = None,
        suggest_everywhere: bool = False,
        update: bool = False,
        reset_flags: bool = False,
        yes: Consent = False,
        **keywords: Unpack[ReadKeywords],
    ) -> AddedTasks:
        """Finds entities, splits long texts and adds the documents that the project lacks, keeping its overlap.

        With `update`, those that it has in another version are corrected, and keep the answers that still fit. It is
        refused if any do not, unless `yes`. The earlier import's keywords hold for it, unless `reset_flags`.
        """
        reader = self._reader.changed(**keywords)
        recipe = (with_annotations, suggest, model, threshold, suggest_everywhere)
        given = given_flags({**reader.keywords, **dict(zip(RECIPE_FLAGS, recipe, strict=True))})
        sources = Sources(source, reader)
        importing = ProjectImport(self._connection.client, self.name, task, suggestions, update, reset_flags, yes)
        added = _added_tasks(importing.run(sources, given), self._reader)
        return replace(added, corrected=importing.corrected, reopened=importing.reopened)

    def set_protocol(self, **settings: Unpack[ProtocolKeywords]) -> StudySetup:
        """Changes the settings that are named, which are those of `study`, and returns them all."""
        return set_protocol(self._remote(), settings, self._reader)

    def invite(
        self, name: str | None = None, *, crowd: bool = False, without_gold: bool = False, again: Consent = False
    ) -> str:
        """The link that signs an annotator in, or the one for a crowd platform. Without `again`, a name must be new.

        A crowd's `worker:ID` needs no `again`, since it cannot be a namesake.
        Asking for the crowd's link opens it again if it was closed. It is made only with gold tests, or `without_gold`.
        """
        reply = self._study(name, crowd).invite(name, "invite without gold" if without_gold else "invite")
        if reply.get("repeated"):
            again = reply["from_crowd"] or again
            fact = f"{name} is in this project already"
            if not (again(f"{fact}. Print that person's link?") if callable(again) else again):
                raise MbcorefError(f"{fact}, so nobody was invited. Give someone else another name, or add --again")
            self._reader.note(f"{fact}; this is the link that they have.")
        if reply.get("failed"):
            message = "failed the gold tests and gets no more documents; --reinstate lets them go on"
            self._reader.report(Problem("failed-annotator", str(name), message))
        if risks := reply.get("risks"):
            message = f"{'; '.join(risks)}. Set these with `ls-mbcoref study` before you publish it"
            self._reader.report(Problem("open-crowd", "the crowd's link", message))
        return str(reply["link"])

    def close_crowd(self) -> None:
        """Admits no new workers by the crowd's link, and lets those who are in finish."""
        self._study(None, crowd=True).invite(None, "close")

    def revoke(self, name: str | None = None, *, crowd: bool = False) -> None:
        """Ends a link, and stops everyone who came by it. The work done so far is kept."""
        self._study(name, crowd).invite(name, "revoke")

    def reinstate(self, name: str) -> str:
        """Lets someone who failed a gold test go on, and returns their link."""
        return str(self._study(name).invite(name, "reinstate")["link"])

    def remove(
        self, *, annotator: str | None = None, erase: bool = False, document: str | None = None, yes: Consent = False
    ) -> Removal:
        """Sets an annotator's work aside and opens its documents again. `erase` deletes the work instead.

        A `document` is deleted with its parts, and later imports leave it out. Deleting work takes `yes`.
        """
        if (annotator is None) == (document is None) or (erase and annotator is None):
            raise WrongUsage("Give either --annotator, perhaps with --erase, or --document.")
        client = self._connection.client
        if annotator is None:
            ask = partial(require_consent, yes, deed=f"Removing {document}", note=self._reader.note)
            return remove_document(client, self._remote(), str(document), ask)
        done = remove_annotator(client, self._remote(), annotator, erase=erase)
        if not is_hosted(client):
            self._reader.note("Their account can still annotate until you remove it from Label Studio's organisation.")
        if done.left_in_files:
            self._reader.note("The server's files hold the work until its admin clears them, as docs/admin.md says.")
        return done

    def readmit(self, document: str) -> None:
        """Lets imports add a removed document again. The work that was deleted with it does not come back."""
        readmit_document(self._connection.client, self._remote(), document)

    def status(self, **gold: Unpack[GoldKeywords]) -> Status:
        """Also reports, as problems, what `repair` would mend."""
        remote = self._remote()
        report_faults(self._connection.client, remote, self._reader.report)
        return status_of(remote, gold, self._reader)

    def repair(self) -> list[str]:
        """Mends tasks that open without their pronouns or with forbidden suggestions, and says what it changed."""
        return repair(self._connection.client, self._remote(), self._reader.report)

    def review(
        self,
        *others: Source,
        into: str | None = None,
        doubts: int = 0,
        sample: int = 0,
        model: ModelChoice | None = "light",
        entity_table: EntityTable = None,
        **gold: Unpack[GoldKeywords],
    ) -> AddedTasks | None:
        """Adds the documents disputed here and in `others` to a review project. None means that there are none."""
        return review_sources(
            Sources([self, *others], self._reader), into, gold, entity_table, SpotChecks(doubts, sample, model)
        )

    def refresh_suggestions(
        self,
        *,
        model: ModelChoice | None = None,
        suggestions: Source | None = None,
        threshold: float | None = None,
        everywhere: bool = False,
    ) -> int:
        """Stores new suggestions with the tasks that nobody has begun, and returns their number.

        The model is by default the one that `train` adopted, or else the shipped one that an import named.
        """
        client = self._connection.client
        if model is None and suggestions is None:
            suggester = model_of(client, record_of(client, self._remote()))
        else:
            suggester = chosen_suggester(model, suggestions, self._reader)
        return refresh_suggestions(client, self.name, suggester, threshold, everywhere, self._reader.report)

    def train(self, *, model: ModelChoice | None = None) -> ProjectTraining:
        """Learns from the finished work. A model that wins is adopted, and unopened tasks get its suggestions."""
        return train_project(self._connection.client, self._remote(), Sources(self, self._reader), model)

    def documents(
        self,
        *,
        merge: bool = False,
        model: ModelChoice | None = "light",
        join: bool = False,
        include_flagged: bool = False,
        entity_table: EntityTable = None,
        **gold: Unpack[GoldKeywords],
    ) -> list[Document]:
        """The documents with their annotations or, with `merge`, with the reviewer's or the likeliest answers."""
        sources = Sources(self, self._reader.changed(include_flagged=include_flagged))
        return list(corpus_documents(sources, merge, model, gold, join, entity_table))

    def _remote(self) -> RemoteProject:
        return require_project(self._connection.client, self.name)

    def _study(self, name: str | None, crowd: bool = False) -> HostedStudy:
        if (name is not None) == crowd:
            raise WrongUsage("Give either NAME or --crowd.")
        return HostedStudy.of(self._connection.client, self._remote(), "inviting")


def list_projects(*, on_problem: Report = log_problem, **connection: Unpack[ConnectionKeywords]) -> list[Project]:
    """The server's projects that have one of our labelling configs."""
    return projects_of(Reader({}, on_problem).changed(**connection))


def projects_of(reader: Reader) -> list[Project]:
    """Each goes by its title, or by its id where another has the same title."""
    found = our_projects(reader.connection.client)
    titles = [each.title for each in found]
    return [Project(each.title if titles.count(each.title) == 1 else each.id, reader=reader) for each in found]


def read_project(
    project: str | int,
    *,
    url: str | None = None,
    api_key: str | None = None,
    data_dir: str | PathLike[str] = "mbcoref-data",
    include_flagged: bool = False,
    on_problem: Report = log_problem,
) -> list[Document]:
    """Short for `Project(...).documents()`."""
    found = Project(project, url=url, api_key=api_key, data_dir=data_dir, on_problem=on_problem)
    return found.documents(include_flagged=include_flagged)


def review_sources(
    sources: Sources,
    into: str | None,
    gold: GoldKeywords,
    entity_table: EntityTable = None,
    checks: SpotChecks | None = None,
) -> AddedTasks | None:
    imported = import_review(sources, into, gold, entity_table, checks or SpotChecks())
    return _added_tasks(imported, sources.reader) if imported else None


def _added_tasks(imported: Imported, reader: Reader) -> AddedTasks:
    show_title_and_text(reader.connection.client, imported.project)
    url = f"{reader.connection.client.url}/projects/{imported.project.id}/data"
    return AddedTasks(Project(imported.project.title, reader=reader), imported.added, imported.total, url)
