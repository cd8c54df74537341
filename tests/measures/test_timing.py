import pytest

from ls_mbcoref.model.document import ADJUDICATED, Provenance
from tests.measures.study import RIGHT, annotated, document, released, result, saved
from tests.support import run


def timed(number, annotator, seconds, source="wikipedia", **fields):
    return annotated(document(f"d{number}", provenance=Provenance(source)), annotator, RIGHT, seconds=seconds, **fields)


@pytest.fixture
def study(tmp_path):
    return saved(
        tmp_path / "study.jsonl",
        *(timed(1, "ann", 20), timed(2, "ann", 40), timed(3, "bo", 90, "quac"), timed(4, "bo", 7200, "quac")),
        *(timed(5, "cy", 300, condition="span"), timed(6, "cy", None), timed(7, "di", 8, suggestion="kept")),
        timed(8, "judge", 5, flags=(ADJUDICATED,)),
    )


def test_times_are_given_by_condition_source_and_annotator(study):
    measured = result("time", study)
    plain, assisted, span = measured["by_condition"]
    assert plain["per_document"] == pytest.approx({"mean": 50, "deviation": 36.056, "median": 40}, abs=1e-3)
    assert plain["per_pronoun"] == pytest.approx({"mean": 12.5, "deviation": 9.014, "median": 10}, abs=1e-3)
    assert (assisted["suggestions"], assisted["per_document"]["mean"]) == (True, 8)
    assert span["per_document"] == {"mean": 300, "deviation": None, "median": 300}
    assert [(row["source"], row["per_document"]["mean"]) for row in measured["by_source"]] == [
        *(("Wikipedia", mean) for mean in (30, 8, 300)),
        ("QuAC", 90),
    ]
    assert [row["annotator"] for row in measured["by_annotator"]] == ["ann", "bo", "cy", "di"]
    assert measured["untimed"] == 1


def test_a_tab_left_open_is_flagged_and_left_out_unless_asked_for(study):
    assert result("time", study)["idle"] == [{"id": "d4", "annotator": "bo", "seconds": 7200}]
    assert "1 idle annotation" in run("time", study).stdout
    assert result("time", study, "--include-idle")["by_condition"][0]["annotations"] == 4


def test_a_long_document_is_not_idle(tmp_path):
    long = annotated(document("long", "He saw it. " * 40), "ann", [()] * 80, seconds=500)
    assert result("time", saved(tmp_path / "s.jsonl", timed(1, "ann", 20), timed(2, "ann", 25), long))["idle"] == []


def test_released_files_are_said_to_have_no_times():
    assert "released files do not" in run("time", *released("wiki-span"), fails=True).stderr
