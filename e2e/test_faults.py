"""Things break while words pour in. No word that was called accepted may be lost."""

import os
import re
import select
import signal
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice

import psutil
import pytest
from playwright.sync_api import expect

from e2e.crowd import BusyClass
from e2e.server import Server, is_alive, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's process limits")


@pytest.fixture
def server(database_url, own_server):
    return own_server(Server.with_clock, database_url=database_url)


def on(kind):
    return pytest.mark.parametrize("database_url", [kind], indirect=True)


def wait_until_gone(processes):
    wait_until(lambda: not any(map(is_alive, processes)), "no process is left orphaned")


def test_workers_are_killed(server):
    class_ = BusyClass(server)
    wait_until(server.task_processes, "the race has started")
    with class_.pouring():
        for worker in server.workers():
            family = [worker, *worker.children()]
            worker.kill()
            wait_until_gone(family)
            class_.wait_for_more()
    assert class_.final_results() == class_.accepted
    wait_until(lambda: len(server.workers()) == 2, "both are replaced")


@on("sqlite")
def test_the_task_process_is_killed_and_its_race_is_taken_up_unasked(server):
    class_ = BusyClass(server)
    wait_until(server.task_processes, "the race has started")
    (killed,) = server.task_processes()
    with class_.pouring():
        killed.kill()
        wait_until(lambda: set(server.task_processes()) - {killed}, "it is replaced")
    assert class_.final_results() == class_.accepted
    assert class_.failures == []
    timings = f"{class_.round}/timings"
    wait_until(lambda: "Timing…" not in class_.teacher.fetch(timings), "it is over", seconds=120)
    assert "all match" in class_.teacher.fetch(timings)


@pytest.mark.parametrize(
    ("database_url", "kill"),
    [("sqlite", os.killpg), ("sqlite", os.kill), ("postgres", os.killpg)],
    ids=["all", "the master alone", "all, on PostgreSQL"],
    indirect=["database_url"],
)
def test_the_whole_server_is_killed(server, kill):
    class_ = BusyClass(server)
    wait_until(server.task_processes, "the race has started")
    with class_.pouring():
        family = server.family()
        kill(server.process.pid, signal.SIGKILL)
        wait_until_gone(family)
        server.start()
    assert "no reply" in class_.failures
    assert class_.final_results() == class_.accepted


@on("postgres")
@pytest.mark.parametrize("how", ["fast", "immediate"])
def test_postgres_restarts_in_the_middle_of_a_round(server, postgres, new_player, how):
    class_, pupil = BusyClass(server), new_player(server)
    pupil.join(class_.code, "Ada")
    expect(pupil.board).to_be_visible()
    with class_.pouring():
        postgres.stop(how)
        try:
            pupil.enter("plates")
            expect(pupil.page.get_by_text("Not saved yet")).to_be_visible()
        finally:
            postgres.start()
    expect(pupil.verdict).to_contain_text("accepted")
    assert class_.final_results() == class_.accepted | {("Ada", "plates")}
    expect(pupil.heading("Ada 3 points")).to_be_visible()
    assert 503 in class_.failures
    assert set(class_.failures) == {503}


@contextmanager
def full_disk(server, _request):
    """No worker can write past the start of any file."""
    workers = server.workers()
    for worker in workers:
        worker.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    yield
    for worker in workers:
        worker.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


@contextmanager
def read_only(server, request):
    postgres, name = (
        request.getfixturevalue("postgres"),
        server.settings["database_url"].split("/")[-1],
    )
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.execute(
        f"SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    yield
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")


@pytest.mark.parametrize(
    ("database_url", "fault"),
    [("sqlite", full_disk), ("postgres", read_only)],
    indirect=["database_url"],
)
def test_a_word_that_cannot_be_stored_is_not_accepted_until_it_can(
    server, new_player, request, fault
):
    class_, player = BusyClass(server), new_player(server)
    wait_until(lambda: len(server.workers()) == 2, "both workers are up")
    player.play()
    with class_.pouring(), fault(server, request):
        player.enter("leap")
        expect(player.page.get_by_text("Not saved yet")).to_be_visible()
        expect(player.score).to_have_text("0")
        assert "is on" in class_.teacher.fetch(class_.console)
    expect(player.score).to_have_text("1")
    assert set(class_.failures) == {503}
    assert class_.final_results() == class_.accepted


@on("sqlite")
def test_a_client_that_never_reads_holds_up_nobody_and_has_nothing_queued(server, new_player):
    class_, projector = BusyClass(server, pupils=60), new_player(server)
    projector.visit(f"/room/{class_.code}/projector")
    class_.pupils[0].enter("plates")
    changes = 40
    with ExitStack() as stack:
        stalled = stack.enter_context(class_.teacher.open_stream(f"{class_.console}/events"))
        for shown in islice(cycle([0, 1]), changes):
            class_.teacher.fetch(
                f"{class_.console}/settings", show_leaderboard=("false", "true")[shown]
            )
            expect(projector.page.get_by_role("table", name="In the lead")).to_have_count(shown)
        assert class_.final_results() == {("Pupil 0", "plates")}
        expect(projector.heading("Best finds")).to_be_visible()

        backlog = b""
        while b"is over" not in backlog:
            backlog += stalled.recv(1 << 20)
    assert 0 < len(re.findall(b"data-scene", backlog)) < changes / 4
    assert len(backlog) < 500_000


@contextmanager
def all_at_once(server):
    """Whatever is sent meanwhile is there to be read when the worker next looks."""
    (worker,) = server.workers()
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def answered(lines):
    return len(select.select([line.sock for line in lines], [], [], 0)[0])


def test_words_do_not_wait_behind_a_burst_of_pages(own_server):
    server = own_server(Server.with_clock, workers=1)
    class_ = BusyClass(server, pupils=1)
    (pupil,) = class_.pupils
    with ExitStack() as stack:
        lines = [stack.enter_context(closing(pupil.open_line())) for _ in range(450)]
        for_words = lines[::3]
        for_pages = [line for line in lines if line not in for_words]
        with all_at_once(server):
            for line in lines:
                if line in for_words:
                    pupil.post_on(line, f"{class_.round}/guesses", word="plates")
                else:
                    line.request("GET", "/")
        replies = [line.getresponse().read() for line in for_words]
        assert answered(for_pages) < len(for_pages) / 3
    assert any(b"accepted" in reply for reply in replies)


def test_a_page_is_not_overtaken_by_those_asked_for_later(own_server):
    server = own_server(Server.with_clock, workers=1)
    (pupil,) = BusyClass(server, pupils=1).pupils
    with ExitStack() as stack:
        lines = [stack.enter_context(closing(pupil.open_line())) for _ in range(60)]
        first, later = lines[:20], lines[20:]
        with all_at_once(server):
            for line in first:
                line.request("GET", "/")
        select.select([line.sock for line in first], [], [], 30)
        for line in later:
            line.request("GET", "/")
        select.select([line.sock for line in later], [], [], 30)
        assert answered(first) == len(first)


@pytest.mark.slow
@on("sqlite")
def test_a_laptop_sleeps_in_the_middle_of_a_round(database_url, own_server, monkeypatch):
    monkeypatch.setenv("GUNICORN_CMD_ARGS", "--timeout 10")
    server = own_server(Server.with_clock)
    class_, workers = BusyClass(server, pupils=1), server.workers()
    os.killpg(server.process.pid, signal.SIGSTOP)
    try:
        server.skip_ahead(3600)
        time.sleep(12)  # gunicorn's clock cannot be moved.
    finally:
        os.killpg(server.process.pid, signal.SIGCONT)
    page = class_.pupils[0].fetch(f"/room/{class_.code}")
    assert 570 < float(re.search(r'id="clock-paused-([\d.]+)"', page)[1]) <= 600
    class_.teacher.fetch(f"{class_.round}/resume", sure="yes")
    with class_.pouring():
        assert (server.workers(), server.log) == (workers, "")
