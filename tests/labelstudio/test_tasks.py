import json
import runpy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ls_mbcoref
from ls_mbcoref import AddedEntity, Entity, ListedEntity, MbcorefError
from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from tests.harness.documents import AWKWARD, FERRY, RELEASED, annotated, damaged, documents, marked, names, saved
from tests.support import ROOT, public_data, run, seeded


def task_of(document=FERRY, interface="grounded"):
    [task] = json.loads(json.dumps(ls_mbcoref.to_tasks([document], task=interface, with_annotations=True)))
    for annotation in task.get("annotations", []):
        annotation["result"] = [item for item in annotation["result"] if item.get("id") != "record"]
        annotation.update(id=1, completed_by=7)
    return {**task, "id": 12}


def read_back(task):
    problems = []
    [document] = ls_mbcoref.from_tasks([task], on_problem=problems.append)
    return document, problems


@pytest.mark.parametrize("interface", INTERFACES)
def test_the_committed_configs_are_current(interface):
    rendered = runpy.run_path(ROOT / "label_configs/source/build.py")["rendered"]
    assert ls_mbcoref.label_config(interface) == rendered(interface)


@pytest.mark.parametrize("interface", INTERFACES)
@seeded(120)
@given(st.data())
def test_a_document_survives_task_and_result(interface, data):
    document = data.draw(documents(INTERFACES[interface].condition))
    tasks = json.loads(json.dumps(ls_mbcoref.to_tasks([document], task=interface, with_annotations=True)))
    assert ls_mbcoref.from_tasks(tasks) == [document]


@pytest.mark.parametrize(
    ("name", "interface"),
    [*((name, name[5:]) for name in RELEASED), ("quac-grounded", "relations"), ("wiki-span", "grounded")],
)
def test_the_released_corpus_survives_tasks_with_annotations(tmp_path, name, interface):
    source = public_data(f"released/{name}.json")
    run("import", source, "--task", interface, "--with-annotations", "-o", tmp_path / "tasks.json")
    assert json.loads(run("export", tmp_path / "tasks.json").stdout) == json.loads(run("export", source).stdout)


def test_a_task_holds_no_answers_unless_asked():
    assert ls_mbcoref.to_tasks([FERRY]) == ls_mbcoref.to_tasks([replace(FERRY, annotations=())])


def test_the_sidebar_has_the_title_first_then_text_order_and_tells_namesakes_apart():
    document = marked("id", "Zoo", "Bo met Al at the Zoo.", ["Al", "Absent", "Zoo", "Bo", Entity("Al", "Q2")])
    shown = [label["value"] for label in task_of(document)["data"]["entities"]]
    assert shown[:3] == ["Zoo", "Bo", "Al (1)"]
    assert set(shown[3:]) == {"Absent", "Al (Q2)"}


def set_labels(task, number, labels):
    task["annotations"][0]["result"][number]["value"]["labels"] = labels


def copy_pronoun(task, number):
    result = task["annotations"][0]["result"]
    result.append({**json.loads(json.dumps(result[number])), "id": "copy"})


@pytest.mark.parametrize(
    ("damage", "kinds", "expected"),
    [
        (lambda task: set_labels(task, 3, []), ["unanswered-mention"], None),
        (lambda task: set_labels(task, 3, ["no_ref", "e1"]), ["contradictory-answer"], ["ada"]),
        (lambda task: set_labels(task, 3, ["e1", "e99"]), ["unknown-entity"], ["ada"]),
        (lambda task: set_labels(task, 3, ["new_Q"]), ["unnamed-entity", "unanswered-mention"], None),
        (lambda task: task["annotations"][0]["result"].pop(3), ["deleted-mention"], None),
        (lambda task: task["annotations"][0]["result"][3]["value"].update(start=0), ["moved-mention"], ["ada"]),
        (lambda task: copy_pronoun(task, 3), ["duplicated-mention"], ["ada"]),
        (lambda task: (copy_pronoun(task, 3), set_labels(task, 3, [])), ["duplicated-mention"], ["ada"]),
    ],
)
def test_a_faulty_answer_is_reported_and_handled_by_its_rule(damage, kinds, expected):
    task = task_of()
    damage(task)
    document, problems = read_back(task)
    assert [(problem.kind, problem.where) for problem in problems] == [(kind, "task 12, annotator-7") for kind in kinds]
    answers, original = names(document), names(FERRY)
    assert answers.pop(FERRY.mentions[3], None) == expected
    assert answers == {mention: each for mention, each in original.items() if mention != FERRY.mentions[3]}


def test_skips_and_drafts_are_left_out_and_the_last_of_two_submissions_is_kept(tmp_path):
    task = task_of()
    again = {**json.loads(json.dumps(task["annotations"][0])), "id": 2, "completed_by": {"id": 7, "email": "a@b.test"}}
    again["result"][0]["value"]["labels"] = ["e3"]
    task["annotations"] = [
        again,
        *task["annotations"],
        {"id": 3, "completed_by": 8, "was_cancelled": True, "result": []},
    ]
    document, problems = read_back({**task, "drafts": [{"id": 1}]})
    assert sorted(problem.kind for problem in problems) == ["draft", "repeated-submission", "skip"]
    assert [(each.annotator, each.answers[0].antecedents) for each in document.annotations] == [
        ("annotator-7", (ListedEntity(3),))
    ]
    (tmp_path / "export.json").write_text(json.dumps([task]))
    assert "--strict" in run("export", tmp_path / "export.json", "--strict", fails=True).stderr


def test_an_arrow_drawn_from_the_entity_counts_and_one_between_entities_is_reported():
    task = task_of(interface="relations")
    result = task["annotations"][0]["result"]
    arrow = next(item for item in result if item["type"] == "relation")
    result.append({**arrow, "from_id": arrow["to_id"]})
    arrow["from_id"], arrow["to_id"] = arrow["to_id"], arrow["from_id"]
    document, problems = read_back(task)
    assert (names(document), [problem.kind for problem in problems]) == (names(FERRY), ["stray-arrow"])


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ([{"id": 1, "annotation_id": 1, "annotator": 1, "text": "x", "mbcoref": {}, "link": []}], "export as JSON"),
        ([{"id": 1, "data": {"image": "cat.png"}, "annotations": []}], "--text-column"),
    ],
)
def test_another_kind_of_export_is_told_what_to_export_instead(tmp_path, content, said):
    (tmp_path / "export.json").write_text(json.dumps(content))
    assert said in run("export", tmp_path / "export.json", fails=True).stderr


@pytest.mark.parametrize("edit", ["Now {}", "{:.9}", ""])
def test_a_text_edited_in_label_studio_is_named_and_set_aside(edit):
    task, problems = task_of(), []
    task["data"]["text"] = edit.format(task["data"]["text"])
    [other] = ls_mbcoref.from_tasks([task, {**task_of(AWKWARD), "id": 13}], on_problem=problems.append)
    assert (other.id, [each.kind for each in problems]) == ("awkward", ["edited-task"])
    assert str(problems[0]).startswith("task 12: its text was edited")


def test_answers_that_were_drawn_under_the_relations_config_name_the_mismatch():
    task, drawn = task_of(), task_of(interface="relations")["annotations"][0]["result"]
    pronouns = ls_mbcoref.to_tasks([FERRY])[0]["predictions"][0]["result"]
    task["annotations"][0]["result"] = pronouns + [item for item in drawn if item["type"] == "relation"]
    ls_mbcoref.from_tasks([task], on_problem=(problems := []).append)
    assert problems[0].kind == "wrong-config"
    assert "relations config, but this is a grounded task" in problems[0].message


def test_a_document_beyond_a_limit_is_refused_with_the_limit_named(tmp_path):
    source = saved(tmp_path, [FERRY, marked("long", "", "it " * 151, ["x"])])
    error = run("import", source, "--task", "span", "--no-split", "-o", tmp_path / "tasks.json", fails=True).stderr
    assert "document long: has 151 mentions and the span task's limit is 150" in error
    assert not (tmp_path / "tasks.json").exists()


def test_more_added_entities_than_slots_come_back():
    many = annotated(marked("many", "", "It.", ["x"]), [[f"thing {number}" for number in range(30)]])
    [document] = ls_mbcoref.from_tasks(ls_mbcoref.to_tasks([many], with_annotations=True))
    assert document.annotations[0].answers == many.annotations[0].answers


@pytest.mark.parametrize("interface", INTERFACES)
def test_a_damaged_export_is_read_or_refused_but_never_crashes(tmp_path, interface):
    task, outcomes = task_of(AWKWARD, interface), set()

    @seeded(300)
    @given(st.sampled_from(["data", "annotations", "annotations"]), st.data())
    def read_damaged(part, data):
        try:
            read = ls_mbcoref.from_tasks([{**task, part: data.draw(damaged(task[part]))}], on_problem=lambda _: None)
        except MbcorefError:
            outcomes.add("refused")
        else:
            outcomes.add("set aside" if not read else "read" if read[0].annotations else "read without its annotation")
            assert not read or ls_mbcoref.read(saved(tmp_path, read), format="jsonl") == read

    read_damaged()
    assert outcomes == {"read", "read without its annotation", "set aside", "refused"}


def test_an_added_entity_keeps_its_spelling():
    assert read_back(task_of(AWKWARD))[0].annotations[0].answers[4].antecedents[0] == AddedEntity("Zoe\u0301")
