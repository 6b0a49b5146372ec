"""The school's users, and all that is kept of what they are shown."""

import html
import re
from math import isqrt
from pathlib import Path

from solver import Board, Solver
from tests.compatibility.browsing import COOKIE, LANGUAGE_COOKIE, PASSWORD, Browser, Page

HOUR, DAY = 3600, 24 * 3600
HEN, PIG, CAT, CAFE = "HEN-WOL-FXK", "PIG-LQN-ATS", "CAT-XRS-JOD", "CAF-ÑNE-OAX"

# Patterns for the facts that are worth keeping from a page.
DATE = r"\w{3} \d+ \w{3}, \d\d:\d\d"
RULES = r"(?:(?:Refill|Survival|Clear|Tiles|Together) · )?\d×\d · \d-way · [\w ]+ · \d\+ letters"
TILES = r"(?:\b(?:[A-ZÉÑ]|Qu) ){9,}"
FOUND = r"\w+, found"
TEAM = "(?:Owls|Foxes|Otters)"
REVEAL = (RULES, TILES, FOUND, r"(?:All|Found|Missed) \d+ words?, \d+ points?")
SCORE = r"\d+ of \d+ points"
TOTALS = r"\d+ words? and \d+ points?"
STANDING = r"You found \d+ of \d+ common words?"
PLACES = r"(?:This round|(?:In all|Owls|Foxes|Otters), \d+ points?) \d\w\w of \d"
TIMES = r"[\d.,]+ (?:micro|milli)?seconds?"


class School:
    def __init__(self, clock):
        self.app, self.clock = None, clock
        self.browsers, self.names, self.cards = {}, {}, {}
        self.shown, self.chosen, self.tables = {}, {}, {}

    def move_to(self, app):
        self.app = app
        self.browsers = {name: Browser(app, *kept) for name, kept in self.cookies().items()}

    def cookies(self):
        """For each user, the arguments that make their `Browser` again."""
        kept = {}
        for name, browser in self.browsers.items():
            kept[name] = [browser.client.get_cookie(COOKIE).value, browser.token]
            if language := browser.client.get_cookie(LANGUAGE_COOKIE):
                kept[name].append(language.value)
        return kept

    def user(self, name):
        if name not in self.browsers:
            self.browsers[name] = Browser(self.app)
        return self.browsers[name]

    def find(self, user, url, pattern):
        return html.unescape(re.search(pattern, self.user(user).get(url).text)[1])

    def guess(self, url, **words_by_user):
        for user, words in words_by_user.items():
            for word in words.split():
                self.clock.now += 1
                self.user(user).post(f"{url}/guesses", word=word, guess_id=int(self.clock.now))

    def play(self, name, user, start, /, **options):
        self.clock.now += 240
        self.names[name] = self.user(user).post(start, **options).location
        return self.names[name]

    def host(self, name, **options):
        console = self.user("teacher").post("/rooms", password=PASSWORD, **options).location
        self.names[name] = console.removesuffix("/host")
        return console

    def join(self, room, user, name):
        self.user(user).post(room.replace("room", "join"), name=name)
        pattern = rf'id="name-(\d+)">{name}<'
        self.names[user] = f"{room}/host/players/{self.find('teacher', f'{room}/host', pattern)}"

    def edit(self, user, **changes):
        self.user("teacher").post(self.names[user], **changes)

    def start(self, name, console, number, **options):
        teacher = self.user("teacher")
        if options:
            teacher.post(f"{console}/options", **{"seconds": 60, **options})
        teacher.post(f"{console}/start", number=number)
        self.clock.now += 3
        self.names[name] = teacher.current_round(console)
        return self.names[name]

    def note(self, user, url, *patterns):
        """Keep whatever matches the patterns, and the board's words if the page lists them."""
        reply = self.user(user).get(url)
        text, markup, facts = Page(reply).text, reply.text, []
        for pattern in patterns:
            matches = re.findall(pattern, text)
            assert matches, f"{url} has no {pattern}: {text}"
            facts += map(str.strip, matches)
        listed = r'data-path="[\d ]+">(\w+)<|<li(?: class="is-common")?>(\w+)</li>'
        facts += map("".join, re.findall(listed, markup))
        self.shown.setdefault(user, {})[url] = list(dict.fromkeys(facts))

    def note_choices(self, user, url, names):
        self.chosen.setdefault(user, {})[url] = self.user(user).choices(url, names.split())

    def download(self, url):
        self.tables[url] = self.user("teacher").table(url)
        return self.tables[url][1:]


def note_history(school, user, *more):
    # A classic round's points are followed by "before cancelling", so they are not matched.
    shares = r"(?:\b\d+ )?\d+% \d+ of \d+"
    badges = rf"{DATE}(?: unfinished)?(?: class| homework| friends| challenge)?(?: \d\w\w of \d)?"
    school.note(user, "/history", badges, RULES, shares, *more)


def words_on(school, user, url):
    """One word of each length, shortest first, so that no two tie for the longest."""
    tiles = re.findall(r'data-tile="(\w+)"', school.user(user).get(url).text)
    side = isqrt(len(tiles))
    board = Board([tiles[start : start + side] for start in range(0, len(tiles), side)], 8)
    words = Path("data/words.txt").read_text(encoding="utf-8").split()
    by_length = {len(word): word for word in Solver(words).solve(board) if len(word) >= 3}
    return sorted(by_length.values(), key=len)
