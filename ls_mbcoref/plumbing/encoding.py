"""Turning a user's file into text, in the same way for every format."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TextIO

from ls_mbcoref import limits
from ls_mbcoref.problems import MbcorefError, Problem, log_problem

_BLOCK = 1 << 16
_MOST_GARBLE = 0.2  # This is charset_normalizer's own default.
_ADVICE = "save it as UTF-8, or name its encoding, as in --encoding cp1251 or --encoding mac-roman"


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a file as a stream of text. Line ends are kept as they are, because offsets count them."""
    encoding = text_encoding(path, encoding)
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield file
    except UnicodeError as error:
        raise MbcorefError(f"{path}: is not {encoding.removesuffix('-sig')} throughout; {_ADVICE}") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    with open_text(path, encoding) as file:
        text = file.read(limits.MAX_RECORD_CHARACTERS + 1)
    if len(text) > limits.MAX_RECORD_CHARACTERS:
        raise MbcorefError(f"{path}: is longer than the limit of {limits.MAX_RECORD_CHARACTERS:,} characters; split it")
    return text


def text_encoding(path: Path, given: str | None) -> str:
    """Return the encoding in which to open a file: the given one, or else the detected one."""
    encoding = given or detect_encoding(path)
    if encoding is None:
        raise MbcorefError(f"{path}: is neither UTF-8 nor Windows-1252; {_ADVICE}")
    if encoding == "cp1252" and not given:
        _warn_once_of_windows_1252(path)
    return "utf-8-sig" if encoding.lower() in ("utf-8", "utf8", "utf_8") else encoding


def detect_encoding(path: Path) -> str | None:
    from charset_normalizer import from_bytes

    sample = _sample(path)
    # Almost any bytes pass for UTF-16 without its mark ("Café" does), so it is on offer only where zeros abound.
    others = ["utf_16_le", "utf_16_be"] if sample.count(0) > len(sample) // 8 else ["utf_8", "cp1252"]
    # With its own threshold, the library takes valid UTF-8 such as "the ×" for garble.
    matches = from_bytes(sample, cp_isolation=["utf_16", "utf_32", *others], threshold=math.inf)
    sound = [match.encoding for match in matches if match.encoding != "cp1252" or match.chaos < _MOST_GARBLE]
    return "utf_8" if "utf_8" in sound else next(iter(sound), None)


def _sample(path: Path) -> bytes:
    """Return the part of a file that starts where ASCII ends, since the library would hold a whole file in memory."""
    with path.open("rb") as file:
        sample = file.read(_BLOCK)
        while (following := file.read(_BLOCK)) and sample.isascii():
            sample = following
    if len(following) < _BLOCK:
        return sample + following
    # Cut between characters: not before a continuation byte of UTF-8, nor after half a surrogate pair of UTF-16.
    for end in range(4, _BLOCK, 4):
        if not 0x80 <= following[end] < 0xC0 and not any(0xD8 <= byte < 0xDC for byte in following[end - 2 : end]):
            return sample + following[:end]
    return b""  # Only unbroken UTF-8 has no such place, and that is what the library assumes of no bytes.


@cache
def _warn_once_of_windows_1252(path: Path) -> None:
    """Mac Roman and Windows-1250 pass for it. Nothing is skipped or repaired, so `--strict` is not concerned."""
    advice = "if its accents look wrong, name its encoding, as in --encoding mac-roman or --encoding cp1250"
    log_problem(Problem("guessed-encoding", str(path), f"read as Windows-1252; {advice}"))
