"""The `LabelStudioMLBase` subclass under servers other than ours."""

import pytest

from ls_mbcoref import label_config
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from tests.suggest.stories import story
from tests.support import require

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
