"""What one annotator has been given and has done, and what follows from it."""

import typing
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from ls_mbcoref.study.protocol import Protocol

OPEN, ABANDONED, SKIPPED, SUBMITTED = "open", "abandoned", "skipped", "submitted"


class Handout(typing.Protocol):
    """One document for one annotator: a task, or else a gold document. The server's `Assignment` is one."""

    task_id: int | None
    gold_id: int | None
    text_key: str
    state: str
    match: float | None
    """Only a submitted test has a match; a practice document is not marked."""


class Ending(StrEnum):
    """The reason why an annotator gets no further document."""

    REVOKED = "revoked"
    FAILED = "failed"
    FINISHED = "finished"
    NO_GOLD = "out of gold"


@dataclass(frozen=True)
class Progress:
    history: Sequence[Handout]
    """The one that they touched last comes last."""
    failed: bool = False
    revoked: bool = False
    seed: str = ""
    """It gives this annotator an order of tests of their own."""

    def in_state(self, state: str) -> list[Handout]:
        return [each for each in self.history if each.state == state]

    @property
    def done(self) -> list[Handout]:
        """Submitted tasks and tests count as work. Practice does not."""
        return [each for each in self.in_state(SUBMITTED) if each.task_id or each.match is not None]

    @property
    def untested(self) -> list[Handout]:
        """The work since their last test, latest first, is what failing the next test sets aside."""
        return list(takewhile(lambda each: each.match is None, reversed(self.done)))

    def state(self, next_step: Handout | Ending) -> str:
        if isinstance(next_step, Ending):
            return next_step.value
        return "active" if self.history else "invited"

    def earns_code(self, protocol: Protocol, *, from_crowd: bool) -> bool:
        """Crowd workers end with a completion code, and so does everyone else if the study has a fixed one."""
        return bool(self.done) and not self.failed and (from_crowd or bool(protocol.completion_code))
