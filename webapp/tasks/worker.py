"""Doing a lane's next task."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import repeat
from math import inf
from typing import NoReturn

from solver.basics.phrases import packed, say
from webapp.game.errors import OptionError
from webapp.game.puzzles import Puzzle
from webapp.settings import MIN_RACE_BUDGET, Settings
from webapp.store import Database, StoreError, puzzles, queue
from webapp.store.database import Write
from webapp.store.queue import Task
from webapp.tasks import bell, priority
from webapp.tasks.lanes import Lane, Message

_LONG_WAIT_SECONDS = 1.2
"""More than it takes a lane to start."""
_PAUSE_SECONDS, _PAUSES_IN_A_TURN = 0.1, 20


class _LostTaskError(Exception):
    """The task is no longer this worker's: it was cancelled, or its turn is over."""


@dataclass(frozen=True)
class Work:
    """What a handler is given."""

    task: Task
    settings: Settings
    database: Database
    now: Callable[[], float]
    at_usual_priority: priority.Runner
    _pauses: Iterator[bool] = field(default_factory=lambda: repeat(True, _PAUSES_IN_A_TURN))

    def puzzle(self) -> Puzzle:
        with self.database.reading() as db:
            if not puzzles.exists(db, self.task.puzzle_id):
                raise _LostTaskError
            return puzzles.get(db, self.task.puzzle_id)

    def upload(self) -> bytes:
        with self.database.reading() as db:
            upload = queue.upload_of(db, self.task.id)
        if upload is None:
            raise _LostTaskError
        return upload

    def was_kept_waiting(self) -> bool:
        return self.now() - (self.task.asked_at or inf) > _LONG_WAIT_SECONDS

    def keeps_others_waiting(self) -> bool:
        with self.database.reading() as db:
            return len(queue.awaited_on(db, self.settings.server_name)) > 1

    def tasks_in_lane(self) -> int:
        with self.database.reading() as db:
            return max(1, queue.count(db, self.task.lane))

    def budget(self) -> float:
        """Searches share the budget with those that are waiting, so that a rush never piles up."""
        return max(MIN_RACE_BUDGET, self.settings.race_budget / self.tasks_in_lane())

    def save(self, *writes: Write, **columns: object) -> None:
        """A commit that renews the lease. It ends the work if the task has been cancelled."""

        def commit() -> None:
            with self.database.writing() as db:
                lease = {"leased_until": self.now() + queue.LEASE_SECONDS}
                if not queue.update(db, self.task, **lease | columns):
                    raise _LostTaskError
                for write in writes:
                    write(db)

        self.at_usual_priority(commit)

    def report(self, progress: float) -> None:
        """A timing then pauses for a rush of requests, which its processor time leaves out."""
        self.save(progress=progress)
        # A low priority is not enough: Linux may leave a timing one core, and two lanes the other.
        while not self.task.bell and self.keeps_others_waiting() and next(self._pauses, False):
            time.sleep(_PAUSE_SECONDS)

    def end_turn(self) -> NoReturn:
        """The handler will be called again, once the other tasks have had as many turns."""
        self.save(turn=self.task.turn + 1, attempts=0, leased_until=0)
        raise _LostTaskError


def do_next_task(
    lane: Lane,
    settings: Settings,
    database: Database,
    now: Callable[[], float],
    schedule: Callable[[priority.Job], None] = priority.at_once,
) -> bool:
    """Return False if there was none."""
    with database.reading() as db:  # An idle worker should not take the write lock.
        if not queue.next_free(db, lane.name, settings.server_name, now()):
            return False
    with database.writing() as db:
        task = queue.claim(db, lane.name, settings.server_name, now())
    if task:
        with suppress(_LostTaskError):
            schedule(lambda runner: _do(lane, Work(task, settings, database, now, runner)))
        if task.bell:
            bell.ring(task.bell)
    return True


def _do(lane: Lane, work: Work) -> None:
    reply = _reply(lane, work)
    if work.task.bell:
        work.save(reply=reply, upload=None)
    else:
        work.save(lambda db: queue.remove(db, work.task.id))


def _reply(lane: Lane, work: Work) -> Message:
    try:
        return lane.handlers[work.task.name](work, **work.task.arguments) or {}
    except OptionError as error:
        return {"field": error.field, "error": packed(str(error))}
    except (StoreError, _LostTaskError):
        raise
    except Exception:  # One bad task must not hold up those behind it.
        logging.exception("A task failed")
        failure = say("That failed on the server. Its log has the details.")
        return {"field": "words", "error": packed(failure)}
