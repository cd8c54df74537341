"""A proxy on loopback that spoils chosen requests on their way to a real Label Studio."""

import socket
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from threading import Thread
from urllib.parse import urlsplit

import requests


@contextmanager
def faulty_proxy(target, fault_for, host="127.0.0.1", tls=None):
    """`fault_for(method, path, body)` names a fault or returns None. `tls` is an SSLContext. Yields the address."""

    class Handler(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            fault = fault_for(self.command, self.path, body)
            headers = {
                name: value for name, value in self.headers.items() if name.lower() in ("authorization", "content-type")
            }
            if fault == "expired token":
                headers = {
                    **{name.title(): value for name, value in headers.items()},
                    "Authorization": "Bearer expired",
                }
            if fault == "too large":
                return self.reply(413, b"<html>Too large</html>")
            if isinstance(fault, tuple):  # A status, a body and perhaps headers, in place of the server's.
                return self.reply(*fault)
            if isinstance(fault, bytes):  # What the server gets in place of the body.
                body = fault
            if fault == "drop before":
                return None
            if fault == "late commit":
                self.reply(504, b"<html>Gateway timeout</html>")
                time.sleep(2)
            reply = requests.request(self.command, target + self.path, data=body, headers=headers)
            if fault == "slow":
                time.sleep(1.5)
            if fault == "502 after commit":
                return self.reply(502, b"<html>Bad gateway</html>")
            if fault not in ("drop after", "late commit"):
                self.reply(reply.status_code, reply.content, cut=fault == "cut short")
            return None

        def reply(self, status, content, headers=None, cut=False):
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content[: len(content) // 2] if cut else content)

        do_GET = do_POST = do_PATCH = do_DELETE = forward

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer((host, 0), Handler)
    if tls:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
    with _serving(server):
        yield f"{'https' if tls else 'http'}://{host}:{server.server_port}"


@contextmanager
def tunnel(target):
    """What `https_proxy` names, except that it leads only to `target`. Yields its address and the tunnels asked for."""
    asked, place = [], urlsplit(target)

    class Handler(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            asked.append(self.path)
            with socket.create_connection((place.hostname, place.port)) as far, suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
                other = {far: self.connection, self.connection: far}
                while block := (source := select(list(other), [], [])[0][0]).recv(1 << 16):
                    other[source].sendall(block)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    with _serving(server):
        yield f"http://127.0.0.1:{server.server_port}", asked


@contextmanager
def _serving(server):
    server.daemon_threads = False
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    try:
        yield
    finally:
        server.shutdown()
        server.server_close()
