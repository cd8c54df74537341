"""Wikimedia Enterprise's snapshots: a .tar.gz of files with one article a line, read without unpacking it."""

import io
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ls_mbcoref.formats.json_stream import JsonStream
from ls_mbcoref.problems import MbcorefError

_DAMAGE = (tarfile.TarError, zlib.error, EOFError, OSError, UnicodeError)


def is_snapshot(path: Path) -> bool:
    try:
        with tarfile.open(path) as archive:
            first = next(_record_files(archive), None)
            head = first[1].read(1 << 18) if first else ""
    except _DAMAGE:
        return False
    return head.lstrip().startswith("{") and ('"article_body"' in head or '"is_part_of"' in head)


def snapshot_records(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        with tarfile.open(path) as archive:
            for name, file in _record_files(archive):
                yield from JsonStream(file, f"{path}, {name}").records()
    except _DAMAGE:
        raise MbcorefError(f"{path}: is damaged or cut short; download it again") from None


def _record_files(archive: tarfile.TarFile) -> Iterator[tuple[str, io.TextIOWrapper]]:
    for member in archive:
        is_records = member.name.endswith((".ndjson", ".jsonl", ".json")) and not Path(member.name).name.startswith(".")
        if is_records and member.isfile() and (file := archive.extractfile(member)):
            yield member.name, io.TextIOWrapper(file, encoding="utf-8")
