"""What the lanes that work on a round have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from webapp.game.options import OptionError
from webapp.game.rounds import Round
from webapp.jobs.shelf import Shelf
from webapp.store import Connection, Database, jobs, rounds
from webapp.store.jobs import Job, Lane


class _JobGoneError(Exception):
    """The job was cancelled while it ran."""


class JobRunner(ABC):
    def __init__(
        self, database: Database, lane: Lane, budget: float, now: Callable[[], float]
    ) -> None:
        self._database = database
        self._lane = lane
        self._budget = budget
        self._now = now
        self._shelf = Shelf(database)

    def do_next_job(self) -> bool:
        """Return False if there was none."""
        with self._database.reading() as db:  # An idle runner should not take the write lock.
            if not jobs.next_free(db, self._lane, self._now()):
                return False
        with self._database.writing() as db:
            job = jobs.claim(db, self._lane, self._now())
            round_ = rounds.get(db, job.round_id) if job else None
        if job and round_:
            with suppress(_JobGoneError):
                with suppress(OptionError):  # The round's word list is no longer kept.
                    self._work(job, round_)
                with self._database.writing() as db:
                    jobs.remove(db, job.id)
        return True

    @abstractmethod
    def _work(self, job: Job, round_: Round) -> None: ...

    @contextmanager
    def _saving(self, job: Job, share: float) -> Iterator[Connection]:
        """A write that renews the lease. It ends the work if the job has been cancelled."""
        with self._database.writing() as db:
            if not jobs.renew(db, job, share, self._now()):
                raise _JobGoneError
            yield db

    def _report(self, job: Job, share: float) -> None:
        with self._saving(job, share):
            pass
