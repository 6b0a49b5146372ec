"""A pupil's side of homework. Once begun, each round is played like any other."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from solver.reading.word_sets import Entry
from webapp.boards.fair_play import keep_secret
from webapp.boards.making import make_puzzles
from webapp.boards.options import RoundOptions
from webapp.game.errors import OptionError, RefusedError
from webapp.game.homework import Homework
from webapp.game.puzzles import Puzzle
from webapp.game.rooms import Player, Room
from webapp.game.rounds import Round
from webapp.game.rules import HOMEWORK
from webapp.race.table import queue_race
from webapp.race.tasks import RACE
from webapp.store import Connection, homework, locks, players, puzzles, rooms, rounds, scoreboards
from webapp.web.rate_limits import BOARDS
from webapp.web.services import browser, renew_cookie, services

blueprint = Blueprint("doing", __name__, url_prefix="/homework/<homework_id>")


@blueprint.get("")
def page(homework_id: str) -> ResponseReturnValue:
    now = services().now()
    with services().database.reading() as db:
        task, room, pupil = _look_up(db, homework_id)
        if pupil is None:
            return redirect(url_for("join.page", code=room.code, homework=task.id), 303)
        played = [(round_, pupil) for round_ in homework.rounds_of(db, task, pupil.id)]
        seats = scoreboards.seats(db, played, now)
    renew_cookie()
    facts = {"seats": seats, "options": RoundOptions.from_fields(task.options), "now": now}
    return render_template("homework/pupil.html", task=task, room=room, pupil=pupil, **facts)


@blueprint.post("")
@BOARDS.applies
def start(homework_id: str) -> ResponseReturnValue:
    """A round that is unfinished is carried on, so a second press costs no try."""
    with services().database.reading() as db:
        task, room, _, played = _with_rounds(db, homework_id)
        if not (round_ := _unfinished(task, played)):
            puzzle = puzzles.get(db, task.puzzle_ids[task.board_of(len(played) + 1) - 1])
    if not round_:
        own = _dealt_again(task, puzzle) if task.own_boards else None
        with services().database.writing(locks.room(room.code)) as db:
            task, room, pupil, played = _with_rounds(db, homework_id)
            if not (round_ := _unfinished(task, played)):
                if own:
                    puzzles.add(db, own, room.id, services().now(), task.id)
                    keep_secret(db, own.id)
                round_ = _begin(db, task, room, pupil, len(played) + 1, own or puzzle)
        services().launcher.wake(RACE)
    return redirect(url_for("play.page", round_id=round_.id), 303)


def _look_up(db: Connection, homework_id: str) -> tuple[Homework, Room, Player | None]:
    task = homework.get(db, homework_id) or abort(
        404, "There is no such homework. Check that the link was copied whole."
    )
    roster = (p for p in players.in_room(db, task.room_id) if p.card and not p.removed)
    return (
        task,
        rooms.get(db, task.room_id),
        next((p for p in roster if p.browser == browser()), None),
    )


def _with_rounds(db: Connection, homework_id: str) -> tuple[Homework, Room, Player, list[Round]]:
    task, room, pupil = _look_up(db, homework_id)
    if not (pupil and task.is_for(pupil)):
        abort(403, "This homework is not for whoever is signed in here. Open its link again.")
    return task, room, pupil, homework.rounds_of(db, task, pupil.id)


def _unfinished(task: Homework, played: list[Round]) -> Round | None:
    """None if a new round may begin. If none may, this raises."""
    now = services().now()
    if played and not played[-1].is_over(now):
        return played[-1]
    if now >= task.due_at:
        raise RefusedError("This homework has closed. Your teacher can open it again.")
    if len(played) >= task.rounds:
        raise RefusedError("You have had all your tries.")
    return None


def _dealt_again(task: Homework, like: Puzzle) -> Puzzle | None:
    """None if its words fit no other board this time. The pupil then plays that one."""
    words = tuple(Entry(answer.written, answer.clue) for answer in like.answers.hidden)
    options = replace(RoundOptions.from_fields(task.options), hide=words, spread=False)
    try:
        plan = make_puzzles(replace(options, size=like.board.rows))
    except OptionError:
        return None
    return None if plan.left_out else plan.puzzles[0]


def _begin(
    db: Connection, task: Homework, room: Room, pupil: Player, number: int, puzzle: Puzzle
) -> Round:
    chosen = RoundOptions.from_fields(task.options).rules
    room = replace(room, rules=replace(HOMEWORK, answers_at=task.answers_at, **chosen))
    alone = [pupil._replace(away=False, team=None)]
    round_ = Round.start(room, number, puzzle, alone, services().now(), services().rng)
    rounds.add(db, replace(round_, lesson=None, homework_id=task.id, pupil_id=pupil.id))
    queue_race(db, puzzle)
    return round_
