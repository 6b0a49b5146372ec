"""Old lessons, written straight to the database, for a server that has been in use for a while."""

from contextlib import closing
from dataclasses import replace
from random import Random
from secrets import token_hex

from solver.vocabulary import standard_vocabulary
from webapp.game.clock import RoundClock
from webapp.game.options import STANDARD, RoundOptions
from webapp.game.puzzles import folding_for, make_plan
from webapp.game.rooms import Room
from webapp.game.rounds import Round
from webapp.preparing import prepare
from webapp.settings import Settings
from webapp.store import Connection, answers, players, rooms, rounds, tables

_ROUNDS_EACH = 5
_PUPILS = 25
_WORDS_EACH = 12
_AGE_SECONDS = 7 * 24 * 60 * 60
_OPTIONS = RoundOptions(words=STANDARD)


def store_rounds(settings: Settings, count: int) -> None:
    rng = Random(1)
    with closing(prepare(settings).database) as database:
        for stored in range(0, count, _ROUNDS_EACH):
            with database.writing() as db:
                when = database.now() - _AGE_SECONDS
                _store_lesson(db, min(_ROUNDS_EACH, count - stored), when, rng)


def _store_lesson(db: Connection, length: int, when: float, rng: Random) -> None:
    room_id = rooms.add(db, token_hex(16), when)
    rooms.add_class(db, Room(room_id, f"OLD{room_id}", token_hex(16), _OPTIONS, when))
    for number in range(_PUPILS):
        players.add(db, room_id, token_hex(16), f"Pupil {number}")
    for number in range(1, length + 1):
        plan = make_plan(_OPTIONS, standard_vocabulary(), folding_for(_OPTIONS, None), rng)
        puzzle = plan.puzzles[0]
        clock = RoundClock.start(when, _OPTIONS.seconds)
        round_ = replace(Round.of(puzzle, room_id, _OPTIONS.seconds, clock), number=number)
        rounds.add(db, round_)
        answers.add(db, round_.id, puzzle.answers)
        found = [
            {"round_id": round_.id, "player_id": pupil.id, "word": answer.word, "found_at": when}
            for pupil in players.in_room(db, room_id)
            for answer in rng.sample(puzzle.answers, min(_WORDS_EACH, len(puzzle.answers)))
        ]
        db.execute(tables.finds.insert(), found)
