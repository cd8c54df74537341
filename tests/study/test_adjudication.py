"""When a reviewer's decision still holds."""

from dataclasses import replace

import pytest

from ls_mbcoref.model.document import ADJUDICATED, FAILED
from ls_mbcoref.study.adjudication import decisions_of, outdated, with_decisions
from tests.harness.documents import annotated, numbered

STORY = numbered(1)[0]


def work(name, second, *flags):
    return replace(annotated(STORY, [[0], [second], []]).annotations[0], annotator=name, flags=flags)


def story(*annotations):
    return replace(STORY, annotations=annotations)


ANN, BO, CY, JUDGE = work("ann", 1), work("bo", 0), work("cy", "hay"), work("judge", 1, ADJUDICATED)


@pytest.mark.parametrize(
    ("now", "complete", "holds", "is_asked_again"),
    [
        (story(ANN, BO), True, True, False),
        (story(BO, ANN, CY), True, True, True),
        (story(ANN), True, False, True),
        (story(ANN, CY), True, False, True),
        (story(ANN, work("bo", "hay")), True, False, True),
        (story(ANN, work("bo", 0, FAILED)), True, False, True),
        (replace(story(ANN, BO), text=STORY.text + " The end."), True, False, True),
        (story(ANN), False, True, False),  # Bo may be in a source that was not named.
        (story(ANN, CY), False, False, True),
    ],
)
def test_a_review_follows_the_work_that_it_shows(now, complete, holds, is_asked_again):
    problems = []
    (result,) = with_decisions([now], [story(ANN, BO, JUDGE)], problems.append, complete=complete)
    assert result.annotations == (*now.annotations, *[JUDGE] * holds)
    assert [each.kind for each in problems] == ["outdated-review"] * (not holds)
    assert any(outdated([story(ANN, BO)], [now], complete=complete)) == is_asked_again


def test_a_decision_goes_with_the_dispute_when_an_annotator_is_removed_from_the_review():
    assert with_decisions([story(ANN)], [story(ANN, JUDGE)], lambda problem: None, complete=True) == [story(ANN)]


def test_a_decision_goes_to_the_copy_whose_work_was_reviewed():
    documents = with_decisions([story(CY), story(ANN, BO)], [story(ANN, BO, JUDGE)], print, complete=True)
    assert list(map(decisions_of, documents)) == [[], [JUDGE]]
