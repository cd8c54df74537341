"""Which document an annotator gets next, and what becomes of one that they hand in."""

import typing
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, takewhile, tee

from ls_mbcoref.model.document import FAILED, LATE, SURPLUS, UNTESTED, content_id
from ls_mbcoref.study.judging import Verdict
from ls_mbcoref.study.progress import ABANDONED, DELETED, OPEN, SKIPPED, Ending, Handout, Progress
from ls_mbcoref.study.protocol import Protocol

SET_ASIDE = frozenset({SURPLUS, FAILED})
"""Work with one of these flags is kept, but does not count as an annotation of its document."""
_TESTS_SHOWN_FOR_ONE = 2
"""A skipped test is replaced once. Otherwise skipping would show a worker every test."""


class Holder(typing.NamedTuple):
    """Someone who has begun a work, and is neither idle, nor stopped, nor at their quota."""

    annotator: int
    reached: int
    """It is where the furthest part that they were given begins."""


class Pool(typing.Protocol):
    """What a study could give one annotator. Each question costs the server a query."""

    @property
    def annotator(self) -> int: ...

    @property
    def practice(self) -> Sequence[Handout]: ...

    @property
    def tests(self) -> Sequence[Handout]: ...

    def tasks(self) -> Iterable[Handout]:
        """These have room and are new to the annotator. They are read only as far as the first that will do."""

    def parts(self, part: Handout) -> Iterable[Handout]:
        """Those of `tasks` that belong to the same work as `part`, in the order of the text."""

    def room(self, handout: Handout) -> int:
        """How many more people may take it."""

    def holders(self) -> Mapping[str, Sequence[Holder]]:
        """Those of each work, in the order in which they began it."""

    def another_could_take(self, part: Handout) -> bool:
        """Whether someone else is at work who has not yet got as far as `part` in its work."""

    def unfinished_tasks(self) -> Iterable[Handout]:
        """These are new to the annotator, and may come free if they have no room now."""


def next_step(
    progress: Progress, protocol: Protocol, load_pool: Callable[[], Pool], *, wants_skipped: bool = False
) -> Handout | Ending:
    """The first rule that applies decides. The result is an ending, or a handout from the history or the pool.

    What was skipped comes back when nothing new is left, but straight after a skip only if `wants_skipped`.
    """
    if progress.revoked:
        return Ending.REVOKED
    if progress.failed:
        return Ending.FAILED
    if progress.dismissed:
        return Ending.FINISHED
    if held := progress.in_state(OPEN):
        return held[0]
    choices = _Choices(progress, protocol, load_pool(), wants_skipped)
    if practice := choices.practice():
        return practice
    if protocol.tests_at_entry(from_crowd=progress.from_crowd) and choices.needs_pass and choices.task:
        return next(iter(choices.skipped_tests), None) or choices.unseen_test() or Ending.NO_GOLD
    if choices.test_is_due and choices.may_see_another_test and (test := choices.unseen_test()):
        return test
    if choices.skipped_tests and (not choices.task or progress.since_last_test > protocol.gold_every):
        # All that they skipped comes round, so that coming back does not mark a test.
        return choices.second_chance() or Ending.TEST_SKIPPED
    if not choices.task:
        return choices.ending()
    out_of_gold = choices.round_is_over and not choices.skipped_tests
    return Ending.NO_GOLD if out_of_gold and protocol.when_gold_runs_out == "stop" else choices.task


def may_skip(handout: Handout, progress: Progress, protocol: Protocol, *, is_practice: bool) -> bool:
    """Practice and the entry test stand before all else, so nothing could take their place."""
    is_at_entry = protocol.tests_at_entry(from_crowd=progress.from_crowd) and not progress.has_passed
    return not (is_practice or (handout.gold_id and is_at_entry))


def submission_flags(*, has_room: bool, late: bool, failed: bool, has_tests: bool) -> list[str]:
    """Ann leaves a document, Bo takes her place, and then Ann submits after all: her work is surplus."""
    applies = {LATE: late, SURPLUS: not has_room, FAILED: failed, UNTESTED: has_tests and has_room and not failed}
    return [flag for flag in applies if applies[flag]]


@dataclass
class _Choices:
    """What `next_step` chooses among."""

    progress: Progress
    protocol: Protocol
    pool: Pool
    wants_skipped: bool

    def practice(self) -> Handout | None:
        in_use = {each.gold_id for each in self.pool.practice}
        skipped = (each for each in self.progress.in_state(SKIPPED) if each.gold_id in in_use)
        return next(chain(skipped, self._unseen(self.pool.practice)), None)

    def unseen_test(self) -> Handout | None:
        tests = self._unseen(self.pool.tests)
        return min(tests, key=lambda each: content_id(self.progress.seed, each.text_key), default=None)

    @cached_property
    def skipped_tests(self) -> list[Handout]:
        in_use = {each.gold_id for each in self.pool.tests}
        return [each for each in self.progress.skipped_gold if each.gold_id in in_use]

    @property
    def needs_pass(self) -> bool:
        return bool(self.pool.tests) and not self.progress.has_passed

    @property
    def round_is_over(self) -> bool:
        """Skips are not counted, so they neither bring a test nearer nor put one off."""
        return bool(self.pool.tests) and self.progress.since_last_test >= self.protocol.gold_every - 1

    @property
    def test_is_due(self) -> bool:
        """Besides the regular tests, whoever would reach their code without a pass gets one as their last document.

        So does whoever has missed a test. If they have passed none yet, their second chance comes at once.
        """
        is_last = len(self.progress.done) + 1 == self.protocol.quota
        if self.skipped_tests or (self.round_is_over and not self._has_met_quota):
            return True
        if Verdict.MISSED in self.progress.verdicts and (is_last or self.needs_pass):
            return True
        return self._code_needs_test and (is_last or not self.task)

    @property
    def may_see_another_test(self) -> bool:
        """After a skipped test, the next takes a submission: mere skipping shows only ordinary documents."""
        just_skipped_one = any(each in self.skipped_tests for each in self.progress.just_skipped)
        return len(self.skipped_tests) < _TESTS_SHOWN_FOR_ONE and not just_skipped_one

    @cached_property
    def task(self) -> Handout | None:
        """They go back to a task that they left if it is still free, else on with their work, else to a new one."""
        if self._has_met_quota:
            return None
        left = [each for each in self.progress.in_state(ABANDONED) if self.pool.room(each)]
        free, free_again = tee(self._free_tasks())
        return (
            next(filter(self._is_in_order, left), None)
            or self._next_part()
            or self._new_task(free)
            or next(filter(self._may_have, chain(left, free_again)), None)
            or self.second_chance()
        )

    def second_chance(self) -> Handout | None:
        """What they skipped, and what was deleted or set aside, comes last: there may be nobody else to do it."""
        too_soon = [] if self.wants_skipped else self.progress.just_skipped
        for each in self.progress.history:
            if (each.state in (SKIPPED, DELETED) or each.set_aside) and each not in too_soon:
                may_take_task = each.task_id and not self._has_met_quota
                if each in self.skipped_tests or (may_take_task and self.pool.room(each) and self._may_have(each)):
                    return each
        return None

    def ending(self) -> Ending:
        if self._code_needs_test:
            return Ending.NO_GOLD
        may_get_more = not self._has_met_quota and any(self._new(self.pool.unfinished_tasks()))
        return Ending.WAITING if may_get_more else Ending.FINISHED

    @property
    def _has_met_quota(self) -> bool:
        return 0 < self.protocol.quota <= len(self.progress.done)

    @property
    def _code_needs_test(self) -> bool:
        progress = self.progress
        awaits_code = progress.works_for_code(self.protocol) and not progress.has_code
        return self.needs_pass and awaits_code and bool(progress.done)

    def _unseen(self, gold: Iterable[Handout]) -> list[Handout]:
        seen = {each.text_key for each in self.progress.history}
        return [each for each in gold if each.text_key not in seen]

    def _new(self, tasks: Iterable[Handout]) -> Iterable[Handout]:
        """Nobody gets a text that they met as gold."""
        seen_as_gold = {each.text_key for each in self.progress.history if each.gold_id}
        return (each for each in tasks if each.text_key not in seen_as_gold)

    def _next_part(self) -> Handout | None:
        latest = next((each for each in reversed(self.progress.history) if each.task_id), None)
        return self._first_part(latest) if latest and latest.work else None

    def _free_tasks(self) -> Iterator[Handout]:
        """The pool is asked only if this is read."""
        yield from self._new(self.pool.tasks())

    def _new_task(self, free: Iterable[Handout]) -> Handout | None:
        """They join others in a work that needs several people only when there is nothing else to do."""
        shared = None
        for each in filter(self._is_theirs_in_order, free):
            if not each.work:
                return each
            if not self._seniors(each.work):
                return self._first_part(each)
            shared = shared or each
        return shared and self._first_part(shared)

    def _first_part(self, part: Handout) -> Handout | None:
        return next(filter(self._is_theirs_in_order, self._new(self.pool.parts(part))), None)

    def _is_in_order(self, task: Handout) -> bool:
        return not task.work or task.offset >= self._reached.get(task.work, 0)

    def _may_have(self, task: Handout) -> bool:
        """An earlier part follows a later one only where nobody who is at work could take it in order."""
        return not self._is_kept_for_others(task) and (
            self._is_in_order(task) or not self.pool.another_could_take(task)
        )

    def _is_theirs_in_order(self, task: Handout) -> bool:
        return self._is_in_order(task) and not self._is_kept_for_others(task)

    def _is_kept_for_others(self, task: Handout) -> bool:
        """Chains end where a work changes hands, so its parts are kept for those who began it.

        Ann began it, and then Bo. A part ahead of them both that needs one annotation is Ann's, and one that needs two
        is also Bo's. Cy gets neither until one of them leaves.
        """
        coming = sum(each.reached < task.offset for each in self._seniors(task.work)) if task.work else 0
        return coming > 0 and coming >= self.pool.room(task)

    def _seniors(self, work: str) -> list[Holder]:
        """Whoever comes back after being idle is no holder, and so stands behind their successor."""
        return list(takewhile(lambda each: each.annotator != self.pool.annotator, self._holders.get(work, ())))

    @cached_property
    def _holders(self) -> Mapping[str, Sequence[Holder]]:
        return self.pool.holders()

    @cached_property
    def _reached(self) -> dict[str, int]:
        """For each work, where the furthest part that they were given begins."""
        return {each.work: each.offset for each in sorted(self.progress.history, key=lambda each: each.offset)}
