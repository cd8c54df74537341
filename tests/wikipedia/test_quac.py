import io
import json

import pytest

from ls_mbcoref.formats import released
from ls_mbcoref.problems import MbcorefError, raise_problem
from tests.wikipedia.command import anchors, items, take, written
from tests.wikipedia.pages import dump_xml
from tests.wikipedia.servers import free_port

BACKGROUND = "Ida Jane Marsh (born 1901) was a poet from the town of Velm."
CONTEXT = "In 1930 Marsh joined the quartet with Soren Aberg. It toured Norland. No quartet paid. CANNOTANSWER"


def article(title="Ida Marsh"):
    qas = [
        {"question": "Who sang with her?", "answers": [{"text": "Aberg"}], "orig_answer": {"text": "Soren Aberg"}},
        {"question": "Did they see Far Chapel?", "answers": [{"text": "CANNOTANSWER"}]},
    ]
    return {
        "paragraphs": [{"context": CONTEXT, "qas": qas, "id": f"C_{title}"}],
        "background": BACKGROUND,
        "title": title,
    }


@pytest.fixture
def path(tmp_path):
    return written(tmp_path / "quac.json", {"version": "0.2", "data": [article()], "note": "x"})


def test_the_marker_is_hidden_from_annotators_and_restored_on_export(path):
    [document] = take(path).documents
    assert "CANNOTANSWER" not in document.text
    assert [document.words(mention) for mention in document.mentions] == ["It", "Who", "her", "they"]
    assert [turn.answer and document.words(turn.answer) for turn in document.turns] == ["Soren Aberg", None]
    released.write([document], file := io.StringIO(), raise_problem)
    record = json.loads(file.getvalue())["C_Ida Marsh"]
    assert (record["paragraph"], record["qas"]["1"][0]["answer"]) == (f"{BACKGROUND} {CONTEXT}", "CANNOTANSWER")


def test_without_a_wiki_the_title_is_listed_and_one_warning_names_the_flag(tmp_path):
    result = take(written(tmp_path / "quac.json", {"data": [article(), article("Velm")]}))
    assert [items(document) for document in result.documents] == [{"Ida Marsh": None}, {"Velm": None}]
    [problem] = result.problems
    assert "--quac-entities" in problem.message


@pytest.fixture(params=["live", "dump"])
def recovery_flags(request, tmp_path):
    if request.param == "live":
        return ["--wiki-url", request.getfixturevalue("wiki")]
    return ["--quac-entities", written(tmp_path / "dump.xml", dump_xml())]


@pytest.mark.parametrize("title", ["Ida Marsh", "I. Marsh"])
def test_recovery_keeps_the_links_that_the_passage_and_dialogue_hold(tmp_path, recovery_flags, title):
    result = take(written(tmp_path / "quac.json", {"data": [article(title)]}), *recovery_flags)
    assert result.problems == []
    assert anchors(result.documents[0]) == {
        "Ida Marsh": ["Ida Jane Marsh"],
        "Poet": ["poet"],
        "Velm": ["the town", "Velm"],
        "Velm Quartet": ["quartet"],
        "Søren Åberg": ["Soren Aberg", "Soren Aberg"],
        "Norland": ["Norland"],
        "Far Chapel": ["Far Chapel"],
    }


def test_live_recovery_brings_wikidata_ids(path, wiki):
    [document] = take(path, "--wiki-url", wiki).documents
    assert (items(document)["Ida Marsh"], items(document)["Søren Åberg"]) == ("Q1", "Q6")


def test_a_page_that_is_gone_or_ambiguous_keeps_its_dialogue(tmp_path, recovery_flags):
    data = [article("Gone"), article("Mercury"), article()]
    result = take(written(tmp_path / "quac.json", {"data": data}), *recovery_flags)
    assert [len(document.entities) for document in result.documents] == [1, 1, 7]
    assert [problem.where for problem in result.problems] == ["QuAC page Gone", "QuAC page Mercury"]


def test_an_unreachable_wiki_costs_one_warning_and_is_not_tried_again(tmp_path, waits):
    path = written(tmp_path / "quac.json", {"data": [article(f"Page {number}") for number in range(30)]})
    result = take(path, "--wiki-url", f"http://127.0.0.1:{free_port()}")
    assert (len(result.documents), len(result.problems), len(waits)) == (30, 1, 2)


def test_a_file_larger_than_one_record_may_be_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr("ls_mbcoref.limits.MAX_RECORD_CHARACTERS", 2000)
    assert len(take(written(tmp_path / "quac.json", {"data": [article()] * 50})).documents) == 50


def test_hugging_face_rows_give_the_same_documents(path, tmp_path):
    row = {
        "dialogue_id": "C_Ida Marsh",
        "wikipedia_page_title": "Ida Marsh",
        "background": BACKGROUND,
        "context": CONTEXT,
        "questions": ["Who sang with her?", "Did they see Far Chapel?"],
        "orig_answers": {"texts": ["Soren Aberg", "CANNOTANSWER"]},
    }
    assert take(written(tmp_path / "rows.json", f"{json.dumps(row)}\n" * 2)).documents == take(path).documents * 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"data": [{"paragraphs": [{"qas": []}]}]}', 'record 1: "context" should be text'),
        ('{"data": [{"paragraphs": []}, 3]}', "record 2: a record should be an object"),
        ('{"data": [{"paragraphs": []}', "cut short"),
        ('{"other": 1}', '"paragraphs" should be a list'),
    ],
)
def test_a_bad_file_is_refused_with_its_record(tmp_path, content, message):
    with pytest.raises(MbcorefError, match=message):
        take(written(tmp_path / "quac.json", content))
