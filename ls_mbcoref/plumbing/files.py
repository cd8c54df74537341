"""Opening text whatever its encoding, and writing files so that a failure never damages an earlier one."""

import codecs
import glob
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ls_mbcoref import limits
from ls_mbcoref.problems import MbcorefError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BLOCK = 1 << 20


def detect_encoding(path: Path) -> str:
    with path.open("rb") as file:
        block = file.read(_BLOCK)
        for mark, encoding in _BYTE_ORDER_MARKS:
            if block.startswith(mark):
                return encoding
        if block.count(0) > len(block) // 8:
            return "utf-16-le" if block[1::2].count(0) > block[::2].count(0) else "utf-16-be"
        decoder = codecs.getincrementaldecoder("utf-8")()
        try:
            while block:
                decoder.decode(block)
                block = file.read(_BLOCK)
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return "cp1252"
    return "utf-8"


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Line ends are kept as they are, because offsets count them."""
    try:
        with path.open(encoding=encoding or detect_encoding(path), newline="") as file:
            yield file
    except UnicodeError as error:
        raise MbcorefError(f"{path}: is not text in a known encoding; save it as UTF-8") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    with open_text(path, encoding) as file:
        text = file.read(limits.MAX_RECORD_CHARACTERS + 1)
    if len(text) > limits.MAX_RECORD_CHARACTERS:
        raise MbcorefError(f"{path}: is longer than the limit of {limits.MAX_RECORD_CHARACTERS:,} characters; split it")
    return text


@contextmanager
def atomic_write(path: Path, *, private: bool = False) -> Iterator[TextIO]:
    """Write UTF-8 beside `path` and put it in place only when complete. `-` is standard output."""
    if str(path) == "-":
        yield sys.stdout
        return
    if path.is_dir():
        raise MbcorefError(f"{path}: is a folder; name a file to write")
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        with path.open("w", encoding="utf-8", newline="") as device:
            yield device
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{target.name[:60]}.{os.getpid()}.{secrets.token_hex(4)}.partial")
    mode = 0o600 if private else target.stat().st_mode & 0o777 if target.exists() else 0o666
    try:
        descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
        _remove_leftovers(target)
    except OSError as error:
        if error.filename not in (None, str(partial)):
            raise
        raise MbcorefError(f"{path}: could not be written ({error.strerror}); any earlier file is unchanged") from error
    finally:
        partial.unlink(missing_ok=True)


def _remove_leftovers(target: Path) -> None:
    """The partial files of runs that were killed outright."""
    for leftover in target.parent.glob(f".{glob.escape(target.name[:60])}.*.partial") if os.name == "posix" else ():
        with suppress(OSError, ValueError, OverflowError):
            try:
                os.kill(int(leftover.name.split(".")[-3]), 0)  # Signal 0 only asks whether the process exists.
            except ProcessLookupError:
                leftover.unlink()
