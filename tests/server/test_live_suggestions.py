"""The ML backend under a real Label Studio, hosted and stock."""

import json
import os
import signal
import subprocess
import sys

import pytest

import ls_mbcoref
from ls_mbcoref.server.demo import SAMPLES
from ls_mbcoref.suggest import load_suggester
from tests.harness.annotator import Annotator
from tests.harness.documents import exported, names, numbered, saved
from tests.harness.editor import Editor, ScriptedEditor
from tests.harness.servers import descendants, free_port, is_alive, wait_for


def versions(server, project):
    return [each["model_version"] for each in server.client.call("GET", f"/api/predictions/?project={project}")]


def test_a_live_suggestion_is_corrected_and_exported_and_pronouns_outlive_the_backend(own_server, open_page):
    server = own_server.start("--suggest")
    project = server.project(SAMPLES)
    editor = ScriptedEditor(open_page(server)).open(server.invite("Ann", project))
    editor.page.reload()
    numbers = range(len(ls_mbcoref.read(SAMPLES)[0].mentions))
    suggested = [number for number in numbers if editor.ready().state(number) == "suggested"]
    assert suggested
    assert len([version for version in versions(server, project) if version != "ls-mbcoref"]) == 1
    # Backwards, so that no answer becomes a suggestion for those that follow it.
    for number in sorted(set(numbers) - set(suggested[1:]), reverse=True):
        editor.pick(number)
        editor.click(editor.label("grain ship"))
    assert editor.submit().ok
    first = exported(server, project, "--strict")[0]
    outcomes = [None if n not in suggested else "changed" if n == suggested[0] else "kept" for n in numbers]
    assert [answer.suggestion for answer in first.annotations[0].answers] == outcomes
    assert names(first)[first.mentions[suggested[0]]] == ["grain ship"]

    [backend] = [
        pid
        for pid in descendants(server.process.pid)
        if b"ml_backend" in subprocess.check_output(["ps", "-ww", "-o", "args=", "-p", str(pid)])
    ]
    os.kill(backend, signal.SIGKILL)
    wait_for(lambda: not is_alive(backend) and "ML backend stopped" in server.output.read_text())
    for annotator in (
        Annotator(server, project, server.invite("Bo", project)),
        Annotator(server, project, session=server.admin_session()),
    ):
        assert {item["id"] for item in annotator.next()["predictions"][0]["result"]} >= {"m_0", "m_1", "m_2"}


def test_the_hosted_backend_learns_from_submissions_and_remembers_after_a_restart(own_server, tmp_path):
    server = own_server.start("--suggest")
    project = server.project(saved(tmp_path, numbered(40)))
    ann = Annotator(server, project, server.invite("Ann", project))
    ann.work(30, labels=lambda task: (["e1"], ["e0"], ["e1"]))
    wait_for(lambda: "adopted" in (server.folder / "server.log").read_text(), 120)
    assert "Traceback" not in (server.folder / "server.log").read_text()
    server.stop()
    server.start("--suggest")
    ann.next()
    latest = max(server.client.call("GET", f"/api/predictions/?project={project}"), key=lambda each: each["id"])
    assert latest["model_version"] not in ("ls-mbcoref", load_suggester().version)


@pytest.fixture
def connected(stock, tmp_path):
    """A project of 40 tasks on the stock server, with `ls-mbcoref-backend` added to it."""
    port, project = free_port(), stock.project(saved(tmp_path, numbered(40)))
    command = [
        sys.executable,
        "-m",
        "ml_backend",
        "--port",
        str(port),
        "--dir",
        tmp_path / "backend",
        "--threshold",
        "0",
    ]
    command += ["--basic-auth-user", "studio", "--basic-auth-pass", "pass-word", "--train-every", "0"]
    command += stock.flags
    with (tmp_path / "backend.log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as process:
        try:
            wait_for(lambda: "Ready:" in (tmp_path / "backend.log").read_text(), 60)
            login = {"auth_method": "BASIC_AUTH", "basic_auth_user": "studio", "basic_auth_pass": "pass-word"}
            added = stock.client.call(
                "POST",
                "/api/ml/",
                json={"project": project, "title": "live", "url": f"http://127.0.0.1:{port}", **login},
            )
            yield project, added["id"], process
        finally:
            process.terminate()
    assert stock.credentials.token not in (tmp_path / "backend.log").read_text()


def test_start_training_fetches_the_annotations_and_changes_the_version(stock, connected):
    project, backend, _ = connected
    stock.client.call("PATCH", f"/api/projects/{project}/", json={"model_version": "live"})
    ann = Annotator(stock, project, session=stock.new_user())
    before = ann.next()["predictions"][0]["model_version"]
    assert ann.next()["predictions"][0]["model_version"] == before
    assert versions(stock, project).count(before) == 1
    ann.work(30, labels=lambda task: (["e1"], ["e0"], ["e1"]))
    stock.client.call("POST", f"/api/ml/{backend}/train", json={})
    wait_for(lambda: ann.next()["predictions"][0]["model_version"] != before, 120)
    hints = [item["value"]["labels"] for item in ann.next()["predictions"][0]["result"] if item["from_name"] == "hint"]
    assert hints[0] == ["e1"]  # "She" is now the goat, as this annotator has it.


def test_one_malformed_task_does_not_spoil_its_batch_and_stored_pronouns_need_no_backend(stock, connected, open_page):
    project, _, process = connected
    first, *others = [
        task["id"] for task in stock.client.call("GET", f"/api/tasks/?project={project}&include=id")["tasks"]
    ]
    data = stock.client.call("GET", f"/api/tasks/?project={project}&include=id,data")["tasks"][0]["data"]
    stock.client.call("PATCH", f"/api/tasks/{first}/", json={"data": {**data, "mbcoref": "spoilt"}})
    chosen = {"selectedItems": {"all": False, "included": [first, *others[:3]]}}
    stock.client.call("POST", f"/api/dm/actions?id=retrieve_tasks_predictions&project={project}", json=chosen)
    predictions = stock.client.call("GET", f"/api/predictions/?project={project}")
    assert {each["task"] for each in predictions if '"hint"' in json.dumps(each["result"])} == set(others[:3])

    process.kill()
    editor = Editor(open_page(stock, stock.admin_session())).open(f"{stock.url}/projects/{project}/data?labeling=1")
    assert editor.page.locator(".htx-highlight").count() == 3
