"""A worker's latest reading of each busy room.

Hundreds of screens ask at the same moment, so each version is loaded and scored once, and only
what has changed is read again.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf

from webapp.actions.closing import close_round
from webapp.actions.errors import WrongCodeError
from webapp.game.lesson import Find, Lesson
from webapp.game.rooms import Room, Versions
from webapp.game.scoreboard import Scoreboard
from webapp.store import Connection, Database, answers, finds, players, rooms, rounds

_LESSONS_KEPT = 200
_LOCKS = 64
_CLOSING_RETRY_SECONDS = 30


class LessonCache:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database = database
        self._now = now
        self._kept: OrderedDict[str, Lesson] = OrderedDict()
        self._retry_closing_at: dict[str, float] = {}
        # Rooms share a fixed number, so that wrong codes cannot use up memory.
        self._locks = [threading.Lock() for _ in range(_LOCKS)]

    def read(self, code: str, at_least: Versions | None = None) -> tuple[Lesson, float]:
        """Return the lesson, and a moment at which it is true.

        With `at_least`, a reading that recent will do, and the database may not be asked.
        """
        with self._locks[hash(code) % _LOCKS]:
            lesson, now = self._kept.get(code), self._now()
            is_recent = lesson and at_least and lesson.room.versions.reach(at_least)
            if not (lesson and is_recent and now < lesson.next_computer_find):
                lesson = self._refresh(code, now)
            round_ = lesson.current.round if lesson.current else None
            if round_ and round_.clock.awaits_closing(now) and self._close(round_.id, now):
                lesson = self._refresh(code, now)
            return lesson, now

    def _close(self, round_id: str, now: float) -> bool:
        """A failure can take seconds, so a whole class must not try in turn."""
        if now < self._retry_closing_at.get(round_id, -inf):
            return False
        self._retry_closing_at.pop(round_id, None)
        if not close_round(self._database, round_id, now):
            self._retry_closing_at[round_id] = self._now() + _CLOSING_RETRY_SECONDS
        return True

    def _refresh(self, code: str, now: float) -> Lesson:
        with self._database.reading() as db:
            room, older = rooms.by_code(db, code), self._kept.pop(code, None)
            if room is None:
                raise WrongCodeError
            if older and not room.follows(older.room):
                older = None
            if older and older.room.versions == room.versions and now < older.next_computer_find:
                lesson = older
            elif older and older.current and older.room.version == room.version:
                lesson = _with_new_finds(db, older, older.current, room, now)
            else:
                lesson = _load(db, room, older, now)
        self._kept[code] = lesson
        if len(self._kept) > _LESSONS_KEPT:
            self._kept.popitem(last=False)
        return lesson


def _with_new_finds(
    db: Connection, older: Lesson, current: Scoreboard, room: Room, now: float
) -> Lesson:
    new = finds.since(db, current.round.id, older.last_find)
    guesses = _adding(new, current.guesses)
    current = Scoreboard.of(
        current.round, current.solution, guesses, older.players, room.teams, now
    )
    last_find = new[-1].id if new else older.last_find
    return replace(older, room=room, rounds=[*older.rounds[:-1], current], last_find=last_find)


def _load(db: Connection, room: Room, older: Lesson | None, now: float) -> Lesson:
    everyone = players.in_room(db, room.id)
    known = {scoreboard.round.id: scoreboard for scoreboard in older.rounds} if older else {}
    # Only a ruling changes a round's answers, and pupils are told of those.
    no_rulings = older is not None and older.room.pupils_version == room.pupils_version
    read_up_to = last_find = older.last_find if older else 0

    scoreboards = []
    for round_ in rounds.in_room(db, room.id):
        before = known.get(round_.id)
        solution = before.solution if before and no_rulings else answers.of_round(db, round_.id)
        new = finds.since(db, round_.id, read_up_to)
        last_find = max(last_find, new[-1].id) if new else last_find
        guesses = _adding(new, before.guesses if before else {})
        scoreboards.append(Scoreboard.of(round_, solution, guesses, everyone, room.teams, now))
    hosts, claims = rooms.hosts_of(db, room.id), players.claims_in_room(db, room.id)
    return Lesson(room, hosts, everyone, claims, scoreboards, last_find)


def _adding(new: Iterable[Find], guesses: Mapping[int, Sequence[str]]) -> dict[int, Sequence[str]]:
    added = dict(guesses)
    for _, player_id, word in new:
        added[player_id] = (word, *added.get(player_id, ()))
    return added
