"""Passwords, proxies, cookies and logs."""

import re
from dataclasses import replace

import pytest

from tests.webapp.conftest import LEAP_BOARD, Teacher, Visitor, on_sqlite, text_of
from webapp.app import build_app

pytestmark = on_sqlite
FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.school.example"}


@pytest.mark.parametrize("url", ["/", "/healthz", "/nowhere"])
def test_every_reply_has_a_strict_content_security_policy(visitor, url):
    policy = visitor.client.get(url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("told", "url", "headers", "is_secure"),
    [
        ({}, "http://school.test/", {}, False),
        ({}, "https://school.test/", {}, True),
        ({}, "http://school.test/", FORWARDED, False),
        ({"behind_proxy": True}, "http://school.test/", FORWARDED, True),
        ({"behind_proxy": True}, "http://school.test/", {}, False),
        ({"public_url": "https://school.test/"}, "http://school.test/", {}, True),
        ({"public_url": "https://school.test/"}, "http://127.0.0.1/", {}, False),
    ],
)
def test_the_cookie_is_secure_over_https_alone(settings, told, url, headers, is_secure):
    reply = build_app(replace(settings, **told)).test_client().get(url, headers=headers)
    assert ("; Secure" in reply.headers["Set-Cookie"]) == is_secure
    assert "; HttpOnly" in reply.headers["Set-Cookie"]


@pytest.mark.parametrize("behind_proxy", [False, True])
def test_a_forwarded_host_is_believed_only_behind_a_proxy(settings, behind_proxy):
    teacher = Teacher(build_app(replace(settings, behind_proxy=behind_proxy)))
    page = teacher.client.get(teacher.console, headers=FORWARDED).text
    assert ("https://games.school.example/join" in page) == behind_proxy
    assert ("Only this computer can join" in page) != behind_proxy


@pytest.mark.parametrize(("scheme", "same_site"), [("http", "Lax"), ("https", "None")])
def test_only_the_sites_that_are_named_may_frame_the_game(visitor, settings, scheme, same_site):
    assert "frame-ancestors 'none'" in visitor.client.get("/").headers["Content-Security-Policy"]
    app = build_app(replace(settings, frame_sites="https://a.test/, http://b.test:81"))
    headers = app.test_client().get(f"{scheme}://school.test/").headers
    assert headers["Content-Security-Policy"].endswith("ancestors https://a.test http://b.test:81")
    assert f"SameSite={same_site}" in headers["Set-Cookie"]


def test_a_cookie_from_a_server_whose_clock_is_ahead_is_good(app, settings, monkeypatch):
    with monkeypatch.context() as ahead:
        ahead.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _: 2**32)
        teacher = Teacher(app)
    cookie = teacher.client.get_cookie("wordtrail").value
    teacher.client = build_app(settings).test_client()
    teacher.client.set_cookie("wordtrail", cookie)
    assert teacher.control("settings", locked="true").status_code == 204


def test_a_cookie_that_was_tampered_with_is_a_strangers(teacher):
    cookie = teacher.client.get_cookie("wordtrail").value
    assert teacher.client.get(teacher.console).status_code == 200
    teacher.client.set_cookie("wordtrail", cookie[:-4] + "AAAA")
    assert teacher.client.get(teacher.console).status_code == 403


def test_a_recovery_link_reaches_no_log_and_no_referer(app, teacher, monkeypatch, caplog):
    token = teacher.lesson.room.recovery_token
    app.testing = False
    monkeypatch.setattr("webapp.store.rooms.with_codes", lambda *_, limit: 1 / 0)
    reply = app.test_client().get(f"/recover/{token}")
    assert (reply.status_code, reply.headers["Referrer-Policy"]) == (500, "strict-origin")
    assert "Exception on /recover/" in caplog.text
    assert token not in caplog.text


class TestAHostPassword:
    @pytest.fixture
    def settings(self, settings):
        return replace(settings, host_password="Öpen sesame")

    def test_it_is_asked_for_once_and_the_options_are_kept(self, visitor):
        asked = visitor.post("/rooms", board=LEAP_BOARD, seconds="45")
        assert (asked.status_code, "Host password" in asked.text) == (403, True)
        kept = dict(re.findall('type="hidden" name="(.*?)" value="(.*?)"', asked.text))
        assert (kept["board"], kept["seconds"]) == (LEAP_BOARD, "45")
        wrong = visitor.post("/rooms", password="öpen sesame")
        assert "not the password" in wrong.text
        assert "sesame" not in wrong.text
        assert visitor.post("/rooms", password="Öpen sesame").location.endswith("/host")
        assert visitor.post("/rooms").location.endswith("/host")

    def test_pupils_and_solo_players_need_none(self, app, visitor):
        Teacher(app, password="Öpen sesame").admit("Ada")
        visitor.start()
        assert "accepted" in visitor.guess("leap")

    def test_changing_it_locks_out_those_who_knew_the_old_one(self, visitor, settings):
        visitor.post("/rooms", password="Öpen sesame")
        cookie = visitor.client.get_cookie("wordtrail").value
        visitor.client = build_app(replace(settings, host_password="new")).test_client()
        visitor.client.set_cookie("wordtrail", cookie)
        assert "Host password" in visitor.post("/rooms").text

    def test_guessing_it_is_stopped_for_that_browser(self, app, visitor):
        for _ in range(10):
            assert visitor.post("/rooms", password="guess").status_code == 403
        assert "Wait 30 seconds" in text_of(visitor.post("/rooms", password="Öpen sesame"))
        assert Visitor(app).post("/rooms", password="Öpen sesame").location
