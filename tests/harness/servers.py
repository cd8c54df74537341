"""Real servers on loopback, for tests and benchmarks."""

import fcntl
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import requests

from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from tests.support import run, unavailable

COMMAND = [sys.executable, "-m", "ls_mbcoref"]
START_SECONDS = 400


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return found


def descendants(pid):
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
    parents = dict(map(int, line.split()) for line in table.splitlines())
    found = [pid]
    for each in found:
        found += [child for child, parent in parents.items() if parent == each]
    return found[1:]


def is_alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


class Server:
    """A Label Studio, and the command line pointed at it."""

    def __init__(self, folder):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def credentials(self):
        return DataFolder(self.folder).credentials()

    @property
    def client(self):
        return Client(self.url, self.credentials.token)

    def run(self, *arguments, **options):
        return run(*arguments, *self.flags, **options)

    def project(self, *sources_and_flags):
        """Import into a new project, and return its id."""
        printed = self.run("import", *sources_and_flags, "--project", f"test {secrets.token_hex(4)}").stdout
        return int(printed.split("/")[-2])

    def admin_session(self):
        session = requests.Session()
        session.get(f"{self.url}/user/login/")
        form = {"email": self.credentials.email, "password": self.credentials.password, "persist_session": "on"}
        session.post(f"{self.url}/user/login/", {**form, "csrfmiddlewaretoken": session.cookies["csrftoken"]})
        return session

    def stop(self, how=signal.SIGTERM):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)
            wait_for(self._port_is_free)

    def _port_is_free(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port))


class Hosted(Server):
    """`ls-mbcoref serve` or `demo`."""

    @property
    def flags(self):
        return ["--dir", self.folder]

    def start(self, *flags, **options):
        return self.launch(*flags, **options).ready()

    def launch(self, *flags, command=(*COMMAND, "serve"), environment=None):
        self.output = self.folder.parent / f"{self.folder.name}.out"
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                [*command, "--dir", self.folder, "--port", str(self.port), "--no-browser", *flags],
                stdout=output,
                stderr=output,
                cwd=self.folder.parent,
                env={**os.environ, **(environment or {})},
            )
        return self

    def ready(self):
        wait_for(lambda: "Ready:" in self.output.read_text() or self.process.poll() is not None, START_SECONDS)
        assert self.process.poll() is None, self.output.read_text()
        return self

    def invite(self, name, project):
        return self.run("invite", name, "--again", "--project", project).stdout.splitlines()[-1]


class Stock(Server):
    """`label-studio start`, with nothing of ours in it. Its folder is a copy that is already migrated."""

    @property
    def flags(self):
        return ["--url", self.url, "--api-key", self.credentials.token]

    def start(self):
        settings = {"BASE_DATA_DIR": str(self.folder / "label-studio"), "SENTRY_DSN": "", "FRONTEND_SENTRY_DSN": ""}
        off = ("CI", "COLLECT_ANALYTICS", "LATEST_VERSION_CHECK", "ML_BLOCK_LOCAL_IP", "SSRF_PROTECTION_ENABLED")
        settings |= dict.fromkeys(off, "false")
        command = [Path(sys.executable).with_name("label-studio"), "start", "--no-browser", "--port", str(self.port)]
        with (self.folder / "stock.log").open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--internal-host", "127.0.0.1"],
                env={**os.environ, **{f"LABEL_STUDIO_{name}": value for name, value in settings.items()}},
                stdout=log,
                stderr=log,
            )
        wait_for(lambda: self.process.poll() is not None or not self._port_is_free(), START_SECONDS)
        assert requests.get(f"{self.url}/health").ok
        return self

    def personal_access_token(self):
        if not hasattr(self, "_token"):
            session = self.admin_session()
            session.post(
                f"{self.url}/api/jwt/settings", json={"api_tokens_enabled": True, "legacy_api_tokens_enabled": True}
            )
            self._token = session.post(f"{self.url}/api/token/").json()["token"]
        return self._token

    def new_user(self):
        """A signed-up member's session."""
        session, link = requests.Session(), self.client.call("GET", "/api/invite")["invite_url"]
        link = self.url + link[link.index("/user/signup") :]
        session.get(link)
        form = {"email": f"{secrets.token_hex(4)}@example.test", "password": secrets.token_hex(8)}
        session.post(link, {**form, "csrfmiddlewaretoken": session.cookies["csrftoken"], "how_find_us": "Other"})
        return session


def migrated_folder(folder):
    """A data folder after its first start, which takes a minute; copies of it start in seconds."""
    with Path(f"{folder}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two test processes may ask at once.
        if not (folder / "ready").exists():
            shutil.rmtree(folder, ignore_errors=True)
            server = Hosted(folder)
            try:
                server.start()
            finally:  # Left running, it would write into the folder that the next attempt makes.
                server.stop()
            (folder / "ready").touch()
    return folder


@contextmanager
def postgresql():
    """Yields the variables that point Label Studio at a new PostgreSQL."""
    found = shutil.which("initdb") or max(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None)
    programs = Path(found or unavailable("PostgreSQL is not installed")).resolve().parent
    user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        port, options = (
            free_port(),
            {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL},
        )
        subprocess.run(
            [programs / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"],
            check=True,
            **options,
        )
        process = subprocess.Popen(
            [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", folder, "-F"], **options
        )
        try:
            wait_for(
                lambda: (
                    not subprocess.run([programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]).returncode
                )
            )
            yield {"DJANGO_DB": "postgresql", "POSTGRE_HOST": "127.0.0.1", "POSTGRE_PORT": str(port)}
        finally:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
