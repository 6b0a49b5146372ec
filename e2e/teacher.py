"""A person at the console, and a crowd for them to teach."""

import re
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from urllib.parse import urlencode

from playwright.sync_api import expect

from e2e.player import LEAP_BOARD, Player


class Teacher(Player):
    def host(self, board=LEAP_BOARD, **options):
        self.visit("/?" + urlencode({"board": board, **options}))
        self.button("Host a class").click()
        self.code = self.page.locator("[data-room-code]").inner_text()

    def open_projector(self):
        with self.page.expect_popup() as opened:
            self.page.get_by_role("link", name="Open the projector").click()
        projector = Player(opened.value, self.url)
        expect(projector.button("Full screen")).to_be_visible()
        return projector

    def start_round(self, server, button="Start round"):
        self.button(button).click()
        expect(
            self.page.get_by_role("heading", name=re.compile("is (starting|on)"))
        ).to_be_visible()
        server.skip_ahead(3)
        expect(self.button("Pause")).to_be_visible()

    def row(self, name):
        header = self.page.get_by_role("rowheader").get_by_text(name, exact=True)
        return self.page.get_by_role("row").filter(has=header)

    def edit(self, name, changes):
        self.row(name).get_by_role("button", name="Edit").click()
        for label, value in changes.items():
            field = self.page.get_by_role("dialog").get_by_label(label)
            field.fill(value) if label == "Name" else field.select_option(value)
        self.button("Save").click()


class Browserless:
    """A visitor who makes the page's requests with no browser, to make up the numbers."""

    def __init__(self, server):
        self.url, self.cookies = server.url, CookieJar()
        handlers = (
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPCookieProcessor(self.cookies),
        )
        self.opener = urllib.request.build_opener(*handlers)
        self.token = re.search('"csrf_token" value="(.*?)"', self.fetch("/"))[1]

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


def crowd(server, code, names):
    """They all join at once, from one IP address."""
    with ThreadPoolExecutor(35) as pool:
        return list(pool.map(lambda name: Browserless(server).join(code, name), names))
