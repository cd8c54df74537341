"""Changes to a study that is running, and documents that would otherwise stay unfinished."""

import re
from dataclasses import fields, replace

import pytest

import ls_mbcoref
from ls_mbcoref.model.document import Provenance
from ls_mbcoref.study.protocol import Protocol
from tests.harness.annotator import Annotator, careless
from tests.harness.crowd import CrowdStudy
from tests.harness.documents import exported, numbered, saved


@pytest.fixture
def study(hosted, tmp_path):
    return lambda *arguments, **options: CrowdStudy(hosted, tmp_path, *arguments, **options)


def test_the_only_annotator_gets_back_what_they_skipped_and_what_the_admin_deleted(hosted, study):
    alone = study(2)
    ann = alone.invited("Ann")
    alone.admin.invite("Absent")
    ann.skip(ann.next())
    assert ann.work() == ["story 1", "story 0"]
    assert [each.state for each in alone.people().values()] == ["finished", "invited"]
    tasks = hosted.client.call("GET", f"/api/projects/{alone.project}/export?exportType=JSON")
    hosted.client.call("DELETE", f"/api/annotations/{tasks[0]['annotations'][0]['id']}/")
    assert (alone.people()["Ann"].state, alone.people()["Ann"].documents) == ("active", 1)
    assert len(ann.work()) == 1
    assert (alone.admin.status().finished, alone.people()["Ann"].documents) == (2, 2)


def test_practice_stays_practice_and_cannot_be_skipped(study):
    running = study(2, "--gold-every", 2)
    gold = running.gold_file(2)
    running.set("--gold", gold, "--practice", gold)
    again = running.set("--gold", gold)
    assert "Gold tests: 1" in again.stdout
    assert "Practice: yes" in again.stdout
    assert "practice cannot also be a test" in again.stderr
    ann = running.invited("Ann")
    assert ann.send(ann.next(), was_cancelled=True, result=[]).status_code == 403
    assert ann.work() == ["gold 0", "story 0", "gold 1", "story 1"]


def test_lowering_the_share_while_two_hold_a_document_leaves_one_annotation(hosted, study):
    running = study(1, "--double", 1)
    people = [running.invited(name) for name in ("Ann", "Bo")]
    held = [each.next() for each in people]
    assert "Annotated twice: 0 of 1" in running.set("--double", 0).stdout
    for person, task in zip(people, held, strict=True):
        person.answer(task)
    assert [each.flags for each in exported(hosted, running.project)[0].annotations] == [()]


def test_three_people_do_the_shared_part_and_a_change_without_effect_says_why(hosted, study):
    running = study(4, "--double", 0.5, "--annotators", 3)
    assert "Annotated by 3 people: 2 of 4" in running.printed.stdout
    assert [len(running.invited(name).work()) for name in ("Ann", "Bo", "Cy", "Di")] == [4, 2, 2, 0]
    assert sorted(len(each.annotations) for each in exported(hosted, running.project)) == [1, 1, 3, 3]
    said = running.set("--double", 0.25, "--seed", 7, "--pass-mark", 0.5, "--annotators", 3, "--gold-model", "light")
    for why in ("once work has begun", "already shared", "until there are gold", "unchanged: --annotators", "with it"):
        assert why in said.stderr


def test_every_setting_is_printed(study):
    running = study(1)
    others = {"double": 1, "pass_mark": 0.5, "when_gold_runs_out": "continue", "completion_code": "DONE"}
    printed = running.printed.stdout
    for name in (each.name for each in fields(Protocol)):
        flag = f"--{name.replace('_', '-')}"
        now = running.set(
            flag, *([] if name in ("entry_test", "confirm_suggestions", "reopen") else [others.get(name, 7)])
        ).stdout
        assert now != printed, name
        printed = now


def test_guidelines_reach_annotators_and_reviewers_and_follow_a_change(hosted, study, tmp_path):
    def instructions(project, name):
        session = Annotator(hosted, project, hosted.invite(name, project)).session
        return session.get(f"{hosted.url}/api/projects/{project}").json()["expert_instruction"]

    path = tmp_path / "guidelines.md"
    path.write_bytes("\ufeff# Ships\r\n\r\nA ship is **she**, même ici. <script>x()</script>".encode("utf-16-le"))
    running = study(1, "--double", 1, "--guidelines", path)
    assert "Guidelines: yes" in running.printed.stdout
    running.invited("Ann").work(), running.invited("Bo").work(labels=careless)
    review = running.admin.review().project.status().id
    for project in (running.project, review):
        assert re.search(r"No reference.*<strong>she</strong>, même ici. &lt;script", instructions(project, "Cy"), re.S)
    path.write_text("Boats too.")
    running.admin.set_protocol(guidelines=path)
    assert ("Boats too" in instructions(review, "Cy"), "Ships" in instructions(review, "Cy")) == (True, False)
    path.write_text("")
    assert not running.admin.set_protocol(guidelines=path).has_guidelines


def test_each_annotator_carries_on_with_a_work_in_the_order_of_its_text(hosted, tmp_path):
    def parts(work, order):
        whole = numbered(len(order), work)
        return [replace(whole[at], provenance=Provenance(parent_id=work, parent_offset=at * 900)) for at in order]

    project = hosted.project(saved(tmp_path, parts("novel", [1, 0, 2, 3]) + parts("play", [0, 1])))
    admin = ls_mbcoref.Project(project, data_dir=hosted.folder)
    ann, bo = (Annotator(hosted, project, admin.invite(name)) for name in ("Ann", "Bo"))
    assert (ann.work(1), bo.work(1), ann.work(1), bo.work(1)) == (["novel 0"], ["play 0"], ["novel 1"], ["play 1"])
    assert bo.next() is None, "the rest of the novel is Ann's"
    ann.skip(ann.next())
    left = bo.next()
    assert (left["data"]["title"], ann.work(1)) == ("novel 2", ["novel 3"])
    cy = Annotator(hosted, project, admin.invite("Cy"))
    assert cy.next() is None
    bo.skip(left)
    assert ann.work() == ["novel 2"], "nobody else is at work"
