"""A school's network, on loopback: a proxy that can do anything to a request."""

import socket
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PASS, CUT, LOSE_REPLY, HALF_REPLY = "pass", "cut", "lose", "half"
DELAY, HOLD, IN_BLOCKS = "delay", "hold", "blocks"


class Proxy(ThreadingHTTPServer):
    """`fate(path, body)` returns one of the above, or the status of a page of the proxy's own."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.behind = self.server_address[1], server
        self.is_closing = threading.Event()
        self.mend()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def mend(self):
        self.fate = lambda path, body: PASS

    def spoil(self, part, fate):
        self.fate = lambda path, body: fate if part in path + body else PASS

    def close(self):
        self.is_closing.set()
        self.shutdown()
        self.server_close()


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fate = self.server.fate(self.path, body.decode(errors="replace"))
        with suppress(OSError):
            if isinstance(fate, int):
                self.send_error(fate, "The proxy's own page")
            elif fate == HOLD:
                self.server.is_closing.wait()
            elif fate != CUT:
                time.sleep(0.3 if fate == DELAY else 0)
                self.pass_on(body, fate)

    do_GET = do_POST = relay  # noqa: N815

    def pass_on(self, body, fate):
        with closing(HTTPConnection("127.0.0.1", self.server.behind.port)) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            reply = connection.getresponse()
            if fate == LOSE_REPLY:
                return
            self.send_response_only(reply.status)
            for name, value in reply.getheaders():
                if name.lower() not in ("transfer-encoding", "connection"):
                    self.send_header(name, value)
            self.end_headers()
            self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while fate != HALF_REPLY and (
                piece := reply.read(512) if fate == IN_BLOCKS else reply.read1()
            ):
                self.wfile.write(piece)

    def log_message(self, *_):
        pass
