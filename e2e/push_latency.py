"""Time how long a start, pause and end take to reach every screen: python -m e2e.push_latency

This is a benchmark, not a test. It starts its own server on loopback.
"""

import re
import selectors
import socket
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from e2e.server import Server
from e2e.teacher import Browserless, crowd

ROUNDS = 5
PATIENCE = 10
WORDS = ("leap", "loot", "rope", "pear", "koala")


def open_stream(server, visitor, path):
    request = urllib.request.Request(server.url + path)
    visitor.cookies.add_cookie_header(request)
    stream = socket.create_connection(("127.0.0.1", server.port))
    head = f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {request.get_header('Cookie')}"
    stream.sendall(f"{head}\r\n\r\n".encode())
    return stream


def wait_for_all(streams, markers):
    """Read until every stream has delivered a whole event that holds one of the markers."""
    arrived = re.compile(b"(?:%b).*?\n\n" % b"|".join(markers), re.DOTALL)
    received = dict.fromkeys(streams, b"")
    with selectors.DefaultSelector() as waiting:
        for stream in streams:
            waiting.register(stream, selectors.EVENT_READ)
        give_up_at = time.monotonic() + PATIENCE
        while waiting.get_map():
            assert time.monotonic() < give_up_at, f"some screens never showed {markers}"
            for key, _ in waiting.select(1):
                received[key.fileobj] += key.fileobj.recv(1 << 20)
                if received[key.fileobj].endswith(b"\n\n") and arrived.search(
                    received[key.fileobj]
                ):
                    waiting.unregister(key.fileobj)


def measure(server, count):
    host = Browserless(server)
    code = re.search('data-room-code="(.*?)"', host.fetch("/rooms", seconds=600))[1]
    room = f"/room/{code}"
    pupils = crowd(server, code, [f"Pupil {number}" for number in range(count)])
    streams = [open_stream(server, pupil, f"{room}/events") for pupil in pupils]
    streams += [open_stream(server, host, f"{room}/{to}/events") for to in ("host", "projector")]
    wait_for_all(streams, [b"data-scene"])
    times = {"start": [], "pause": [], "end": []}

    def timed(what, markers, path, **fields):
        time.sleep(0.5)
        started = time.perf_counter()
        host.fetch(path, sent="yes", **fields)
        wait_for_all(streams, markers)
        times[what].append(1000 * (time.perf_counter() - started))

    for number in range(1, ROUNDS + 1):
        host.fetch(f"{room}/host/options", board="ULEA-AOAP-FROP-HVKT", seconds=600)
        timed("start", [b"count-in"], f"{room}/host/start", number=number)
        wait_for_all(streams, [b"clock-playing"])
        round_ = re.search(r"(/round/\w+)/pause", host.fetch(f"{room}/host"))[1]
        with ThreadPoolExecutor(4) as pool:
            entering = [pool.submit(pupil.enter, *WORDS) for pupil in pupils]
            while not all(entry.done() for entry in entering):
                wait_for_all(streams[-2:], [b"data-scene", b"heartbeat"])
        timed("pause", [b"clock-paused"], f"{round_}/pause")
        timed("end", [b"-result", b"is over", b"-over-"], f"{round_}/end")
    for stream in streams:
        stream.close()
    for what, found in times.items():
        print(f"{count} pupils, {what}: median {median(found):.0f} ms, worst {max(found):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server.by_command(Path(folder))
        try:
            for count in (30, 300):
                measure(server, count)
        finally:
            server.stop()
