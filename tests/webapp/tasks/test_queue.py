"""The queue. The race's tests cover leases and cancelling, and e2e/ the real processes."""

import threading
from contextlib import closing
from inspect import signature
from operator import call
from types import SimpleNamespace

import pytest

from tests.webapp.conftest import Visitor, text_of
from webapp.boards.tasks import read_list
from webapp.store import open_database, queue, tables
from webapp.store.migrations import migrate
from webapp.tasks import bell, launcher
from webapp.tasks.lanes import LANES, QUICK, SLOW, SPARE, enqueue
from webapp.tasks.worker import Work


def queued(services, lane=QUICK):
    with services.database.reading() as db:
        return queue.count(db, lane.name)


def add_awaited(services, server, lane=QUICK, seconds=0):
    waiter = {"server": server, "bell": 1, "asked_at": services.now(), "seconds": seconds}
    with services.database.writing() as db:
        return enqueue(db, read_list, {}, lane=lane, **waiter)


def test_a_waiting_request_sleeps_until_its_reply_is_ready(visitor, work, monkeypatch):
    rings = []
    monkeypatch.setattr(bell, "_LONGEST_WAIT_SECONDS", 30)
    monkeypatch.setattr(bell.Bell, "wait", lambda self: rings.append(self._socket.recv(1)))
    worker = threading.Thread(target=work, args=[SLOW])
    monkeypatch.setattr(launcher.Launcher, "wake", lambda self, lane: worker.start())
    assert "2 words" in text_of(visitor.upload("word-list", "ant bee"))
    worker.join()
    assert len(rings) == 1


def test_waking_a_lane_that_has_a_process_rings_its_bell(settings, monkeypatch):
    monkeypatch.setattr(bell, "_LONGEST_WAIT_SECONDS", 30)
    lock = launcher.FileLock(launcher.lane_file(settings, SLOW, "lock"))
    with lock, closing(bell.Bell()) as its_bell:
        launcher.lane_file(settings, SLOW, "bell").write_text(str(its_bell.port))
        launcher.Launcher(settings, None, None).wake(SLOW)
        assert its_bell._socket.recv(1) == b""


def test_a_full_queue_and_a_silent_process_are_explained(visitor, services, monkeypatch):
    monkeypatch.setattr(launcher.Launcher, "wake", lambda self, lane: None)
    monkeypatch.setattr(launcher, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(bell, "_LONGEST_WAIT_SECONDS", 0.01)
    assert "busy" in text_of(visitor.post("/rounds", hide="star"))
    assert queued(services) == 0
    while add_awaited(services, "another server"):
        pass
    assert "busy" in text_of(visitor.post("/rounds", hide="star"))
    assert queued(services) == QUICK.max_queued
    visitor.start(board="")


def test_an_awaited_task_is_for_its_own_servers_next_process(services, clock):
    task_id = add_awaited(services, "ours")
    with services.database.writing() as db:
        assert queue.claim(db, "quick", "theirs", clock.now) is None
        claims = [
            queue.claim(db, "quick", "ours", clock.now) for _ in range(queue.MAX_ATTEMPTS + 1)
        ]
    assert [task and task.id for task in claims] == [task_id] * queue.MAX_ATTEMPTS + [None]


def test_a_task_whose_request_died_is_dropped(services, clock):
    add_awaited(services, "another server")
    services.launcher.resume()
    assert queued(services) == 1
    clock.now += 3 * launcher.PATIENCE_SECONDS
    services.launcher.resume()
    assert queued(services) == 0


def test_a_task_that_fails_is_logged_and_holds_up_no_other(visitor, monkeypatch, caplog):
    monkeypatch.setitem(SLOW.handlers, "read_list", lambda work, **_: 1 / 0)
    assert "failed on the server" in text_of(visitor.upload("word-list", "ant bee"))
    assert "ZeroDivisionError" in caplog.text
    visitor.start(board="", hide="star")


def test_a_browser_is_told_its_own_place_while_its_request_waits(app, services, work, monkeypatch):
    waiting, stranger, places = Visitor(app), Visitor(app), []

    def look_and_work():
        for _ in range(3):
            places.append([visitor.client.get("/queue").text for visitor in (waiting, stranger)])
            work(SLOW, turns=1)

    for _ in range(2):
        add_awaited(services, services.settings.server_name, SLOW)
    worker = threading.Thread(target=look_and_work)
    monkeypatch.setattr(launcher.Launcher, "wake", lambda *_: (worker.start(), worker.join()))
    assert "2 words" in text_of(waiting.upload("word-list", "ant bee"))
    told = "Waiting its turn: number {} in the queue"
    assert places == [[told.format(3), ""], [told.format(2), ""], ["", ""]]


def test_a_small_file_waits_for_no_slow_work(visitor, services):
    for lane in (SLOW, SPARE):
        add_awaited(services, services.settings.server_name, lane, seconds=20)
    assert "2 words" in text_of(visitor.upload("word-list", "ant bee"))
    assert queued(services, SLOW) == queued(services, SPARE) == 1


def test_a_quick_deal_waits_for_no_slow_work(visitor, services):
    while add_awaited(services, services.settings.server_name, SLOW):
        pass
    visitor.start(board="", words="junior")
    assert queued(services, SLOW) == SLOW.max_queued


def test_every_task_queued_before_the_lanes_were_merged_finds_its_handler(settings):
    earlier = [
        ("race", "race", """'{"strategy": null}'""", "NULL"),
        ("full-run", "race", """'{"strategy": "Trie"}'""", "NULL"),
        ("growth", "grow", """'{"browser": null}'""", "NULL"),
        ("required", "measure_required", """'{"side": 3, "strategy": "Trie"}'""", "NULL"),
        ("print", "export_data", "'{}'", 5000),
    ]
    with closing(open_database(settings.database)) as database:
        migrate(database, up_to="13")
        with database.writing() as db:
            for task in earlier:
                db.exec_driver_sql(
                    "INSERT INTO tasks (lane, name, arguments, bell, attempts, leased_until) "
                    "VALUES ('{}', '{}', {}, {}, 0, 0)".format(*task)
                )
        migrate(database)
        with database.reading() as db:
            tasks = db.execute(tables.tasks.select().order_by("id")).all()
    assert [task.name for task in tasks] == ["race", "run_to_end", "grow", "measure_required"]
    for task in tasks:
        handler = LANES[task.lane].handlers[task.name]
        assert signature(handler).bind("work", **task.arguments).args[1:] == (
            *task.arguments.values(),
        )


def test_a_task_is_in_a_rush_if_others_wait_or_it_has_waited(services, clock):
    add_awaited(services, server := services.settings.server_name)
    with services.database.writing() as db:
        task = queue.claim(db, "quick", server, clock.now)
    work = Work(task, services.settings, services.database, clock, call)
    assert (work.was_kept_waiting(), work.keeps_others_waiting()) == (False, False)
    clock.now += 2
    add_awaited(services, server)
    assert (work.was_kept_waiting(), work.keeps_others_waiting()) == (True, True)


@pytest.mark.parametrize(("waiting", "pauses"), [(1, 0), (2, 20)])
def test_a_timing_pauses_for_a_rush_but_not_for_ever(
    visitor, services, clock, monkeypatch, waiting, pauses
):
    visitor.start()
    slept, server = [], services.settings.server_name
    with services.database.writing() as db:
        task = queue.claim(db, "race", server, clock.now)
    for _ in range(waiting):
        add_awaited(services, server)
    monkeypatch.setattr("webapp.tasks.worker.time.sleep", slept.append)
    work = Work(task, services.settings, services.database, clock, call)
    for progress in (0.1, 0.2):
        work.report(progress)
    assert len(slept) == pauses


def test_joins_rest_only_while_a_request_waits_for_a_task(teacher, services, monkeypatch):
    monkeypatch.setattr("webapp.classroom.join.time", SimpleNamespace(sleep=(rests := []).append))
    teacher.admit("Ada")
    add_awaited(services, services.settings.server_name)
    teacher.admit("Ben")
    assert rests == [0.25]
