"""The encoding of a user's file, and a refusal where reading it as Windows-1252 would garble it."""

import re
from pathlib import Path

from ls_mbcoref.plumbing.files import detect_encoding
from ls_mbcoref.problems import MbcorefError

_SAMPLE = 1 << 20
_UTF8_LETTER = re.compile(rb"[\xc3\xc5][\x80-\xbf]|\xe2\x80[\x90-\xa6]")
_HIGH_RUN = re.compile(rb"[\x80-\xff]{4,}")
# Bytes that Windows-1252 leaves unassigned, or reads as a symbol or a capital between two small letters.
_OUT_OF_PLACE = re.compile(
    rb"[\x81\x8d\x8f\x90\x9d]|(?<=[a-z])[\x88\x8e]|(?<=[A-Za-z])[\x80-\x84\x86-\x8e\x98\x9f\xb1\xb3\xb9\xbf\xd5][a-z]"
)


def text_encoding(path: Path, given: str | None) -> str:
    encoding = detect_encoding(path) if given is None else given
    if given is None and encoding == "cp1252":
        with path.open("rb") as file:
            _check_western(file.read(_SAMPLE), path)
    return "utf-8-sig" if encoding.lower() in ("utf-8", "utf8") else encoding


def _check_western(sample: bytes, path: Path) -> None:
    try:
        sample.decode()
        return
    except UnicodeDecodeError as error:
        line = sample.count(b"\n", 0, error.start) + 1
    foreign = sum(map(len, _HIGH_RUN.findall(sample))) > len(sample) // 20
    if _UTF8_LETTER.search(sample) and len(sample.decode(errors="ignore").encode()) > len(sample) * 0.9:
        raise MbcorefError(f"{path}, line {line}: is not UTF-8 like the rest of the file; mend it, or give --encoding")
    if foreign or _OUT_OF_PLACE.search(sample):
        raise MbcorefError(
            f"{path}, line {line}: is neither UTF-8 nor Windows-1252; save the file as UTF-8, "
            "or name its encoding, as in --encoding cp1251 or --encoding mac-roman"
        )
