"""Take a word: have it judged, and store whatever it leaves behind."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from werkzeug.datastructures import MultiDict

from webapp.game.judging import Guess, Judgement, judge
from webapp.game.register import Register
from webapp.game.rules import Mode
from webapp.game.scoreboard import Scoreboard
from webapp.game.seats import Seat
from webapp.store import (
    Connection,
    OvertakenError,
    locks,
    registers,
    rooms,
    rounds,
    scoreboards,
)
from webapp.store.rounds import Seating
from webapp.web import delays
from webapp.web.services import services

_MAX_GUESS_ID = 40

Fields = MultiDict[str, str]
FindSeating = Callable[[Connection, str, float], Seating]


class Taken(NamedTuple):
    guess: Guess
    before: Seating
    judged: Judgement
    seat: Seat
    """As it is once the word is stored."""


def take_guess(round_id: str, fields: Fields, find_seating: FindSeating) -> Taken:
    """Most words change nothing that is shared, so the room's lock is taken only if it must be."""
    database = services().database
    with delays.timed() as arrived_at:
        guess = _read_guess(fields, arrived_at)
        with database.glancing() as db:
            taken = _judge(db, round_id, find_seating, guess)
        if not _concerns_others(taken):
            with suppress(OvertakenError):  # The room has changed since, so it is judged again.
                if taken.judged.is_kept:
                    database.write_together(lambda db: _store_word(db, taken))
                return taken
        with database.writing(locks.room_of(round_id)) as db:
            taken = _judge(db, round_id, find_seating, guess)
            _store_word(db, taken)
            return _store_round(db, taken)


def _judge(db: Connection, round_id: str, find_seating: FindSeating, guess: Guess) -> Taken:
    now = services().now()
    # A slow server is to blame for a late word, since a page sends none until its last is answered.
    guess = guess._replace(is_excused=delays.is_behind(guess.arrived_at))
    before = find_seating(db, round_id, guess.typed_at)
    judged = judge(before.round, before.player, before.finds, guess, now)
    is_held_up = judged.round.late_words != before.round.late_words
    if is_held_up and before.round.lesson != registers.latest_lesson(db, before.round.room_id)[0]:
        # No console shows that lesson any more, so nobody could be asked to count it.
        judged = judge(
            before.round, before.player, before.finds, guess._replace(is_excused=True), now
        )
    if before.has_moved:  # Whoever has the device now must not be able to do the player harm.
        judged = judged._replace(round=replace(judged.round, runs=before.round.runs))
    round_, player, word = judged.round, before.player, judged.word

    register, guesses = Register.of(player), {}
    if round_.shows_others:
        register = registers.of_lesson(db, round_.room_id, round_.lesson)
        guesses = dict(scoreboards.update(db, [(round_, register)], now)[0][0].guesses)
    guesses[player.id] = [*[word] * judged.is_kept, *reversed(before.finds)]
    seat = Seat(Scoreboard.of(round_, register, guesses, now), player, now)
    return Taken(guess, before, judged, seat)


def _concerns_others(taken: Taken) -> bool:
    round_ = taken.before.round
    # Two words at once might complete a list, and neither would see that.
    may_complete = round_.rules.mode in (Mode.CLEAR, Mode.TOGETHER) or round_.is_list_only
    is_changed = taken.judged.round is not round_
    return is_changed or (taken.judged.is_kept and (may_complete or round_.clock.is_closed))


def _store_word(db: Connection, taken: Taken) -> None:
    guess, (round_, player, _, version, _), judged, _ = taken
    if judged.is_kept:
        rounds.add_find(db, round_, player, judged.word, guess.arrived_at, guess.id, version)


def _store_round(db: Connection, taken: Taken) -> Taken:
    before, seat = taken.before.round, taken.seat
    after = seat.round_after_a_word(registers.of_lesson(db, before.room_id, before.lesson))
    changes_results = before.clock.is_closed and taken.judged.is_kept
    is_news = changes_results or taken.before.has_moved or after.late_words != before.late_words
    is_news |= after.phase_of(seat.player, seat.now) is not before.phase_of(seat.player, seat.now)
    if after != before or is_news:
        rounds.save(db, after)
        rooms.announce(db, after.room_id, to_pupils=is_news)
    scoreboard = replace(seat.scoreboard, round=after, is_over=after.is_over(seat.now))
    return taken._replace(seat=replace(seat, scoreboard=scoreboard))


def _read_guess(fields: Fields, arrived_at: float) -> Guess:
    guess_id = "".join(filter(str.isalnum, fields.get("guess_id", "")))[:_MAX_GUESS_ID]
    return Guess(fields.get("word", ""), arrived_at, guess_id, fields.get("typed_at", inf, float))
