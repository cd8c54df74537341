"""Each project's model, and the learning that replaces it."""

import logging
import queue
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ls_mbcoref.model.suggester import Suggester
from ls_mbcoref.plumbing.validation import JsonObject, ListOf, member
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.adaptation import adapt
from ls_mbcoref.suggest.own_model import OwnModel
from ml_backend import DEFAULT_TRAIN_EVERY
from ml_backend.store import ProjectStore, Record

_SUBMISSIONS = ("ANNOTATION_CREATED", "ANNOTATION_UPDATED", "ANNOTATIONS_CREATED")
_DELETIONS = ("ANNOTATIONS_DELETED", "TASKS_DELETED")
EVENTS = ("START_TRAINING", *_SUBMISSIONS, *_DELETIONS)
"""The webhooks that the service acts on."""
_PROJECT = re.compile(r"[0-9]{1,19}(\.[0-9]{1,19})?")
_log = logging.getLogger(__name__)


@dataclass
class _ProjectModels:
    store: ProjectStore
    latest: Suggester
    announced: Suggester
    """Label Studio was last told this one's version, and it shows a prediction under no other."""


class Service:
    """Projects are known by Label Studio's key for them: the id, and perhaps a dot and the time of creation."""

    def __init__(
        self,
        base: Suggester,
        folder: Path,
        threshold: float | None = None,
        train_every: int = DEFAULT_TRAIN_EVERY,
        fetch_tasks: Callable[[str], list[Record]] | None = None,
    ) -> None:
        self.base, self.threshold = base, threshold
        self._base_name = _lasting_name(base)
        self._folder, self._train_every, self._fetch_tasks = folder, train_every, fetch_tasks
        self._projects: dict[str, _ProjectModels] = {}
        self._lock = threading.Lock()
        self._waiting: dict[str, bool] = {}
        """For each project in the queue, this says whether its annotations are to be fetched first."""
        self._queue: queue.SimpleQueue[str] = queue.SimpleQueue()
        # The thread is a daemon, since every file is written atomically and a stop need not wait for training.
        threading.Thread(target=self._train_for_ever, name="training", daemon=True).start()

    def model(self, key: str | None) -> Suggester:
        return self._project(key).announced if key else self.base

    def announce(self, key: str | None) -> str:
        """Put the project's latest model in use, and give its version."""
        if key:
            project = self._project(key)
            project.announced = project.latest
        return self.version(self.model(key))

    def version(self, model: Suggester) -> str:
        return model.version if self.threshold is None else f"{model.version}-from-{self.threshold:g}"

    def handle(self, key: str, action: str, payload: Record) -> None:
        """Act on one of Label Studio's webhooks and return at once, since Label Studio waits a second at most."""
        store = self._project(key).store
        if action == "START_TRAINING":
            self._schedule(key, fetch=True)
        elif action in _DELETIONS:
            store.remove(
                tasks=member(payload, "tasks", ListOf[Any]), annotations=member(payload, "annotations", ListOf[Any])
            )
        elif action in _SUBMISSIONS:
            for task, annotation in _submissions(payload):
                store.add(task, annotation)
            if isinstance(self.base, OwnModel) and 0 < self._train_every <= store.untried():
                self._schedule(key, fetch=False)

    def _project(self, key: str) -> _ProjectModels:
        if not _PROJECT.fullmatch(key):
            raise MbcorefError('"project" should be a project\'s id, such as "7" or "7.1700000000"')
        with self._lock:
            if key not in self._projects:
                store = ProjectStore(self._folder / f"project-{key}")
                model = self._stored_model(store)
                self._projects[key] = _ProjectModels(store, model, model)
            return self._projects[key]

    def _stored_model(self, store: ProjectStore) -> Suggester:
        if not isinstance(self.base, OwnModel):
            return self.base
        path = store.model_path(self._base_name)
        try:
            return OwnModel.load(path) if path.exists() else self.base
        except (MbcorefError, OSError) as error:
            _log.warning("%s; using %s until the next training", error, self.base.version)
            return self.base

    def _schedule(self, key: str, *, fetch: bool) -> None:
        with self._lock:
            if key not in self._waiting:
                self._queue.put(key)
            self._waiting[key] = fetch or self._waiting.get(key, False)

    def _train_for_ever(self) -> None:
        while True:
            key = self._queue.get()
            with self._lock:
                fetch = self._waiting.pop(key)
            try:
                self._train(key, fetch)
            except (MbcorefError, OSError) as error:
                _log.warning("project %s: not trained: %s", key, error)
            except Exception:
                _log.exception("project %s: not trained", key)

    def _train(self, key: str, fetch: bool) -> None:
        project = self._project(key)
        if not (isinstance(self.base, OwnModel) and isinstance(project.latest, OwnModel)):
            raise MbcorefError(f"{self.base.version} is served as it is")
        if fetch and self._fetch_tasks:
            project.store.replace_all(self._fetch_tasks(key.partition(".")[0]))
        project.store.mark_tried()
        # Training always starts from the base, so that what has been deleted or corrected is forgotten.
        adapted = adapt(project.store.documents(), self.base, rival=project.latest)
        comparison, old = adapted.held_out, project.latest
        if comparison.is_better:
            adapted.model.save(project.store.model_path(self._base_name))
            project.latest = adapted.model
        verdict = f"adopted {adapted.model.version}" if comparison.is_better else f"kept {old.version}"
        _log.info("project %s: %s. %s", key, verdict, comparison)


def _lasting_name(base: Suggester) -> str:
    """A shipped model's version changes whenever it is retrained, and an upgrade must not lose what was adopted."""
    if isinstance(base, OwnModel) and base.version == load_suggester(base.kind).version:
        return base.kind
    return base.version


def _submissions(payload: Record) -> list[tuple[Record, Record]]:
    """A webhook has one annotation and its task, or a list of each."""
    if not isinstance(payload.get("annotation"), list):
        return [(member(payload, "task", JsonObject), member(payload, "annotation", JsonObject))]
    tasks = {member(task, "id", int): task for task in member(payload, "task", ListOf[JsonObject])}
    annotations = member(payload, "annotation", list[JsonObject])
    return [(tasks.get(member(each, "task", int), {}), each) for each in annotations]
