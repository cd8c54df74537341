"""A text file line by line, with a cap on each line's length."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ls_mbcoref import limits
from ls_mbcoref.files import open_text
from ls_mbcoref.problems import MbcorefError


def bounded_lines(path: Path, encoding: str | None) -> Iterator[str]:
    limit = limits.MAX_RECORD_CHARACTERS
    with open_text(path, encoding) as file:
        for line in iter(partial(file.readline, limit + 1), ""):
            if len(line) > limit:
                raise MbcorefError(f"{path}: has a line over the limit of {limit:,} characters; split it")
            yield line
