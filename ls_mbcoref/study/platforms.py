"""What a crowd platform says in the address that it sends a worker to, and the way back to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

_WORKER_PARAMETERS = ("PROLIFIC_PID", "workerId", "worker")
_ID = re.compile(r"[\w.@-]{1,100}", re.ASCII)
_MTURK_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
_MTURK_SITES = ("https://www.mturk.com", "https://workersandbox.mturk.com")
_PROLIFIC_COMPLETION = "https://app.prolific.com/submissions/complete"


@dataclass(frozen=True)
class Platform:
    name: str = ""
    """It is empty if the worker typed their id."""
    submit_to: str = ""
    """MTurk's address for a finished assignment. Anyone can write a link, so only MTurk's own hosts are kept."""
    assignment_id: str = ""

    @classmethod
    def of(cls, query: Mapping[str, str]) -> "Platform":
        if query.get("PROLIFIC_PID"):
            return cls("Prolific")
        site, assignment = query.get("turkSubmitTo", "").rstrip("/"), query.get("assignmentId", "")
        if site in _MTURK_SITES and is_id(assignment):
            return cls("MTurk", f"{site}/mturk/externalSubmit", assignment)
        return cls()

    def completion_address(self, code: str) -> str | None:
        return f"{_PROLIFIC_COMPLETION}?{urlencode({'cc': code})}" if self.name == "Prolific" else None


def is_preview(query: Mapping[str, str]) -> bool:
    return query.get("assignmentId") == _MTURK_PREVIEW


def worker_id(query: Mapping[str, str]) -> str:
    """The first that is well formed, or else the first: a platform may leave a placeholder unfilled."""
    given = [value for name in _WORKER_PARAMETERS if (value := query.get(name, "").strip())]
    return next(filter(is_id, given), given[0] if given else "")


def is_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))
