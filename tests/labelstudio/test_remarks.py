"""Unsure answers, notes and problems in results, and what else a task offers its annotator."""

from dataclasses import replace

import pytest

from ls_mbcoref import Entity, Span, TextSpan
from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload, read_annotation
from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from ls_mbcoref.labelstudio.tasks.interfaces.base import textarea
from ls_mbcoref.labelstudio.tasks.predictions import prediction_for
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from tests.harness.documents import FERRY, annotated, marked


def read(task, result):
    kinds = []
    return read_annotation(task, {"result": result}, lambda kind, message: kinds.append(kind)), kinds


def remarks(annotation):
    return {n: (each.unsure, each.note) for n, each in enumerate(annotation.answers) if each.unsure or each.note}


@pytest.mark.parametrize("interface", INTERFACES)
def test_remarks_survive_an_import_and_need_no_control_that_older_xml_lacks(interface):
    task, [given] = TaskData.build(FERRY, interface), FERRY.annotations
    answers = (replace(given.answers[0], unsure=True), replace(given.answers[1], note="é <b>"), *given.answers[2:])
    result = annotation_payload(task, replace(given, answers=answers, problem="Cut off"))["result"]
    back, _ = read(task, result)
    assert (remarks(back), back.problem) == ({0: (True, ""), 1: (False, "é <b>")}, "Cut off")
    assert not {"unsure", "note", "problem"} & {item.get("from_name") for item in result}


def test_a_remark_on_a_span_is_about_its_pronoun():
    task = TaskData.build(FERRY, "span")
    result = annotation_payload(task, FERRY.annotations[0])["result"]
    tick = {"id": "a_3_0", "from_name": "unsure", "value": {"choices": ["Unsure"]}}
    back, _ = read(task, [*result, tick, {**textarea("note", " or Ben "), "id": "m_3"}])
    assert remarks(back) == {3: (True, "or Ben")}


def test_a_span_from_the_title_into_the_text_keeps_offsets():
    task = TaskData.build(FERRY, "span")
    dragged = task.view.region("drawn", Span(len("Island "), len("Island Ferry\nAda")), ["m_0"])
    back, kinds = read(task, [*prediction_for(task)["result"], dragged])
    assert back.answers[0].antecedents == (TextSpan("Ada", Span(0, 3)),)
    assert "clipped-span" in kinds


def test_a_review_opens_with_the_entities_that_annotators_added():
    first = [[1, 2], [0], [], [1], [2], [2], ["coat"], [1, 2]]
    task = TaskData.build(annotated(FERRY, first, [*first[:6], ["loan"], [1, 2]]), "grounded", review=True)
    slots = [item["value"]["text"] for item in prediction_for(task)["result"] if item["type"] == "textarea"]
    assert slots == [["coat"], ["loan"]]


def test_a_label_tells_what_is_known_of_its_entity():
    entities = [Entity("Ida Marsh", "Q7", type="person", description="a pilot"), Entity("Tern")]
    ida, tern = TaskData.build(marked("id", "", "Ida Marsh flew Tern.", entities), "grounded").data["entities"]
    assert ida["hint"] == "person · a pilot"
    assert ida["about"] == {"type": "person", "description": "a pilot", "id": "Q7", "short": ["Ida", "Marsh"]}
    assert not {"about", "hint"} & set(tern)
