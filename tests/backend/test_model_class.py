"""The `LabelStudioMLBase` subclass under servers other than ours."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import requests

from ls_mbcoref import label_config
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from tests.suggest.stories import story
from tests.support import ROOT, require

TASKS = [{"id": 1, "data": dict(TaskData.build(story(0), "grounded").data)}]


@pytest.fixture
def backend_class(tmp_path, monkeypatch):
    require("label_studio_ml")
    from ml_backend.model import CoreferenceBackend

    monkeypatch.setenv("MODEL_DIR", str(tmp_path))
    return CoreferenceBackend


def test_it_runs_under_the_server_of_label_studio_ml_1(backend_class, tmp_path):
    from label_studio_ml.api import init_app

    client = init_app(backend_class, model_dir=str(tmp_path)).test_client()
    assert client.post("/setup", json={"project": "1.2", "schema": label_config()}).status_code == 200
    reply = client.post("/predict", json={"tasks": TASKS, "project": "1.2", "label_config": label_config()})
    [prediction] = reply.get_json()["results"]
    assert "mary okafor" in str(prediction["result"])
    assert "model_version" not in prediction, "another version than the server's own would be stored at every load"


def test_it_takes_the_calls_of_label_studio_ml_2(backend_class):
    model = backend_class(project_id="7", label_config=label_config())
    model.setup()
    predictions = model.predict(TASKS, context=None, login=None, password=None)
    assert predictions == backend_class(label_config()).predict(TASKS)
    assert "mary okafor" in str(predictions[0]["result"])
    assert model.fit("PROJECT_UPDATED", {"project": {"id": 7}}) == {}


_VERSION_2 = {
    "__init__.py": "",
    "model.py": """
class LabelStudioMLBase:
    def __init__(self, project_id=None, label_config=None):
        self.setup()

    def setup(self): ...

    def set(self, key, value): ...
""",
    "api.py": """
TRAIN_EVENTS = ("ANNOTATION_CREATED", "ANNOTATION_UPDATED", "ANNOTATION_DELETED", "START_TRAINING")

def webhook(model_class, action, **data):
    if action in TRAIN_EVENTS:
        model_class("7", label_config="").fit(action, data)
""",
}


def test_deletions_reach_it_through_the_server_of_label_studio_ml_2(tmp_path):
    """2.x is not published as a package. The stand-in has its list of webhooks, in which deletions are misspelt."""
    (tmp_path / "label_studio_ml").mkdir()
    for name, source in _VERSION_2.items():
        (tmp_path / "label_studio_ml" / name).write_text(source)
    script = f"""
from label_studio_ml.api import webhook
from ml_backend.model import CoreferenceBackend
for number in (1, 2, 3):
    webhook(CoreferenceBackend, "ANNOTATION_CREATED", task={TASKS[0]!r} | dict(id=number), annotation=dict(id=number))
webhook(CoreferenceBackend, "ANNOTATIONS_DELETED", annotations=[dict(id=1)])
webhook(CoreferenceBackend, "TASKS_DELETED", tasks=[dict(id=3)])
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env={**os.environ, "MODEL_DIR": "kept"}, check=True)
    assert [path.name for path in (tmp_path / "kept/project-7/annotations").iterdir()] == ["2-2.json"]


@pytest.mark.slow
def test_label_studio_ml_starts_it(backend_class, tmp_path):
    programs = Path(sys.executable).parent
    command = [programs / "label-studio-ml", "start", "ml_backend", "-p", "0", "--model-dir", tmp_path]
    environment = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    options = {"cwd": ROOT, "env": environment, "stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, **options) as process:
        try:
            reply = requests.post(f"{process.stdout.readline().split()[1]}/predict", json={"tasks": TASKS})
        finally:
            os.killpg(process.pid, signal.SIGTERM)
    assert "m_0" in reply.text


def test_a_wsgi_server_finds_its_app(backend_class):
    from werkzeug.test import Client

    from ml_backend._wsgi import app

    assert "m_0" in Client(app).post("/predict", json={"tasks": TASKS}).get_data(as_text=True)
