"""Does the job in a folder: `python -m ls_mbcoref.server.uploads FOLDER`. It reaches the server as a command would."""

import json
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ls_mbcoref.formats.detection import detect_format
from ls_mbcoref.formats.tables.table_reader import header_and_roles
from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError, Problem
from ls_mbcoref.server.uploads.job import JOB_FILE, OUTCOME_FILE, TEXTS_FOLDER, Job, JobOutcome
from ls_mbcoref.server.uploads.preview import preview_of
from ls_mbcoref.workflows.sources import PROJECT_PREFIX, Reader, Source, Sources

_NICENESS = 10
_BATCH_BYTES = 500_000
"""Annotators wait while the server stores a batch."""
_SECONDS_BETWEEN_REPORTS = 1
_CAST = Path("../cast.json")


class _JobRun:
    def __init__(self, folder: Path) -> None:
        self._folder, self._job = folder, Job.model_validate_json((folder / JOB_FILE).read_bytes())
        self._outcome, self._reported_at = JobOutcome(), 0.0

    def run(self) -> None:
        os.chdir(self._folder / TEXTS_FOLDER)  # So messages and ids have a file's name, and no path.
        files, keywords = sorted(Path().iterdir()), dict[str, Any](self._job.keywords)
        if self._job.cast:
            _CAST.write_text(json.dumps(self._job.cast), encoding="utf-8")
            keywords["cast"] = _CAST
        source = files[0] if len(files) == 1 else Path() if files else f"{PROJECT_PREFIX}{self._job.project}"
        try:
            reader = Reader({}, self._count, self._outcome.notes.append, self._progress).changed(**keywords)
            if self._job.project:
                self._change(self._job.project, source, reader)
            else:
                self._find_header(files, reader)
                self._outcome.preview = preview_of(Sources(source, reader), self._job.task)
        except MbcorefError as error:
            self._outcome.error = re.sub(r"^\.:", "The upload:", str(error))
        self._report()

    def _change(self, project: int, source: Source, reader: Reader) -> None:
        from ls_mbcoref.workflows.project import Project

        job, outcome = self._job, self._outcome
        url, api_key = DataFolder(Path(os.environ["MBCOREF_DATA_DIR"])).running_server()
        reader = reader.changed(url=url, api_key=api_key)
        reader.connection.client.largest_batch_bytes = _BATCH_BYTES
        if job.trains:
            trained = Project(project, reader=reader).train(model=job.trains)
            outcome.verdict = str(trained.held_out)
            outcome.refreshed = trained.refreshed if trained.held_out.is_better else None
            return
        added = Project(project, reader=reader).add(
            source, suggest=job.suggest, with_annotations=job.with_annotations, update=job.update, yes=self._is_agreed
        )
        outcome.added, outcome.corrected, outcome.reopened = added.added, added.corrected, added.reopened

    def _is_agreed(self, question: str) -> bool:
        """The losses have just been noted, indented. If more work has come in since the admin agreed, we ask again."""
        notes = self._outcome.notes
        losses = [each.strip() for each in notes if each.startswith(" ")]
        notes[:] = [each for each in notes if not each.startswith(" ")]
        if not set(losses).issubset(self._job.agreed_losses):
            self._outcome.losses = losses
        return not self._outcome.losses

    def _find_header(self, files: list[Path], reader: Reader) -> None:
        for file in files:
            with suppress(MbcorefError):  # Reading the documents says what is wrong.
                if detect_format(file, reader.options) == "table":
                    self._outcome.header, self._outcome.roles = header_and_roles(file, reader.options)
                    return

    def _count(self, problem: Problem) -> None:
        first, number = self._outcome.problems.get(problem.kind, (str(problem), 0))
        self._outcome.problems[problem.kind] = first, number + 1

    def _progress(self, documents: Iterable[Any], description: str) -> Iterator[Any]:
        for document in documents:
            self._outcome.read += 1
            if time.monotonic() - self._reported_at > _SECONDS_BETWEEN_REPORTS:
                self._report()
            yield document

    def _report(self) -> None:
        with atomic_write(self._folder / OUTCOME_FILE) as file:
            file.write(self._outcome.model_dump_json())
        self._reported_at = time.monotonic()


if __name__ == "__main__":
    os.nice(_NICENESS)  # Annotators come first.
    _JobRun(Path(sys.argv[1])).run()
