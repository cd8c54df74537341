"""A paid crowd on the hosted server, through the routes that the page uses."""

import secrets

import pytest
import requests

from tests.harness.annotator import Annotator, careless
from tests.harness.crowd import CrowdStudy
from tests.harness.documents import exported


@pytest.fixture
def study(hosted, tmp_path):
    return lambda *arguments, **options: CrowdStudy(hosted, tmp_path, *arguments, **options)


def kinds(titles):
    return "".join(title[0] for title in titles)


def flags(hosted, project):
    documents = exported(hosted, project, "--include-flagged")
    return [each.flags for document in documents for each in document.annotations]


def test_invented_ids_that_hold_every_document_and_answer_wrongly_get_no_code(hosted, study):
    crowd = study(3, "--paper", "--double", 0, gold=2)
    workers = [crowd.worker(f"W{number}") for number in range(3)]
    held = [each.next() for each in workers]
    for worker, task in zip(workers, held, strict=True):
        worker.answer(task, careless(task))
    assert flags(hosted, crowd.project) == [("untested",)] * 3
    for worker in workers:
        worker.work(labels=careless)
        assert "completion-code" not in worker.end_page()
        assert "return the task" in worker.end_page()
    assert set(flags(hosted, crowd.project)) == {("failed",)}
    assert {(each.state, each.completion_code) for each in crowd.people().values()} == {("failed", None)}


def test_a_short_quota_is_warned_of_and_ends_on_a_test_and_only_an_earned_code_is_listed(hosted, study):
    crowd = study(9, "--paper", "--quota", 4, gold=2)
    assert "would test nobody" in crowd.printed.stderr
    assert "--entry-test" in hosted.run("invite", "--crowd", "--project", crowd.project).stderr
    worker = crowd.worker("W1")
    assert kinds(worker.work(3)) == "sss"
    assert (crowd.people()["worker:w1"].completion_code, crowd.people()["worker:w1"].untested) == (None, 3)
    assert (kinds(worker.work()), flags(hosted, crowd.project)) == ("g", [()] * 3)
    code = crowd.people()["worker:w1"].completion_code
    assert code in worker.end_page()
    crowd.admin.set_protocol(quota=9, pass_mark=1)
    assert crowd.people()["worker:w1"].completion_code == code


def test_the_entry_test_comes_first_cannot_be_skipped_and_only_those_at_work_or_finished_fill_the_places(hosted, study):
    crowd = study(4, "--max-entrants", 2, "--quota", 3, gold=2)
    good, bad = crowd.worker("good"), crowd.worker("bad")
    assert good.send(test := good.next(), was_cancelled=True, result=[]).status_code == 403
    assert (test["allow_skip"], kinds(good.work()), kinds(bad.work(labels=careless))) == (False, "gss", "gg")
    assert flags(hosted, crowd.project) == [("untested",)] * 2
    assert "its part there has ended" in bad.session.get(f"{crowd.link}?workerId=again").text
    assert crowd.worker("idle").next()
    late = crowd.worker("late").landing
    assert (late.status_code, "takes no more people" in late.text, "return the task" in late.text) == (403, True, True)
    assert "completion code" in good.session.get(f"{crowd.link}?workerId=good").text
    assert list(crowd.people()) == ["worker:good", "worker:bad", "worker:idle"]
    assert crowd.admin.set_protocol(abandon_minutes=1e-4, max_entrants=2).entrants == 1
    assert crowd.worker("late").landing.ok


def test_tests_are_judged_together_and_whoever_fails_gets_the_code_for_that(hosted, study):
    crowd = study(6, "--no-entry-test", "--gold-every", 2, "--screened-out-code", "0UT", gold=6)
    cy = crowd.worker("cy")
    cy.work(2, lambda task: (["e0"], ["e0"], ["no_ref"]))
    assert (kinds(cy.work(2, careless)), flags(hosted, crowd.project)) == ("sg", [(), ("untested",)])
    assert kinds(cy.work(labels=lambda task: [["no_ref"], ["e0"], ["e0"]])) == "sg"
    assert flags(hosted, crowd.project) == [(), ("failed",), ("failed",)]
    status = crowd.people()["worker:cy"]
    assert (status.verdicts, status.completion_code, "0UT" in cy.end_page()) == (
        ["passed", "missed", "failed"],
        None,
        True,
    )
    crowd.admin.reinstate("worker:cy")
    cy.work(2, careless)
    assert crowd.people()["worker:cy"].state == "active", "the tests before a reinstatement no longer count"
    assert crowd.admin.set_protocol(clear_gold=True).crowd == "closed"


def test_a_crowd_link_takes_gold_or_insistence_and_prolific_gets_no_code_of_our_own(hosted, study):
    crowd = study(1)
    assert "--without-gold" in hosted.run("invite", "--crowd", "--project", crowd.project, fails=True).stderr
    assert crowd.admin.set_protocol().crowd == "none"
    worker = Annotator(hosted, crowd.project, f"{crowd.link}?PROLIFIC_PID=5f3d")
    worker.work()
    ending, earned = worker.end_page(), crowd.people()["worker:5f3d"].completion_code
    assert [each in ending for each in ("NOCODE", earned, "app.prolific.com", "return the task")] == [1, 0, 0, 0]
    crowd.admin.set_protocol(completion_code="C0DE")
    assert "complete?cc=C0DE" in worker.end_page()


def test_work_done_before_there_was_gold_is_marked_when_gold_comes(hosted, study):
    crowd = study(2)
    crowd.worker("W1").work(1)
    assert flags(hosted, crowd.project) == [()]
    crowd.admin.set_protocol(gold=crowd.gold_file(1))
    assert flags(hosted, crowd.project) == [("untested",)]


def test_one_browser_never_gives_both_annotations_of_a_document(hosted, study):
    crowd = study(2, "--double", 1)
    first = crowd.worker("one")
    first.work(1)
    held, earlier = first.next(), requests.Session()
    earlier.cookies.update(first.session.cookies)
    second = Annotator(hosted, crowd.project, f"{crowd.link}?workerId=two", first.session)
    assert second.work() == [held["data"]["title"]]
    Annotator(hosted, crowd.project, session=earlier).answer(held)
    assert sorted(flags(hosted, crowd.project)) == [(), (), ("surplus",)]
    assert len(crowd.worker("elsewhere").work()) == 2


def test_skipping_shows_one_test_and_what_was_skipped_comes_back_alike(hosted, study):
    crowd = study(4, "--no-entry-test", "--gold-every", 2, gold=5)
    worker, shown = crowd.worker("W1"), []
    worker.work(1)
    for asks in (False, True, True, True, True):
        if asks:
            worker.session.post(f"{hosted.url}/mbcoref/projects/{crowd.project}/end/")
        while task := worker.next():
            shown.append(task["data"]["title"])
            worker.skip(task)
    assert (kinds(shown), shown[:4]) == ("gsssgsss", shown[4:])
    assert "Only what you skipped is left" in worker.end_page()
    assert (crowd.people()["worker:w1"].state, crowd.people()["worker:w1"].completion_code) == ("skipped a test", None)


def test_closing_lets_those_inside_finish_and_revoking_stops_everyone(hosted, study):
    crowd = study(4, "--quota", 1)
    inside, slow, named = crowd.worker("inside"), crowd.worker("slow"), crowd.invited("Ann")
    task = slow.next()
    hosted.run("invite", "--crowd", "--close", "--project", crowd.project)
    assert "takes no more people" in crowd.worker("outside").landing.text
    assert inside.session.get(f"{crowd.link}?workerId=inside").ok
    assert len(inside.work()) == 1
    assert crowd.admin.invite(crowd=True) == crowd.link
    assert crowd.worker("outside").landing.ok

    hosted.run("invite", "--crowd", "--revoke", "--project", crowd.project)
    assert slow.send(task).status_code == 401
    assert "return the task" in slow.session.get(f"{hosted.url}/projects/{crowd.project}/data?labeling=1").text
    assert "return the task" in slow.session.get(f"{crowd.link}?workerId=slow").text
    assert named.work() == [task["data"]["title"]]
    reopened = crowd.admin.invite(crowd=True, without_gold=True)
    assert "ended your part" in slow.session.get(f"{reopened}?workerId=slow").text
    people = crowd.people()
    assert (bool(people["worker:inside"].completion_code), people["worker:slow"].completion_code) == (True, None)


def test_an_id_is_claimed_by_a_returned_cookie_for_one_project_and_survives_a_sign_out(hosted, study):
    first, second, name = study(3), study(3), secrets.token_hex(4)
    assert requests.get(f"{first.link}?workerId={name}", allow_redirects=False).status_code == 302
    assert "allow cookies" in requests.get(f"{first.link}?workerId={name}&cookie_sent=1").text
    assert first.people() == {}
    worker = first.worker(name)
    worker.session.get(f"{hosted.url}/logout")
    assert worker.session.get(f"{first.link}?workerId={name}").ok
    task = worker.next()

    elsewhere = second.worker(name)
    assert elsewhere.work(1)
    assert elsewhere.send(task).status_code == 403
    assert elsewhere.session.get(f"{first.link}?workerId={name}").status_code == 403
    assert elsewhere.session.get(f"{hosted.url}/projects/{first.project}/data?labeling=1").status_code == 403
    second.admin.revoke(f"worker:{name}")
    assert worker.work(1)


def test_a_worker_who_finds_nothing_free_is_told_to_wait_or_to_return_the_task(study):
    crowd = study(1)
    holder, other = crowd.worker("holder"), crowd.worker("other")
    task = holder.next()
    assert all(words in other.end_page() for words in ("No document is free just now", "Look again", "return the task"))
    assert crowd.people()["worker:other"].state == "waiting"
    holder.answer(task)
    assert all(words in other.end_page() for words in ("No documents are left", "return the task"))
    assert crowd.people()["worker:other"].completion_code is None
