"""Starting, stopping and installing the server."""

import os
import pty
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import psutil
import pytest
from playwright.sync_api import expect

from e2e.server import (
    BIN,
    Server,
    free_port,
    is_alive,
    is_healthy,
    wait_until,
)
from e2e.teacher import Teacher

pytestmark = pytest.mark.slow


def play_a_round(player):
    player.play()
    player.enter("leap")
    player.end_round()
    expect(player.all_words).to_contain_text("1 word, 1 point")
    player.open_figures()
    expect(player.timing_row("Trie")).to_contain_text("all match", timeout=60_000)


def refusal(*arguments):
    result = subprocess.run(
        [BIN / "wordtrail", "serve", *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.parametrize(
    "stop",
    [lambda pid: os.killpg(pid, signal.SIGINT), lambda pid: os.kill(pid, signal.SIGTERM)],
    ids=["Ctrl-C", "SIGTERM"],
)
@pytest.mark.parametrize("kind", ["gunicorn", "gevent"])
def test_a_signal_stops_every_process_quietly(own_server, new_player, stop, kind):
    server = own_server(server=kind)
    teacher = new_player(server, role=Teacher)
    teacher.host()
    teacher.button("Start round").click()
    expect(teacher.clock).to_be_visible()
    wait_until(server.task_processes, "the race has started")
    family = server.family()
    stop(server.process.pid)
    assert server.process.wait(20) == 0
    wait_until(lambda: not any(map(is_alive, family)), "every process has ended")
    assert server.log == f"Wordtrail is at {server.url}/  (Ctrl-C stops it)\n"
    alone = shutil.copy(server.data_dir / "wordtrail.sqlite3", server.data_dir / "alone")
    with closing(sqlite3.connect(alone)) as db:
        assert db.execute("SELECT code FROM rooms WHERE code IS NOT NULL").fetchall() == [
            (teacher.code,)
        ]


@pytest.mark.parametrize("kind", ["gunicorn", "gevent"])
def test_closing_its_terminal_stops_every_process(tmp_path, kind):
    def in_the_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may be running under nohup.
        os.login_tty(its_end)

    terminal, its_end = pty.openpty()
    port = free_port()
    command = [BIN / "wordtrail", "serve", f"--port={port}", f"--server={kind}"]
    process = psutil.Popen([*command, "--data-dir", tmp_path], preexec_fn=in_the_terminal)
    os.close(its_end)
    try:
        wait_until(lambda: is_healthy(f"http://127.0.0.1:{port}"), "the server is up")
        family = [process, *process.children(recursive=True)]
        os.close(terminal)
        wait_until(lambda: not any(map(is_alive, family)), "every process has ended")
        assert not (tmp_path / "wordtrail.sqlite3-wal").exists()
    finally:
        process.terminate()


@pytest.mark.parametrize("kind", ["gunicorn", "gevent"])
def test_ctrl_c_at_any_moment_of_the_start_is_quiet(tmp_path, kind):
    command = [BIN / "wordtrail", "serve", "--port=0", f"--server={kind}", "--data-dir", tmp_path]
    for seconds in (0, 0.05, 0.3, 0.6, 0.9, 1.2, 1.5, 2):
        process = psutil.Popen(
            command,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        # Python's own start is beyond our reach.
        wait_until(lambda p=process: p.cpu_times().user > 0.08, "Python has started")
        time.sleep(seconds)
        os.killpg(process.pid, signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=30)[1], seconds


def test_a_students_files_in_its_folder_are_not_run(own_server, new_player):
    def among_homework(folder):
        for name in ("solver.py", "secrets.py", "webapp.py"):
            (folder / name).write_text("raise SystemExit('homework')")
        (folder / "mine.txt").write_text("leap loot rope")
        return Server.by_command(folder, words="mine.txt")

    play_a_round(new_player(own_server(among_homework)))


def test_two_servers_on_one_host_keep_a_cookie_each(own_server, player):
    player.play()
    first = player.page.url
    player.page.goto("about:blank")  # Or the round would go on calling the old address.
    player.url = f"http://school.test:{own_server().port}"
    player.play()
    second, player.url = player.page.url, "http://school.test"
    for address in (first, second):
        player.page.goto(address)
        expect(player.board).to_be_visible()


@pytest.fixture
def site(tmp_path):
    """It is really served, since Chromium lets only a local site frame a local server."""
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://school.test:{site.server_port}"
        site.shutdown()


def test_a_named_site_can_frame_the_game(own_server, server, page, site, tmp_path):
    for framed, may in [(own_server(frame_sites=site), True), (server, False)]:
        html = f'<iframe width="900" height="700" src="http://school.test:{framed.port}/daily">'
        (tmp_path / f"{may}.html").write_text(html)
        page.goto(f"{site}/{may}.html")
        play = page.frame_locator("iframe").get_by_role("button", name="Play")
        expect(play).to_have_count(int(may))
        if may:
            play.click()
            expect(page.frame_locator("iframe").get_by_role("grid")).to_be_visible()


def test_a_round_outlives_a_killed_server(own_server, new_player):
    server = own_server()
    player = new_player(server)
    player.play()
    player.enter("leap")
    expect(player.score).to_have_text("1")
    family = server.family()
    os.killpg(server.process.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, family)), "the task process has ended too")

    player.enter("loot")
    server.start()
    expect(player.score).to_have_text("2")
    player.end_round()
    player.wait_for_race()
    player.open_figures()
    expect(player.timing_row("Trie")).to_contain_text("all match")


def test_plain_gunicorn_plays_a_round(own_server, new_player):
    play_a_round(new_player(own_server(Server.by_gunicorn, "webapp:create_app()")))


def test_a_port_in_use_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("--port", port, "--data-dir", tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux deals connections out")
def test_workers_share_the_connections_but_no_second_server_does(own_server, tmp_path):
    server = own_server()

    def each_workers(status):
        return [sum(c.status == status for c in w.net_connections()) for w in server.workers()]

    wait_until(lambda: each_workers("LISTEN") == [5, 5], "both workers have their queues")
    with ExitStack() as stack:
        for _ in range(400):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: min(each_workers("ESTABLISHED")) > 120, "each has its share")
    assert "already in use" in refusal("--port", server.port, "--data-dir", tmp_path)


def test_the_command_serves_and_points_out_a_misspelt_variable(tmp_path):
    server = Server.by_command(tmp_path, host_pasword="staffroom", lan_port=8000)
    server.stop()
    assert server.log.count("note:") == 1
    assert "Did you mean WORDTRAIL_HOST_PASSWORD?" in server.log


def test_plain_gunicorn_explains_a_bad_setting(tmp_path):
    with pytest.raises(AssertionError, match=r"did not start:\s+Error: The time to keep"):
        Server.by_gunicorn(tmp_path, "webapp:create_app()", keep_days=-1)


def test_other_bad_settings_are_explained(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot use the data folder" in refusal("--port=0", "--data-dir", tmp_path / "file/x")
    assert "public URL must be" in refusal("--public-url=school/games", "--data-dir", tmp_path)
    assert "no port above 65535" in refusal("--public-url=http://x:99999", "--data-dir", tmp_path)
    assert "may frame the game must be" in refusal("--frame-sites=*", "--data-dir", tmp_path)
    assert "race budget must be" in refusal("--race-budget=nan", "--data-dir", tmp_path)
    assert "must be 0 to 36,500 days" in refusal("--keep-days=-1", "--data-dir", tmp_path)
    assert "must be like postgresql://" in refusal("--database-url=sqlite:///x", "--port=0")
    nowhere = f"--database-url=postgresql://127.0.0.1:{free_port()}/x"
    assert "Cannot use the PostgreSQL" in refusal(nowhere, "--port=0", "--data-dir", tmp_path)
