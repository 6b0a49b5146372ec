"""The day's puzzle, which each browser plays once."""

from dataclasses import replace
from datetime import date

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from webapp.boards.making import make_puzzles
from webapp.boards.options import RoundOptions
from webapp.game.errors import OptionError
from webapp.game.puzzles import Puzzle
from webapp.game.rounds import Round
from webapp.game.rules import DAILY
from webapp.play.starting import start_round
from webapp.race.tasks import RACE
from webapp.solo.routes import open_room
from webapp.store import Connection, puzzles, rounds, tables
from webapp.store.tables import dailies
from webapp.web.admission import admit_a_game
from webapp.web.rate_limits import BOARDS
from webapp.web.services import browser, renew_cookie, services

blueprint = Blueprint("daily", __name__, url_prefix="/daily")

_OPTIONS = RoundOptions(size=4, ways=8)
_LONG_WORD = 7


@blueprint.get("")
def page() -> ResponseReturnValue:
    with services().database.reading() as db:
        if begun := _round_of(db, _today()):
            return redirect(url_for("play.page", round_id=begun.id), 303)
    return render_template("solo/daily.html", day=_today(), options=_OPTIONS, rules=DAILY)


@blueprint.post("")
@BOARDS.applies
def start() -> ResponseReturnValue:
    day = _today()
    with services().database.reading() as db:
        round_, puzzle = _round_of(db, day), _puzzle_of(db, day)
    if round_ is None:
        admit_a_game()
        puzzle = puzzle or _new_puzzle(day)
        with services().database.writing() as db:
            round_ = _round_of(db, day) or start_round(db, open_room(db, DAILY), 1, puzzle, day)
        services().launcher.wake(RACE)
    renew_cookie()
    return redirect(url_for("play.page", round_id=round_.id), 303)


def _today() -> str:
    """The day changes at midnight by the server's clock."""
    return date.fromtimestamp(services().now()).isoformat()


def _round_of(db: Connection, day: str) -> Round | None:
    return next((r for r, _ in rounds.played_by(db, browser(), tables.rounds.c.day == day)), None)


def _puzzle_of(db: Connection, day: str) -> Puzzle | None:
    puzzle_id = db.scalar(select(dailies.c.puzzle_id).where(dailies.c.day == day))
    return puzzles.get(db, puzzle_id) if puzzle_id else None


def _new_puzzle(day: str) -> Puzzle:
    try:
        (puzzle,) = make_puzzles(replace(_OPTIONS, long_word=_LONG_WORD)).puzzles
    except OptionError:  # A server's own list may have no such word.
        (puzzle,) = make_puzzles(_OPTIONS).puzzles
    with services().database.writing() as db:
        if someone_elses := _puzzle_of(db, day):
            return someone_elses
        puzzles.add(db, puzzle, None, services().now())
        db.execute(dailies.insert().values(day=day, puzzle_id=puzzle.id))
    return puzzle
