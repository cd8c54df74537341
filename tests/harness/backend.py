"""The real `ls-mbcoref-backend` on loopback, spoken to as Label Studio does."""

import subprocess
import sys
import time
from contextlib import contextmanager

import requests

from ls_mbcoref import label_config
from ls_mbcoref.labelstudio.tasks.annotations import annotation_payload
from ls_mbcoref.labelstudio.tasks.exporter import document_from_task
from ls_mbcoref.labelstudio.tasks.task_data import TaskData
from ls_mbcoref.read_options import ReadOptions
from tests.suggest.stories import TOWN, said, story
from tests.support import require

TOKEN = "0123-secret-token"
CREATED, CREATED_AT = 1_700_000_000, "2023-11-14T22:13:20.654321Z"


class Backend:
    def __init__(self, process, log):
        self.process, self.log, self.auth = process, log, None
        ready = process.stdout.readline()
        assert ready.startswith("Ready: http://127.0.0.1:"), log.read_text()
        self.url = ready.split()[1]

    def post(self, path, body):
        return requests.post(self.url + path, json=body, auth=self.auth, timeout=60)

    def setup(self, project=1):
        body = {"project": f"{project}.{CREATED}", "schema": label_config(), "access_token": TOKEN}
        return self.post("/setup", body).json()["model_version"]

    def predict(self, tasks, project=1):
        return self.post("/predict", {"tasks": tasks, "project": f"{project}.{CREATED}", "params": {}}).json()[
            "results"
        ]

    def send(self, action, project, **payload):
        body = {"action": action, "project": {"id": project, "created_at": CREATED_AT}, **payload}
        assert self.post("/webhook", body).status_code == 200

    def submit(self, project, number, antecedent=TOWN):
        document = story(number, antecedent)
        annotation = {"id": number, **annotation_payload(TaskData.build(document, "grounded"), document.annotations[0])}
        self.send("ANNOTATION_CREATED", project, task=task(number), annotation=annotation)

    def logged(self, words):
        deadline = time.monotonic() + 120
        while words not in self.log.read_text():
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.05)


@contextmanager
def serving(folder, *flags):
    require("waitress")
    log = folder / "log"
    command = [sys.executable, "-m", "ml_backend", "--port", "0", "--dir", str(folder / "kept"), *flags]
    with log.open("w") as file, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=file, text=True) as process:
        try:
            yield Backend(process, log)
        finally:
            process.terminate()


def task(number, interface="grounded"):
    return {"id": number, "data": dict(TaskData.build(story(number), interface).data)}


def suggested(task, prediction):
    """The names that an annotator would submit by keeping every suggestion."""
    document = document_from_task({**task, "annotations": [prediction]}, ReadOptions(report=lambda problem: None))
    return [name for annotation in document.annotations for _, names in said(document, annotation) for name in names]
