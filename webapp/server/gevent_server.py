"""One process on gevent's own server, for where gunicorn cannot run."""

import signal
import socket
from contextlib import suppress

from gevent import signal_handler
from gevent.pywsgi import WSGIServer

from webapp.app import build_app, start_working
from webapp.server.preparing import put_away
from webapp.server.serving import stops_at_hangup
from webapp.server.sockets import MAX_CONNECTIONS, allow_many_sockets, bound_buffers
from webapp.settings import Settings


def serve(listener: socket.socket, settings: Settings) -> None:
    """The standard library must have been patched before the socket was made."""
    allow_many_sockets()
    bound_buffers(listener)
    # Headers and body are written apart, and the second write would wait 40 ms for the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = start_working(build_app(settings))
    # A log of requests would hold recovery links.
    server = WSGIServer(listener, app, spawn=MAX_CONNECTIONS, log=None)
    for stop in (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if stops_at_hangup() else [])):
        signal_handler(stop, server.close)
    with suppress(KeyboardInterrupt):
        server.serve_forever(stop_timeout=0.1)
    put_away(settings)
