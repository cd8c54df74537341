"""Which format a file is in."""

import re
from pathlib import Path

from ls_mbcoref.files import open_text
from ls_mbcoref.problems import MbcorefError


def detect_format(path: Path) -> str:
    with open_text(path) as file:
        head = file.read(65536).lstrip()
    if head.startswith("["):
        return "label-studio"
    if re.match(r'\{\s*(\}|"[^"]*"\s*:\s*\{\s*"(title|paragraph|entities|qas|a1)")', head):
        return "released"
    if head.startswith("{"):
        return "jsonl"
    raise MbcorefError(f"{path}: the format is not recognised; name it with --from")
