import os
import re
import sys

import pytest

from solver.dictionaries import STRATEGIES, Trie
from solver.timing.race import Race
from solver.timing.stopwatch import Pace, Stopwatch
from solver.words.vocabulary import ENGLISH_LISTS, Vocabulary
from tests.webapp.conftest import Visitor, lanes_being_timed
from webapp.settings import Settings
from webapp.store import queue, tables, timings
from webapp.tasks import pace, priority
from webapp.tasks.lanes import LONG_RUN, RACE
from webapp.tasks.worker import Work, do_next_task
from webapp.web.formatting import short_duration

BOARDS = ["TEA", "SEA", "PEA", "ATE"]


@pytest.fixture
def finished(visitor):
    """A visitor at the reveal of a board so small that a list finishes in a moment."""
    visitor.start("TEA")
    visitor.do("end")
    return visitor


def results(services, visitor):
    with services.database.reading() as db:
        return timings.of_puzzle(db, visitor.stored_round().puzzle)


@pytest.fixture
def hurried(work, monkeypatch):
    """Runs a race whose budget is too small for both lists on any machine."""
    monkeypatch.setattr(Work, "budget", lambda work: 0.001)
    return lambda: work(RACE)


def test_the_reveal_does_not_wait_and_its_rows_fill_in(finished, work):
    assert lanes_being_timed(finished.get()) == len(STRATEGIES)
    assert "race-poll" in finished.get().text
    assert work(RACE)
    assert "Timing…" not in finished.sees()
    assert "race-poll" not in finished.get().text
    assert not work(RACE)


def test_an_estimated_strategy_is_marked_and_can_be_run_to_the_end(
    finished, services, hurried, work
):
    hurried()
    assert re.search(r"ArrayList Scans an array ≈ .*? projected Estimated from", finished.sees())
    finished.do("timings/ArrayList/run")
    finished.do("timings/ArrayList/run")
    assert "Waiting its turn" in finished.sees()
    assert work(LONG_RUN)
    assert not work(LONG_RUN)
    result = results(services, finished)["ArrayList"]
    assert (result.timing.is_projected, result.agrees) == (False, True)


def test_a_run_can_be_stopped_while_it_runs(finished, services, hurried, work, monkeypatch):
    hurried()
    finished.do("timings/LinkedList/run")
    run = Race.run_to_end

    def stop_then_run(*arguments):
        finished.do("timings/LinkedList/stop")
        return run(*arguments)

    monkeypatch.setattr(Race, "run_to_end", stop_then_run)
    assert work(LONG_RUN)
    assert results(services, finished)["LinkedList"].timing.is_projected
    assert "Running" not in finished.sees()


def test_only_who_started_a_run_can_stop_it(app, finished, hurried, work):
    hurried()
    other = Visitor(app)
    other.start("TEA")
    other.do("end")
    finished.do("timings/LinkedList/run")
    assert "/stop" in finished.get().text
    assert "/stop" not in other.get().text
    other.do("timings/LinkedList/stop")
    assert work(LONG_RUN)


def test_the_race_ends_in_order_with_the_player_and_marks_its_estimates(visitor, hurried, clock):
    visitor.start("TEA")
    visitor.guess("tea")
    clock.now += 20
    visitor.do("end")
    hurried()
    page = visitor.get().text
    seconds = [float(each) for each in re.findall('data-seconds="(.*?)" data-length', page)]
    assert seconds[:-1] == sorted(seconds[:-1])
    assert re.search(
        r"6th \w+List .* about .* estimate You .* 1 word in 20 seconds", visitor.sees()
    )
    assert re.search(r"If \w+ took one second, \w+List would take an estimated", visitor.sees())


def test_a_strategy_that_finds_other_words_is_shown_up(finished, work, monkeypatch):
    monkeypatch.setattr(Trie, "__contains__", lambda *_: False)
    work(RACE)
    assert finished.sees().count("not the same as above") == 1


def test_a_board_from_before_the_list_was_edited_is_no_mismatch(finished, work, monkeypatch):
    monkeypatch.setitem(ENGLISH_LISTS, "standard", lambda: Vocabulary(["tea", "aet"], [], []))
    work(RACE)
    assert finished.sees().count("all match") == len(STRATEGIES)


def test_a_search_has_one_time_wherever_it_is_shown(app, finished, hurried, work):
    def times(visitor, url):
        lanes = re.findall(
            '(?s)data-name="(\\w+)".*?class="result">(.*?)</li>', visitor.client.get(url).text
        )
        return {name: " ".join(result.split()) for name, result in lanes}

    other = Visitor(app)
    other.start("TEA", min_length=4)
    other.do("end")
    hurried()
    finished.do("timings/ArrayList/run")
    work(LONG_RUN)
    shown = times(finished, finished.round)
    assert ["estimate" in shown[name] for name in ("ArrayList", "LinkedList")] == [False, True]
    assert times(other, other.round) == times(other, "/lab?board=TEA") == shown
    assert not work(RACE)
    assert times(other, "/lab?board=TEA&ways=4") == {}


def test_a_race_is_run_again_if_its_times_went_with_another_round(app, finished, services, work):
    work(RACE)
    other = Visitor(app)
    other.start("TEA")
    other.do("end")
    with services.database.writing() as db:
        db.execute(tables.timings.delete())
    assert "Timing…" in other.sees()
    assert work(RACE)
    assert "Timing…" not in finished.sees()


def test_a_dead_workers_task_comes_back_but_not_for_ever(finished, services, clock):
    def claim():
        with services.database.writing() as db:
            return queue.claim(db, RACE.name, "any server", clock.now)

    for _ in range(queue.MAX_ATTEMPTS):
        assert claim()
        assert not claim()
        clock.now += queue.LEASE_SECONDS + 1
    assert not claim()
    assert finished.sees("/timings?poll").count("Run to the end") == len(STRATEGIES)
    assert not claim()
    assert lanes_being_timed(finished.get()) == len(STRATEGIES)


def test_a_full_queue_stops_no_round(visitor, monkeypatch):
    monkeypatch.setattr(RACE, "max_queued", 0)
    monkeypatch.setattr(LONG_RUN, "max_queued", 1)
    visitor.start()
    visitor.do("end")
    assert "Not timed" in visitor.sees()
    assert visitor.do("timings/Trie/run").status_code == 200
    assert "Too many long runs" in visitor.do("timings/HashSet/run").text
    assert visitor.do("timings/Nonsense/run").status_code == 404


def test_the_budget_shrinks_while_races_wait_and_each_still_gets_timings(
    visitor, services, work, monkeypatch
):
    budgets, run = [], Race.run

    def run_briefly(race, strategy, budget, progress):
        budgets.append(budget)
        return run(race, strategy, 0.001, progress)

    monkeypatch.setattr(Race, "run", run_briefly)
    addresses = [visitor.post("/rounds", board=board).location for board in BOARDS]
    work(RACE, budget=12)
    assert (budgets[0], budgets[-4:]) == (3, [3, 4, 6, 12])
    for visitor.round in addresses:
        assert set(results(services, visitor)) == set(STRATEGIES)


def test_everyones_first_figure_comes_before_anyones_second(visitor, services, work):
    boards = iter(BOARDS)

    def start():
        visitor.start(next(boards))
        visitor.do("end")
        return visitor.round

    def figures():
        return [len(results(services, visitor)) for visitor.round in addresses]

    addresses = [start(), start(), start()]
    assert "number 3 in the queue" in visitor.sees()
    work(RACE, turns=4)
    assert figures() == [4, 1, 1]
    addresses.append(start())
    assert "in the queue" not in visitor.sees()
    work(RACE, turns=1)
    assert figures() == [4, 1, 1, 1]


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(3.21e-5, "32 µs"), (0.00099, "990 µs"), (0.0058, "5.8 ms"), (33.9, "34 s"), (5400, "1.5 h")],
)
def test_a_bars_time_has_two_figures(seconds, text):
    assert short_duration(seconds) == text


def test_races_wait_for_spare_time_only_while_a_crowd_plays(teacher, services, clock, monkeypatch):
    def has_a_crowd():
        return priority.has_a_crowd(services.database, clock.now)

    monkeypatch.setattr(priority, "CROWD", 3)
    teacher.admit("Ada", "Ben", "Cy")
    assert not has_a_crowd()
    teacher.start_round()
    assert has_a_crowd()
    teacher.do("end")
    assert not has_a_crowd()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has this priority")
def test_work_in_spare_time_never_holds_the_write_lock_at_that_priority(
    finished, services, clock, monkeypatch
):
    usual, policies = os.sched_getscheduler(0), []

    # A real race might wait minutes for spare time, beside the other tests.
    def race(work):
        policies.append(os.sched_getscheduler(0))
        work.save(lambda db: policies.append(os.sched_getscheduler(0)))
        work.end_turn()

    monkeypatch.setitem(RACE.handlers, "race", race)
    for _ in range(2):
        do_next_task(RACE, services.settings, services.database, clock, priority.in_spare_time)
    assert policies == [os.SCHED_IDLE, usual] * 2
    assert os.sched_getscheduler(0) == usual


def test_a_new_lane_knows_the_computers_usual_pace(tmp_path, monkeypatch):
    def new_lane():
        stopwatch = Stopwatch(float)
        monkeypatch.setattr(pace, "processor_stopwatch", lambda: stopwatch)
        return stopwatch

    first = new_lane()
    with pace.remembered_pace(Settings(tmp_path)):
        first.pace = Pace(1e-4, 500)
    second = new_lane()
    with pace.remembered_pace(Settings(tmp_path)):
        assert second.pace == (1e-4, 500)

    # A damaged file must not stop every later race.
    next(tmp_path.glob("*.pace")).write_text("500")
    third = new_lane()
    with pace.remembered_pace(Settings(tmp_path)):
        assert third.pace == Stopwatch(float).pace
