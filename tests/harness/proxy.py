"""A proxy on loopback that spoils chosen requests on their way to a real Label Studio."""

import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import requests


@contextmanager
def faulty_proxy(target, fault_for):
    """`fault_for(method, path, body)` names a fault or returns None. Yields the proxy's address."""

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

        def reply(self, status, content, cut=False):
            with suppress(OSError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content[: len(content) // 2] if cut else content)

        do_GET = do_POST = do_PATCH = do_DELETE = forward

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.daemon_threads = False
    Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()
        server.server_close()
