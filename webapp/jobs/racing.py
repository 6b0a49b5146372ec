"""The two experiments on a round's board: the strategy race, and how its times grow."""

from functools import partial
from math import inf

from solver.bench.one_board import measure_growth
from solver.dictionaries import STRATEGIES, HashSet
from solver.race import Race
from webapp.game.rounds import Round
from webapp.jobs.runner import JobRunner
from webapp.settings import MIN_RACE_BUDGET
from webapp.store import answers, growth, jobs, timings
from webapp.store.jobs import Job, Lane

# The teaching structures for a list this long take half a gigabyte.
MAX_WORDS_RACED = 400_000


class Racer(JobRunner):
    def _work(self, job: Job, round_: Round) -> None:
        with self._database.reading() as db:
            words_wanted = {a.word for a in answers.of_round(db, round_.id) if not a.added}
            timed_already = timings.of_round(db, round_.id)
        # The table ends with the quick strategies, so going backwards fills most rows at once.
        names = [job.strategy] if job.strategy else [*reversed(STRATEGIES)]
        race = Race(round_.board, self._shelf.structure(HashSet, round_.lexicon))

        for name in names:
            if name in timed_already and not job.strategy:
                continue
            strategy = self._shelf.structure(STRATEGIES[name], round_.lexicon)
            timing, found = race.run(strategy, self._budget_now(), partial(self._report, job))
            result = timings.RaceResult(timing, words=None, agrees=None)
            if found is not None:
                words = {word for word in found if len(word) >= round_.min_length}
                result = timings.RaceResult(timing, len(words), agrees=words == words_wanted)
            with self._saving(job, 1.0) as db:
                timings.save(db, round_.id, name, result)

    def _budget_now(self) -> float:
        """Races share the budget with those that are waiting, so that a rush never piles up."""
        if self._lane is Lane.FULL_RUN:
            return inf
        with self._database.reading() as db:
            return max(MIN_RACE_BUDGET, self._budget / max(1, jobs.count(db, self._lane)))


class Grower(JobRunner):
    def _work(self, job: Job, round_: Round) -> None:
        words = self._shelf.vocabulary(round_.lexicon.key, round_.lexicon.folding).words
        done = 0.0

        def report(share: float) -> None:
            nonlocal done
            self._report(job, done := share)

        for point in measure_growth(round_.board, words, self._budget, report):
            with self._saving(job, done) as db:
                growth.save(db, round_.id, point)
