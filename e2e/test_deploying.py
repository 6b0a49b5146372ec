"""What docs/server/server.md tells an administrator to do."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from e2e.crowd import BusyClass
from e2e.player import Player
from e2e.programs import program
from e2e.server import BIN, ROOT, Server, free_port, wait_until
from e2e.teacher import Teacher
from webapp.server.preparing import prepare
from webapp.settings import Settings

pytestmark = pytest.mark.slow


def back_up(file, data_dir):
    command = [BIN / "wordtrail", "backup", file, "--data-dir", data_dir]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert "Traceback" not in done.stderr
    return done


def test_a_backup_from_the_middle_of_a_round_restores_it(own_server, tmp_path):
    server, copy = own_server(Server.with_clock), tmp_path / "backup.sqlite3"
    class_ = BusyClass(server)
    assert back_up(copy, server.data_dir).returncode == 0
    with class_.pouring():
        before = set(class_.accepted)
        assert back_up(copy, server.data_dir).returncode == 0
    assert copy.stat().st_mode & 0o077 == 0
    assert class_.failures == []

    server.stop()
    shutil.rmtree(server.data_dir)
    server.data_dir.mkdir()
    shutil.copy(copy, server.data_dir / "wordtrail.sqlite3")
    server.start()
    assert before <= class_.final_results() < class_.accepted


def test_a_backup_that_cannot_be_made_is_explained_and_spoils_nothing(tmp_path):
    database, essay = tmp_path / "wordtrail.sqlite3", tmp_path / "essay.txt"
    assert "--data-dir" in back_up(tmp_path / "copy", tmp_path).stderr
    assert not database.exists()
    database.touch()
    assert "is empty" in back_up(tmp_path / "copy", tmp_path).stderr
    database.unlink()
    prepare(Settings(tmp_path)).database.close()
    with closing(sqlite3.connect(tmp_path / "library.db")) as library:
        library.execute("CREATE TABLE books (title TEXT)")
    assert "not an earlier backup" in back_up(tmp_path / "library.db", tmp_path).stderr
    assert "No such file" in back_up("~nobody-at-all/copy", tmp_path).stderr
    assert "not a folder" in back_up(f"{tmp_path}/new/", tmp_path).stderr
    essay.write_text("Not a backup")
    assert "not an earlier backup" in back_up(essay, tmp_path).stderr
    assert "the database itself" in back_up(database, tmp_path).stderr
    assert "No such file" in back_up(tmp_path / "missing/copy", tmp_path).stderr
    assert essay.read_text() == "Not a backup"


@contextmanager
def nginx_from_the_manual(folder, server, spare=None):
    """Only its ports, its name and its files are changed. A spare is idle until it is needed."""
    port = free_port()
    block = re.search("```nginx\n(.*?)```", (ROOT / "docs/server/server.md").read_text(), re.S)[1]
    another = f"server 127.0.0.1:{spare.port} backup;" if spare else ""
    block = block.replace(":8000;", f":{server.port}; {another}")
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}")
    block = block.replace("/etc/ssl/wordtrail", str(folder))
    make_certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -out cert.pem"
    command = [program("openssl", "OpenSSL"), *make_certificate.split(), "-keyout", "key.pem"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    scratch = [f"{k}_temp_path {k};" for k in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")]
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid pid; events {}\n"
        f"http {{ access_log access.log; {' '.join(scratch)}\n{block} }}"
    )
    command = [program("nginx", "nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until((folder / "pid").exists, "nginx is up")
            yield f"https://school.test:{port}"
        finally:
            nginx.terminate()


def test_a_lesson_runs_through_nginx_over_https(own_server, new_context, tmp_path):
    server = own_server(behind_proxy=True, host_password="staffroom")

    def arrive(role):
        return role(new_context(ignore_https_errors=True).new_page(), url)

    with nginx_from_the_manual(tmp_path, server) as url:
        teacher, pupil, colleague = arrive(Teacher), arrive(Player), arrive(Teacher)
        teacher.visit("/?board=ULEA-AOAP-FROP-HVKT")
        teacher.button("Host a class").click()
        teacher.page.get_by_label("Host password").fill("staffroom")
        teacher.page.keyboard.press("Enter")
        code = teacher.page.locator("[data-room-code]").inner_text()
        expect(teacher.page.get_by_text(f"{url}/join/{code}")).to_be_visible()
        pupil.join(code, "Ada")
        expect(teacher.heading("1 player")).to_be_visible()
        teacher.button("Start round").click()
        expect(pupil.board).to_be_visible()
        pupil.enter("parole")
        expect(teacher.row("Ada")).to_contain_text("3")

        link = teacher.private_link()
        colleague.page.goto(link)
        colleague.button("Sign in here").click()
        colleague.page.get_by_role("link", name=code).click()
        colleague.stop_the_round()
        expect(pupil.heading("Ada 3 points")).to_be_visible()
        assert [cookie["secure"] for cookie in pupil.page.context.cookies()] == [True]
    assert teacher.faults + pupil.faults + colleague.faults == []
    logs = server.log + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert "POST /join/" in logs
    assert not re.search(r"POST /round/\w+/guesses", logs)  # The word went by the socket.
    assert [s for s in (link.rpartition("/")[2], "staffroom") if s in logs] == []


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_round_outlives_the_server_that_every_screen_was_on(
    database_url, own_server, new_context, tmp_path
):
    east, west = (own_server(database_url=database_url, behind_proxy=True) for _ in range(2))

    def arrive(role):
        return role(new_context(ignore_https_errors=True).new_page(), url)

    with nginx_from_the_manual(tmp_path, east, spare=west) as url:
        teacher, ada, bo = arrive(Teacher), arrive(Player), arrive(Player)
        teacher.host(seconds=600)
        ada.join(teacher.code, "Ada")
        bo.join(teacher.code, "Bo")
        projector = teacher.open_projector()
        teacher.button("Start round").click()
        expect(ada.board).to_be_visible()
        ada.enter("parole")
        expect(teacher.row("Ada")).to_contain_text("3")

        os.killpg(east.process.pid, signal.SIGSTOP)
        ada.enter("koala")  # It is sent to east, and dies with it.
        os.killpg(east.process.pid, signal.SIGKILL)
        expect(teacher.row("Ada")).to_contain_text("5")
        teacher.stop_the_round()
        expect(ada.heading("Ada 5 points")).to_be_visible()
        expect(bo.heading("Bo 0 points")).to_be_visible()
        expect(projector.heading("Best finds")).to_be_visible()
    assert "Traceback" not in west.log


def test_gevents_own_server_runs_a_lesson(database_url, own_server, new_player, admit):
    server = own_server(server="gevent", database_url=database_url)
    teacher = new_player(server, role=Teacher)
    teacher.host(words="expert")  # This is dealt by a task process.
    pupil = admit(teacher, "Ada", at=server)
    teacher.button("Start round").click()
    expect(pupil.board).to_be_visible()
    pupil.enter("parole")
    expect(teacher.row("Ada")).to_contain_text("3")
    teacher.stop_the_round()
    expect(pupil.heading("Ada 3 points")).to_be_visible()
    assert [p for p in server.family() if "gunicorn" in p.cmdline()] == []


def test_a_first_visit_takes_under_150_kb_and_the_next_asks_for_no_files(player):
    sizes = "() => performance.getEntries().map(e => e.transferSize ?? 0).filter(Boolean)"
    player.page.goto(player.url, wait_until="networkidle")
    first = player.page.evaluate(sizes)
    assert len(first) > 10
    assert sum(first) < 150_000
    player.page.goto(f"{player.url}/history", wait_until="networkidle")
    assert len(player.page.evaluate(sizes)) == 1


def test_deleting_a_class_tells_every_screen(teacher, admit):
    pupil, projector = admit(teacher, "Ada"), teacher.open_projector()
    teacher.unfold("Class settings", "Delete this class")
    teacher.button(f"Delete class {teacher.code} now").click()
    expect(teacher.page.get_by_role("status")).to_contain_text("has been deleted")
    expect(teacher.page.get_by_text("Reconnecting")).to_have_count(0)
    for screen in (pupil, projector):
        expect(screen.page.get_by_text("the class has been deleted")).to_be_visible()
