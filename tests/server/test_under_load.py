"""Many annotators at once, with the server killed midway."""

import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest
import requests

from tests.harness.annotator import Annotator
from tests.harness.documents import exported, numbered, saved
from tests.harness.servers import descendants, postgresql, wait_for

ANNOTATORS = 100
DOCUMENTS = 300


def persistently(action):
    while True:
        try:
            return action()
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            time.sleep(0.5)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_overlap_is_exact_and_no_annotation_is_lost_or_doubled(own_server, tmp_path, database):
    storage = postgresql() if database == "postgresql" else nullcontext()
    with storage as environment, ThreadPoolExecutor(ANNOTATORS) as pool:
        server = own_server.start("--workers", "3", environment=environment)
        project = server.project(saved(tmp_path, numbered(DOCUMENTS)))
        server.run(
            "study", "--project", project, "--paper", "--gold-every", 3, "--gold", saved(tmp_path, numbered(9, "gold"))
        )
        link = server.run("invite", "--crowd", "--project", project).stdout.strip()
        annotators = list(pool.map(lambda n: Annotator(server, project, f"{link}?workerId=W{n}"), range(ANNOTATORS)))
        acknowledged = []

        def work(annotator):
            while task := persistently(annotator.next):
                persistently(lambda: annotator.answer(task))
                acknowledged.append(task["data"]["title"])

        working = [pool.submit(work, annotator) for annotator in annotators]
        wait_for(lambda: len(acknowledged) > DOCUMENTS * 0.6 or any(each.done() for each in working), 600)
        for pid in descendants(server.process.pid):
            os.kill(pid, signal.SIGKILL)
        server.process.wait(60)
        server.start("--workers", "3", environment=environment)
        for each in working:
            each.result()
        documents = exported(server, project, "--strict")
        server.stop()

    assert max(reply.status_code for annotator in annotators for reply in annotator.replies) < 500
    overlaps = Counter(len({each.annotator for each in document.annotations}) for document in documents)
    assert overlaps == {1: DOCUMENTS * 7 // 10, 2: DOCUMENTS * 3 // 10}
    stored = {document.title: len(document.annotations) for document in documents}
    assert Counter(title for title in acknowledged if title.startswith("story")) == stored
