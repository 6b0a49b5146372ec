"""Whoever is in a lesson is brought back to it, from any page, when a round or a test starts."""

from contextlib import suppress

from flask import Blueprint, abort, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.game.lesson import LONGEST_BREAK, Lesson
from webapp.game.players import Player
from webapp.game.register import Presence
from webapp.live import lessons
from webapp.store import StoreError, registers, spelling_tests
from webapp.web.access import ANYONE
from webapp.web.services import browser, services

blueprint = Blueprint("guards", __name__)

_IN_THE_LESSON = ("pupil.", "projector.")
# Anything else could solve the class's board: a solo round on it, or a room with an answer key.
_OPEN_DURING_A_ROUND = (
    *_IN_THE_LESSON,
    *(
        "join.",
        "signing_in.",
        "sitting.",
        "guesses.guess",
        "guesses.socket",
        "play.finds",
        "play.try_for_fun",
        "status.",
        "static",
    ),
)
_NEW_GAMES = (
    "solo.",
    "daily.",
    "friends.open_",
    "challenge.",
    "hosting.open_class",
    "doing.",
    "practising.",
)
# A round that its teacher never ended must not keep pupils from solo play for ever.
_LONGEST_ROUND = 2 * 60 * 60


@blueprint.before_app_request
def keep_pupils_in_their_round() -> ResponseReturnValue | None:
    endpoint = request.endpoint or "static"
    if endpoint.startswith(_OPEN_DURING_A_ROUND):
        return None
    codes = [lesson.room.code for lesson, player in _attended() if _must_play(lesson, player)]
    codes = codes or [code for code in [_class_testing()] if code]
    if not codes:
        return None
    if request.method == "POST" and not endpoint.startswith(_NEW_GAMES):
        abort(403)
    address = url_for("pupil.page", code=codes[0])
    is_for_part_of_a_page = request.headers.get("HX-Target", "main#screen") != "main#screen"
    return ("", {"HX-Redirect": address}) if is_for_part_of_a_page else redirect(address, 303)


@blueprint.get("/my-lesson")
@ANYONE
def way_back() -> ResponseReturnValue:
    """Pages keep asking for this, so that the check above finds them."""
    return render_template("classroom/_way_back.html")


@blueprint.app_template_global()
def lesson_left_behind() -> tuple[Lesson, Player, float] | None:
    if not (request.endpoint or "").startswith((*_IN_THE_LESSON, "static")):
        with suppress(StoreError):  # The page may be the one that says so.
            for lesson, player in _attended():
                if not lesson.register.is_removed(player) and services().now() < lesson.ends_at:
                    return lesson, player, services().now()
    return None


def _class_testing() -> str | None:
    """The code of a class whose test awaits this browser. Any other page might show its words."""
    if "browser" not in session:
        return None
    with services().database.glancing() as db:
        code = spelling_tests.class_awaiting(db, browser(), services().now())
    # A teacher may have tried a pupil's card in her own browser.
    is_host = code and lessons.read(code)[0].staff.hosts(browser(), services().now())
    return None if is_host else code


def _must_play(lesson: Lesson, player: Player) -> bool:
    round_, now = lesson.open_round, services().now()
    if not round_ or round_.is_over(now) or now > round_.clock.started_at + _LONGEST_ROUND:
        return lesson.is_testing(player, now) and lesson.register.is_here(player)
    return player.id in round_.seats and lesson.register.presence_of(player) is not Presence.LEFT


def _attended() -> list[tuple[Lesson, Player]]:
    """The latest lessons that this browser has been in, other than as their host."""
    if "browser" in session and "attended" not in g:
        with services().database.glancing() as db:
            codes = registers.attended_at(db, browser(), services().now() - LONGEST_BREAK)
        g.attended = [
            (lesson, player)
            for lesson, now in map(lessons.read, codes)
            if (player := lesson.register.at(browser())) and not lesson.staff.hosts(browser(), now)
        ]
    return list(g.get("attended", ()))
