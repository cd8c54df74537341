"""Whatever goes wrong between the command line and Label Studio, every document arrives exactly once."""

import json
import random
import resource
import secrets
import signal
import subprocess
import time
from collections import Counter
from functools import partial

import pytest

from ls_mbcoref.labelstudio.remote import client, importer
from tests.harness.documents import exported, numbered, saved
from tests.harness.proxy import faulty_proxy
from tests.harness.servers import COMMAND
from tests.support import run

DOCUMENTS = numbered(24)


def assert_exactly_once(stock, title):
    documents = exported(stock, title)
    assert sorted(document.id for document in documents) == sorted(document.id for document in DOCUMENTS)
    assert {len(document.annotations) for document in documents} == {1}


@pytest.mark.parametrize(
    "fault", ["502 after commit", "drop before", "drop after", "cut short", "slow", "expired token"]
)
def test_import_and_export_outlast_a_fault_on_every_kind_of_request(stock, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(importer, "_SMALLEST_BATCH_BYTES", 20_000)
    if fault == "slow":
        monkeypatch.setattr(client, "TIMEOUT", (10, 1.4))
    seen, title = Counter(), f"faults {secrets.token_hex(4)}"

    def first_of_its_kind(method, path, body):
        seen[kind := (method, path.partition("?")[0])] += 1
        return fault if seen[kind] == 1 and "refresh" not in path else None

    with faulty_proxy(stock.url, first_of_its_kind) as url:
        flags = ["--project", title, "--url", url, "--api-key", stock.personal_access_token()]
        run("import", saved(tmp_path, DOCUMENTS), "--with-annotations", *flags)
        assert len(json.loads(run("export", *flags).stdout)) == len(DOCUMENTS)
    assert_exactly_once(stock, title)


def test_a_batch_that_commits_after_it_was_given_up_is_removed_by_the_next_run(stock, tmp_path):
    faults, title = iter(["late commit"]), f"late {secrets.token_hex(4)}"
    command = ["import", saved(tmp_path, DOCUMENTS), "--with-annotations", "--project", title]
    with faulty_proxy(stock.url, lambda method, path, body: next(faults, None) if "/import" in path else None) as url:
        run(*command, "--url", url, "--api-key", stock.credentials.token)
    assert list(faults) == [], "no batch was held back"
    assert_exactly_once(stock, title)
    stock.run(*command)
    assert json.loads(stock.run("status", "--project", title, "--json").stdout)["projects"][0]["documents"] == len(
        DOCUMENTS
    )


def test_a_proxy_that_caps_requests_gets_smaller_ones(stock, tmp_path):
    title, sizes = f"capped {secrets.token_hex(4)}", []

    def cap(method, path, body):
        sizes.append(len(body))
        return "too large" if len(body) > 30_000 else None

    with faulty_proxy(stock.url, cap) as url:
        run(
            "import",
            saved(tmp_path, DOCUMENTS),
            "--with-annotations",
            "--project",
            title,
            "--url",
            url,
            "--api-key",
            stock.credentials.token,
        )
    assert max(sizes) > 30_000, "no request was over the cap"
    assert_exactly_once(stock, title)


@pytest.mark.parametrize("seed", range(3))
def test_import_and_export_killed_at_a_random_request_can_be_run_again(stock, tmp_path, seed):
    chance, title, output = random.Random(seed), f"killed {secrets.token_hex(4)}", tmp_path / "out" / "corpus.json"
    output.parent.mkdir()
    output.write_text("earlier")
    for command, requests in (
        (["import", saved(tmp_path, DOCUMENTS), "--with-annotations"], range(3, 6)),
        (["export", "-o", output], range(2, 5)),
    ):
        countdown, process = iter(range(chance.choice(requests), 0, -1)), None

        def kill_on_the_way(*request, countdown=countdown):
            if next(countdown, None) == 1:
                time.sleep(chance.random() / 20)
                process.send_signal([signal.SIGKILL, signal.SIGTERM, signal.SIGINT][seed])  # noqa: B023

        with faulty_proxy(stock.url, kill_on_the_way) as url:
            flags = ["--project", title, "--url", url, "--api-key", stock.credentials.token]
            # A shell's background job ignores SIGINT, and its children would inherit that.
            heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
            process = subprocess.Popen([*COMMAND, *command, *flags], stderr=subprocess.PIPE, text=True, preexec_fn=heed)
            assert "Traceback" not in process.communicate()[1]
            assert process.returncode != 0
            assert output.read_text() == "earlier"
            run(*command, *flags)
    assert_exactly_once(stock, title)
    assert len(json.loads(output.read_text())) == len(DOCUMENTS)
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("command", ["import", "export"])
def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path, command):
    source, output = saved(tmp_path, DOCUMENTS), tmp_path / "out.json"
    output.write_text("earlier")
    # A cap on file size fails a write midway as a full disk does, and needs no mount.
    capped = subprocess.run(
        [*COMMAND, command, source, "-o", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
        capture_output=True,
        text=True,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (capped.returncode, len(capped.stderr.splitlines())) == (1, 1)
    assert "could not be written" in capped.stderr
    assert (output.read_text(), len(list(tmp_path.iterdir()))) == ("earlier", 2)
    assert "No space left" in run(command, source, "-o", "/dev/full", fails=True).stderr
