"""A pupil on the roster picks their name, and proves it with their card."""

import hmac
from collections.abc import Sequence

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from webapp.classroom.roster import mark_present
from webapp.game.lesson import Lesson
from webapp.game.rooms import Player, by_name
from webapp.live import lessons
from webapp.store import homework, locks, players, rooms
from webapp.web.rate_limits import WRONG_CODES, before_a_try, note_miss
from webapp.web.services import browser, renew_cookie, services

blueprint = Blueprint("signing_in", __name__, url_prefix="/join")


@blueprint.post("/<code>/card")
def sign_in(code: str) -> ResponseReturnValue:
    """It signs out their last device, and whoever had this one."""
    before_a_try(WRONG_CODES)
    typed = "".join(filter(str.isdecimal, request.form.get("card", ""))).encode()
    with services().database.writing(locks.room(code)) as db:
        room = lessons.find_room(db, code)
        everyone = players.in_room(db, room.id)
        pupil = _chosen(everyone)
        if is_right := pupil and hmac.compare_digest(typed, pupil.card.encode()):
            for other in everyone:
                if other.browser == browser() and other != pupil:
                    players.save(db, other.signed_out())
            pupil = pupil._replace(browser=browser())
            players.save(db, pupil)
            players.drop_claim(db, room.id, browser())
            now = services().now()
            is_due = any(t.is_for(pupil) and now < t.due_at for t in homework.in_room(db, room.id))
            if not (is_due or request.form.get("homework")):
                mark_present(db, room, pupil)
            rooms.announce(db, room.id, to_pupils=True)
    if not is_right:
        note_miss(WRONG_CODES)
        return form(lessons.read(code)[0], is_wrong=True), 422, {"HX-Push-Url": "false"}
    renew_cookie()
    if wanted := request.form.get("homework"):
        return redirect(url_for("doing.page", homework_id=wanted), 303)
    return redirect(url_for("join.page" if is_due else "pupil.page", code=room.code), 303)


@blueprint.post("/<code>/leave")
def sign_out(code: str) -> ResponseReturnValue:
    with services().database.writing(locks.room(code)) as db:
        room = lessons.find_room(db, code)
        for player in players.in_room(db, room.id):
            if player.browser == browser() and player.may_sign_out:
                players.save(db, player.signed_out())
                rooms.announce(db, room.id, to_pupils=True)
    wanted = request.form.get("homework") or None
    return redirect(url_for("join.page", code=room.code, homework=wanted), 303)


def form(lesson: Lesson, is_wrong: bool = False) -> str:
    """The names, or the box for the chosen pupil's number. A card's QR code fills in both."""
    return render_template(
        "classroom/sign_in.html",
        room=lesson.room,
        roster=_roster(lesson.players),
        pupil=_chosen(lesson.players),
        is_wrong=is_wrong,
        card=session.pop("card", ""),
        homework=request.values.get("homework") or None,
    )


def welcome(lesson: Lesson, pupil: Player) -> str:
    """Tablets are shared, so this says who is signed in before it does anything in their name."""
    now = services().now()
    with services().database.reading() as db:
        efforts = homework.efforts_of(db, lesson.room.id, pupil, now)
    facts = {"homework": efforts, "is_lesson_on": lesson.is_under_way(now), "now": now}
    return render_template("classroom/welcome.html", room=lesson.room, pupil=pupil, **facts)


def _roster(everyone: Sequence[Player]) -> list[Player]:
    return by_name(player for player in everyone if player.card)


def _chosen(everyone: Sequence[Player]) -> Player | None:
    return next((p for p in _roster(everyone) if str(p.id) == request.values.get("pupil")), None)
