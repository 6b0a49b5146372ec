"""Take the word in a request: have it judged, and store whatever it leaves behind."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from flask import request

from webapp.game.rounds import Round
from webapp.game.rules import Mode
from webapp.play.judging import Guess, Judgement, judge
from webapp.store import Connection, OvertakenError, locks, rooms, rounds, tries
from webapp.store.rounds import Seating
from webapp.web import delays
from webapp.web.services import services

_MAX_GUESS_ID = 40


def take_guess(round_id: str, find_seating: Callable[[Connection, str], Seating]) -> Judgement:
    """Most words change nothing that is shared, so the room's lock is taken only if it must be."""
    database, now = services().database, services().now
    with delays.timed() as arrived_at:
        guess = _read_guess(arrived_at)
        with database.glancing() as db:
            judged = judge(db, seating := find_seating(db, round_id), guess, now())
        if not _needs_lock(seating.round, judged):
            with suppress(OvertakenError):
                if judged.is_kept or judged.attempt:
                    database.write_together(lambda db: _store(db, seating, guess, judged))
                return judged
        with database.writing(locks.room_of(round_id)) as db:
            guess = _read_guess(arrived_at)  # The wait for the lock may have been long.
            judged = judge(db, seating := find_seating(db, round_id), guess, now())
            _store(db, seating, guess, judged)
        return judged


def _read_guess(arrived_at: float) -> Guess:
    form = request.form
    guess_id = "".join(filter(str.isalnum, form.get("guess_id", "")))[:_MAX_GUESS_ID]
    typed_at = form.get("typed_at", inf, type=float)
    return Guess(form.get("word", ""), guess_id, typed_at, arrived_at, delays.is_behind(arrived_at))


def _needs_lock(before: Round, judged: Judgement) -> bool:
    # Two words at once might complete a list, and neither would see that.
    may_complete = judged.is_kept and before.rules.mode in (Mode.CLEAR, Mode.TOGETHER)
    return may_complete or judged.is_news or judged.seat.round is not before


def _store(db: Connection, before: Seating, guess: Guess, judged: Judgement) -> None:
    round_, word = judged.seat.round, judged.word
    if judged.is_kept:
        rounds.add_find(db, round_, before.player, word, guess.arrived_at, guess.id, before.version)
    if judged.attempt:
        tries.add(db, round_.id, judged.attempt)
    if round_ is not before.round:
        rounds.save(db, round_)
    if round_ is not before.round or judged.is_news:
        rooms.announce(db, round_.room_id, to_pupils=judged.is_news)
