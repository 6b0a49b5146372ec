"""Any order of a lesson's events, through the real routes, against a model of the rules."""

from dataclasses import dataclass, field

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.webapp.conftest import LEAP_BOARD, Teacher, Visitor
from webapp.actions.lesson_cache import LessonCache

LENGTH = 20
POINTS = {"leap": 1, "koala": 2, "parole": 3, "ulea": 1}
NOT_IN_DICTIONARY = "ulea"
names = st.sampled_from(["Ada", "Bo", "Cy"])
words = st.sampled_from(list(POINTS))


@dataclass
class Pupil:
    visitor: Visitor
    first_round: int
    extra: int = 0
    is_removed: bool = False


@dataclass
class Round:
    is_classic: bool
    played: int = -3
    length: int = LENGTH
    is_paused: bool = False
    is_over: bool = False
    counting: set = field(default_factory=lambda: set(POINTS) - {NOT_IN_DICTIONARY})
    tried: set = field(default_factory=set)


class Classroom(RuleBasedStateMachine):
    def __init__(self, app, clock):
        super().__init__()
        self.app, self.clock = app, clock
        self.teacher = Teacher(app, seconds=LENGTH)
        self.pupils, self.rounds, self.is_locked = {}, [], False

    @property
    def present(self):
        return {name: pupil for name, pupil in self.pupils.items() if not pupil.is_removed}

    @property
    def is_live(self):
        return bool(self.rounds) and not self.rounds[-1].is_over

    def end_if_time_is_up(self):
        extra = max((pupil.extra for pupil in self.present.values()), default=0)
        if self.is_live and self.rounds[-1].played >= self.rounds[-1].length + extra:
            self.rounds[-1].is_over = True

    @initialize(classic=st.booleans())
    def begin(self, classic):
        self.join("Ada")
        self.join("Bo")
        self.start(classic)
        self.wait(3)

    @rule(name=names)
    def join(self, name):
        visitor = Visitor(self.app)
        is_admitted = visitor.post(f"/join/{self.teacher.code}", name=name).status_code == 303
        assert is_admitted == (name not in self.pupils and not self.is_locked)
        if is_admitted:
            self.pupils[name] = Pupil(visitor, sum(past.is_over for past in self.rounds))

    @rule(locked=st.booleans())
    def lock(self, locked):
        self.teacher.control("settings", locked=str(locked).lower())
        self.is_locked = locked

    @rule(classic=st.booleans())
    def start(self, classic):
        self.teacher.control("settings", classic=str(classic).lower())
        self.teacher.control("options", board=LEAP_BOARD, seconds=LENGTH)
        self.teacher.start_round(countdown=0)
        if not self.is_live:
            self.rounds.append(Round(classic))

    @rule(seconds=st.sampled_from([1, 3, 16, LENGTH]))
    def wait(self, seconds):
        self.clock.now += seconds
        if self.is_live and not self.rounds[-1].is_paused:
            self.rounds[-1].played += seconds
            self.end_if_time_is_up()

    @rule(change=st.sampled_from(["pause", "resume", "end", "extend"]))
    def change_the_clock(self, change):
        assert self.teacher.do(change).status_code == 204
        round_ = self.rounds[-1]
        if change == "pause":
            round_.is_paused = round_.played >= 0
        round_.is_paused &= change != "resume"
        round_.is_over |= change == "end"
        round_.length += 30 * (change == "extend")

    @rule(name=names, removed=st.booleans(), extra=st.sampled_from([0, 15]))
    def edit(self, name, removed, extra):
        if pupil := self.pupils.get(name):
            self.teacher.edit(name, removed=str(removed).lower(), extra_seconds=extra)
            pupil.is_removed, pupil.extra = removed, extra
            self.end_if_time_is_up()

    @rule(guesses=st.lists(st.tuples(names, words), min_size=1, max_size=4))
    def guess(self, guesses):
        round_ = self.rounds[-1]
        for name, word in guesses:
            if pupil := self.pupils.get(name):
                pupil.visitor.round = self.teacher.round
                has_time = 0 <= round_.played < round_.length + pupil.extra
                is_heard = has_time and not (round_.is_paused or round_.is_over or pupil.is_removed)
                is_new = word in round_.counting and (name, word) not in round_.tried
                assert ("accepted" in pupil.visitor.guess(word)) == (is_heard and is_new)
                if is_heard:
                    round_.tried.add((name, word))

    @precondition(lambda self: not self.is_live)
    @rule(word=words, accept=st.booleans())
    def rule_on(self, word, accept):
        self.teacher.rule(word, accept)
        (self.rounds[-1].counting.add if accept else self.rounds[-1].counting.discard)(word)

    @invariant()
    def every_round_has_the_models_scores(self):
        lesson = self.teacher.lesson
        assert (lesson.phase(self.clock.now) == "over") == (not self.is_live)
        for number, (round_, real) in enumerate(zip(self.rounds, lesson.rounds, strict=True)):
            there = [name for name, pupil in self.present.items() if pupil.first_round <= number]
            found = [(n, w) for n, w in round_.tried if n in there and w in round_.counting]
            if round_.is_classic:
                found = [(n, w) for n, w in found if sum(w == other for _, other in found) == 1]
            expected = {name: sum(POINTS[w] for n, w in found if n == name) for name in there}
            assert {standing.name: standing.points for standing in real.standings} == expected

    @invariant()
    def a_new_worker_reads_the_same_lesson(self):
        new_worker = LessonCache(self.teacher.services.database, self.clock)
        assert new_worker.read(self.teacher.code)[0] == self.teacher.lesson


def test_a_lesson_follows_the_rules_whatever_happens_in_it(app, clock):
    limits = settings(max_examples=25, stateful_step_count=30)
    run_state_machine_as_test(lambda: Classroom(app, clock), settings=limits)
