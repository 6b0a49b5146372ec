"""The strategy race, as a player sees and steers it."""

from dataclasses import dataclass
from typing import NamedTuple

from solver.dictionaries import STRATEGIES, Strategy
from webapp.actions import Services
from webapp.actions.errors import NotFoundError, RefusedError
from webapp.actions.seats import find_round, hosted_round, require_over
from webapp.game.rounds import Round
from webapp.jobs.racing import MAX_WORDS_RACED
from webapp.store import Connection, jobs, rooms, timings
from webapp.store.jobs import Job, Lane
from webapp.store.timings import RaceResult

MAX_FULL_RUN_SECONDS = 60 * 60


@dataclass(frozen=True)
class Runner:
    """One strategy's standing in a round's race."""

    strategy: type[Strategy]
    result: RaceResult | None
    job: Job | None
    """The work that will give this strategy a result, or a better one."""

    @property
    def name(self) -> str:
        return self.strategy.__name__

    @property
    def seconds(self) -> float | None:
        """The whole search, measured or else projected."""
        if self.result is None:
            return None
        return self.result.timing.projected_seconds or self.result.timing.seconds

    @property
    def finished(self) -> bool:
        return self.result is not None and self.result.timing.finished

    @property
    def can_run_to_end(self) -> bool:
        return not (self.finished or self.job or (self.seconds or 0) > MAX_FULL_RUN_SECONDS)


class Standings(NamedTuple):
    runners: list[Runner]
    """Empty if the word list is too long to race."""
    can_run: bool
    dictionary_size: int
    is_in_lab: bool


def standings(services: Services, round_id: str, browser: str) -> Standings:
    """Anyone may watch a class's race, but only its host may start runs."""
    with services.database.reading() as db:
        round_ = find_round(db, round_id)
        if round_.room_code is None and not round_.is_in_lab:
            hosted_round(db, round_id, browser)
        runners = _runners(db, round_, services.now())
        is_host = round_.is_in_lab or browser in rooms.hosts_of(db, round_.room_id)
    # Whoever watches an unfinished job restarts its process, should that have died.
    for lane in {runner.job.lane for runner in runners.values() if runner.job}:
        services.launcher.wake(lane)
    return Standings(list(runners.values()), is_host, round_.lexicon.size, round_.is_in_lab)


def run_to_end(services: Services, round_id: str, browser: str, strategy: str) -> None:
    with services.database.writing() as db:
        runner = _runner(db, round_id, browser, strategy, services.now())
        if runner.can_run_to_end and not jobs.add(db, Lane.FULL_RUN, round_id, strategy):
            raise RefusedError("Too many long runs are waiting. Try again in a few minutes.")


def stop_run(services: Services, round_id: str, browser: str, strategy: str) -> None:
    with services.database.writing() as db:
        job = _runner(db, round_id, browser, strategy, services.now()).job
        if job and job.lane is Lane.FULL_RUN:
            jobs.remove(db, job.id)


def _runner(db: Connection, round_id: str, browser: str, strategy: str, now: float) -> Runner:
    round_ = find_round(db, round_id)
    runners = _runners(db, round_ if round_.is_in_lab else hosted_round(db, round_id, browser), now)
    if strategy not in runners:
        raise NotFoundError("There is no such strategy in this race.")
    return runners[strategy]


def _runners(db: Connection, round_: Round, now: float) -> dict[str, Runner]:
    require_over(round_, now)
    if round_.lexicon.size > MAX_WORDS_RACED:
        return {}
    results = timings.of_round(db, round_.id)
    job_for = {
        job.strategy: job for job in jobs.of_round(db, round_.id) if job.lane is not Lane.GROWTH
    }
    race = job_for.get(None)
    return {
        name: Runner(
            strategy, results.get(name), job_for.get(name, None if name in results else race)
        )
        for name, strategy in STRATEGIES.items()
    }
