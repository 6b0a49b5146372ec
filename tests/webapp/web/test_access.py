"""Every route, as every kind of visitor. Each says who may call it, and is held to that."""

import html
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from io import BytesIO
from types import SimpleNamespace

import pytest

from tests.webapp.conftest import LEAP_BOARD, ClassTeacher, Teacher, Visitor, on_sqlite
from tests.webapp.week.conftest import sit
from webapp.live.lessons import LessonCache
from webapp.web.access import callers_of
from webapp.web.starter import STARTER_LINKS

pytestmark = on_sqlite

TEACHER = {"teacher", "her tablet"}
HOST = {*TEACHER, "cover"}
SEATED = {"pupil", "guest"}
OUTSIDERS = {"stranger", "other teacher", "soloist", "friend", "signed-out tablet", "old cover"}
EVERYONE = {*HOST, *SEATED, *OUTSIDERS, "removed guest"}
# When the address names the class, or its round.
SERVED = {
    "anyone": EVERYONE,
    "whoever has the secret in its address or its form": EVERYONE,
    "whoever started the server, on its own computer": EVERYONE,
    "anyone, unless it is a solo round": EVERYONE,
    "a teacher, for what is her own": {*TEACHER, "other teacher"},
    "the class's teacher": TEACHER,
    "the word set's teacher": TEACHER,
    "the class's teacher, or her cover": HOST,
    "the host of a lesson's round": HOST,
    "a solo round's player, or a class's host": HOST,
    "a round's host, or a player who has their own clock": HOST,
    "a room's host, on the server's own computer": HOST,
    "whoever has a seat in the round": SEATED,
    "a player in that room": SEATED,
    "a pupil who was set the homework": {"pupil"},
    "a pupil who was set the test": {"pupil"},
    "a pupil on the class's roster": {"pupil"},
    "a player in that room of friends": set(),
}
ONLY_SOLO = {"play.hints", "keep_looking.start", "keep_looking.show_answers"}
ONLY_FRIENDS = {"friends.rename", "friends.start", "friends.stop"}
ONLY_CLASS = {"host.extend", "host.rule", "host.count_late_words", "guesses.call_out"}
ONLY_CLASS |= {"host.give_turn", "host.take_back"}
OPEN_TO_COVER = {
    *("console.page", "console.events", "console.settings", "console.options", "console.start"),
    *("console.step_reveal", "classes.open_lesson", "handouts.pdf", "handouts.sheet"),
    *("roster.draw_teams", "roster.change_player", "roster.answer_claim", "roster.let_in"),
    *("roster.give_name", "invitation.choose_address"),
    *("teaching.slides", "playing.start", "playing.page", "playing.finish"),
}
ONLY_WITH_A_TEST = {"sitting.round_paper", "sitting.write_round_paper"}
ROSTER = "Ada Lovelace\nZed Zimmermann"


@pytest.fixture
def settings(settings):
    return replace(settings, local_port=8000)


def found(pattern, reply):
    return html.unescape(re.search(pattern, reply.text)[1])


def link_of(teacher):
    return found(r"/recover/teacher/([\w-]+)", teacher.client.get("/teacher/link"))


def cover_link_of(teacher):
    teacher.control("cover")
    return found(r"/recover/cover/([\w-]+)", teacher.client.get(f"{teacher.console}/pupils"))


@pytest.fixture
def school(app, clock):
    oak = ClassTeacher(app, ROSTER)
    people = {who: Visitor(app) for who in EVERYONE} | {"teacher": oak}
    people["other teacher"] = Teacher(app)
    clock.now += 1
    people["signed-out tablet"].post("/teacher/bring", token=link_of(oak))
    *_, device = re.findall(r'name="device" value="(\w+)"', oak.client.get("/teacher/link").text)
    oak.post("/teacher/devices/sign-out", device=device)
    people["her tablet"].post("/teacher/bring", token=link_of(oak))
    for who in ("old cover", "cover"):
        people[who].post("/teacher/cover", token=(cover := cover_link_of(oak)))

    soloist, friend = people["soloist"], people["friend"]
    soloist.start("TEA")
    soloist.do("end")
    challenge = found(r"/challenge/([\w-]+)", soloist.get())
    soloist.round = soloist.post("/daily").location
    soloist.do("end")
    friends = friend.post("/friends", board=LEAP_BOARD).location
    friend.post(f"{friends}/start", number=1)
    friends_round = app.extensions["lessons"].read(friends[-5:])[0].current.round.id
    lab = found(r"/lab/lab-(\w+)", friend.client.get("/lab?board=TEA"))

    people["pupil"] = oak.sign_in("Ada Lovelace")
    people["guest"], people["removed guest"] = oak.admit("Gus Grissom", "Rex")
    oak.control("groups")
    oak.control("week/list", group="", set="dolch-primer-1")
    test_id = oak.control("tests").location.rpartition("/")[2]
    sit(people["pupil"], f"{oak.room}/tests/{test_id}")
    oak.control(f"tests/{test_id}/finish")
    oak.control("options", board=LEAP_BOARD)
    oak.start_round()
    people["pupil"].guess("parole")
    oak.edit("Rex", removed="true")
    zed, room = oak.player("Zed Zimmermann"), oak.lesson.room
    values = oak.addresses() | {"puzzle_id": f"lab-{lab}", "key": lab, "player_id": zed.id}
    tokens = {
        **dict.fromkeys(("devices.offer", "devices.accept"), link_of(oak)),
        **dict.fromkeys(
            ("devices.offer_class", "devices.accept_class"), oak.lesson.room.recovery_token
        ),
        **dict.fromkeys(("cover.offer", "cover.accept"), cover),
        **dict.fromkeys(
            ("moving.offer", "moving.move"),
            found(r"/recover/history/([\w.-]+)", soloist.client.get("/history/link")),
        ),
        "devices.start": STARTER_LINKS.make(app.secret_key, "any", clock.now),
    }
    return SimpleNamespace(
        oak=oak,
        people=people,
        values=values | {"secret": zed.card_secret, "test_id": test_id},
        tokens=tokens,
        ada_id=oak.player("Ada Lovelace").id,
        guest_id=oak.player("Gus Grissom").id,
        challenge=challenge,
        solo={"round_id": soloist.round.rpartition("/")[2]},
        friends={"code": friends[-5:], "round_id": friends_round},
        private=[
            "Lovelace",
            "Zimmermann",
            zed.card,
            f"{zed.card[:3]} {zed.card[3:]}",
            room.recovery_token,
        ],
        file=oak.client.get("/teacher/data").data,
    )


def attempt(school, visitor, rule, **other_values):
    """With all that the route needs, so that only the visitor can be at fault."""
    endpoint = rule.endpoint
    values = school.values | {"token": school.tokens.get(endpoint, "")}
    values |= {"key": school.challenge} if endpoint.startswith("challenge.") else {}
    values |= {"player_id": school.guest_id} if endpoint == "roster.merge_player" else {}
    values |= other_values
    url = rule.build(values, append_unknown=False)[1]
    fields = {"number": 1, "teams": 2, "word": "leap", "accept": "true", "address": "none"}
    fields |= {"name": "Elm", "set_name": "Week 8", "hide": "leap", "board": LEAP_BOARD}
    fields |= {"calls": 0, "team": 0}
    fields |= {"token": values["token"], "secret": values["secret"]}
    fields |= {name: (BytesIO(b"cat\ndog\nemu"), "a.txt") for name in ("words_file", "board_file")}
    fields |= {"file": (BytesIO(school.file), "a.wordtrail")}
    ada = school.ada_id
    if endpoint.startswith(("groups.", "week.", "testing.", "sitting.", "practising.")):
        fields |= {
            "group": "Red",
            "set": "dolch-primer-2",
            "pupil": ada,
            "answer": f"{ada} 1 false",
        }
    fields = {
        "roster.change_player": {"removed": "true"},
        "roster.delete": {},
        "roster.merge_player": {"heir": school.values["player_id"]},
    }.get(endpoint, fields)
    if "POST" in rule.methods:
        reply = visitor.post(url, **fields)
    else:
        reply = visitor.client.get(url, query_string={"word": "tea", "board": "TEA"})
    shown = next(reply.response, b"") if reply.is_streamed else reply.data
    reply.close()
    return reply, shown.decode(errors="replace")


@pytest.fixture
def rewinding(app, school, settings, clock):
    """Call it after each attempt. It undoes any change, and says whether there was one."""
    school.oak.do("end")
    with (
        closing(sqlite3.connect(settings.database_file)) as live,
        closing(sqlite3.connect(":memory:")) as saved,
    ):
        live.backup(saved)

        def version():
            return live.execute("PRAGMA data_version").fetchone()

        def rewind():
            nonlocal before
            if has_changed := version() != before:
                saved.backup(live)
                app.extensions["lessons"] = LessonCache(app.extensions["wordtrail"].database, clock)
                before = version()
            app.extensions["rate_limits"].clear()
            return has_changed

        before = version()
        yield rewind


def served_by(school, rule, rewind, **values):
    served = set()
    for who, visitor in school.people.items():
        reply, shown = attempt(school, visitor, rule, **values)
        has_changed = rewind()
        # No round here has turns, so whoever gets past the guard is told that.
        is_past_the_guard = rule.endpoint == "host.give_turn" and reply.status_code == 422
        is_plain = reply.status_code in (200, 204, 303, 403, 404)
        assert is_plain or is_past_the_guard, (rule, who, shown[-900:])
        if reply.status_code < 400 or is_past_the_guard:
            served.add(who)
        else:
            assert not has_changed, (rule, who)
        if who in {*OUTSIDERS, "guest"} and rule.endpoint not in school.tokens:
            assert [text for text in school.private if text in shown] == [], (rule, who)
    return served


@pytest.mark.slow
def test_each_route_serves_exactly_those_that_it_names(app, school, rewinding):
    callers = callers_of(app)
    # Who may send a word by the socket is tested on a real one, in e2e/test_word_socket.py.
    for rule in (rule for rule in app.url_map.iter_rules() if not rule.websocket):
        endpoint, who = rule.endpoint, callers[rule.endpoint].who
        wanted = set() if endpoint in ONLY_SOLO | ONLY_FRIENDS | ONLY_WITH_A_TEST else SERVED[who]
        assert served_by(school, rule, rewinding) == wanted, rule
        if "round_id" in rule.arguments:
            wanted = (
                set() if endpoint in ONLY_CLASS | ONLY_FRIENDS | ONLY_WITH_A_TEST else {"soloist"}
            )
            assert served_by(school, rule, rewinding, **school.solo) == wanted, rule
        if endpoint in ONLY_FRIENDS:
            assert served_by(school, rule, rewinding, **school.friends) == {"friend"}, rule
        if "secret in its address" in who:
            wrong = dict.fromkeys(("token", "secret", "key", "set_id", "homework_id"), "abc123")
            assert served_by(school, rule, rewinding, **wrong) == set(), rule


def test_only_the_running_of_a_lesson_is_open_to_anyone_but_the_teacher(app):
    callers = callers_of(app)
    of_a_class = [rule.endpoint for rule in app.url_map.iter_rules() if "/host" in rule.rule]
    assert {name for name in of_a_class if SERVED[callers[name].who] != TEACHER} == OPEN_TO_COVER
    assert all(SERVED[callers[name].who] == HOST for name in OPEN_TO_COVER)


def test_a_route_must_say_who_may_call_it(app):
    app.view_functions["forgetful"] = lambda: ""
    with pytest.raises(TypeError, match="forgetful"):
        callers_of(app)


def test_during_play_no_route_changes_the_class_or_gives_it_away(app, school):
    before = school.oak.lesson.room.versions.room
    for who in ("pupil", "removed guest", "stranger", "other teacher"):
        secrets = ["koala", "Zimmermann", *(["parole"] if who != "pupil" else [])]
        for rule in app.url_map.iter_rules():
            is_way_in = rule.endpoint.startswith(("join.", "signing_in.", "doing."))
            if rule.arguments & {"code", "round_id"} and not (is_way_in and "POST" in rule.methods):
                _, shown = attempt(school, school.people[who], rule)
                assert [secret for secret in secrets if secret in shown] == [], (rule, who)
    assert school.oak.lesson.room.versions.room == before


def test_every_post_needs_this_browsers_csrf_token(app, school):
    pupil, values = school.people["pupil"], school.values
    assert "accepted" in pupil.guess("leap")  # So that token is known to be sound.
    for rule in app.url_map.iter_rules():
        for data in ({}, {"csrf_token": pupil.token}) * 2:
            if "POST" in rule.methods:
                url = rule.build(values, append_unknown=False)[1]
                reply = school.oak.client.post(url, data=data)
                assert (reply.status_code, "out of date" in reply.text) == (400, True), rule
