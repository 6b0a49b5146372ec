"""Many small questions in one request, which then pays gunicorn and Flask only once."""

import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import cast

from flask import Response, abort, request
from gevent.socket import wait_read
from websockets.datastructures import Headers
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request
from websockets.protocol import Protocol, Side, State
from websockets.server import ServerProtocol
from websockets.typing import Origin

from webapp.web.services import services

_MOST_BYTES = 2048
_MOST_FRAMES = 4
"""At once. Besides a message, there may be a pong or two and a farewell."""
# nginx closes a connection that has been quiet for a minute, and so do some routers.
_PING_SECONDS = 25


def converse(answer: Callable[[str], bytes | None]) -> Response:
    """Answer each message on a WebSocket, until the page goes or there is no answer."""
    connection: socket.socket = request.environ.get("gunicorn.socket") or abort(404)
    connection.sendall(_handshake())
    protocol = Protocol(Side.SERVER, max_size=_MOST_BYTES)
    with suppress(OSError):
        for message in _messages(connection, protocol):
            if (reply := answer(message)) is None:
                protocol.send_close()
            else:
                protocol.send_text(reply)
        connection.shutdown(socket.SHUT_RDWR)  # Or gunicorn would add a reply of its own.
    return Response(status=204)


def _handshake() -> bytes:
    """Another site's page can open a socket with our cookie, but cannot hide where it is from."""
    ours = (request.host_url, services().settings.public_url or request.host_url)
    greeting = ServerProtocol(origins=[Origin(url.rstrip("/")) for url in ours])
    reply = greeting.accept(Request(request.path, Headers(request.headers.items())))
    return reply.serialize() if reply.status_code == 101 else abort(reply.status_code)


def _messages(connection: socket.socket, protocol: Protocol) -> Iterator[str]:
    while protocol.state is State.OPEN:
        try:
            # This lets others be served even if a message is waiting, which `recv` would not.
            wait_read(connection.fileno(), _PING_SECONDS)
        except TimeoutError:
            protocol.send_ping(b"")
        else:
            if not (received := connection.recv(_MOST_BYTES)):
                return
            protocol.receive_data(received)
        frames = cast(list[Frame], protocol.events_received())
        parts = [frame for frame in frames if frame.opcode in DATA_OPCODES]
        # A page sends each message whole, and then waits for its answer.
        if len(frames) > _MOST_FRAMES or len(parts) > 1 or not all(part.fin for part in parts):
            protocol.fail(CloseCode.POLICY_VIOLATION)
        elif parts and protocol.state is State.OPEN:
            yield str(parts[0].data, errors="replace")
        if outgoing := b"".join(protocol.data_to_send()):
            connection.sendall(outgoing)
