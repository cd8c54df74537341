"""What the server does with outdated work, reopened documents and the way back from a skip."""

import json

import pytest

from ls_mbcoref.labelstudio.tasks.annotations import record_of, with_record
from tests.harness.annotator import Annotator, filled
from tests.harness.documents import exported, names, numbered, saved

RIGHT, OTHER = (["e0"], ["e1"], ["no_ref"]), (["e0"], ["e0"], ["e0"])


@pytest.fixture
def study(hosted, tmp_path):
    def study(documents, *flags):
        project = hosted.project(saved(tmp_path, numbered(documents)))
        if flags:
            hosted.run("study", "--project", project, *flags)
        return project, Annotator(hosted, project, hosted.invite("Ann", project))

    return study


def save(annotator, task, labels=RIGHT, **body):
    result = {"result": filled(task, labels)} if labels else {}
    return annotator.session.post(f"{annotator.url}/api/tasks/{task['id']}/drafts", json={**result, **body})


def go_back(annotator, to):
    return annotator.session.post(f"{annotator.url}/api/projects/{annotator.project}/back?to={to}")


def terms(task):
    return task["data"]["mbcoref"]["study"]["saving"]


def shown(task):
    return tuple(item["value"]["labels"] for item in task["drafts"][0]["result"] if item["from_name"] == "link")


def test_outdated_work_is_refused_and_repeated_work_is_stored_once(hosted, study):
    project, ann = study(1)
    task = ann.next()
    assert save(ann, task, lineage=["", "a", "b"], lead_time=50).ok
    assert save(ann, task, lineage=["", "a", "b"], lead_time=40).ok
    for reply in (save(ann, task, OTHER, lineage=["", "x"]), ann.send(task, result=filled(task, OTHER), lineage=["x"])):
        assert (reply.status_code, reply.json()["reason"], reply.json()["stamp"]) == (403, "stale", "b")
    assert save(ann, task, OTHER, lineage=["b", "c"], key="of another text").json()["reason"] == "changed"
    assert save(ann, task, None, lead_time=60).ok
    again = ann.next()
    assert (shown(again), terms(again)["seconds"], terms(again)["stamp"]) == (RIGHT, 60, "b")

    ann.answer(task)
    ann.answer(task)
    for reply in (ann.send(task, result=filled(task, OTHER)), ann.send(task, was_cancelled=True), save(ann, task)):
        assert (reply.status_code, reply.json()["reason"]) == (403, "submitted")
    [document] = exported(hosted, project, "--strict")
    assert (names(document), document.annotations[0].seconds) == (names(numbered(1)[0]), 60)
    assert (go_back(ann, "submitted").status_code, ann.next()) == (422, None)


def test_a_reopened_test_looks_like_any_document_and_keeps_its_mark(hosted, study, tmp_path):
    gold = saved(tmp_path, numbered(2, "gold"), "gold.jsonl")
    project, ann = study(2, "--reopen", "--gold", gold, "--gold-every", 2)
    outlines = []
    for _ in ("story", "test"):
        ann.answer(first := ann.next())
        waiting = ann.next()
        assert terms(waiting)["ways_back"] == ["submitted"]
        assert go_back(ann, "submitted").ok
        save(ann, ann.next(), OTHER)
        ann.skip(first)
        assert go_back(ann, "submitted").ok
        task = ann.next()
        assert (task["id"], shown(task)) == (first["id"], RIGHT)
        reply = ann.send(task, result=filled(task, OTHER), lead_time=9)
        assert ann.next()["id"] == waiting["id"]
        record = list(record_of(task["drafts"][0]["result"]))
        outlines.append((reply.status_code, list(reply.json()), list(task), list(task["data"]), record))
    assert outlines[0] == outlines[1]
    [annotation] = (done := exported(hosted, project)[0]).annotations
    assert (list(names(done).values()), annotation.seconds) == ([["keeper"]] * 3, 9)
    status = json.loads(hosted.run("status", "--project", project, "--json").stdout)
    assert status["projects"][0]["annotators"][0]["gold"] == [1]


def test_a_skip_can_be_taken_back_until_someone_else_has_the_document_and_its_report_gets_through(hosted, study):
    project, ann = study(3)

    def skip(task, problem):
        result = with_record(filled(task, OTHER), {"problem": problem})
        assert ann.send(task, was_cancelled=True, result=result).ok

    skip(first := ann.next(), "It is cut off.")
    assert terms(ann.next())["ways_back"] == ["skipped"]
    assert go_back(ann, "skipped").ok
    back = ann.next()
    assert (back["id"], shown(back)) == (first["id"], OTHER)
    ann.send(back, result=with_record(filled(back, RIGHT), {"problem": "A typo."})).raise_for_status()

    skip(ann.next(), "It is in\0 French.")
    assert Annotator(hosted, project, hosted.invite("Bo", project)).next()["data"]["title"] == "story 1"
    assert "Someone else has taken" in go_back(ann, "skipped").json()["detail"]
    documents = exported(hosted, project)
    assert [len(each.annotations) for each in documents] == [1, 0, 0]
    assert [[report.problem for report in each.reported_problems] for each in documents] == [
        ["A typo."],
        ["It is in French."],
        [],
    ]
