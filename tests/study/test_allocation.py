"""Who gets which document, with lists in place of the server's tables."""

from dataclasses import replace

import pytest

from ls_mbcoref.study.allocation import SET_ASIDE, Holder, may_skip, next_step, submission_flags
from ls_mbcoref.study.progress import ABANDONED, DELETED, OPEN, SKIPPED, SUBMITTED, Ending, Progress
from ls_mbcoref.study.protocol import Protocol
from tests.study.handouts import ListedPool, Worker, gold, practice, task


def step(history, *, tasks=(), tests=(), practices=(), room=True, seed="", **settings):
    pool = ListedPool(practices, tests, lambda: tasks, room)
    return next_step(Progress(history, seed=seed), Protocol(**settings), lambda: pool)


def work(task_count, test_count, **options):
    worker = Worker(task_count, test_count, **options)
    return worker.run(), worker.next()


@pytest.mark.parametrize(
    ("tasks", "tests", "options", "order", "ending"),
    [
        (10, 3, {}, "ddddtddddtdd", Ending.FINISHED),
        (4, 3, {}, "ddddt", Ending.FINISHED),
        (6, 0, {}, "dddddd", Ending.FINISHED),
        (6, 1, {"gold_every": 3}, "ddtdd", Ending.NO_GOLD),
        (4, 1, {"gold_every": 3}, "ddtdd", Ending.FINISHED),
        (6, 1, {"gold_every": 3, "when_gold_runs_out": "continue"}, "ddtdddd", Ending.FINISHED),
        (6, 3, {"gold_every": 3, "quota": 4}, "ddtd", Ending.FINISHED),
        (6, 3, {"gold_every": 3, "quota": 4, "practices": [practice()]}, "pddtd", Ending.FINISHED),
        (20, 3, {"entry_test": True, "quota": 11, "practices": [practice()]}, "ptddddtddddt", Ending.FINISHED),
        (0, 3, {"entry_test": True}, "", Ending.FINISHED),
        (9, 3, {"quota": 4}, "dddd", Ending.FINISHED),
        (9, 3, {"quota": 4, "from_crowd": True, "entry_test": False}, "dddt", Ending.FINISHED),
        (9, 3, {"quota": 1, "from_crowd": True, "entry_test": False}, "dt", Ending.FINISHED),
        (2, 3, {"completion_code": "DONE"}, "ddt", Ending.FINISHED),
        (6, 3, {"from_crowd": True}, "tddddtdd", Ending.FINISHED),
        (0, 3, {"from_crowd": True}, "", Ending.FINISHED),
    ],
)
def test_the_order_of_practice_documents_and_tests(tasks, tests, options, order, ending):
    assert work(tasks, tests, **options) == (order, ending)


@pytest.mark.parametrize(
    ("standing", "expected"),
    [({}, task(1)), ({"failed": True}, Ending.FAILED), ({"failed": True, "revoked": True}, Ending.REVOKED)],
)
def test_someone_who_is_stopped_or_holds_a_document_costs_no_look_at_the_pool(standing, expected):
    assert next_step(Progress([task(1)], **standing), Protocol(), pytest.fail) == expected


def test_skipping_shows_one_test_and_brings_nothing_back_unasked():
    worker = Worker(12, 9, from_crowd=True, entry_test=False)
    assert (worker.run(4), worker.run(skips="dt")) == ("dddd", "TDDDDDDDD")
    assert (worker.next(), worker.has_code) == (Ending.TEST_SKIPPED, False)
    assert worker.run(10, skips="dt", wants_skipped=True) == "TDDDDDDDDT"
    assert len({each.text_key for each in worker.history if each.gold_id}) == 1


def test_whoever_skips_just_the_tests_sees_two_and_gets_neither_documents_nor_a_code():
    worker = Worker(30, 9, from_crowd=True, entry_test=True)
    assert (worker.run(1), worker.run(skips="t")) == ("t", "ddddTdTdTT")
    assert (worker.next(), worker.has_code) == (Ending.TEST_SKIPPED, False)
    assert len({each.text_key for each in worker.history if each.gold_id}) == 3
    assert worker.run(6, wants_skipped=True) == "tddddt"


@pytest.mark.parametrize(
    ("settings", "first"),
    [({}, "t"), ({"entry_test": False}, "d"), ({"pass_mark": 0.9}, "d"), ({"from_crowd": False}, "d")],
)
def test_by_default_a_crowd_begins_with_a_test(settings, first):
    assert Worker(30, 9, **{"from_crowd": True, **settings}).run(1) == first


def test_one_skipped_test_costs_an_honest_worker_nothing():
    worker = Worker(6, 3, from_crowd=True, entry_test=False)
    assert (worker.run(4), worker.run(1, skips="t"), worker.run(), worker.has_code) == ("dddd", "T", "dtd", True)


def test_a_document_that_the_only_annotator_skipped_comes_back_last_or_when_asked_for():
    worker = Worker(3, 0)
    assert (worker.run(1, skips="d"), worker.run(2), worker.next()) == ("D", "dd", task(1, SKIPPED))
    assert (worker.run(skips="d"), worker.next()) == ("D", Ending.FINISHED)
    assert (worker.run(wants_skipped=True), len(worker.progress.documents)) == ("d", 3)


@pytest.mark.parametrize("lost", [task(1, DELETED), replace(task(1, SUBMITTED), set_aside=True)])
def test_work_that_no_longer_counts_comes_back_last_if_nobody_has_redone_it(lost):
    assert step([lost], tasks=[task(2)]) == task(2)
    assert (step([lost]), step([lost], room=False)) == (lost, Ending.FINISHED)
    assert Progress([task(1, DELETED)]).documents == []


def test_practice_and_the_entry_test_cannot_be_skipped():
    entry = Protocol(entry_test=True)
    assert not may_skip(practice(), Progress([]), Protocol(), is_practice=True)
    assert not may_skip(gold(1), Progress([]), entry, is_practice=False)
    assert may_skip(gold(2), Progress([gold(1, SUBMITTED, "passed")]), entry, is_practice=False)
    assert step([practice(SKIPPED)], practices=[practice()], tasks=[task(1)]) == practice(SKIPPED)


def test_they_wait_while_others_hold_what_is_left():
    pool = ListedPool(held=[task(1)])
    assert next_step(Progress([]), Protocol(), lambda: pool) == Ending.WAITING
    assert next_step(Progress([task(2, SUBMITTED)]), Protocol(quota=1), lambda: pool) == Ending.FINISHED


def test_a_skipped_document_does_not_bring_a_test_nearer():
    assert step([task(1, SKIPPED)], tasks=[task(2)], tests=[gold(1)], gold_every=2) == task(2)


def test_each_annotator_has_an_order_of_tests_of_their_own():
    def first(seed, tests):
        return step([task(1, SUBMITTED)], tests=tests, seed=seed, gold_every=2).gold_id

    tests = [gold(number) for number in range(1, 21)]
    assert len({first(seed, tests) for seed in "abcdefgh"}) > 1
    assert first("a", tests) == first("a", tests[::-1])


def test_a_document_that_they_left_comes_back_only_while_it_has_room():
    assert step([task(5, ABANDONED)], tasks=[task(1)]) == task(5, ABANDONED)
    assert step([task(5, ABANDONED)], tasks=[task(1)], room=False) == task(1)


def test_a_text_met_as_gold_is_passed_over_and_no_more_tasks_are_read_than_needed():
    tasks = iter([replace(task(1), text_key="test 1"), task(2), task(3)])
    assert step([gold(1, SUBMITTED, "passed")], tasks=tasks) == task(2)
    assert list(tasks) == [task(3)]


def test_a_text_met_as_a_task_is_no_test():
    history, tests = [task(1, SUBMITTED)], [replace(gold(1), text_key="document 1")]
    assert step(history, tasks=[task(2)], tests=tests, gold_every=2) == Ending.NO_GOLD


@pytest.mark.parametrize("verdict", ["failed", "passed"])
def test_a_failure_sets_aside_what_was_submitted_since_the_last_test_whether_or_not_that_was_passed(verdict):
    before = [task(1, SUBMITTED), gold(1, SUBMITTED, verdict)]
    since = [task(2, SUBMITTED), task(3, SKIPPED), practice(SUBMITTED), task(4, SUBMITTED), gold(2)]
    assert [each.task_id for each in Progress(before + since).untested] == [4, 2]


def test_a_missed_entry_test_gets_a_second_chance_and_the_quota_still_ends_on_a_test():
    worker = Worker(20, 4, from_crowd=True, entry_test=True, quota=11)
    assert (worker.run(1, verdict="missed"), worker.run(), worker.has_code) == ("t", "tddddtdddt", True)


def test_a_missed_test_leaves_the_work_before_it_to_the_next_one():
    worker = Worker(20, 4, gold_every=3)
    assert (worker.run(3), worker.run(5, verdict="missed"), len(worker.progress.untested)) == ("ddt", "ddtdd", 4)
    assert (worker.run(1), worker.progress.untested) == ("t", [])


def test_whoever_misses_the_only_test_is_screened_out_without_a_completion_code():
    worker = Worker(2, 1, from_crowd=True, entry_test=False)
    assert (worker.run(verdict="missed"), worker.has_code) == ("ddt", False)
    assert worker.progress.is_screened_out(worker.next())


@pytest.mark.parametrize(
    ("circumstances", "flags", "set_aside"),
    [
        ({}, [], False),
        ({"late": True, "has_tests": True}, ["late", "untested"], False),
        ({"late": True, "has_room": False}, ["late", "surplus"], True),
        ({"failed": True, "has_tests": True}, ["failed"], True),
    ],
)
def test_the_flags_of_a_submission(circumstances, flags, set_aside):
    usual = {"has_room": True, "late": False, "failed": False, "has_tests": False}
    assert submission_flags(**usual | circumstances) == flags
    assert bool(SET_ASIDE.intersection(flags)) == set_aside


def test_work_is_late_only_past_a_limit():
    assert [Protocol(minutes=1).is_late(seconds) for seconds in (60, 61)] == [False, True]
    assert not Protocol().is_late(1e9)


def test_an_annotators_state():
    assert Progress([]).state(task(1)) == Progress([]).state(Ending.FINISHED) == "invited"
    assert Progress([], opened_link=True).state(Ending.WAITING) == "waiting"
    assert Progress([task(1)]).state(task(1)) == "active"
    assert Progress([task(1)]).state(Ending.NO_GOLD) == "out of gold"


def test_a_completion_code_takes_work_an_ending_and_no_failure():
    worked, done = Progress([task(1, SUBMITTED)], from_crowd=True), Ending.FINISHED
    assert worked.earns_code(Protocol(), done)
    assert not worked.earns_code(Protocol(), task(2))
    assert replace(worked, has_code=True).earns_code(Protocol(), task(2))
    assert not replace(worked, from_crowd=False).earns_code(Protocol(), done)
    assert replace(worked, from_crowd=False).earns_code(Protocol(completion_code="DONE"), done)
    assert not replace(worked, failed=True, has_code=True).earns_code(Protocol(), Ending.FAILED)
    assert not Progress([practice(SUBMITTED), task(1, SKIPPED)], from_crowd=True).earns_code(Protocol(), done)


def test_stopping_someone_leaves_their_code_and_rejecting_their_work_does_not():
    stopped = Progress([task(1, SUBMITTED)], revoked=True, from_crowd=True, has_code=True)
    assert stopped.earns_code(Protocol(), Ending.REVOKED)
    rejected = replace(stopped, history=[replace(task(1, SUBMITTED), set_aside=True)])
    assert not rejected.earns_code(Protocol(), Ending.REVOKED)


def test_nobody_gets_a_code_because_the_only_test_cannot_be_given_to_them():
    progress = Progress([task(1, SUBMITTED)], from_crowd=True)
    ending = next_step(progress, Protocol(), lambda: ListedPool(tests=[replace(gold(1), text_key="document 1")]))
    assert (ending, progress.earns_code(Protocol(), ending)) == (Ending.NO_GOLD, False)


def part(work, number, state=OPEN):
    return replace(task(ord(work) * 100 + number, state), work=work, offset=number * 1000)


def next_part(history, tasks, **others):
    return next_step(Progress(history), Protocol(), lambda: ListedPool(free=lambda: tasks, **others))


def test_a_work_is_begun_at_its_first_part_and_carried_on():
    assert next_part([], [part("a", 3), part("a", 1), part("a", 2)]) == part("a", 1)
    assert next_part([part("b", 1, SUBMITTED)], [task(1), part("a", 1), part("b", 3), part("b", 2)]) == part("b", 2)


def test_anothers_work_is_kept_for_them_but_for_a_second_annotation_or_a_part_that_they_passed():
    anothers = {"held_works": {"a": [Holder(7, part("a", 2).offset)]}}
    assert next_part([], [part("a", 3), part("b", 1)], places=2, **anothers) == part("b", 1)
    assert next_part([], [part("a", 3), part("a", 4)], **anothers) == Ending.WAITING
    assert next_part([], [part("a", 3), part("a", 4)], places=2, **anothers) == part("a", 3)
    assert next_part([], [part("a", 1), part("a", 3)], **anothers) == part("a", 1)
    assert next_part([part("a", 1, SUBMITTED)], [part("a", 3)], **anothers) == Ending.WAITING


def test_an_earlier_part_comes_only_when_nothing_else_is_left_and_nobody_else_could_take_it():
    history = [part("a", 2, SUBMITTED)]
    assert next_part(history, [part("a", 1), task(1)]) == task(1)
    assert next_part(history, [part("a", 1)], others_could_take=True) == Ending.WAITING
    assert next_part(history, [part("a", 1)]) == part("a", 1)
    assert next_part([part("a", 1, ABANDONED), *history], [part("a", 3)]) == part("a", 3)
