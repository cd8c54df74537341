"""One import into a project: what is new is added and, in an update, what has changed is corrected."""

import json
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.importer import Imported, import_documents
from ls_mbcoref.labelstudio.remote.overlap import apply_overlap
from ls_mbcoref.labelstudio.remote.project_record import ProjectRecord
from ls_mbcoref.labelstudio.remote.projects import RemoteProject, find_project
from ls_mbcoref.labelstudio.remote.record_store import record_of
from ls_mbcoref.labelstudio.remote.revision_plan import plan_revisions
from ls_mbcoref.labelstudio.remote.stored_protocol import protocol_of
from ls_mbcoref.labelstudio.remote.task_replacement import replace_tasks, settled_tasks
from ls_mbcoref.labelstudio.tasks.holdings import Holdings
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.model.document import Document
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.workflows import import_flags
from ls_mbcoref.workflows.consent import Consent, require_consent
from ls_mbcoref.workflows.import_flags import RECIPE_FLAGS, Flags
from ls_mbcoref.workflows.project_model import model_of
from ls_mbcoref.workflows.sources import Source, Sources
from ls_mbcoref.workflows.tasks import task_recipe
from ls_mbcoref.workflows.updates import Arrivals

_WIKI = "- wikipedia"


@dataclass
class ProjectImport:
    client: Client
    name: str
    task: InterfaceName | None
    suggestions: Source | None
    update: bool
    reset_flags: bool
    yes: Consent
    corrected: int = 0
    reopened: int = 0

    def run(self, sources: Sources, given: Flags) -> Imported:
        """In an update, sources that were imported with different flags are taken one group after the other."""
        existing = find_project(self.client, self.name)
        record = record_of(self.client, existing) if existing else ProjectRecord()
        remembered = record.flags_by_source() if self.update and not self.reset_flags else {}
        groups: dict[str, Sources] = {}
        for name, origin in sources.origins or [("wikipedia", [])]:
            earlier = import_flags.earlier_flags(remembered, import_flags.source_key(name, origin), origin, given)
            if (group := groups.get(spelled := json.dumps(earlier, sort_keys=True))) is None:
                group = groups[spelled] = copy(sources)
                group.origins = []
            group.origins += [(name, origin)] if sources.origins else []
        done = [self._add(group, json.loads(earlier), given, existing, record) for earlier, group in groups.items()]
        return replace(done[-1], added=sum(each.added for each in done))

    def _add(
        self, sources: Sources, earlier: Flags, given: Flags, existing: RemoteProject | None, record: ProjectRecord
    ) -> Imported:
        if earlier:
            sources.reader.note(f"As in the earlier import: {import_flags.spelled_flags(earlier)}")
        keys = [import_flags.source_key(*each) for each in sources.origins] or [_WIKI]

        def remember(project: RemoteProject) -> None:
            replacing = self.update or self.reset_flags
            import_flags.remember_flags(self.client, project, keys, earlier | given, replacing=replacing)

        with TemporaryDirectory() as folder:
            restored = import_flags.restored(self.client, earlier, Path(folder))
            sources.reader = sources.reader.changed(**{k: v for k, v in restored.items() if k not in RECIPE_FLAGS})
            try:
                imported = self._import(sources, restored | given, existing, record)
            except MbcorefError:
                with suppress(MbcorefError):  # The documents that did arrive may be corrected later.
                    if not existing and (begun := find_project(self.client, self.name)):
                        remember(begun)
                raise
        if imported.added or self.update or self.reset_flags or not record.imports:
            remember(imported.project)
        return imported

    def _import(
        self, sources: Sources, flags: Flags, existing: RemoteProject | None, record: ProjectRecord
    ) -> Imported:
        client, reader, everywhere = self.client, sources.reader, flags.get("suggest_everywhere", False)
        suggest, model, threshold = "suggest" in flags or everywhere, flags.get("model"), flags.get("threshold")
        with_annotations = flags.get("with_annotations", False)
        recipe = task_recipe(self.task, with_annotations, suggest, model, self.suggestions, threshold, reader)
        sources = sources.meant_for(existing.interface if existing else self.task).marked_by(recipe.suggester)
        # The remembered flags may name the shipped model from which the project's own has since been trained.
        if recipe.suggester and record.model and not self.suggestions and model in (None, record.model.kind):
            recipe = replace(recipe, suggester=model_of(client, record))
        protocol = protocol_of(client, existing) if existing else None
        holdings = Holdings(settled_tasks(client, existing) if existing else [])
        arrivals = Arrivals(holdings, record.removed, sources.reader.preparer, reader.report, update=self.update)
        documents: Iterable[Document] = arrivals.to_import(reader.progress(sources.whole_for_tasks(), "Importing"))
        plan = None
        if self.update and existing:
            documents = list(documents)
            plan = plan_revisions(client, existing, arrivals.revisions)
            require_consent(self.yes, plan.losses, "The update", reader.note)
        imported = import_documents(client, self.name, documents, recipe, reader.report, self.task)
        if plan:
            self.reopened += replace_tasks(client, plan, recipe, reader.report, drops_any=self.yes is True)
            self.corrected += len(plan.works)
            grown = sum(len(each.documents) - 1 for work in plan.works for each in work)
            imported = replace(imported, total=imported.total + grown)
            if plan.kept_entities:
                reader.note(f"Kept in the lists, because answers use them: {', '.join(plan.kept_entities)}")
        if protocol and protocol.double:
            apply_overlap(client, imported.project, protocol, blind=not everywhere)
        return imported
