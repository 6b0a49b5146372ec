"""A pupil's screen, from the lobby to their own result."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import NotFound

from solver.basics.phrases import say
from webapp.classroom.invitation import invitation
from webapp.game.clock import Phase
from webapp.game.lesson import Lesson
from webapp.game.players import Player
from webapp.game.puzzles import language_for
from webapp.game.scoreboard import Scoreboard
from webapp.game.seats import Seat
from webapp.live import lessons
from webapp.live.streams import stream
from webapp.play import reveal
from webapp.play.access import save_register
from webapp.store import locks, registers, rooms
from webapp.web.access import ANYONE, Callers
from webapp.web.fragments import draw
from webapp.web.services import browser, services

blueprint = Blueprint("pupil", __name__, url_prefix="/room/<code>")

blueprint.add_app_template_global(language_for)

IN_THE_ROOM = Callers("a player in that room")

_SCENES = {
    Phase.COUNTDOWN: "play/_countdown.html",
    Phase.PLAYING: "play/_round.html",
    Phase.PAUSED: "play/_round.html",
    Phase.WAITING: "play/_waiting.html",
    Phase.OVER: "classroom/pupil/_result.html",
}


@blueprint.get("")
@ANYONE
def page(code: str) -> ResponseReturnValue:
    lesson, now = lessons.read(code)
    if not (lesson.register.at(browser()) or lesson.claim_from(browser())):
        return redirect(url_for("join.page", code=lesson.room.code), 303)
    return render_template("classroom/pupil.html", room=lesson.room, scene=_scene(lesson, now))


@blueprint.get("/events")
@ANYONE
def events(code: str) -> ResponseReturnValue:
    generate_csrf()  # Signed now and kept, and not when the whole class wants its board.
    return stream(*lessons.read(code), _scene, as_pupil=True)


@blueprint.get("/words/<int:number>")
@IN_THE_ROOM
def words(code: str, number: int) -> ResponseReturnValue:
    """A long list is fetched apart from the result."""
    seat = _finished_round(code, number)
    return render_template("play/_solution.html", seat=seat, puzzle=seat.round.puzzle)


@blueprint.get("/rounds/<int:number>")
@IN_THE_ROOM
def past_round(code: str, number: int) -> ResponseReturnValue:
    return reveal.page(_finished_round(code, number))


def _finished_round(code: str, number: int) -> Seat:
    lesson, now = lessons.read(code)
    player = lesson.register.at(browser())
    for scoreboard in lesson.finished_rounds:
        if (
            scoreboard.round.number == number
            and player
            and _may_look_back(lesson, scoreboard, player)
        ):
            seat = Seat(scoreboard, player, now)
            if not (seat.is_checking and scoreboard is lesson.current):
                return seat
    raise NotFound(say("Those words are for this class’s players, once the round is over."))


def _may_look_back(lesson: Lesson, scoreboard: Scoreboard, player: Player) -> bool:
    """A latecomer may, but not someone who joined with the code once the lesson was over."""
    is_in_time = player.is_pupil or services().now() < lesson.open_until
    return not lesson.register.is_removed(player) and (
        player.id in scoreboard.round.seats or is_in_time
    )


def _with_friend_seated(lesson: Lesson, now: float) -> Lesson:
    player, round_ = lesson.register.at(browser()), lesson.open_round
    if not (round_ and round_.kind.is_run_by_players and player) or round_.is_over(now):
        return lesson
    if player.id in round_.seats or lesson.register.is_removed(player):
        return lesson
    with services().database.writing(locks.room(lesson.room.code)) as db:
        save_register(
            db, lesson.room, registers.latest(db, lesson.room.id).arrived(player, teams=0)
        )
        rooms.announce(db, lesson.room.id, to_pupils=False)
    return lessons.read(lesson.room.code)[0]


def _scene(lesson: Lesson, now: float) -> str:
    lesson = _with_friend_seated(lesson, now)
    player, claim = lesson.register.at(browser()), lesson.claim_from(browser())
    listed = player and lesson.room.week.at(now).list_of(player.group_name)
    facts = {"lesson": lesson, "player": player, "claim": claim, "listed": listed}
    if player and lesson.test and player.id in lesson.test.papers:
        return render_template("classroom/pupil/_test.html", now=now, **facts)
    if player and (games := [each for each in lesson.open_games(now) if each.is_for(player)]):
        own = min(games, key=lambda each: each.is_another_groups(player))
        return render_template("classroom/pupil/_own_game.html", homework=own, **facts)
    if not (player and lesson.register.is_here(player)):
        return render_template("classroom/pupil/_outside.html", **facts)
    if not (lesson.current and player.id in lesson.current.round.seats):
        if lesson.room.kind.is_refereed:
            return render_template("classroom/pupil/_lobby.html", **facts)
        return render_template(
            "friends/_lobby.html", invitation=invitation(lesson.room.code), **facts
        )
    seat = Seat(lesson.current, player, now)
    scene = "play/_check_scene.html" if seat.is_checking else _SCENES[seat.phase]
    return draw(scene, seat=seat, lesson=lesson)
