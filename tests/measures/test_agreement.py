import json
import random
import tracemalloc
from dataclasses import replace

import pytest
from nltk.metrics import masi_distance
from nltk.metrics.agreement import AnnotationTask

import ls_mbcoref
from benchmarks.agreement import plural_answers
from ls_mbcoref.formats import read_documents
from ls_mbcoref.model.answers import answer_keys
from ls_mbcoref.model.document import ADJUDICATED
from ls_mbcoref.read_options import ReadOptions
from tests.measures.study import ADA, CHARLES, RELEASED, RIGHT, annotated, by_many, document, released, result, saved
from tests.support import run

ONE_WRONG = [CHARLES, *RIGHT[1:]]


def alpha_by_nltk(documents):
    data = [
        (annotation.annotator, (each.id, answer.mention), answer_keys([(each, answer)])[0] or frozenset([None]))
        for each in documents
        for annotation in each.annotations
        for answer in annotation.answers
    ]
    return AnnotationTask(data, distance=masi_distance).alpha()


def test_the_released_files_give_the_table_1_of_the_paper():
    rows = run("agreement", *released()).stdout.splitlines()[1:5]
    figures = [[word for word in row.split() if word[0] != "[" and word[-1] != "]"][:6] for row in rows]
    assert [" ".join(row) for row in figures] == [
        "wiki grounded 30 340 0.70 0.74",
        "wiki span 30 318 0.50 0.65",
        "QuAC grounded 30 1,656 0.65 0.67",
        "QuAC span 30 1,387 0.52 0.64",
    ]


@pytest.mark.parametrize("name", RELEASED)
def test_alpha_on_the_released_files_is_that_of_nltk(name):
    (path,) = released(name)
    documents = read_documents(path, ReadOptions(report=lambda problem: None))
    assert result("agreement", path)["alpha"] == pytest.approx(alpha_by_nltk(documents))


def test_alpha_with_four_annotators_and_gaps_is_that_of_nltk(tmp_path):
    generator = random.Random(0)
    choices = [ADA, ADA, CHARLES, (ADA, CHARLES), (ADA, "rain"), (ADA, CHARLES, "rain"), (), None]
    documents = [
        by_many(document(f"d{number}"), **{name: generator.choices(choices, k=4) for name in "wxyz"[: 1 + number % 4]})
        for number in range(40)
    ]
    measured = result("agreement", saved(tmp_path / "study.jsonl", *documents))
    assert measured["alpha"] == pytest.approx(alpha_by_nltk(documents))


def test_plural_answers_that_share_an_entity_are_not_compared_pair_by_pair():
    documents = list(plural_answers(2000))
    ls_mbcoref.agreement(documents[:2])
    tracemalloc.start()
    ls_mbcoref.agreement(documents)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 150e6  # Their four million pairs would take twice that.


def test_a_mention_counts_once_however_many_answer_it(tmp_path):
    measured = result("agreement", saved(tmp_path / "study.jsonl", by_many(ann=RIGHT, bo=RIGHT, cy=ONE_WRONG)))
    assert (measured["mentions"], measured["exact_match"]) == (4, pytest.approx((3 + 1 / 3) / 4))
    assert [(row["annotators"], row["exact_match"]) for row in measured["by_pair"]] == [
        (["ann", "bo"], 1),
        (["ann", "cy"], 0.75),
        (["bo", "cy"], 0.75),
    ]
    assert measured["intervals"]["exact_match"] is None


def test_mentions_are_paired_by_their_place_and_not_by_their_order(tmp_path):
    path = saved(tmp_path / "study.json", by_many(ann=RIGHT, bo=RIGHT), format="released")
    record = json.loads(path.read_text())
    rows = record["d"]["a2"]["para_ann"]
    rows[:] = [*rows[2:], rows[1]]
    path.write_text(json.dumps(record))
    measured = result("agreement", path)
    assert (measured["exact_match"], measured["mentions"], measured["unpaired_mentions"]) == (1, 3, 1)


def test_annotators_who_saw_suggestions_are_kept_apart(tmp_path):
    source = by_many(ann=RIGHT, bo=ONE_WRONG)
    for name in ("cy", "di"):
        source = annotated(source, name, RIGHT, suggestion="kept")
    measured = result("agreement", saved(tmp_path / "study.jsonl", source))
    assert (measured["suggestions"], measured["exact_match"]) == ("neither", 0.75)
    assert {row["suggestions"]: row["exact_match"] for row in measured["by_setting"]} == {
        "neither": 0.75,
        "both": 1,
        "one": 0.875,
    }


def test_reviews_and_models_are_left_out_and_counted(tmp_path):
    source = annotated(by_many(ann=RIGHT, bo=RIGHT), "judge", ONE_WRONG, flags=(ADJUDICATED,))
    source = annotated(source, "model:light", ONE_WRONG)
    measured = result("agreement", saved(tmp_path / "study.jsonl", source))
    assert (measured["exact_match"], measured["left_out"]) == (1, {"adjudicated": 1, "model": 1})


@pytest.mark.parametrize("format", ["jsonl", "released"])
@pytest.mark.parametrize("changed", [{"id": "other"}, {"title": "Other"}])
def test_each_annotator_may_come_in_a_file_of_their_own(tmp_path, format, changed):
    other = by_many(replace(document(entities=(CHARLES, ADA)), **changed), bo=ONE_WRONG)
    files = (
        saved(tmp_path / "ann.json", by_many(ann=RIGHT), format=format),
        saved(tmp_path / "bo.json", other, format=format),
    )
    measured = result("agreement", *files)
    assert (measured["documents"], measured["exact_match"]) == (1, 0.75)


def test_nobody_is_compared_with_their_own_copy(tmp_path):
    files = [saved(tmp_path / name, by_many(ann=RIGHT)) for name in ("monday.jsonl", "tuesday.jsonl")]
    assert "ann annotated it twice" in run("agreement", *files, fails=True).stderr


def test_a_copy_of_a_released_file_does_not_inflate_agreement(tmp_path):
    files = [
        saved(tmp_path / name, by_many(ann=RIGHT, bo=ONE_WRONG), format="released") for name in ("x.json", "y.json")
    ]
    assert result("agreement", *files)["exact_match"] == 0.75


def test_two_files_may_each_have_an_annotator_of_one_name(tmp_path):
    files = saved(tmp_path / "x.jsonl", by_many(ann=RIGHT)), saved(tmp_path / "y.jsonl", by_many(ann=ONE_WRONG))
    printed = run("agreement", *files, "--by", "pair")
    assert "ann / ann (y)" in printed.stdout
    assert "counted as two annotators" in printed.stderr


def test_an_edited_text_is_not_compared_by_position(tmp_path):
    edited = by_many(document(text=f"Once {document().text}"), bo=RIGHT)
    files = saved(tmp_path / "x.jsonl", by_many(ann=RIGHT)), saved(tmp_path / "y.jsonl", edited)
    assert "has another text" in run("agreement", *files, fails=True).stderr


def test_with_nothing_doubly_annotated_the_command_says_so(tmp_path):
    source = annotated(by_many(ann=RIGHT), "bo", RIGHT, condition="span")
    printed = run("agreement", saved(tmp_path / "study.jsonl", source, document("e")), fails=True)
    assert "No document is doubly annotated in one condition" in printed.stderr


def test_alpha_is_null_when_every_answer_is_the_same(tmp_path):
    measured = result("agreement", saved(tmp_path / "study.jsonl", by_many(ann=[ADA] * 4, bo=[ADA] * 4)))
    assert (measured["exact_match"], measured["alpha"]) == (1, None)


def test_intervals_follow_the_seed_and_have_the_width_that_theory_gives(tmp_path):
    documents = [by_many(document(f"d{n}"), ann=[ADA] * 4, bo=[(ADA, CHARLES)[n % 2]] * 4) for n in range(100)]
    path = saved(tmp_path / "study.jsonl", *documents)
    intervals = result("agreement", path)["intervals"]
    # 100 coins: resampling the 400 mentions instead would give half the width.
    assert intervals["exact_match"] == pytest.approx([0.402, 0.598], abs=0.015)
    assert result("agreement", path)["intervals"] == intervals
    assert any(result("agreement", path, "--seed", seed)["intervals"] != intervals for seed in (1, 2, 3))


def test_breakdowns_name_classes_documents_and_slots():
    printed = run("agreement", *released("wiki-span"), "--by", "class", "--by", "document", "--by", "pair").stdout
    assert all(words in printed for words in ("possessive", "London Welsh Centre", "a1 / a2", "not people"))
