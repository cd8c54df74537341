"""A relay on loopback that counts the bytes which a server sends to a browser, and can be slow or down."""

import socket
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Lock, Thread


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.target, self.received, self.delay, self.counting = server, 0, 0, Lock()
        self.is_down = False
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def link(self, direct):
        return direct.replace(self.target.url, self.url)

    def weigh(self, action):
        """The bytes that arrive during the action, headers included."""
        before = self.received
        action()
        return self.received - before


class _Connection(BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.target.port)) as upstream:
            Thread(target=self._pass_on, args=(self.request, upstream), daemon=True).start()
            self._pass_on(upstream, self.request)

    def _pass_on(self, source, sink):
        with suppress(OSError):
            while (data := source.recv(1 << 20)) and not self.server.is_down:
                time.sleep(self.server.delay)
                with self.server.counting:
                    self.server.received += len(data) if sink is self.request else 0
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)
