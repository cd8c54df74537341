"""What wikis have told us, kept on disk between runs."""

import json
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from ls_mbcoref.plumbing.files import cache_folder
from ls_mbcoref.problems import Problem, Report

LIFETIME_SECONDS = 30 * 24 * 3600


class WikiCache:
    """A cache that cannot be used costs a warning, and memory takes its place."""

    def __init__(self, folder: Path | None, refresh: bool, report: Report) -> None:
        import diskcache  # Here, because it imports Django if that is installed.

        folder = folder or cache_folder()
        self._folder, self._report = folder / "wikipedia-2", report
        # To refresh, we pass over whatever was stored before this run, and so expires before what it stores.
        self._earliest_expiry = time.time() + LIFETIME_SECONDS if refresh else 0
        self._disk: diskcache.Cache | None = None
        self._memory: dict[str, Any] = {}
        with self._or_memory():
            self._disk = diskcache.Cache(str(self._folder), disk=diskcache.JSONDisk, eviction_policy="none")
            for key, draw in _first_version_draws(folder / "wikipedia-1.sqlite"):
                self._disk.add(key, draw, retry=True)

    def close(self) -> None:
        if self._disk is not None:
            self._disk.close()

    def get(self, key: str) -> Any:
        with self._or_memory():
            if self._disk is not None:
                value, expiry = self._disk.get(key, expire_time=True)
                return value if expiry is None or expiry >= self._earliest_expiry else None
        return self._memory.get(key)

    def put(self, entries: Mapping[str, Any], *, expires: bool = True) -> None:
        with self._or_memory():
            if self._disk is not None:
                for key, value in entries.items():
                    self._disk.set(key, value, LIFETIME_SECONDS if expires else None, retry=True)
                return
        self._memory.update(entries)

    @contextmanager
    def _or_memory(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error, zlib.error, ValueError) as error:
            advice = "delete it or give another --cache"
            message = f"cannot be used ({error}), so nothing is kept for the next run; {advice}"
            self._report(Problem("unusable-cache", str(self._folder), message))
            self._disk = None


def _first_version_draws(path: Path) -> Iterator[tuple[str, Any]]:
    """Pages can be fetched again, but without the older cache's random draws an import run again would add new ones."""
    read_only = f"{path.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.Error, zlib.error, ValueError), closing(sqlite3.connect(read_only, uri=True)) as database:
        for key, value in database.execute("SELECT key, value FROM entries WHERE key GLOB 'draw *'"):
            yield key, json.loads(zlib.decompress(value))
