import re

import pytest

from solver.dictionaries import STRATEGIES
from solver.race import Race
from solver.vocabulary import ENGLISH, Vocabulary, standard_vocabulary
from webapp.jobs.racing import Racer
from webapp.store import jobs, timings
from webapp.store.jobs import Lane


@pytest.fixture
def finished(visitor):
    """A visitor at the reveal of a board so small that a list finishes in a moment."""
    visitor.start("TEA")
    visitor.do("end")
    return visitor


def results(services, visitor):
    with services.database.reading() as db:
        return timings.of_round(db, visitor.round.rpartition("/")[2])


@pytest.fixture
def hurried(services, clock):
    """A race whose budget cuts off both lists on any machine."""
    return Racer(services.database, Lane.RACE, budget=0.001, now=clock)


def test_the_reveal_does_not_wait_and_its_rows_fill_in(finished, racer):
    assert finished.sees().count("Timing…") == len(STRATEGIES)
    assert "race-poll" in finished.get().text
    assert racer().do_next_job()
    assert "Timing…" not in finished.sees()
    assert "race-poll" not in finished.get().text
    assert not racer().do_next_job()


def test_a_cut_off_strategy_is_marked_and_can_be_run_to_the_end(finished, services, hurried, racer):
    hurried.do_next_job()
    assert re.search(r"ArrayList Scans an array ≈ .*? projected Stopped at", finished.sees())
    finished.do("timings/ArrayList/run")
    finished.do("timings/ArrayList/run")
    assert "Waiting its turn" in finished.sees()
    assert racer(Lane.FULL_RUN).do_next_job()
    assert not racer(Lane.FULL_RUN).do_next_job()
    result = results(services, finished)["ArrayList"]
    assert (result.timing.finished, result.words, result.agrees) == (True, 1, True)


def test_a_run_can_be_stopped_while_it_runs(finished, services, hurried, racer, monkeypatch):
    hurried.do_next_job()
    finished.do("timings/LinkedList/run")
    load = STRATEGIES["LinkedList"].of

    def stop_then_load(words):
        finished.do("timings/LinkedList/stop")
        return load(words)

    monkeypatch.setattr(STRATEGIES["LinkedList"], "of", stop_then_load)
    assert racer(Lane.FULL_RUN).do_next_job()
    assert not results(services, finished)["LinkedList"].timing.finished
    assert "Running" not in finished.sees()


def test_a_strategy_that_finds_other_words_is_shown_up(finished, racer, monkeypatch):
    other = Vocabulary(["tea", "aet"], [], [])
    assert "aet" not in standard_vocabulary().words
    monkeypatch.setitem(ENGLISH, "standard", lambda: other)
    racer().do_next_job()
    assert finished.sees().count("not the same as above") == len(STRATEGIES)


def test_a_dead_runners_job_comes_back_but_not_for_ever(finished, services, clock):
    def claim():
        with services.database.writing() as db:
            return jobs.claim(db, Lane.RACE, clock.now)

    for _ in range(jobs.MAX_ATTEMPTS):
        assert claim()
        assert not claim()
        clock.now += jobs.LEASE_SECONDS + 1
    assert not claim()
    assert finished.sees().count("Run to the end") == len(STRATEGIES)


def test_a_full_queue_stops_no_round(visitor, monkeypatch):
    monkeypatch.setitem(jobs.MAX_QUEUED, Lane.RACE, 0)
    monkeypatch.setitem(jobs.MAX_QUEUED, Lane.FULL_RUN, 1)
    visitor.start()
    visitor.do("end")
    assert "Not timed" in visitor.sees()
    assert visitor.do("timings/Trie/run").status_code == 200
    assert "Too many long runs" in visitor.do("timings/HashSet/run").text
    assert visitor.do("timings/Nonsense/run").status_code == 404


def test_the_budget_shrinks_while_races_wait_and_each_still_gets_timings(
    visitor, services, clock, monkeypatch
):
    budgets, run = [], Race.run

    def run_briefly(race, strategy, budget, progress):
        budgets.append(budget)
        return run(race, strategy, 0.001, progress)

    monkeypatch.setattr(Race, "run", run_briefly)
    addresses = [visitor.post("/rounds", board="TEA").location for _ in range(4)]
    racer = Racer(services.database, Lane.RACE, budget=12, now=clock)
    while racer.do_next_job():
        pass
    assert budgets[:: len(STRATEGIES)] == [3, 4, 6, 12]
    for visitor.round in addresses:
        assert set(results(services, visitor)) == set(STRATEGIES)
