"""What annotators have earned, or forfeited, stays so while the admin changes the study."""

import json

import pytest

import ls_mbcoref
from tests.harness.annotator import careless
from tests.harness.crowd import CrowdStudy
from tests.harness.documents import exported


def with_a_further_pronoun(folder):
    documents = ls_mbcoref.read(folder / "documents.jsonl")
    texts = [{"id": each.id, "title": each.title, "text": f"{each.text} It slept."} for each in documents]
    lines = (json.dumps({**each, "entities": ["Keeper", "goat"]}) for each in texts)
    (folder / "documents.jsonl").write_text("\n".join(lines))
    return folder / "documents.jsonl"


def flags(server, project, *options):
    return [set(each.flags) for document in exported(server, project, *options) for each in document.annotations]


def test_a_test_also_judges_the_answers_that_a_correction_has_outdated(hosted, tmp_path):
    study = CrowdStudy(hosted, tmp_path, 4, "--gold-every", 3, "--pass-mark", 0.9, gold=1)
    good, bad = study.invited("Good"), study.invited("Bad")
    good.work(2), good.next(), bad.work(2, careless), bad.next()
    assert study.admin.add(with_a_further_pronoun(tmp_path), update=True).reopened == 4
    good.work(1), bad.work(1, careless)
    assert flags(hosted, study.project) == [{"outdated"}] * 2
    assert flags(hosted, study.project, "--include-flagged")[2:] == [{"outdated", "failed"}] * 2
    assert [(each.documents, each.flagged) for each in study.people().values()] == [(2, 0), (2, 2)]


def test_codes_and_endings_outlast_a_new_code_and_stopping_everyone(hosted, tmp_path):
    study = CrowdStudy(hosted, tmp_path, 6, "--entry-test", "--quota", 2, "--pass-mark", 0.9, gold=1)
    first, second, third, failing, slow = (study.worker(name) for name in "abcde")
    first.work(), failing.work(labels=careless), slow.work(1)
    own = study.people()["worker:a"].completion_code
    study.set("--completion-code", "ONE")
    second.work(2)  # They have earned the code, and not yet seen it.
    study.set("--completion-code", "TWO")
    third.work()
    study.admin.revoke(crowd=True)
    study.set("--quota", 5, "--completion-code", "")
    assert [(each.state, each.completion_code) for each in study.people().values()] == [
        *(("finished", code) for code in (own, "ONE", "TWO")),
        ("failed", None),
        ("revoked", None),
    ]
    assert (second.next(), "ONE" in second.end_page()) == (None, True)


def test_inviting_a_name_that_exists_gives_away_no_link_unasked_and_undoes_no_rejection(hosted, tmp_path):
    study = CrowdStudy(hosted, tmp_path, 1)
    study.invited("Ada").work()
    with pytest.raises(ls_mbcoref.MbcorefError, match="nobody was invited"):
        study.admin.invite("Ada")
    command = "invite", "Ada", "--project", study.project
    assert hosted.run(*command, fails=True).stdout == ""
    assert hosted.run(*command, "--again").stdout.strip() == study.admin.invite("Ada", again=True)
    page, session = f"{hosted.url}/mbcoref/projects/{study.project}/", hosted.admin_session()
    session.get(page)
    form = {"action": "invite", "name": "Ada", "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    said = session.post(f"{page}act/", form).text
    assert ("nobody was invited" in said, "Invited Ada" in said) == (True, False)
    study.admin.remove(annotator="Ada")
    assert "was stopped" in hosted.run("invite", "Ada", "--project", study.project, fails=True).stderr
    assert study.people()["Ada"].state == "revoked"
