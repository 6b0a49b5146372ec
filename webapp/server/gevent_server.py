"""One process on gevent's own server, for where gunicorn cannot run."""

import signal
import socket

from gevent import signal_handler
from gevent.event import Event

from webapp.app import build_app, start_working
from webapp.server.preparing import put_away
from webapp.server.serving import stops_at_hangup
from webapp.server.sockets import allow_many_sockets
from webapp.server.wsgi import gevent_server
from webapp.settings import Settings


def serve(listener: socket.socket, settings: Settings) -> None:
    allow_many_sockets()
    stopping = Event()
    for stop in (signal.SIGINT, signal.SIGTERM, *([signal.SIGHUP] if stops_at_hangup() else [])):
        signal_handler(stop, stopping.set)
    app = start_working(build_app(settings))
    server = gevent_server(listener, app)
    server.start()
    stopping.wait()
    server.stop(timeout=0.1)
    app.extensions["wordtrail"].database.close()
    put_away(settings)
