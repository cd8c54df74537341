import shutil
import signal
import socket
import stat
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import requests

from tests.harness.annotator import Annotator, filled
from tests.harness.documents import exported, numbered, saved
from tests.harness.editor import ScriptedEditor
from tests.harness.servers import COMMAND, descendants, is_alive, wait_for
from tests.support import ROOT


def refusal(*arguments):
    result = subprocess.run([*COMMAND, "serve", "--no-browser", *map(str, arguments)], capture_output=True, text=True)
    assert result.returncode == 1
    return result.stderr.splitlines()[-1]


def test_a_taken_port_and_a_folder_in_use_are_said_plainly(hosted, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use); pass another with --port" in refusal(
            "--dir", tmp_path, "--port", taken.getsockname()[1]
        )
    assert "already running there" in refusal("--dir", hosted.folder, "--port", 0)


def test_secrets_are_for_the_owner_and_in_no_log(hosted):
    for path in (
        hosted.folder,
        hosted.folder / "credentials.json",
        hosted.folder / "label-studio/label_studio.sqlite3",
    ):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    logged = hosted.output.read_text() + (hosted.folder / "server.log").read_text()
    assert hosted.credentials.token not in logged
    assert hosted.credentials.password not in logged


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_command(own_server, how):
    children = descendants(own_server.start("--suggest").process.pid)
    assert len(children) >= 3
    own_server.stop(how)
    assert own_server.process.returncode == (-how if how == signal.SIGKILL else 0)
    wait_for(lambda: not any(map(is_alive, children)), 5)


def test_a_copy_of_the_stopped_folder_restores_work_drafts_and_links(own_server, tmp_path):
    project = own_server.start().project(saved(tmp_path, numbered(2)))
    ann = Annotator(own_server, project, link := own_server.invite("Ann", project))
    ann.work(1)
    task = ann.next()
    ann.send(task, result=filled(task, (["e0"], [], [])))
    before = exported(own_server, project)
    own_server.stop()
    backup = shutil.make_archive(tmp_path / "backup", "gztar", own_server.folder)
    shutil.rmtree(own_server.folder)
    own_server.folder = tmp_path / "restored"
    own_server.folder.mkdir()
    subprocess.run(["tar", "xzf", backup, "-C", own_server.folder], check=True)

    own_server.start("--public-url", "https://annotate.example.test")
    assert exported(own_server, project) == before
    assert own_server.invite("Ann", project) == link.replace(own_server.url, "https://annotate.example.test")
    assert "Secure" in requests.get(link, allow_redirects=False).headers["Set-Cookie"]
    own_server.stop()
    again = Annotator(own_server.start(), project, link).next()
    assert (again["id"], len(again["drafts"])) == (task["id"], 1)


def installed(source, folder):
    """The command of a new environment that has only `source` in it, and borrows the dependencies of this one."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    subprocess.run(
        [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "-q", "--no-deps", source],
        check=True,
    )
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "bin/ls-mbcoref"


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_installed_outside_the_checkout_demo_import_and_export_work(own_server, open_page, tmp_path, origin):
    if origin == "wheel":
        subprocess.run(
            [sys.executable, "-m", "build", "--wheel", "-o", tmp_path, ROOT], check=True, capture_output=True
        )
    elif not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    command = installed(
        next(tmp_path.glob("*.whl")) if origin == "wheel" else f"git+{ROOT.as_uri()}", tmp_path / "environment"
    )
    where = subprocess.check_output(
        [command.with_name("python"), "-c", "import ls_mbcoref as m; print(m.__file__)"], cwd=tmp_path, text=True
    )
    assert Path(where).is_relative_to(tmp_path)

    own_server.start(command=[command, "demo"])
    links = [line.split()[-1] for line in own_server.output.read_text().splitlines() if line.startswith("Demo")]
    editor = ScriptedEditor(open_page(own_server)).open(links[origin == "git"])
    assert editor.selected is not None
    assert editor.page.locator('[data-state="suggested"]' if origin == "wheel" else ".mbcoref-span").count() > 0
    flags = ["--project", "Mine", "--dir", own_server.folder]
    subprocess.run([command, "import", saved(tmp_path, numbered(1)), *flags], check=True, cwd=tmp_path)
    assert b"story-0" in subprocess.check_output([command, "export", *flags], cwd=tmp_path)
