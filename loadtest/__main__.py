"""The command line."""

import gc
import json
import signal
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser, Namespace
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from loadtest.figures import LABELS, Figures
from loadtest.greed import GREEDS
from loadtest.rush import RUSHES
from loadtest.school import Day, run_day
from loadtest.server import scratch_server
from loadtest.stored import store_rounds
from webapp.game.players import MAX_PLAYERS
from webapp.server.sockets import allow_many_sockets
from webapp.settings import Settings, SetupError

_ABOUT = "Play lessons over HTTP against a new server on loopback. Exits 1 on errors or lost words."
# Each flag's default, least, most and help.
_NUMBERS = {
    "players": (30, 1, 5000, "in all rooms together"),
    "rooms": (1, 1, 200, "classes that play at once"),
    "rate": (10.0, 0, 5000, "words a second in all"),
    "seconds": (20.0, 1, 3500, "of playing"),
    "solo": (0, 0, 2000, "solo rounds a minute too"),
    "stored": (0, 0, 100_000, "old rounds to store beforehand"),
    "workers": (2, 1, 64, "the server's processes"),
}
_MOST_IN_A_RUSH = 200
_MOST_JOINS = 5000


def main() -> int:
    given, figures = _options(), Figures()
    day = Day(
        given.players,
        given.rooms,
        given.rate,
        given.seconds,
        given.solo,
        given.rush,
        given.drop_cookie,
        given.post_words,
    )
    allow_many_sockets()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # So that the server is stopped too.
    with TemporaryDirectory(prefix="wordtrail-load-") as folder:
        settings = Settings(Path(folder), database_url=given.database_url)
        store_rounds(settings, given.stored)
        with scratch_server(settings, given.workers, figures) as port:
            gc.disable()  # The generator's own pauses would count against the server.
            uvloop.run(run_day(day, port, figures))

    summary = figures.summary()
    for problem, count in figures.errors.most_common(10):
        print(f"error, {count} times: {problem}", file=sys.stderr)
    for name, value in summary.items():
        print(f"{value:>10,}  {LABELS[name]}")
    if given.json:
        print(json.dumps(summary))
    return 1 if summary["errors"] or summary["lost"] else 0


def _options() -> Namespace:
    parser = ArgumentParser(
        "scripts/load", description=_ABOUT, formatter_class=ArgumentDefaultsHelpFormatter
    )
    add, kinds = parser.add_argument, ", ".join([*RUSHES, *GREEDS])
    for name, (default, _, _, text) in _NUMBERS.items():
        add(f"--{name}", metavar="NUMBER", type=type(default), default=default, help=text)
    add("--rush", nargs=2, metavar=("KIND", "PEOPLE"), help=f"so many also do one of: {kinds}")
    add("--drop-cookie", action="store_true", help="a greedy browser does so for each request")
    add("--post-words", action="store_true", help="as on a network that blocks WebSockets")
    add("--database-url", metavar="URL", help="a scratch PostgreSQL, in place of SQLite")
    add("--json", action="store_true", help="end with the figures as one line of JSON")
    given = parser.parse_args()
    for name, (_, least, most, _) in _NUMBERS.items():
        if not least <= getattr(given, name) <= most:
            parser.error(f"--{name} must be {least:,} to {most:,}")
    if given.rush:
        kind, people = given.rush
        most = _MOST_JOINS if kind == "greedy-join" else _MOST_IN_A_RUSH
        if kind not in {*RUSHES, *GREEDS} or people not in map(str, range(1, most + 1)):
            parser.error(f"--rush takes one of {kinds}, and then 1 to {most:,} people")
        given.rush = kind, int(people)
    if not given.rooms <= given.players <= MAX_PLAYERS * given.rooms:
        parser.error(
            f"A room takes 1 to {MAX_PLAYERS} players. For {given.players}, give --rooms "
            f"{ceil(given.players / MAX_PLAYERS)} to {given.players}."
        )
    return given


if __name__ == "__main__":
    try:
        sys.exit(main())
    except SetupError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
