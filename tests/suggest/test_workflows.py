import json
from dataclasses import asdict

import pytest

from ls_mbcoref import MbcorefError, evaluate, suggest_answers, train, write
from tests.suggest.stories import SUBJECT, TOWN, said, story
from tests.support import run


def test_a_script_trains_a_model_and_suggests_with_it(tmp_path):
    training = train([story(number, TOWN) for number in range(5)], tmp_path / "towns.npz")
    assert (training.documents, training.held_out.is_better, training.from_scratch) == (5, True, False)
    [document] = suggest_answers([story(10, SUBJECT)], model=training.output)
    [annotation] = document.annotations
    assert annotation.annotator == f"model:{training.model}"
    assert {answer.antecedents for answer in annotation.answers} == {(TOWN,)}


def test_evaluating_a_file_gives_the_commands_json_and_documents_the_same_figures(tmp_path):
    documents = [story(0, SUBJECT), story(1, TOWN)]
    write(documents, tmp_path / "documents.jsonl", format="jsonl")
    result = evaluate(tmp_path / "documents.jsonl")
    assert result.by_setting[0].exact_match == 0.5
    assert evaluate(documents) == result
    assert json.dumps(asdict(result), indent=2) + "\n" == run("evaluate", tmp_path / "documents.jsonl", "--json").stdout


def test_a_script_chooses_the_mentions_of_a_text_as_the_command_does(tmp_path):
    (tmp_path / "note.txt").write_text("Mary Okafor said that she paints.")
    [document] = suggest_answers(tmp_path / "note.txt", mentions="personal")
    assert said(document, document.annotations[0]) == [("she", ["Mary Okafor"])]


@pytest.mark.parametrize(
    ("workflow", "keywords", "message"),
    [
        (suggest_answers, {"task": "relations"}, "grounded, span or full"),
        (suggest_answers, {"threshold": 80}, "from 0 to 1"),
        (suggest_answers, {"model": "large"}, "give light, neural, a file"),
        (evaluate, {"folds": 1}, "at least 2 folds"),
    ],
)
def test_a_wrong_argument_is_refused_at_the_call(workflow, keywords, message):
    with pytest.raises(MbcorefError, match=message):
        workflow([story(0, TOWN)], **keywords)
