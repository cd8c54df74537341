"""What wikis have told us, kept on disk between runs."""

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ls_mbcoref.problems import Problem, Report

FILE_NAME = "wikipedia-1.sqlite"
"""The number is the format version."""
LIFETIME_SECONDS = 30 * 24 * 3600
_SCHEMA = "CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, stored REAL, value BLOB)"


class Cache:
    """A cache that cannot be used costs a warning, and memory takes its place."""

    def __init__(self, folder: Path | None, refresh: bool, report: Report) -> None:
        folder = folder or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ls-mbcoref"
        self._path, self._report = folder / FILE_NAME, report
        self._oldest = time.time() - (0 if refresh else LIFETIME_SECONDS)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._open(self._path)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)

    def close(self) -> None:
        self._database.close()

    def get(self, key: str, *, expires: bool = True) -> Any:
        try:
            query = "SELECT value FROM entries WHERE key = ? AND stored >= ?"
            row = self._database.execute(query, (key, self._oldest if expires else 0)).fetchone()
            return row and json.loads(zlib.decompress(row[0]))
        except (sqlite3.Error, zlib.error, ValueError) as error:
            self._give_up(error)
            return None

    def put(self, entries: Mapping[str, Any]) -> None:
        rows = [(key, time.time(), zlib.compress(json.dumps(value).encode())) for key, value in entries.items()]
        try:
            with self._database:
                self._database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
        except sqlite3.Error as error:
            self._give_up(error)

    def _open(self, path: Path | str) -> None:
        self._database = sqlite3.connect(path, timeout=30, check_same_thread=False)
        self._database.execute(_SCHEMA)

    def _give_up(self, error: Exception) -> None:
        message = f"cannot be used ({error}), so nothing is kept for the next run; delete it or give another --cache"
        self._report(Problem("unusable-cache", str(self._path), message))
        self._open(":memory:")
