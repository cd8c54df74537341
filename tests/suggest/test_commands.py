import json
from dataclasses import replace

import pytest

from ls_mbcoref.formats import write_documents
from ls_mbcoref.problems import raise_problem
from tests.suggest.stories import SUBJECT, TOWN, story
from tests.support import public_data, run


def written(path, documents, format="jsonl"):
    write_documents(documents, path, format, raise_problem)
    return path


@pytest.fixture(scope="module")
def adapted(tmp_path_factory):
    """A corpus in which every pronoun is the town, a model trained on it, and what `train` printed."""
    folder = tmp_path_factory.mktemp("adapted")
    corpus = written(folder / "towns.jsonl", [story(number, TOWN) for number in range(5)])
    return corpus, folder / "towns.npz", run("train", corpus, "-o", folder / "towns.npz").stdout


def test_suggest_answers_a_released_file_that_has_no_annotations(tmp_path):
    run("suggest", written(tmp_path / "in.json", [story(0)], "released"), "-o", tmp_path / "out.json")
    record = json.loads((tmp_path / "out.json").read_text())["story-0"]
    assert [name for _, _, name in record["a1"]["para_ann"]] == ["mary okafor"] * 6


def test_suggest_replaces_the_annotations(tmp_path):
    record = json.loads(run("suggest", written(tmp_path / "in.jsonl", [story(0, TOWN)])).stdout)["story-0"]
    assert "a2" not in record
    assert {name for _, _, name in record["a1"]["para_ann"]} == {"mary okafor"}


def test_suggest_reads_plain_text_and_a_threshold_leaves_answers_out(tmp_path):
    (tmp_path / "note.txt").write_text(story(0).text)
    for threshold, rows in (("0", 6), ("1", 0)):
        printed = run("suggest", tmp_path / "note.txt", "--task", "span", "--format", "csv", "--threshold", threshold)
        assert printed.stdout.count(",span,Mary Okafor,") == rows


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["suggest", "x", "--model", "large"], "give light, neural, a file"),
        (["suggest", "x", "--project", "p"], "not both"),
        (["suggest", "x", "--suggest-everywhere"], "is for refreshing a project"),
        (["train", "x", "-o", "-"], "give -o a file name"),
    ],
)
def test_a_mistake_is_explained(arguments, message):
    assert message in run(*arguments, fails=True).stderr


@pytest.mark.parametrize("command", ["evaluate", "train"])
def test_unannotated_documents_are_refused(tmp_path, command):
    output = ["-o", tmp_path / "model.npz"] if command == "train" else []
    assert "annotated documents" in run(command, written(tmp_path / "in.jsonl", [story(0)]), *output, fails=True).stderr
    assert not (tmp_path / "model.npz").exists()


def test_train_says_that_it_beat_the_shipped_model_and_its_file_can_suggest(adapted, tmp_path):
    _, model, printed = adapted
    assert "30 answers in 5 held-out documents" in printed and "It is better than light" in printed
    assert "glasgow" in run("suggest", written(tmp_path / "in.jsonl", [story(10)]), "--model", model).stdout


def test_evaluate_gives_scores_thresholds_classes_and_baselines(tmp_path):
    corpus = written(tmp_path / "in.jsonl", [story(0, SUBJECT), story(1, SUBJECT), story(2, SUBJECT), story(3, TOWN)])
    result = json.loads(run("evaluate", corpus, "--json").stdout)
    [row] = result["by_setting"]
    assert (result["folds"], row["answers"], row["exact_match"], row["f1"]) == (None, 24, 0.75, 0.75)
    assert (row["default_threshold"]["coverage"], row["default_threshold"]["precision"]) == (1, 0.75)
    assert [each["pronoun_class"] for each in row["by_class"]] == ["personal"]
    assert (row["baselines"]["title"]["exact_match"], row["baselines"]["no_reference"]["exact_match"]) == (0.75, 0)
    assert "The model 24 0.750 0.750" in " ".join(run("evaluate", corpus).stdout.split())


def test_evaluate_leaves_out_what_the_model_was_trained_on(adapted, tmp_path):
    corpus, model, _ = adapted
    others = written(tmp_path / "in.jsonl", [story(9, TOWN), replace(story(10, TOWN), title=story(0).title)])
    printed = run("evaluate", corpus, others, "--model", model, "--json")
    result = json.loads(printed.stdout)
    assert (result["left_out"], sum(row["documents"] for row in result["by_setting"])) == (6, 1)
    assert "was trained on it" in printed.stderr


def test_evaluate_trains_from_scratch_in_folds_when_the_model_knows_every_document(adapted):
    corpus, model, _ = adapted
    assert "lower --folds" in run("evaluate", corpus, "--model", model, fails=True).stderr
    assert "from scratch in 2 folds" in run("evaluate", corpus, "--model", model, "--folds", 2).stdout


@pytest.mark.slow
def test_light_beats_the_title_rule_on_the_papers_corpus_in_folds():
    result = json.loads(run("evaluate", public_data("released/wiki-grounded.json"), "--folds", 2, "--json").stdout)
    [row] = result["by_setting"]
    assert result["from_scratch"]
    assert row["baselines"]["second_annotator"]["exact_match"] == 0.6971
    assert row["exact_match"] > row["baselines"]["title"]["exact_match"] + 0.02
