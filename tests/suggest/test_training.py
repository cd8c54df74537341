from dataclasses import replace

import numpy as np
import pytest

from ls_mbcoref.model.document import ADJUDICATED, Annotation, Document, Provenance
from ls_mbcoref.plumbing.dense_network import Network
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.adaptation import adapt
from ls_mbcoref.suggest.folds import deal, group_of
from ls_mbcoref.suggest.outcomes import human_annotations
from ls_mbcoref.suggest.ranking.calibration import Calibration, signals
from tests.suggest.stories import SUBJECT, TOWN, story


@pytest.fixture(scope="module")
def light():
    return load_suggester("light")


def having(document, **changes):
    annotation = document.annotations[0]
    answers = tuple(replace(each, **changes) for each in annotation.answers)
    return replace(document, annotations=(replace(annotation, answers=answers),))


def test_a_convention_of_the_annotators_is_learnt_and_measures_better(light):
    training = adapt([story(number, TOWN) for number in range(5)], light)
    comparison = training.held_out
    assert (comparison.answers, comparison.old_exact_match, comparison.is_better) == (30, 0, True)
    assert comparison.new_exact_match > 0.8
    assert {each.antecedents for each in training.model.suggest(story(20)).answers} == {(TOWN,)}
    assert training.model.has_seen(story(4)) and not training.model.has_seen(story(20))
    assert adapt([story(number, TOWN) for number in range(5)], light, training.model).held_out.answers == 0


def test_answers_that_the_model_already_gives_do_not_make_it_better(light):
    comparison = adapt([story(number, SUBJECT) for number in range(5)], light).held_out
    assert (comparison.new_exact_match, comparison.old_exact_match, comparison.is_better) == (1, 1, False)


def test_kept_suggestions_are_no_evidence_for_a_new_model(light):
    documents = [having(story(number, TOWN), suggestion="kept") for number in range(5)]
    comparison = adapt(documents, light).held_out
    assert (comparison.answers, comparison.is_better) == (0, False)


def test_a_model_that_wins_the_corrections_and_loses_the_kept_suggestions_is_not_better(light):
    corrected = [having(story(number, TOWN), suggestion="changed") for number in range(6)]
    kept = [having(story(number, SUBJECT), suggestion="kept") for number in range(6, 14)]
    comparison = adapt(corrected + kept, light).held_out
    assert comparison.new_exact_match > comparison.old_exact_match
    assert not comparison.is_better


def test_training_twice_gives_the_same_model(light):
    documents = [story(number, TOWN) for number in range(2)]
    assert adapt(documents, light).model.version == adapt(documents, light).model.version


def test_from_scratch_forgets_the_papers_corpus(light):
    known = Document("d", "Other words.", "Saosin")
    model = adapt([story(number, SUBJECT) for number in range(2)], light.from_scratch()).model
    assert light.has_seen(known) and not model.has_seen(known)


def test_one_title_is_too_few(light):
    with pytest.raises(MbcorefError, match="at least 2 titles"):
        adapt([story(0, TOWN), replace(story(1, TOWN), title=story(0).title), story(2)], light)


def test_the_parts_of_one_book_teach_and_later_parts_test_what_was_adopted(light):
    parts = [replace(story(n, TOWN), title="Book", provenance=Provenance(parent_id="book")) for n in range(10)]
    first = adapt(parts[:5], light)
    assert first.held_out.is_better
    assert adapt(parts, light, rival=first.model).held_out.documents == 5


def test_a_reviewer_outranks_annotators_and_a_model_does_not_count():
    document = story(0, TOWN)
    own = document.annotations[0]
    model, reviewer = Annotation("model:x", own.answers), Annotation("rev", own.answers, flags=(ADJUDICATED,))
    assert human_annotations(replace(document, annotations=(model, own))) == [own]
    settled = tuple(replace(each, confidence=1, decided_by="reviewer") for each in own.answers)
    assert human_annotations(replace(document, annotations=(own, reviewer))) == [replace(reviewer, answers=settled)]


def test_folds_keep_titles_and_the_parts_of_a_text_together():
    part = Provenance(parent_id="book")
    assert group_of(Document("a", "One.", "Nas")) == group_of(Document("b", "Two.", " nas"))
    assert group_of(Document("a", "One.", provenance=part)) == group_of(Document("b", "Two.", provenance=part))
    assert group_of(Document("a", "One.")) != group_of(Document("b", "Two."))
    assert deal(list("abacbd"), 3) == [0, 1, 0, 2, 1, 2]


def test_calibration_corrects_overconfidence_and_finds_a_precise_threshold():
    random = np.random.default_rng(0)
    chances = random.uniform(0.2, 0.99, 20_000)
    claimed, is_right = chances**2 / (chances**2 + (1 - chances) ** 2), random.random(len(chances)) < chances
    given = signals(claimed, np.ones(len(claimed)), False)
    calibration = Calibration().refitted(given, is_right)
    confidence = calibration.confidence(given)
    assert np.abs(confidence - chances).max() < 0.03
    assert 0.9 <= is_right[confidence >= calibration.threshold].mean() < 0.93


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    network, inputs = Network.random([3, 4, 2], random), random.normal(size=(5, 3))
    gradients, _ = network.backward(network.forward(inputs), np.ones((5, 2)))
    for parameter, gradient in zip(network.parameters, gradients, strict=True):
        before = network(inputs).sum()
        parameter.flat[1] += 1e-3
        assert (network(inputs).sum() - before) / 1e-3 == pytest.approx(gradient.flat[1], abs=1e-2)
