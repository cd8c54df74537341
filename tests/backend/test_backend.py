"""The routes of `ls-mbcoref-backend`, and what it learns."""

import http.client
import signal
import subprocess
import sys

import pytest
import requests

from ls_mbcoref import limits
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from tests.harness.backend import CREATED, TOKEN, serving, suggested, task
from tests.suggest.stories import SUBJECT, story

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def backend(tmp_path_factory):
    flags = ("--basic-auth-user", "ada", "--basic-auth-pass", "pass:word", "--train-every", "0")
    with serving(tmp_path_factory.mktemp("backend"), *flags) as running:
        running.auth = ("ada", "pass:word")
        yield running


@pytest.mark.parametrize("interface", ["grounded", "span", "relations"])
def test_every_interface_gets_suggestions_under_the_version_of_setup(backend, interface):
    version = backend.setup()
    [prediction] = backend.predict([task(0, interface)])
    assert prediction["model_version"] == version == backend.setup()
    assert suggested(task(0, interface), prediction) == ["Mary Okafor"] * 6


def test_a_blind_task_gets_its_pronouns_and_no_suggestions(backend):
    blind = {"id": 0, "data": dict(TaskData.build(story(0), "grounded").with_blind(True).data)}
    [prediction] = backend.predict([blind])
    assert {item["id"] for item in prediction["result"]} >= {f"m_{number}" for number in range(6)}
    assert suggested(blind, prediction) == []


def test_a_malformed_task_does_not_spoil_its_batch(backend):
    edited = {"id": 3, "data": {**task(3)["data"], "text": "Changed."}}
    predictions = backend.predict([task(0), {"id": 1, "data": {"text": "She"}}, None, edited, task(4)])
    assert [bool(each["result"]) for each in predictions] == [True, False, False, False, True]
    backend.logged("task 3: no prediction")


@pytest.mark.parametrize("auth", [None, ("ada", "wrong"), ("é", "")])
def test_everything_but_health_needs_the_password(backend, auth):
    assert requests.get(f"{backend.url}/health", timeout=60).json()["status"] == "UP"
    for path in ("/setup", "/predict", "/webhook"):
        reply = requests.post(backend.url + path, json={}, auth=auth, timeout=60)
        assert (reply.status_code, reply.headers["Content-Type"]) == (401, "application/json")
        assert reply.headers["WWW-Authenticate"].startswith('Basic realm="ls-mbcoref"')


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/predict", "{", 400, "not JSON"),
        ("/predict", "[" * 100_000, 400, "nested too deeply"),
        ("/predict", "{}", 400, '"tasks" should be a list'),
        ("/setup", '{"project": "../x"}', 400, "should be a project's id"),
        ("/setup", f'{{"schema": "<View/>", "access_token": "{TOKEN}"}}', 400, "not one of ls-mbcoref's"),
        ("/webhook", '{"action": "ANNOTATION_CREATED"}', 400, "Send payload"),
        ("/webhook", '{"action": "ANNOTATION_CREATED", "project": {"id": 1}}', 400, '"task" should be an object'),
        ("/train", "{}", 404, "there is only"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_gets_one_line_and_the_token_is_not_logged(backend, path, body, status, message):
    backend.setup()
    headers = {"Content-Type": "application/json"}
    reply = requests.post(backend.url + path, body, headers=headers, auth=backend.auth, timeout=60)
    assert (reply.status_code, message in reply.json()["error"]) == (status, True)
    assert TOKEN not in backend.log.read_text()


def test_a_form_and_an_oversized_request_are_refused(backend):
    assert requests.post(f"{backend.url}/webhook", {"a": "b"}, auth=backend.auth, timeout=60).status_code == 415
    connection = http.client.HTTPConnection(backend.url.removeprefix("http://"), timeout=60)
    connection.request("POST", "/predict", headers={"Content-Length": str(limits.MAX_REQUEST_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_a_model_that_measures_no_better_is_not_adopted(backend):
    version = backend.setup(5)
    for number in range(4):
        backend.submit(5, number, SUBJECT)
    backend.send("START_TRAINING", 5)
    backend.logged(f"project 5.{CREATED}: kept {version}")
    assert backend.setup(5) == version


def test_deleted_and_cancelled_annotations_are_not_learnt_from(backend):
    for number in range(4):
        backend.submit(6, number)
    backend.send("ANNOTATIONS_DELETED", 6, annotations=[{"id": 0}])
    backend.send("TASKS_DELETED", 6, tasks=[{"id": 1}])
    backend.send("ANNOTATION_UPDATED", 6, task=task(2), annotation={"id": 2, "result": [], "was_cancelled": True})
    backend.send("START_TRAINING", 6)
    backend.logged(f"project 6.{CREATED}: not trained: training needs annotated documents with at least 2 titles")


def test_one_project_learns_and_keeps_its_model_across_a_restart(tmp_path):
    with serving(tmp_path, "--train-every", "5", "--threshold", "0.3") as first:
        shipped = first.setup(1)
        for number in range(5):
            first.submit(1, number)
        first.logged("adopted")
        assert first.predict([task(20)])[0]["model_version"] == shipped, "Label Studio knows no other version yet"
        learnt = first.setup(1)
        assert first.setup(2) == shipped != learnt
        assert set(suggested(task(20), first.predict([task(20)], 2)[0])) == {story(20).title}
        first.process.send_signal(signal.SIGINT)
        assert first.process.wait(30) == 0
    with serving(tmp_path, "--threshold", "0.3") as second:
        [prediction] = second.predict([task(20)])
        assert prediction["model_version"] == second.setup(1) == learnt
        assert set(suggested(task(20), prediction)) == {"Glasgow"}
        second.process.terminate()
        assert second.process.wait(30) == 0
    assert "Traceback" not in second.log.read_text()


def test_a_busy_port_gets_one_line(backend, tmp_path):
    command = [sys.executable, "-m", "ml_backend", "--port", backend.url.rpartition(":")[2], "--dir", str(tmp_path)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "pass another with --port" in result.stderr
