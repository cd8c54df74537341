"""Which document an annotator gets next, and what becomes of one that they hand in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ls_mbcoref.model.document import FAILED, LATE, SURPLUS, content_id
from ls_mbcoref.study.progress import ABANDONED, OPEN, SKIPPED, Ending, Handout, Progress
from ls_mbcoref.study.protocol import Protocol

SET_ASIDE = frozenset({SURPLUS, FAILED})
"""Work with one of these flags is kept, but does not count as an annotation of its document."""


@dataclass(frozen=True)
class Pool:
    """What a study could give one annotator."""

    practice: Sequence[Handout]
    tests: Sequence[Handout]
    tasks: Iterable[Handout]
    """These have room and are new to the annotator. They are read only as far as the first that will do."""
    has_room: Callable[[Handout], bool]


def next_step(progress: Progress, protocol: Protocol, load_pool: Callable[[], Pool]) -> Handout | Ending:
    """The first rule that applies decides. The result is an ending, or a handout from the history or the pool."""
    if progress.revoked:
        return Ending.REVOKED
    if progress.failed:
        return Ending.FAILED
    if held := progress.in_state(OPEN):
        return held[0]
    pool, seen = load_pool(), {each.text_key for each in progress.history}
    if practice := next((each for each in pool.practice if each.text_key not in seen), None):
        return practice
    if protocol.quota and len(progress.done) >= protocol.quota:
        return Ending.FINISHED
    # Skips are not counted, so a skipped test is followed by another.
    test_is_due = bool(pool.tests) and len(progress.untested) >= protocol.gold_every - 1
    if test_is_due and (test := _next_test(progress, pool, seen)):
        return test
    task = _next_task(progress, pool)
    if task is None:
        return Ending.FINISHED
    return Ending.NO_GOLD if test_is_due and protocol.when_gold_runs_out == "stop" else task


def submission_flags(handout: Handout, has_room: Callable[[Handout], bool], *, late: bool, failed: bool) -> list[str]:
    """Ann leaves a document, Bo takes her place, and then Ann submits after all: her work is surplus."""
    applies = {LATE: late, SURPLUS: handout.state == ABANDONED and not has_room(handout), FAILED: failed}
    return [flag for flag in applies if applies[flag]]


def _next_test(progress: Progress, pool: Pool, seen: set[str]) -> Handout | None:
    """A test that they skipped comes back only when no unseen one is left."""
    if unseen := [each for each in pool.tests if each.text_key not in seen]:
        return min(unseen, key=lambda each: content_id(progress.seed, each.text_key))
    in_use = {each.gold_id for each in pool.tests}
    return next((each for each in progress.in_state(SKIPPED) if each.gold_id in in_use), None)


def _next_task(progress: Progress, pool: Pool) -> Handout | None:
    """They go back to a task that they left if it is still free, and never get a text that they met as gold."""
    seen_as_gold = {each.text_key for each in progress.history if each.gold_id}
    left = next(filter(pool.has_room, progress.in_state(ABANDONED)), None)
    return left or next((each for each in pool.tasks if each.text_key not in seen_as_gold), None)
