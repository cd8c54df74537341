"""A real MediaWiki on loopback, and a stand-in in front of it for the faults that it never has."""

import os
import secrets
import socket
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import requests

from tests.support import program, unavailable
from tests.wikipedia.pages import ITEMS, dump_xml

_SETTINGS = """
$wgRightsText = "Test licence";
$wgJobRunRate = 0;
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def mediawiki(folder):
    php, root = program("php"), Path(os.environ.get("MBCOREF_TEST_MEDIAWIKI", "/usr/share/mediawiki"))
    if not (root / "api.php").is_file():
        unavailable(f"MediaWiki is not in {root}; install it or set MBCOREF_TEST_MEDIAWIKI")
    port, settings = free_port(), folder / "LocalSettings.php"
    address = f"http://127.0.0.1:{port}"
    environment = os.environ | {"MW_CONFIG_FILE": str(settings)}

    def maintain(script, *arguments):
        done = subprocess.run([php, root / "maintenance" / script, *arguments], env=environment, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr

    options = {"dbtype": "sqlite", "dbpath": folder, "confpath": folder, "server": address, "scriptpath": ""}
    options |= {"pass": secrets.token_hex(12), "extensions": "Cite"}
    maintain("install.php", *(f"--{key}={value}" for key, value in options.items()), "TestWiki", "Admin")
    settings.write_text(settings.read_text() + _SETTINGS)
    (folder / "pages.xml").write_text(dump_xml(), encoding="utf-8")
    maintain("importDump.php", folder / "pages.xml")
    _add_properties(folder / "my_wiki.sqlite")
    command = [php, "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", root]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            _wait_for(port)
            yield address
        finally:
            server.terminate()


def _add_properties(path):
    """Wikibase and Disambiguator, which Debian does not package, would write these rows."""
    rows = [*(("wikibase_item", item, title) for title, item in ITEMS.items()), ("disambiguation", "", "Mercury")]
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO page_props (pp_page, pp_propname, pp_value) "
            "SELECT page_id, ?, ? FROM page WHERE page_namespace = 0 AND page_title = replace(?, ' ', '_')",
            rows,
        )


def _wait_for(port):
    deadline = time.monotonic() + 30
    while True:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert time.monotonic() < deadline, "php did not start"
        time.sleep(0.05)


class StandIn(ThreadingHTTPServer):
    """Records requests and passes them to the wiki, unless `fault(parameters)` gives a function that answers."""

    def __init__(self, wiki):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.wiki, self.address = wiki, f"http://127.0.0.1:{self.server_port}"
        self.requests, self.paths, self.agents = [], [], set()
        self.fault = lambda parameters: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def fail_first(self, *faults, action="parse"):
        waiting = list(faults)
        self.fault = lambda parameters: waiting.pop(0) if waiting and parameters["action"] == action else None


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        url = urlsplit(self.path)
        parameters = dict(parse_qsl(body or url.query))
        self.server.requests.append(parameters)
        self.server.paths.append(url.path)
        self.server.agents.add(self.headers["User-Agent"])
        if fault := self.server.fault(parameters):
            fault(self)
        elif "action" not in parameters:
            passed = requests.get(self.server.wiki + self.path, timeout=60)
            reply(passed.status_code, passed.text)(self)
        else:
            passed = requests.post(self.server.wiki + url.path, data=parameters, timeout=60)
            reply(passed.status_code, passed.text)(self)

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


def reply(status, body, retry_after=None, cut_short=False):
    def answer(handler):
        handler.send_response(status)
        handler.send_header("Content-Length", str(len(body.encode()) + 100 * cut_short))
        if retry_after:
            handler.send_header("Retry-After", retry_after)
        handler.end_headers()
        handler.wfile.write(body.encode())

    return answer


def drop_connection(handler):
    handler.connection.shutdown(socket.SHUT_RDWR)
