"""Visitors who make the page's requests with no browser, to make up the numbers."""

import csv
import re
import socket
import threading
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from e2e.server import wait_until
from solver import Board
from solver.words.vocabulary import standard_vocabulary

RICH_BOARD = "PERS-LATG-SINE-TERS"


class Browserless:
    def __init__(self, server):
        self.url, self.cookies = server.url, CookieJar()
        handlers = (
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
        )
        self.opener = urllib.request.build_opener(*handlers)
        self.token = re.search('"csrf_token" value="(.*?)"', self.fetch("/"))[1]

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies)

    def join(self, code, name):
        self.code, self.page = code, self.fetch(f"/join/{code}", name=name)
        return self

    def fetch(self, path, **fields):
        data = urlencode({"csrf_token": self.token, **fields}).encode() if fields else None
        with self.opener.open(self.url + path, data, timeout=30) as reply:
            return reply.read().decode()

    def enter(self, *words):
        guesses = re.search(r"/round/\w+/guesses", self.fetch(f"/room/{self.code}"))[0]
        for word in words:
            self.fetch(guesses, word=word)

    def open_line(self):
        """A connection that a worker has already taken up."""
        line = HTTPConnection(self.url.removeprefix("http://"), timeout=30)
        line.request("GET", "/healthz")
        line.getresponse().read()
        return line

    def post_on(self, line, path, **fields):
        """The reply is left unread."""
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self.cookie_header,
        }
        line.request("POST", path, urlencode({"csrf_token": self.token, **fields}), headers)

    def open_stream(self, path):
        """A bare socket with a small buffer, which has asked for a stream and read none of it."""
        stream = socket.socket()
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stream.settimeout(30)
        stream.connect(("127.0.0.1", int(self.url.rpartition(":")[2])))
        head = f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nCookie: {self.cookie_header}"
        stream.sendall(f"{head}\r\n\r\n".encode())
        return stream


def crowd(server, code, names):
    """They all join at once, from one IP address."""
    with ThreadPoolExecutor(35) as pool:
        return list(pool.map(lambda name: Browserless(server).join(code, name), names))


class BusyClass:
    """A round that has begun, whose pupils can pour in words as the page sends them."""

    def __init__(self, server, pupils=8):
        self.teacher = Browserless(server)
        console = self.teacher.fetch("/rooms", board=RICH_BOARD, seconds=600)
        self.code = re.search('data-room-code="(.*?)"', console)[1]
        self.console = f"/room/{self.code}/host"
        self.pupils = crowd(server, self.code, [f"Pupil {number}" for number in range(pupils)])
        self.teacher.fetch(f"{self.console}/start", number=1)
        server.skip_ahead(3)
        self.round = re.search(r"(/round/\w+)/pause", self.teacher.fetch(self.console))[1]
        self.accepted, self.failures = set(), []

    @contextmanager
    def pouring(self):
        """Words flow both before the block and after it, so whatever it does falls among them."""
        enough = threading.Event()
        with ThreadPoolExecutor(len(self.pupils)) as pool:
            pourers = [pool.submit(self._pour, n, enough) for n in range(len(self.pupils))]
            try:
                self.wait_for_more()
                yield
                self.wait_for_more()
            finally:
                enough.set()
        for pourer in pourers:
            pourer.result()

    def wait_for_more(self, words=40):
        wanted = len(self.accepted) + words
        wait_until(lambda: len(self.accepted) >= wanted, "more words are accepted", seconds=90)

    def final_results(self):
        self.teacher.fetch(f"{self.round}/end", sure="yes")
        rows = csv.DictReader(self.teacher.fetch(f"{self.console}/players.csv").splitlines())
        return {(row["Name"].strip(), word) for row in rows for word in row["Words"].split()}

    def _pour(self, number, enough):
        words = standard_vocabulary().solver.solve(Board.parse(RICH_BOARD))
        for word in (word for word in words if len(word) >= 3):
            if enough.wait(0.05):
                return
            assert "accepted" in self._send_surely(self.pupils[number], word)
            self.accepted.add((f"Pupil {number}", word))

    def _send_surely(self, pupil, word):
        for _ in range(600):
            try:
                return pupil.fetch(f"{self.round}/guesses", word=word, guess_id=word)
            except (OSError, HTTPException) as failure:
                self.failures.append(getattr(failure, "code", "no reply"))
                time.sleep(0.1)
        return "never answered"
