"""How long words have waited for this worker, and letting them go before heavier requests."""

import logging
import socket
import struct
import sys
import threading
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import cast

from flask import Flask, request
from flask.typing import RouteCallable

from webapp.store import StoreError
from webapp.web.services import services, this_app

_SLOW_SECONDS = 1
_RECOVERY_SECONDS = 5
_LAST_DATA_RECEIVED = struct.Struct("52xI")  # In Linux's tcp_info, as milliseconds ago.
_KERNEL_TICK_MS = 10


@dataclass
class _Delays:
    until: float = -inf
    woke_at: float = -inf
    last_in_line: dict[str | None, threading.Lock] = field(default_factory=dict)
    """For each route, a lock that its latest request holds until it goes on."""


def install(app: Flask, *urgent_views: RouteCallable) -> None:
    app.extensions["delays"] = _Delays()
    app.before_request(partial(_give_way, urgent_views))


def is_behind(arrived_at: float = inf) -> bool:
    """Whether a word has been slow in the last few seconds, or one that arrived then is."""
    now = services().now()
    return now < _delays().until or now - arrived_at > _SLOW_SECONDS


@contextmanager
def timed() -> Iterator[float]:
    """Give the moment that the request arrived. The worker is behind if this takes long."""
    now = services().now
    arrived_at = now() - _seconds_unread()
    try:
        yield arrived_at
    except StoreError:
        _fall_behind()
        raise
    if now() - max(arrived_at, _delays().woke_at) > _SLOW_SECONDS:
        _fall_behind()


def note_waking() -> None:
    """A word that waited while the computer slept does not show that the server is busy."""
    _delays().woke_at = services().now()


def _give_way(urgent_views: Container[RouteCallable]) -> None:
    """Of many requests to one route, one goes on at a time, and others are served in between.

    Each waits for the one before it. With one lock for all, newcomers would overtake the line.
    """
    if this_app().view_functions.get(request.endpoint or "") in urgent_views:
        return
    last_in_line, place = _delays().last_in_line, threading.Lock()
    with place:
        ahead = last_in_line.get(request.endpoint) or threading.Lock()
        last_in_line[request.endpoint] = place
        with ahead:
            time.sleep(1e-6)  # Unlike 0, this makes gevent look at its sockets.


def _fall_behind() -> None:
    if not is_behind():
        logging.warning("The server has fallen behind. Words are slow, but they still count.")
    _delays().until = services().now() + _RECOVERY_SECONDS


def _seconds_unread() -> float:
    """A request can lie in its socket for seconds before an overloaded worker gets to it."""
    connection = request.environ.get("gunicorn.socket")
    if sys.platform != "linux" or not connection:
        return 0
    try:
        info = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.size)
        (milliseconds,) = _LAST_DATA_RECEIVED.unpack(info)
    except (OSError, struct.error):  # A Unix socket cannot say, and an imitation of Linux may not.
        return 0
    return max(0, int(milliseconds) - _KERNEL_TICK_MS) / 1000


def _delays() -> _Delays:
    return cast(_Delays, this_app().extensions["delays"])
