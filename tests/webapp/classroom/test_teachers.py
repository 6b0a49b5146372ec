"""A teacher and her devices, a cover link, and the file that moves her to another installation."""

import gzip
import json
import re
import shutil
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest

from tests.commands import wordtrail
from tests.webapp.conftest import LEAP_BOARD, ClassTeacher, Visitor, on_sqlite, text_of
from webapp.app import build_app
from webapp.game.rooms import DAY
from webapp.settings import Settings
from webapp.tasks.worker import do_next_task
from webapp.web.starter import STARTER_LINKS


def token_of(teacher):
    return re.search(r"/recover/teacher/([\w-]+)", teacher.client.get("/teacher/link").text)[1]


def devices_of(teacher):
    return re.findall(r'name="device" value="(\w+)"', teacher.client.get("/teacher/link").text)


def signed_in(app, token):
    browser = Visitor(app)
    assert browser.post("/teacher/bring", token=token).status_code == 303
    return browser


def teach_page(browser):
    return text_of(browser.client.get("/teacher"))


def test_all_her_devices_have_the_same_classes_and_sets(app, oak):
    token = token_of(oak)
    previewer = Visitor(app)
    assert "1 class and 0 word sets" in text_of(previewer.client.get(f"/recover/teacher/{token}"))
    assert previewer.client.get(oak.console).status_code == 403
    signed_in(app, token).post("/sets", set_name="Week 7", hide="comet")
    oak.post("/teacher/classes", name="Elm")
    for browser in (oak, signed_in(app, token)):
        assert [teach_page(browser).count(n) for n in ("Oak 3", "Elm", "Week 7")] == [1, 1, 1]


def test_she_is_asked_to_keep_her_link_until_she_has(oak):
    def reminders():
        pages = ("/teacher", oak.console, f"{oak.console}/class")
        return ["Keep or print your private link" in oak.client.get(url).text for url in pages]

    assert reminders() == [True] * 3
    assert token_of(oak) not in oak.client.get(oak.console).text
    assert oak.post("/teacher/devices/sign-out", device=devices_of(oak)[0]).status_code == 409
    oak.post("/teacher/link/kept")
    assert reminders() == [False] * 3


def test_a_device_that_is_signed_out_has_no_way_back(app, oak, clock):
    clock.now += 1
    stolen = signed_in(app, token := token_of(oak))
    stream = stolen.client.get(f"{oak.console}/events").response
    assert b"Ada" in next(stream)
    oak.post("/teacher/devices/sign-out", device=devices_of(oak)[1])
    assert [event for event in stream if b"heartbeat" not in event] == []
    assert stolen.client.get(oak.console).status_code == 403
    assert stolen.post("/teacher/bring", token=token).status_code == 404


def test_signing_in_loses_nothing_and_takes_nothing_from_a_colleague(app, oak):
    newcomer, colleague = Visitor(app), Visitor(app)
    newcomer.post("/sets", set_name="Made first", hide="comet")
    colleague.post("/teacher/classes", name="Elm")
    hers, merged = token_of(colleague), token_of(newcomer)
    colleague.post("/teacher/link/kept")
    for browser in (newcomer, colleague):
        browser.post("/teacher/bring", token=token_of(oak))
    assert ("Made first" in teach_page(oak), "Elm" in teach_page(oak)) == (True, False)
    assert "Elm" in teach_page(signed_in(app, hers))
    assert Visitor(app).post("/teacher/bring", token=merged).status_code == 404


def test_a_colleague_who_had_an_earlier_releases_link_can_be_removed(app, oak):
    colleague, token = Visitor(app), oak.lesson.room.recovery_token
    assert colleague.post("/teacher/bring-class", token=token).location == oak.console
    assert "1 other teacher has this class" in oak.reads("pupils")
    oak.control("remove-others")
    assert colleague.client.get(oak.console).status_code == 403
    assert colleague.post("/teacher/bring-class", token=token).status_code == 404


def test_an_operator_can_find_a_lost_link(oak, settings):
    where = ["--database-url", settings.database_url] if settings.database_url else []
    command = ["link", "--data-dir", str(settings.data_dir), *where]
    assert token_of(oak) in wordtrail([*command, oak.code.lower()]).output
    assert "No class has" in wordtrail([*command, "AAAAA"]).output


@on_sqlite
def test_the_starters_link_works_once_and_only_on_its_own_computer(app, services, clock):
    def open_link(browser, **request):
        return browser.client.get(f"/recover/start/{link}", **request).status_code

    app.extensions["wordtrail"] = replace(
        services, settings=replace(services.settings, lan_port=80)
    )
    other_browser = ClassTeacher(app)
    pupil = Visitor(app)
    pupil.client.environ_base["REMOTE_ADDR"] = "203.0.113.9"
    pupil.post("/teacher/classes", name="A pupil’s own")
    link, owner = STARTER_LINKS.make(app.secret_key, "first", clock.now), Visitor(app)
    assert [open_link(pupil), open_link(owner), open_link(Visitor(app))] == [403, 303, 404]
    assert ("Oak" in teach_page(owner), "A pupil’s" in teach_page(owner)) == (True, False)
    assert "Keep or print" not in teach_page(owner)
    other_browser.post("/teacher/classes", name="Elm")
    link = STARTER_LINKS.make(app.secret_key, "second", clock.now)
    open_link(owner := Visitor(app))
    assert ("Oak" in teach_page(owner), "Elm" in teach_page(owner)) == (True, True)


def test_a_cover_runs_lessons_for_a_week_and_sees_no_cards_or_marks(app, oak, clock):
    ada = oak.sign_in("Ada")
    oak.control("cover")
    token = re.search(r"/recover/cover/([\w-]+)", oak.client.get(f"{oak.console}/pupils").text)[1]
    cover = Visitor(app)
    assert "run this class’s lessons" in cover.client.get(f"/recover/cover/{token}").text
    assert cover.client.get(oak.console).status_code == 403
    assert cover.post("/teacher/cover", token=token).location == oak.console
    assert oak.console in cover.client.get("/teacher").text

    clock.now += 6 * DAY
    cover.post(f"{oak.console}/lesson", fresh="true", hide="comet")
    ada.post(f"/join/{oak.code}")
    cover.post(f"{oak.console}/start", number=1)
    clock.now += 4
    assert cover.post(f"/round/{oak.lesson.current.round.id}/end").status_code == 204
    console = cover.client.get(oak.console).text
    offered = set(re.findall(r'(?:href|hx-get)="(/room/[^"]*)"', console))
    assert {cover.client.get(url).status_code for url in offered} == {200}
    erasing = cover.post(
        f"{oak.console}/players/{oak.player('Ada').id}", removed="true", erased="true"
    )
    assert erasing.status_code == 403
    (device := Visitor(app)).post(f"/join/{oak.code}/claim", name="Bo")
    cover.post(f"{oak.console}/claims/{oak.lesson.claims[0].id}", allow="true")
    assert "You’re in, Bo (guest)" in oak.screen_of(device)
    clock.now += DAY
    assert cover.client.get(oak.console).status_code == 403
    assert Visitor(app).post("/teacher/cover", token=token).status_code == 404


@pytest.fixture
def elsewhere(app, clock, tmp_path, empty_database, compiled_templates, monkeypatch):
    """A second installation, which has classes of its own."""

    def wake(launcher, lane):
        if lane.is_awaited:
            do_next_task(lane, launcher._settings, launcher._database, clock)

    monkeypatch.setattr("webapp.tasks.launcher.Launcher.wake", wake)
    (folder := tmp_path / "elsewhere").mkdir()
    shutil.copy(empty_database, Settings(folder).database_file)
    other = build_app(Settings(folder), now=clock, rng=Random(2))
    other.jinja_env.bytecode_cache = compiled_templates
    ClassTeacher(other, "Someone\nElse")
    yield other
    other.extensions["wordtrail"].database.close()


def upload(browser, file):
    reply = browser.post("/teacher/data", file=(BytesIO(file), "my.wordtrail"))
    return text_of(browser.client.get(reply.location) if reply.location else reply)


@pytest.fixture
def term(app, oak):
    ClassTeacher(app, "Not hers")
    oak.post("/sets", set_name="Week 7", hide="comet - a ball of ice")
    key = re.search('"([0-9a-f]+)" selected', oak.upload("word-list", "leap loot parole").text)[1]
    ada, bo = oak.sign_in("Ada"), oak.sign_in("Bo")
    oak.control("teams", teams=2)
    oak.control("options", board=LEAP_BOARD, hide="leap", words=key, mode="survival")
    oak.start_round()
    ada.guess("leap"), bo.guess("parole"), bo.guess("zzz")
    oak.do("end")
    oak.link = oak.set_homework(hide="comet", tries=2, pupil=oak.player("Bo").id)
    bo.begin(oak.link)
    bo.guess("comet"), bo.do("end")
    return oak


@pytest.mark.parametrize("onto", ["another installation", "the same, once deleted"])
def test_her_file_brings_everything_and_the_cards_still_work(app, term, elsewhere, onto):
    pages = ("players.csv", "words.csv", "spelling.csv", "progress.csv", "progress/words.csv")
    reports = {page: term.client.get(f"{term.console}/{page}").data for page in pages}
    ada, bo, file = term.player("Ada"), term.player("Bo"), term.client.get("/teacher/data").data
    assert b"Not hers" not in gzip.decompress(file)
    term.control("delete")
    there = elsewhere if onto == "another installation" else app
    teacher = Visitor(there)
    assert re.search("Added Year 4 Oak.*Added 1 word set", upload(teacher, file))
    assert {page: teacher.client.get(f"{term.console}/{page}").data for page in pages} == reports
    assert "1 of 1 done" in text_of(teacher.client.get(f"{term.console}/class"))

    tablet, sign_in = Visitor(there), f"/join/{term.code}/card"
    assert tablet.client.get(f"/recover/card/{ada.card_secret}").location == f"/join/{term.code}"
    assert tablet.post(sign_in, card=ada.card, pupil=ada.id).status_code == 303
    assert tablet.post(sign_in, card=bo.card).status_code == 303
    assert "Try 1 1 of 1" in text_of(tablet.client.get(term.link))
    assert teacher.post(f"{term.console}/start", number=2).status_code == 204
    again = upload(teacher, file)
    assert "Year 4 Oak is here already" in again
    assert (again.count("3 pupils"), again.count("Week 7")) == (1, 1)


@on_sqlite
def test_a_class_whose_code_is_taken_gets_another(term, elsewhere, monkeypatch):
    codes = iter([term.code, "CDFGH"])
    monkeypatch.setattr("webapp.store.rooms.new_code", lambda *_: next(codes))
    ClassTeacher(elsewhere, "First here")
    told = upload(Visitor(elsewhere), term.client.get("/teacher/data").data)
    code = re.search(r"so it is now (\w+)", told)[1]
    signing_in = Visitor(elsewhere).post(f"/join/{code}/card", card=term.player("Ada").card)
    assert signing_in.status_code == 303


@on_sqlite
def test_a_bad_file_is_explained_and_adds_no_class(term, elsewhere):
    def edited(change):
        change(content := json.loads(gzip.decompress(file)))
        return gzip.compress(json.dumps(content).encode())

    def set_cell(table, column, value):
        def change(content):
            columns, row, *_ = content["tables"][table]
            row[columns.index(column)] = value

        return edited(change)

    file, teacher = term.client.get("/teacher/data").data, Visitor(elsewhere)
    damaged = [b"", b"Ada,Bo", file[:-40], gzip.compress(b"[]"), gzip.compress(b"[" * 10**5)]
    damaged += [
        set_cell("rounds", "rules", {"seconds": "soon"}),
        set_cell("finds", "player_id", 999),
    ]
    damaged += [set_cell("puzzles", "answers", 7), set_cell("rooms", "code", "../x")]
    assert [n for n, bad in enumerate(damaged) if "is damaged" not in upload(teacher, bad)] == []
    assert "newer Wordtrail" in upload(teacher, edited(lambda content: content.update(step="999")))
    assert "20 MB, or 100 MB once unpacked" in upload(teacher, gzip.compress(b" " * 101_000_000, 1))
    assert "Oak" not in teach_page(teacher)
