"""Other systems, evaluation, training and the backend, with full annotations."""

import json
from dataclasses import replace
from types import SimpleNamespace

import pytest

import ls_mbcoref
from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload
from ls_mbcoref.labelstudio.tasks.predictions import prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.suggest import load_suggester
from ls_mbcoref.suggest.pronoun_work import as_pronoun_work
from ml_backend.service import Service
from tests.full_study.chains import ANN, ANNS_CHAINS, BOB, PROPOSED, RENAMED, chains, full
from tests.harness.servers import wait_for
from tests.suggest.stories import nicknamed
from tests.suggest.test_language_model import chat, replying, use  # noqa: F401
from tests.support import require

GOLD = full(PROPOSED, ann=ANN)


def saying(marked):
    [annotation] = full(PROPOSED, model=marked).annotations
    return SimpleNamespace(version="mine", threshold=0.5, suggest=lambda document, condition: annotation)


def test_a_model_is_judged_by_its_chains_and_not_by_its_names():
    assert ls_mbcoref.evaluate(GOLD, model=saying(RENAMED)).exact_match == 1
    [setting] = ls_mbcoref.evaluate(full(PROPOSED, ann=ANN, cy=RENAMED), model=saying(BOB)).by_setting
    assert (setting.condition, setting.answers, setting.exact_match) == ("full", 16, 5 / 8)
    assert setting.baselines["no_reference"].exact_match == 4 / 8
    assert setting.baselines["second_annotator"].exact_match == 1


@pytest.fixture
def clusters(tmp_path):
    tokens = GOLD.text.replace(".", " .").replace(",", " ,").split()
    record = {"doc_key": "d", "tokens": tokens, "clusters": [[[0, 0], [13, 13]], [[2, 5], [7, 7]], [[9, 10], [15, 15]]]}
    (tmp_path / "system.jsonlines").write_text(json.dumps(record))
    return tmp_path / "system.jsonlines"


def test_a_resolvers_chains_are_put_on_the_proposed_mentions(clusters):
    [document] = ls_mbcoref.suggest_answers(full(PROPOSED), suggestions=clusters, task="full")
    assert chains(document) == ANNS_CHAINS
    followers = [each for each in document.annotations[0].answers if each.follows]
    assert [document.words(each.follows) for each in followers] == ["the king", "Ada", "a boat"]
    assert ls_mbcoref.evaluate(GOLD, predictions=clusters).exact_match == 1


def test_full_answers_serve_as_predictions_in_either_task():
    theirs = full(PROPOSED, entities=("Eve", "Ada"), system=BOB)
    assert ls_mbcoref.evaluate(GOLD, predictions=theirs).exact_match == 5 / 8
    assert ls_mbcoref.evaluate(as_pronoun_work(GOLD), predictions=full(PROPOSED, system=RENAMED)).exact_match == 1


def test_a_language_model_links_by_label(chat):  # noqa: F811
    chat.reply = replying(["E1"], ["NEW"], ["new"], ["M2"], ["M9"], [])
    problems, nested = [], full("[Ada|] met [[a man|]'s dog|]. [He|] fed [it|], and [it|] rained.")
    [document] = ls_mbcoref.suggest_answers(nested, model="openai:small", task="full", on_problem=problems.append)
    assert chains(document) == [["Ada"], ["a man", "He"], ["a man's dog"]]
    assert "met [3: [2: a man]'s dog]." in chat.requests[0]["messages"][1]["content"]
    assert "no answer to 1 of its mentions" in problems[0].message


@pytest.mark.slow
def test_folds_and_the_backend_learn_chains(tmp_path, caplog):
    require("torch")
    caplog.set_level("INFO")
    documents = list(map(nicknamed, range(6)))
    assert ls_mbcoref.evaluate(documents, folds=2).exact_match > ls_mbcoref.evaluate(documents).exact_match
    service = Service(load_suggester("light"), tmp_path, train_every=0)
    for number, document in enumerate(documents):
        task = TaskData.build(document, "full")
        annotation = {"id": number, **annotation_payload(task, document.annotations[0])}
        service.handle("7", "ANNOTATION_CREATED", {"task": {"id": number, "data": task.data}, "annotation": annotation})
    service.handle("7", "START_TRAINING", {})
    wait_for(lambda: "project 7" in caplog.text, 120)
    assert service.announce("7") != service.base.version, caplog.text
    assert "suggested" in str(prediction_for(TaskData.build(GOLD, "full"), service.model("7")))


TWO_MEN = "[A man|man#1] came, and [he|man#1] sat. [A man|man#2] left, and [he|man#2] ran."


def test_two_chains_with_the_same_words_are_two_entities_to_train_on():
    work = as_pronoun_work(full(TWO_MEN, entities=(), ann=TWO_MEN))
    linked = [work.entities[answer.antecedents[0].index] for answer in work.annotations[0].answers]
    assert [(each.name, each.anchors[0].start) for each in linked] == [("A man", 0), ("A man", 24)]


@pytest.mark.parametrize("format", ["jsonl", "conll"])
def test_two_chains_with_the_same_words_are_suggested_as_two_entities(tmp_path, format):
    theirs = full(TWO_MEN, entities=(), ann=TWO_MEN)
    ls_mbcoref.write([theirs], tmp_path / f"theirs.{format}", format=format)
    ours = replace(theirs, annotations=(), mentions=theirs.mentions[1::2])
    [suggested] = ls_mbcoref.suggest_answers([ours], suggestions=tmp_path / f"theirs.{format}")
    [task] = ls_mbcoref.to_tasks([suggested], with_annotations=True)
    [document] = ls_mbcoref.from_tasks([task])
    assert chains(document) == [["he"], ["he"]]
