"""One process on gevent's own server, for where gunicorn cannot run."""

import signal
import socket
from contextlib import suppress

from gevent import signal_handler

from webapp.app import build_app, start_working
from webapp.server.preparing import put_away
from webapp.server.serving import stops_at_hangup
from webapp.server.sockets import allow_many_sockets
from webapp.server.wsgi import gevent_server
from webapp.settings import Settings


def serve(listener: socket.socket, settings: Settings) -> None:
    allow_many_sockets()
    server = gevent_server(listener, start_working(build_app(settings)))
    for stop in (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if stops_at_hangup() else [])):
        signal_handler(stop, server.close)
    with suppress(KeyboardInterrupt):
        server.serve_forever(stop_timeout=0.1)
    put_away(settings)
