"""The protocol as the hosted server enforces it, through the routes that the page uses."""

import json
import re
import time

import pytest
import requests

from tests.harness.annotator import Annotator, careless, filled
from tests.harness.documents import exported, numbered, saved


@pytest.fixture
def study(hosted, tmp_path):
    def study(documents, *flags, gold=0):
        project = hosted.project(saved(tmp_path, numbered(documents)))
        gold_flags = ["--gold", saved(tmp_path, numbered(gold, "gold"), "gold.jsonl")] if gold else []
        study.printed = hosted.run("study", "--project", project, *gold_flags, *flags)
        return project, lambda name: Annotator(hosted, project, hosted.invite(name, project))

    return study


def people(hosted, project):
    [status] = json.loads(hosted.run("status", "--project", project, "--json").stdout)["projects"]
    return {each["name"]: each for each in status["annotators"]}


def kinds(titles):
    return "".join(title[0] for title in titles)


def test_every_fifth_document_is_a_test_and_no_export_holds_one(hosted, study):
    project, join = study(10, "--paper", gold=3)
    assert "Expected pass rate" in study.printed.stdout
    assert kinds(join("Ann").work()) == "ssssgssssgss"
    assert kinds(join("Bo").work()) == "sss"
    documents = exported(hosted, project, "--strict")
    assert sorted(len({each.annotator for each in document.annotations}) for document in documents) == [1] * 7 + [2] * 3
    assert (people(hosted, project)["Ann"]["gold"], people(hosted, project)["Ann"]["documents"]) == ([1, 1], 10)
    assert re.search(
        r"Ann +annotator-\d+ +finished +10 +0.6 +100% 100%", hosted.run("status", "--project", project).stdout
    )


def test_failing_sets_aside_the_work_since_the_last_test_and_someone_else_redoes_it(hosted, study):
    project, join = study(8, "--gold-every", 3, "--pass-mark", 0.9, gold=5)
    cy = join("Cy")
    kept, lost = cy.work(3)[:2], cy.work(labels=careless)[:2]
    assert "your part ends here" in cy.end_page()
    assert [document.title for document in exported(hosted, project) if document.annotations] == kept
    flagged = exported(hosted, project, "--include-flagged")
    assert [
        document.title for document in flagged if any("failed" in each.flags for each in document.annotations)
    ] == lost
    assert join("Ann").work(2) == lost
    assert (people(hosted, project)["Cy"]["state"], people(hosted, project)["Cy"]["flagged"]) == ("failed", 2)
    assert join("Cy").next() is None
    hosted.run("invite", "Cy", "--project", project, "--reinstate")
    assert kinds(cy.work(3)) == "ssg"


def test_a_skipped_document_goes_to_another(study):
    _, join = study(4)
    ann = join("Ann")
    ann.skip(first := ann.next())
    assert ann.next()["data"]["title"] != first["data"]["title"]
    assert join("Bo").next()["data"]["title"] == first["data"]["title"]


@pytest.mark.parametrize(("policy", "expected"), [("stop", "ssgss"), ("continue", "ssgssss")])
def test_the_admin_is_warned_of_what_happens_when_gold_runs_out(study, policy, expected):
    _, join = study(6, "--gold-every", 3, "--when-gold-runs-out", policy, gold=1)
    assert "gold runs out after 4 documents" in study.printed.stderr
    assert kinds(join("Ann").work()) == expected


def test_cleared_gold_is_no_longer_given_and_its_scores_stay(hosted, study):
    project, join = study(4, "--gold-every", 2, gold=3)
    assert kinds(join("Ann").work(2)) == "sg"
    assert "Gold tests: none" in hosted.run("study", "--project", project, "--clear-gold").stdout
    assert (kinds(join("Ann").work()), people(hosted, project)["Ann"]["gold"]) == ("sss", [1])


def test_a_test_looks_like_any_other_document(study):
    _, join = study(2, "--gold-every", 2, "--minutes", 10, gold=1)
    ann = join("Ann")
    ann.replies.clear()
    assert kinds(ann.work(2)) == "sg"
    shapes = [
        re.sub(r"\w{20}|[\d.]+|(?i:story|gold)", "", f"{reply.status_code}{sorted(reply.headers)}{reply.text}")
        for reply in ann.replies
    ]
    assert shapes[:2] == shapes[2:]


def test_an_abandoned_document_goes_back_and_its_late_owner_loses_nothing(hosted, study):
    project, join = study(1, "--abandon-minutes", 0.01)
    ann, bo = join("Ann"), join("Bo")
    task = ann.next()
    time.sleep(0.7)
    assert bo.work() == [task["data"]["title"]]
    ann.answer(task)
    assert [each.flags for each in exported(hosted, project)[0].annotations] == [()]
    assert [each.flags for each in exported(hosted, project, "--include-flagged")[0].annotations] == [(), ("surplus",)]


def test_an_incomplete_submission_is_refused_and_kept_and_a_repeated_one_is_stored_once(hosted, study):
    project, join = study(1)
    ann = join("Ann")
    task = ann.next()
    refusal = ann.send(task, result=filled(task, [["e1"], [], []])[:2])
    assert (refusal.status_code, "'it'" in refusal.json()["detail"]) == (403, True)
    assert [item["value"]["labels"] for item in ann.next()["drafts"][0]["result"]] == [["e1"], [], []]
    for junk in ("x", [1], [{"from_name": "link"}], [{"from_name": "new_A", "value": {"text": ["\0"]}}]):
        assert ann.send(task, result=junk).status_code in (403, 422)
    for _ in range(2):
        assert ann.send(task, result=filled(task, careless(task)), completed_by=1, ground_truth=True).status_code == 201
    assert [each.annotator for each in exported(hosted, project, "--strict")[0].annotations] == [
        people(hosted, project)["Ann"]["annotator"]
    ]


def test_later_imports_keep_the_double_share_and_doubles_get_no_suggestions(hosted, study, tmp_path):
    project, join = study(4, "--double", 0.5)
    hosted.run("import", saved(tmp_path, numbered(6, "more")), "--project", project, "--suggest", "--threshold", 0)
    join("Ann").work(), join("Bo").work()
    documents = exported(hosted, project)
    assert sum(len(document.annotations) for document in documents) == 15
    assert all(
        each.saw_suggestions == (len(document.annotations) == 1)
        for document in documents[4:]
        for each in document.annotations
    )


def test_pools_are_kept_apart(hosted, study):
    first, join = study(1)
    join("Dee")
    second, _ = study(1, "--apart-from", first)
    assert "kept apart" in hosted.run("invite", "Dee", "--project", second, fails=True).stderr
    links = [
        hosted.run("invite", "--crowd", "--without-gold", "--project", each).stdout.strip() for each in (first, second)
    ]
    worker = Annotator(hosted, first, f"{links[0]}?workerId=APART1")
    assert "already taken part" in worker.session.get(f"{links[1]}?workerId=APART1").text


def test_a_crowd_worker_ends_with_a_code_and_nobody_else_can_be_them(hosted, study):
    project, _ = study(6, "--quota", 2, "--gold-every", 2, gold=2)
    link = hosted.run("invite", "--crowd", "--project", project).stdout.strip()
    assert "Your worker id" in requests.get(link).text
    good, bad = (
        Annotator(hosted, project, f"{link}?workerId=5f3a"),
        Annotator(hosted, project, f"{link}?workerId=A1B2"),
    )
    assert (kinds(good.work()), kinds(bad.work(labels=careless))) == ("gs", "gg")
    assert people(hosted, project)["worker:5f3a"]["completion_code"] in good.end_page()
    assert "completion code" not in bad.session.get(f"{link}?workerId=A1B2").text
    for worker_id in ("5f3a", "5F3A", "A1B2"):
        impostor = Annotator(hosted, project, f"{link}?workerId={worker_id}")
        assert impostor.landing.status_code == 403
        with pytest.raises(requests.HTTPError, match="401"):
            impostor.next()
    hosted.run("invite", "--crowd", "--revoke", "--project", project)
    assert requests.get(f"{link}?workerId=NEW").status_code == 404


def test_revoking_ends_the_link_and_the_session_and_frees_the_document(hosted, study):
    project, join = study(1)
    link = hosted.invite("Eve", project)
    assert hosted.invite("Eve", project) == link
    eve = Annotator(hosted, project, link)
    task = eve.next()
    hosted.run("invite", "Eve", "--project", project, "--revoke")
    assert (requests.get(link).status_code, eve.send(task).status_code) == (404, 401)
    assert join("Ann").next()["data"]["title"] == task["data"]["title"]
    assert "was stopped" in hosted.run("invite", "Eve", "--project", project, fails=True).stderr
    assert hosted.run("invite", "Eve", "--project", project, "--reinstate").stdout.strip() != link
    assert link.split("/")[-2] not in (hosted.folder / "server.log").read_text()


def test_the_admin_can_delete_a_task_and_a_project_that_are_in_a_study(hosted, study):
    project, join = study(3, "--gold-every", 2, gold=1)
    ann = join("Ann")
    ann.work(2), ann.next()
    hosted.client.call(
        "POST",
        f"/api/dm/actions?id=delete_tasks&project={project}",
        json={"selectedItems": {"all": True, "excluded": []}},
    )
    assert ann.next() is None
    hosted.client.call("DELETE", f"/api/projects/{project}/")
    assert "has no project" in hosted.run("status", "--project", project, fails=True).stderr
