"""Who gets which document, with a list in place of the server's tables."""

from dataclasses import dataclass, replace

import pytest

from ls_mbcoref.study.allocation import SET_ASIDE, Pool, next_step, submission_flags
from ls_mbcoref.study.progress import ABANDONED, OPEN, SKIPPED, SUBMITTED, Ending, Progress
from ls_mbcoref.study.protocol import Protocol


@dataclass
class Given:
    text_key: str
    task_id: int | None = None
    gold_id: int | None = None
    state: str = OPEN
    match: float | None = None


def task(number, state=OPEN):
    return Given(f"document {number}", task_id=number, state=state)


def gold(number, state=OPEN, match=None):
    return Given(f"test {number}", gold_id=number, state=state, match=match)


def practice(state=OPEN):
    return Given("practice", gold_id=99, state=state)


def step(history, *, tasks=(), tests=(), practices=(), room=True, seed="", **settings):
    pool = Pool(practices, tests, tasks, lambda handout: room)
    return next_step(Progress(history, seed=seed), Protocol(**settings), lambda: pool)


def work(task_count, test_count, **options):
    """Submits all that comes, and returns the first letter of each document, and the ending."""
    history, tests = [], [gold(number + 1) for number in range(test_count)]
    while True:
        tasks = [task(number + 1) for number in range(task_count) if task(number + 1, SUBMITTED) not in history]
        given = step(history, tasks=tasks, tests=tests, **options)
        if isinstance(given, Ending):
            return "".join(each.text_key[0] for each in history), given
        history.append(replace(given, state=SUBMITTED, match=1.0 if given in tests else None))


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


def test_a_skipped_test_is_followed_by_another_and_comes_back_last():
    history, options = [task(1, SUBMITTED), gold(1, SKIPPED)], {"tasks": [task(2)], "gold_every": 2}
    assert step(history, tests=[gold(1), gold(2)], **options) == gold(2)
    assert step([*history, gold(2, SKIPPED)], tests=[gold(1), gold(2)], **options) is history[1]
    assert step([*history, gold(2, SKIPPED)], tests=[gold(2)], **options) == gold(2, SKIPPED)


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
    assert step([gold(1, SUBMITTED, 1.0)], tasks=tasks) == task(2)
    assert list(tasks) == [task(3)]


def test_a_text_met_as_a_task_is_no_test():
    history, tests = [task(1, SUBMITTED)], [replace(gold(1), text_key="document 1")]
    assert step(history, tasks=[task(2)], tests=tests, gold_every=2) == Ending.NO_GOLD


@pytest.mark.parametrize("match", [0.0, 1.0])
def test_a_failure_sets_aside_what_was_submitted_since_the_last_test_whether_or_not_that_was_passed(match):
    before = [task(1, SUBMITTED), gold(1, SUBMITTED, match)]
    since = [task(2, SUBMITTED), task(3, SKIPPED), practice(SUBMITTED), task(4, SUBMITTED), gold(2)]
    assert [each.task_id for each in Progress(before + since).untested] == [4, 2]


@pytest.mark.parametrize(
    ("state", "room", "late", "failed", "flags", "set_aside"),
    [
        (OPEN, False, False, False, [], False),
        (ABANDONED, True, True, False, ["late"], False),
        (ABANDONED, False, True, False, ["late", "surplus"], True),
        (ABANDONED, True, False, True, ["failed"], True),
    ],
)
def test_the_flags_of_a_submission(state, room, late, failed, flags, set_aside):
    assert submission_flags(task(1, state), lambda handout: room, late=late, failed=failed) == flags
    assert bool(SET_ASIDE.intersection(flags)) == set_aside


def test_work_is_late_only_past_a_limit():
    assert [Protocol(minutes=1).is_late(seconds) for seconds in (60, 61)] == [False, True]
    assert not Protocol().is_late(1e9)


def test_an_annotators_state():
    assert Progress([]).state(task(1)) == "invited"
    assert Progress([task(1)]).state(task(1)) == "active"
    assert Progress([task(1)]).state(Ending.NO_GOLD) == "out of gold"


def test_a_completion_code_takes_work_and_no_failure():
    worked = Progress([task(1, SUBMITTED)])
    assert worked.earns_code(Protocol(), from_crowd=True)
    assert worked.earns_code(Protocol(completion_code="DONE"), from_crowd=False)
    assert not worked.earns_code(Protocol(), from_crowd=False)
    assert not replace(worked, failed=True).earns_code(Protocol(), from_crowd=True)
    assert not Progress([practice(SUBMITTED), task(1, SKIPPED)]).earns_code(Protocol(), from_crowd=True)
