"""One browser, as the server sees it: its own cookie, connections and stream."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from time import monotonic
from urllib.parse import urlencode

import msgspec

from loadtest.figures import Figures
from loadtest.http import Connection
from loadtest.websocket import Socket

# About what a browser sends, since the server has to read them.
_HEADERS = (
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Wordtrail load test\r\n"
    "Accept: text/html\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "HX-Request: true\r\n"
)
_FORM = "application/x-www-form-urlencoded"
# The server closes an idle connection after 75 s, and a word must not cross with that.
_IDLE_SECONDS = 60


class BadReplyError(Exception):
    pass


class ToBeCorrectedError(BadReplyError):
    """A form has come back, to be checked or put right."""


@contextmanager
def counting_errors(figures: Figures) -> Iterator[None]:
    try:
        yield
    except (BadReplyError, OSError) as problem:
        figures.errors[str(problem) or type(problem).__name__] += 1


def find(pattern: str, html: str) -> str:
    match = re.search(pattern, html)
    if match is None:
        raise BadReplyError(f"a page lacks {pattern}")
    return match[1]


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - monotonic()))


class Device:
    def __init__(self, port: int) -> None:
        self._port = port
        self._token = self._cookie = ""
        self.was_told_busy = False
        self._socket: Socket | None = None
        self._idle: list[tuple[Connection, float]] = []

    async def visit(self, path: str) -> None:
        self._token = find('"csrf_token" value="(.*?)"', await self.get(path))

    async def get(self, path: str) -> str:
        return await self._fetch("GET", path)

    async def post(self, path: str, **fields: object) -> str:
        return await self._fetch("POST", path, urlencode(fields | {"csrf_token": self._token}))

    async def open_socket(self) -> None:
        socket = Socket(self._port, "/guesses")
        await asyncio.get_running_loop().create_connection(lambda: socket, "127.0.0.1", self._port)
        await socket.open(self._cookie)
        self._socket = socket

    async def send_word(self, round_id: str, **fields: str) -> str:
        if not self._socket:
            return await self.post(f"/round/{round_id}/guesses", **fields)
        reply = await self._socket.ask(msgspec.json.encode(fields | {"round": round_id}))
        verdict, headers = msgspec.json.decode(reply)
        self.was_told_busy = "Wordtrail-Busy" in headers
        return str(verdict)

    async def upload(self, path: str, field: str, text: str, **others: str) -> str:
        fields = others | {"csrf_token": self._token}
        parts = {f'name="{name}"': value for name, value in fields.items()}
        parts[f'name="{field}"; filename="list.txt"'] = text
        heading = "--PART\r\nContent-Disposition: form-data; "
        body = "".join(f"{heading}{name}\r\n\r\n{part}\r\n" for name, part in parts.items())
        return await self._fetch(
            "POST", path, body + "--PART--", "multipart/form-data; boundary=PART"
        )

    async def without_cookie(self) -> "Device":
        await (device := Device(self._port)).visit("/")
        return device

    async def scenes(self, path: str) -> AsyncIterator[str]:
        # A browser has opened several connections for the page, so one is left for its words.
        connection, unread = await self._connect(), b""
        try:
            async for chunk in connection.chunks(self._request("GET", path)):
                if connection.status != 200:
                    break
                *events, unread = (unread + chunk).split(b"\n\n")
                for event in events:
                    if event.startswith(b"data:"):
                        yield event.decode()
        finally:
            connection.close()
        raise BadReplyError(f"a stream ended, with status {connection.status}")

    def close(self) -> None:
        for connection, _ in self._idle:
            connection.close()

    async def _fetch(self, method: str, path: str, form: str = "", kind: str = _FORM) -> str:
        connection = await self._connection()
        text = await connection.fetch(self._request(method, path, form, kind))
        self._idle.append((connection, monotonic()))
        self._cookie = connection.headers.get(b"set-cookie", self._cookie).partition(";")[0]
        self.was_told_busy = b"wordtrail-busy" in connection.headers
        if connection.status >= 400:
            error = ToBeCorrectedError if connection.status == 422 else BadReplyError
            raise error(f"{connection.status} from {method} .../{path.split('/')[-1]}")
        location = connection.headers.get(b"location")
        return await self.get(location) if location else text

    async def _connection(self) -> Connection:
        while self._idle:
            connection, since = self._idle.pop()
            if connection.is_open and monotonic() - since < _IDLE_SECONDS:
                return connection
            connection.close()
        return await self._connect()

    async def _connect(self) -> Connection:
        loop = asyncio.get_running_loop()
        return (await loop.create_connection(Connection, "127.0.0.1", self._port))[1]

    def _request(self, method: str, path: str, form: str = "", kind: str = _FORM) -> bytes:
        return (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n{_HEADERS}"
            f"Cookie: {self._cookie}\r\nContent-Type: {kind}\r\n"
            f"Content-Length: {len(form)}\r\n\r\n{form}"
        ).encode()
