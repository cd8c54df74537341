"""Whom the crowd's link lets in."""

from dataclasses import dataclass
from enum import StrEnum

from ls_mbcoref.study.protocol import Protocol


class Refusal(StrEnum):
    ID_TAKEN = "id_taken"
    STOPPED = "stopped"
    KEPT_APART = "kept_apart"
    SCREENED_OUT = "screened_out"
    CLOSED = "closed"


@dataclass(frozen=True)
class Arrival:
    """What one study knows of a worker id, and of the browser that brings it."""

    is_enrolled: bool = False
    is_anothers: bool = False
    """Another browser has claimed the id in this study."""
    is_revoked: bool = False
    is_kept_apart: bool = False
    """The id or the browser has joined a study from which this one is kept apart."""
    browser_failed: bool = False
    """This browser failed a test here, under any id."""


def refusal(arrival: Arrival, protocol: Protocol, *, entrants: int, closed: bool) -> Refusal | None:
    """Whoever is in may always come back, so a closed door or a full study locks nobody out of their work."""
    if arrival.is_enrolled:
        return Refusal.ID_TAKEN if arrival.is_anothers else Refusal.STOPPED if arrival.is_revoked else None
    if arrival.is_kept_apart:
        return Refusal.KEPT_APART
    if arrival.browser_failed:
        return Refusal.SCREENED_OUT
    return Refusal.CLOSED if closed or 0 < protocol.max_entrants <= entrants else None
