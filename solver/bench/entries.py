"""Put one entrant through every search, and check its words."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from solver.bench.design import ALL_WORDS, Design, Setting
from solver.bench.entrants import Entrant, OurStructure
from solver.bench.results import LabRun, Outcome, Status, Times
from solver.bench.wording import mistakes
from solver.dictionaries import Dictionary, Strategy, WithoutPrefixes
from solver.students import StudentError
from solver.timing.race import Race, Timing
from solver.timing.required_runs import RequiredRun, forecast
from solver.timing.searches import Search
from solver.timing.stopwatch import MIN_LAPS, Trial, next_up, processor_stopwatch


class Entry:
    """Each search is run once to see what it finds. Those that end are then timed, in turns.

    A search that two tables show is timed once, so that it has one figure.
    """

    def __init__(
        self,
        entrant: Entrant,
        built: Mapping[int | None, Dictionary],
        design: Design,
        answer: Callable[[Setting], list[str]],
        note: Callable[[str], None],
    ) -> None:
        self._entrant, self._built, self._design = entrant, built, design
        self._answer, self._note = answer, note
        self._stopwatch = processor_stopwatch()
        self._outcomes: dict[Setting, Outcome] = {}
        self._forecasts: dict[Setting, Outcome] = {}
        self._trials: dict[Trial, Setting] = {}
        self._faults: dict[bool, Status] = {}
        """By whether the search is exhaustive, since `in` may be right by itself."""
        if any(isinstance(dictionary, WithoutPrefixes) for dictionary in built.values()):
            note(f"{entrant.name} has no has_prefix, so it runs only the lab's algorithm.")
            self._faults[False] = Status.NO_PREFIX

    def outcome(self, setting: Setting) -> Outcome:
        """A fault costs every time, since a search that misses words is quick for that reason."""
        if fault := self._faults.get(setting.exhaustive):
            return Outcome(fault)
        return self._outcomes.get(setting, Outcome(Status.NOT_RUN))

    def lab_run(self, run: RequiredRun) -> LabRun:
        def outcome_or_forecast(setting: Setting) -> Outcome:
            outcome = self.outcome(setting)
            is_unfinished = outcome.status in (Status.CUT_OFF, Status.NOT_RUN)
            return self._forecasts.get(setting, outcome) if is_unfinished else outcome

        return LabRun(*map(outcome_or_forecast, _settings_of(run)))

    def try_lab_run(self, run: RequiredRun, race: Race) -> None:
        """It has more time than a series gives, so it goes first."""
        unpruned, pruned = _settings_of(run)
        dictionary, budget = self._built.get(ALL_WORDS), self._design.lab_budget / MIN_LAPS
        if dictionary is None or True in self._faults:
            return
        with self._running(unpruned, self._design.lab_budget):
            projected = forecast(run, dictionary, self._stopwatch, self._design.enough)
            self._forecasts[unpruned] = _projection(projected, run.paths_are_estimated)
            if projected.seconds <= budget:
                self._try(unpruned, self._design.lab_budget)
        self._try(pruned, max(budget, self._design.budget))
        is_ours = isinstance(self._entrant, OurStructure)
        is_cut_off = self.outcome(pruned).status is Status.CUT_OFF
        if is_ours and is_cut_off and isinstance(dictionary, Strategy) and dictionary.scans:
            self._forecasts[pruned] = _projection(race.estimate(dictionary))

    def try_series(self, series: list[Setting]) -> None:
        for setting in series:
            self._try(setting, self._design.budget)
            if not self.outcome(setting).finished:
                return

    def time(self) -> None:
        design = self._design
        while trial := next_up(self._sound_trials(), design.enough):
            with self._running(self._trials[trial], max(design.budget, design.lab_budget)):
                trial.take_turn()
        for trial, setting in self._trials.items():
            self._outcomes[setting] = self._outcomes[setting]._replace(times=Times(trial.laps))

    def _sound_trials(self) -> list[Trial]:
        return [trial for trial, at in self._trials.items() if self.outcome(at).finished]

    def _try(self, setting: Setting, budget: float) -> None:
        dictionary = self._built.get(setting.words)
        if dictionary is None or self.outcome(setting).status is not Status.NOT_RUN:
            return
        search = Search(dictionary, setting.board, prune=not setting.exhaustive)
        with self._running(setting, budget):
            first = search.watch(self._stopwatch.clock, budget)
            if first.words is None:
                outcome = Outcome(Status.CUT_OFF, Times([first.seconds]), first.lookups)
            else:
                outcome = Outcome(Status.FINISHED, Times(), first.lookups, len(first.words))
                self._trials[search.trial(first, self._stopwatch)] = setting
                if first.words != (answer := self._answer(setting)):
                    self._fault(setting, Status.WRONG, mistakes(first.words, answer))
            self._outcomes[setting] = outcome

    @contextmanager
    def _running(self, setting: Setting, seconds: float) -> Iterator[None]:
        try:
            with self._entrant.running(seconds + self._design.patience):
                yield
        except StudentError as error:
            self._fault(setting, Status.FAILED, str(error))

    def _fault(self, setting: Setting, status: Status, detail: str) -> None:
        words = f"{setting.words:,} words" if setting.words else "all the words"
        self._note(
            f"{self._entrant.name} has no {'times' if setting.exhaustive else 'pruned times'}. On "
            f"the {setting.board_name} board, {setting.ways}-way, with {words}: {detail}"
        )
        self._faults = dict.fromkeys({False, setting.exhaustive}, status) | self._faults


def _settings_of(run: RequiredRun) -> tuple[Setting, Setting]:
    return Setting(run.side, 4, exhaustive=True), Setting(run.side, 4)


def _projection(timing: Timing, lookups_are_estimated: bool = False) -> Outcome:
    times = Times([timing.seconds])
    return Outcome(Status.PROJECTED, times, timing.lookups, None, lookups_are_estimated)
