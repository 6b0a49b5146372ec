"""The socket that carries a pupil's words."""

import asyncio

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Response
from websockets.typing import Origin
from websockets.uri import parse_uri

from loadtest.http import PATIENCE_SECONDS


class Socket(asyncio.Protocol):
    """It carries one message at a time."""

    def __init__(self, port: int, path: str) -> None:
        host = f"127.0.0.1:{port}"
        self._protocol = ClientProtocol(
            parse_uri(f"ws://{host}{path}"), origin=Origin(f"http://{host}")
        )
        self._awaited: asyncio.Future[bytes] = asyncio.Future()

    async def open(self, cookie: str) -> None:
        greeting = self._protocol.connect()
        greeting.headers["Cookie"] = cookie
        self._protocol.send_request(greeting)
        await self._reply()

    async def ask(self, message: bytes) -> bytes:
        if self._transport.is_closing():
            raise ConnectionError("the server had closed a socket")
        self._protocol.send_text(message)
        return await self._reply()

    async def _reply(self) -> bytes:
        loop = asyncio.get_running_loop()
        self._awaited = loop.create_future()
        patience = loop.call_later(PATIENCE_SECONDS, self._fail, "a socket gave no answer")
        self._flush()
        try:
            return await self._awaited
        finally:
            patience.cancel()

    def _fail(self, cause: str) -> None:
        self._transport.abort()
        if not self._awaited.done():
            self._awaited.set_exception(ConnectionError(cause))

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._transport.write(data)

    # asyncio calls these.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if self._protocol.handshake_exc:
                self._fail("the server refused a socket")
            elif isinstance(event, Response):
                self._awaited.set_result(b"")
            elif isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._awaited.set_result(bytes(event.data))
        self._flush()

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail("the server closed a socket")
