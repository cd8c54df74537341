"""A study's settings, and the draw of the documents that several people annotate."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, cast

from ls_mbcoref.model.document import content_id
from ls_mbcoref.plumbing.validation import validated
from ls_mbcoref.problems import MbcorefError

AUTO = "auto"


@dataclass(frozen=True)
class Protocol:
    double: float = 0.0
    """This share of the documents is annotated by several people: `annotators` of them."""
    seed: int = 0
    gold_every: int = 5
    pass_mark: float | str = AUTO
    """Each test needs a match above this, or a perfect one. With "auto" the marks come from the gold: `judging`."""
    when_gold_runs_out: str = "stop"
    minutes: float = 0.0
    """A document that takes longer is late; 0 is no limit."""
    abandon_minutes: float = 60.0
    confirm_suggestions: bool = False
    quota: int = 0
    """An annotator gets at most this many documents, tests included; 0 is no limit."""
    completion_code: str = ""
    annotators: int = 2
    entry_test: bool | None = None
    """Nobody gets a document of the corpus before passing a test. None leaves it to `tests_at_entry`."""
    max_entrants: int = 0
    """The crowd has this many places, which those who failed or left give up; 0 is no limit."""
    reopen: bool = False
    """An annotator may go back to the document that they submitted last."""
    screened_out_code: str = ""
    """It is for the workers whose tests earned them no completion code, so that they can be paid for their time."""

    def __post_init__(self) -> None:
        is_mark = self.judges_together if isinstance(self.pass_mark, str) else 0 <= self.pass_mark <= 1
        for name, holds, rule in (
            ("double", 0 <= self.double <= 1, "between 0 and 1"),
            ("pass_mark", is_mark, f"between 0 and 1, or {AUTO}"),
            ("gold_every", self.gold_every >= 2, "2 or more"),
            ("when_gold_runs_out", self.when_gold_runs_out in ("stop", "continue"), "stop or continue"),
            ("minutes", 0 <= self.minutes <= 1e6, "between 0 and a million"),
            ("abandon_minutes", 0 < self.abandon_minutes <= 1e6, "above 0 and at most a million"),
            ("quota", self.quota >= 0, "0 or more"),
            ("annotators", 2 <= self.annotators <= 100, "between 2 and 100"),
            ("max_entrants", self.max_entrants >= 0, "0 or more"),
        ):
            if not holds:
                raise MbcorefError(f"--{name.replace('_', '-')} should be {rule}, but is {getattr(self, name)}")

    def updated(self, changes: Mapping[str, Any]) -> "Protocol":
        kinds = {each.name: cast(Any, each.type) for each in fields(self)}
        if unknown := changes.keys() - kinds.keys():
            raise MbcorefError(f"{', '.join(sorted(unknown))}: is no setting of this release; upgrade ls-mbcoref")
        checked: dict[str, Any] = {name: validated(kinds[name], value, name) for name, value in changes.items()}
        return replace(self, **checked)

    def overlap(self, *, shared: bool) -> int:
        return self.annotators if shared else 1

    @property
    def judges_together(self) -> bool:
        return self.pass_mark == AUTO

    def tests_at_entry(self, *, from_crowd: bool) -> bool:
        """By default a crowd is tested first, unless a fixed mark would stop honest workers on that one test."""
        return from_crowd and self.judges_together if self.entry_test is None else self.entry_test

    def is_late(self, seconds: float) -> bool:
        return 0 < self.minutes * 60 < seconds


PAPER = {"double": 0.3, "gold_every": 5, "pass_mark": 0.9, "minutes": 10.0}


def read_pass_mark(typed: str) -> float | str:
    """`Protocol` refuses any word but "auto"."""
    try:
        return float(typed)
    except ValueError:
        return typed.strip()


def share_of(documents: int, protocol: Protocol) -> int:
    return math.floor(protocol.double * documents + 0.5)


def choose_doubles(
    keys: Iterable[str], settled: Collection[str], last: Collection[str], protocol: Protocol
) -> set[str]:
    """The draw is seeded. It keeps the `settled` documents, and takes those in `last` only if it must."""
    ranked = sorted(keys, key=lambda key: (key not in settled, key in last, content_id(str(protocol.seed), key)))
    return set(ranked[: max(share_of(len(ranked), protocol), len(settled))])
