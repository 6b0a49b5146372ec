"""Freeze what a release stores. In its checkout: python -m tests.compatibility.record COMMIT

This plays a school day over HTTP, with real task processes, and writes a folder named COMMIT:

- rows.json is every row of the SQLite database, with binary values in hexadecimal.
- record.json has the cookies, the addresses, and the facts and CSV rows that each user was shown.

Results that 44c090c gets wrong are not recorded, since correcting one breaks no promise.
"""

import html
import json
import re
import sqlite3
import sys
from contextlib import closing
from math import isqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from solver import Board, Solver
from tests.compatibility.browsing import COOKIE, PASSWORD, Browser, Clock, serving, stop_tasks
from webapp.settings import Settings

MORNING = 1_789_981_200.0  # 09:00 UTC on 21 September 2026.
HEN, PIG, CAT, CAFE = "HEN-WOL-FXK", "PIG-LQN-ATS", "CAT-XRS-JOD", "CAF-ÑNE-OAX"
SPANISH = "acné\naño\ncafé\ncaña\ncañón\nfaena\nniño\nperro\n"

# Patterns for the facts that are worth keeping from a page.
DATE = r"\w{3} \d+ \w{3}, \d\d:\d\d"
RULES = r"\d×\d · \d-way · [\w ]+ · \d\+ letters"
TILES = r"(?:\b(?:[A-ZÑ]|Qu) ){9,}"
FOUND = r"\w+, found"
TEAM = "(?:Owls|Foxes|Otters)"
REVEAL = (RULES, TILES, FOUND, r"(?:All|Found|Missed) \d+ words?, \d+ points?")
SCORE = r"\d+ of \d+ points"
TOTALS = r"\d+ words? and \d+ points?"
TIMES = r"[\d.,]+ (?:micro|milli)?seconds?"


class School:
    def __init__(self, app, clock):
        self.app, self.clock = app, clock
        self.browsers, self.names, self.shown, self.tables = {}, {}, {}, {}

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
                self.user(user).guess(url, word)

    def play(self, name, user, start, **options):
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
            teacher.post(f"{console}/options", seconds=60, **options)
        teacher.post(f"{console}/start", number=number)
        self.clock.now += 3
        self.names[name] = teacher.current_round(console)
        return self.names[name]

    def note(self, user, url, *patterns):
        """Keep whatever matches the patterns, and the board's words if the page lists them."""
        text, markup = self.user(user).sees(url).text, self.user(user).get(url).text
        facts = []
        for pattern in patterns:
            matches = re.findall(pattern, text)
            assert matches, f"{url} has no {pattern}: {text}"
            facts += map(str.strip, matches)
        listed = r'data-path="[\d ]+">(\w+)<|<li(?: class="is-common")?>(\w+)</li>'
        facts += map("".join, re.findall(listed, markup))
        self.shown.setdefault(user, {})[url] = list(dict.fromkeys(facts))

    def download(self, url):
        self.tables[url] = self.user("teacher").table(url)
        return self.tables[url][1:]


def teach_a_class(school):
    teacher = school.user("teacher")
    console = school.host("class", board=HEN, hide="whole\nfolk", seconds=60)
    room = school.names["class"]
    for user, name in {"ada": "Ada", "ben": "Ben", "cy": "Cy", "zoe": "Zoë"}.items():
        school.join(room, user, name)
    teacher.post(f"{console}/teams", teams=2)
    for user, team in {"ada": 0, "ben": 1, "cy": 0, "zoe": 1}.items():
        school.edit(user, team=team)
    school.edit("zoe", extra_seconds=30)

    url = school.start("teams_round", console, 1)
    # FOW and FOLE are on the board but not in the dictionary. FOLE is left without a ruling.
    school.guess(url, ada="hen when whole fow", ben="hen fox lox fole", cy="folk whelk", zoe="owe")
    school.clock.now += 60
    school.guess(url, zoe="lone")  # In her extra time.
    school.clock.now += 60
    teacher.post(f"{url}/rulings", word="fow", accept="true")
    teacher.post(f"{url}/rulings", word="lox", accept="false")

    teacher.post(f"{console}/teams", teams=0)
    teacher.post(f"{console}/settings", classic="true")
    url = school.start("classic_round", console, 2, board=PIG)
    school.join(room, "dev", "Dev")
    school.guess(url, ada="pig align pints", ben="pig staling", cy="align", dev="pig nil snip")
    school.clock.now += 120

    teacher.post(f"{console}/settings", classic="false", computer="medium")
    url = school.start("computer_round", console, 3, board=CAT, min_length=4)
    school.guess(url, ada="cart", ben="cart oxcarts", zoe="cards star")
    school.clock.now += 120

    teacher.post(f"{console}/settings", computer="none")
    teacher.post(f"{console}/teams", teams=3)
    for user, team in {"ada": 1, "ben": 2, "cy": 2, "zoe": 0, "dev": 0}.items():
        school.edit(user, team=team)
    hide = "blanket\nworship\ncrumble"
    teacher.post(f"{console}/options", seconds=60, size=3, hide=hide, spread="true")
    hidden = dict(re.findall(r"Round (\d): (\w+)", teacher.sees(console).text))
    school.names["next_hidden_word"] = hidden["5"]
    school.guess(school.start("last_round", console, 4), dev=hidden["4"])
    school.clock.now += 120

    school.edit("cy", removed="true")
    school.user("bens_tablet").post(f"{room.replace('room', 'join')}/claim", name="Ben")
    teacher.post(f"{console}/settings", locked="true")
    school.names["claim"] = school.find("teacher", console, r'"(/room/\w+/host/claims/\d+)"')
    school.names["recovery"] = school.find("teacher", console, r"(/recover/[\w-]+)")


def note_the_class(school):
    room = school.names["class"]
    console = f"{room}/host"
    roster = (rf"(?:Ada|Ben|Zoë|Dev) {TEAM}", "Cy removed", r"\+30 s")
    to_come = (r"Round \d: \w+", r"showing \d+", r"/recover/[\w-]+")
    school.note("teacher", console, "Round 4 is over", *roster, *to_come)
    school.note("teacher", f"{room}/projector", rf"\d {TEAM} \d+")
    for number in range(1, 7):
        school.note("teacher", f"{console}/key?round={number}", TILES, TOTALS)
    school.note("teacher", f"{console}/sheet?round=5", TILES, "1 hidden word")
    school.download(f"{console}/players.csv")
    for row in school.download(f"{console}/words.csv"):
        if row[5] == "struck":
            row[6:8] = None, None  # The release forgets who found it.
    for user, rounds in {"ada": "1234", "ben": "1234", "zoe": "1234", "dev": "234"}.items():
        places = rf"(?:This round|(?:In all|{TEAM}), \d+ points?) \d\w\w of \d"
        school.note(user, room, r"Round 4 · \w+ \d+ points?", places)
        for number in rounds:
            counts = r"(?:All|Found) \d+ words?"
            school.note(user, f"{room}/rounds/{number}", TILES, rf"{counts}|{FOUND}")
        note_history(school, user)
    school.note("cy", room, "You have been removed")
    school.note("bens_tablet", room, r"this number \d+")


def note_history(school, user, *more):
    # A classic round's points are followed by "before cancelling", so they are not matched.
    school.note(user, "/history", DATE, RULES, r"(?:\b\d+ )?\d+% \d+ of \d+", *more)


def teach_with_no_devices(school):
    teacher = school.user("teacher")
    console = school.host("wall_class", board=CAT, seconds=60)
    url = school.start("wall_round", console, 1)
    for word in ("cat", "star"):
        teacher.post(f"{url}/called-out", word=word)
    school.clock.now += 120
    for row in school.download(f"{console}/players.csv"):
        row[3] = None  # The release ranks the class as if it were a pupil.
    school.download(f"{console}/words.csv")


def play_alone(school):
    sam = school.user("sam")
    for name, how_many in {"best_round": 3, "hinted_round": 4, "later_round": 1}.items():
        url = school.play(name, "sam", "/rounds", size=3, seconds=60)
        if name == "hinted_round":
            sam.post(f"{url}/hints")
        school.guess(url, sam=" ".join(words_on(school, "sam", url)[:how_many]))
    url = school.play("daily_round", "dee", "/daily")
    school.guess(url, dee=" ".join(words_on(school, "dee", url)[:3]))
    options = {"board": HEN, "seconds": 60, "level": "hard"}
    school.guess(school.play("duel", "dee", "/rounds/computer", **options), dee="hen whelk who")

    reply = school.user("ines").upload("word-list", "words_file", SPANISH, "español.txt")
    school.names["list"] = re.search('value="([0-9a-f]{32})"', reply.text)[1]
    url = school.play("list_round", "ines", "/rounds", board=CAFE, words=school.names["list"])
    school.guess(url, ines="cafe año")
    school.clock.now += 240


def words_on(school, user, url):
    """One word of each length, shortest first, so that no two tie for the longest."""
    tiles = re.findall(r'data-tile="(\w+)"', school.user(user).get(url).text)
    side = isqrt(len(tiles))
    board = Board([tiles[start : start + side] for start in range(0, len(tiles), side)], 8)
    words = Path("data/words.txt").read_text(encoding="utf-8").split()
    by_length = {len(word): word for word in Solver(words).solve(board) if len(word) >= 3}
    return sorted(by_length.values(), key=len)


def note_solo_rounds(school):
    names, bests = school.names, r"Score \d+|Words \d+|Longest [A-Z]+"
    school.note("sam", names["best_round"], *REVEAL, SCORE, bests, TIMES)
    school.note("sam", names["hinted_round"], *REVEAL, SCORE, "hints sets no bests")
    school.note("sam", names["later_round"], *REVEAL, SCORE, bests)
    note_history(school, "sam", r"/round/\w+", "unfinished")
    school.note("sam", "/", names["paused_round"])
    school.note("dee", "/daily", *REVEAL, SCORE, r"Wordtrail 2026-09-21 \d+ points")
    shares = r"(?:Only you|Both of you|Only the computer) \d+ words?"
    school.note("dee", names["duel"], *REVEAL, r"\d+ to the computer’s \d+", shares)
    note_history(school, "dee", r"/round/\w+", "daily", "hard computer")
    school.note("ines", names["list_round"], *REVEAL, SCORE)
    school.note("ines", "/", r"español.txt \(8 words\)")
    # A link is for other people, who have never uploaded its list.
    link = school.find("ines", names["list_round"], r'href="(/\?board=.*?)"')
    school.note("friend", link, CAFE, r"español.txt \(8 words\)")


def open_the_lab(school, name, address):
    school.names[name] = school.find("scientist", address, r"(/lab/lab-\w+)")
    school.user("scientist").wait_for(address, lambda page: "Timing…" not in page.text)
    return school.names[name]


def experiment(school):
    scientist = school.user("scientist")
    address = school.find("dee", school.names["duel"], r'href="(/lab\?.*?)"')
    lab = open_the_lab(school, "lab", address)
    scientist.post(f"{lab}/growth/start")
    scientist.wait_for(f"{lab}/growth", lambda page: "Measure again" in page)
    school.note("scientist", address, "H E N W O L F X K", TOTALS, TIMES)
    school.download(f"{lab}/growth.csv")


def leave_things_unfinished(school, settings):
    url = school.play("paused_round", "sam", "/rounds", board=HEN, seconds=120)
    school.guess(url, sam="hen when")
    school.user("sam").post(f"{url}/pause")
    school.note("sam", url, "Paused", "1:58", "2 points", "hen|when")

    console = school.host("paused_class", board=PIG, seconds=60)
    school.join(school.names["paused_class"], "eli", "Eli")
    url = school.start("paused_class_round", console, 1)
    school.guess(url, eli="pig pints")
    school.user("teacher").post(f"{url}/extend")
    school.user("teacher").post(f"{url}/pause")
    school.note("eli", school.names["paused_class"], "Paused", "1:28", "3 points", "pig|pints")
    school.note("teacher", console, "Round 1 is paused", "1:28", "Eli")
    school.note("teacher", "/", r"/room/\w+/host")

    # Races run in order, so once this board's is over, none is left in the queue.
    address = school.find("ines", school.names["list_round"], r'href="(/lab\?.*?)"')
    lab = open_the_lab(school, "queued_lab", address)
    for task in ("race", "growth/start"):
        stop_tasks(settings)
        school.user("scientist").post(f"{lab}/{task}")
    stop_tasks(settings)


def rows_of(file):
    """Each table's column names and then its rows."""
    with closing(sqlite3.connect(file)) as db:
        step = db.execute("SELECT version_num FROM alembic_version").fetchone()[0]
        tables = {}
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if name not in ("alembic_version", "sqlite_sequence"):
                rows = db.execute(f"SELECT * FROM {name}")
                tables[name] = [[column[0] for column in rows.description], *rows]
    return {"step": step, "tables": tables}


def as_json(value, indent=""):
    """One row, or one page's facts, on each line."""
    inner = indent + " "
    if isinstance(value, dict):
        lines = [f"{inner}{as_json(key)}: {as_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and isinstance(value[0], list):
        return "[\n" + ",\n".join(inner + as_json(row) for row in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, default=bytes.hex)


def record(folder, data_dir):
    settings = Settings(data_dir=data_dir, race_budget=0.05, host_password=PASSWORD)
    clock = Clock(MORNING)
    with serving(settings, clock) as app:
        school = School(app, clock)
        teach_a_class(school)
        teach_with_no_devices(school)
        play_alone(school)
        experiment(school)
        leave_things_unfinished(school, settings)
        note_the_class(school)
        note_solo_rounds(school)
    browsers = {
        name: [browser.client.get_cookie(COOKIE).value, browser.token]
        for name, browser in school.browsers.items()
    }
    seen = {"names": school.names, "shown": school.shown, "tables": school.tables}
    files = {
        "rows.json": rows_of(data_dir / "wordtrail.sqlite3"),
        "record.json": {"now": clock.now, "browsers": browsers, **seen},
    }
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_text(as_json(content) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        record(Path(__file__).parent / sys.argv[1], Path(scratch))
