"""gevent's own web server."""

import socket

from flask import Flask
from gevent.pywsgi import WSGIServer

from webapp.server.sockets import MAX_CONNECTIONS, bound_buffers


def gevent_server(listener: socket.socket, app: Flask) -> WSGIServer:
    """The standard library must have been patched before the socket was made."""
    bound_buffers(listener)
    # Headers and body are written apart, and the second write would wait 40 ms for the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # A log of requests would hold recovery links.
    return WSGIServer(listener, app, spawn=MAX_CONNECTIONS, log=None)
