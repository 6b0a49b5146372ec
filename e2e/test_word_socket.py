"""A pupil's words go by a WebSocket, and nothing is lost when that fails."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from e2e.crowd import Browserless, BusyClass
from e2e.server import Server


@pytest.fixture
def class_(server):
    return BusyClass(server, pupils=1)


def socket_of(visitor, origin=None):
    return connect(
        visitor.url.replace("http", "ws") + "/guesses",
        origin=visitor.url if origin is None else origin or None,
        additional_headers={"Cookie": visitor.cookie_header},
        proxy=None,
    )


def message(class_, word, **fields):
    return json.dumps({"round": class_.round.rpartition("/")[2], "word": word} | fields)


def ask(socket, text):
    socket.send(text)
    return json.loads(socket.recv(10))[0]


def test_a_word_gets_the_verdict_of_a_post_and_counts_once(class_):
    (pupil,) = class_.pupils
    with socket_of(pupil) as socket:
        verdict = ask(socket, message(class_, "plate", guess_id="one"))
        assert "accepted" in verdict
        assert pupil.fetch(f"{class_.round}/guesses", word="plate", guess_id="one") == verdict
        assert "already found" in ask(socket, message(class_, "plate", guess_id="two"))
        assert "<i>" not in ask(socket, message(class_, "<i>\0é"))
    assert class_.final_results() == {("Pupil 0", "plate")}


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null", ""])
def test_another_sites_page_gets_no_socket(class_, origin):
    with pytest.raises(InvalidStatus, match="403"):
        socket_of(class_.pupils[0], origin)


def test_only_whoever_has_a_seat_is_answered(class_, server):
    for visitor in (Browserless(server), class_.teacher):
        with socket_of(visitor) as socket, pytest.raises(ConnectionClosed):
            ask(socket, message(class_, "plate"))
    assert class_.final_results() == set()


def test_a_bad_message_closes_the_socket(class_):
    good = message(class_, "plate")
    for bad in (
        *("", "[]", '{"round": 1}', '{"round": "\\u0000"}', '{"round": "abc"}', b"\xff"),
        *(message(class_, "\ud800"), good + " " * 3000, iter([good, " "])),
    ):
        with socket_of(class_.pupils[0]) as socket, pytest.raises(ConnectionClosed):
            ask(socket, bad)
    assert class_.final_results() == set()


def test_wrong_words_are_limited_as_posts_are(class_):
    with socket_of(class_.pupils[0]) as socket, pytest.raises(ConnectionClosed):
        [ask(socket, message(class_, "zzz")) for _ in range(300)]


def seated_with_a_socket(teacher, pupil, server):
    """Returns the addresses that the page has posted to since."""
    posts = []
    teacher.start_round(server)
    expect(pupil.word_box).to_be_focused()
    pupil.page.on("request", lambda asked: asked.method == "POST" and posts.append(asked.url))
    return posts


@pytest.mark.slow
def test_a_pupils_page_posts_no_word(teacher, admit, server):
    pupil = admit(teacher, "Ada")
    posts = seated_with_a_socket(teacher, pupil, server)
    pupil.enter("parole", "zzz", "leap")
    expect(pupil.score).to_have_text("4")
    assert posts == []


@pytest.mark.slow
@pytest.mark.parametrize("fate", ["cut", "silence"])
def test_a_word_that_the_socket_does_not_answer_is_posted(teacher, new_player, server, fate):
    pupil = new_player()
    pupil.page.clock.install()
    swallowed = []

    def swallow(socket):
        socket.on_message(lambda text: (swallowed.append(text), fate == "cut" and socket.close()))

    pupil.page.route_web_socket("**/guesses", swallow)
    pupil.join(teacher.code, "Ada")
    expect(teacher.heading("1 player")).to_be_visible()
    posts = seated_with_a_socket(teacher, pupil, server)
    pupil.enter("parole", "leap")
    if fate == "silence":  # After a cut, a post is on its way, and the jump would time it out.
        pupil.page.clock.run_for(8000)
    expect(pupil.score).to_have_text("4")
    assert (len(swallowed), len(posts)) == (1, 2)

    teacher.button("Pause").click()
    expect(pupil.heading("Round paused")).to_be_attached()
    teacher.button("Resume").click()
    expect(pupil.word_box).to_be_focused()
    pupil.enter("aloe")
    expect(pupil.score).to_have_text("5")
    # Only a socket that failed at once is worth another try.
    assert len(swallowed) == (2 if fate == "cut" else 1)


@pytest.mark.slow
def test_a_server_stops_quietly_with_a_socket_open(own_server):
    server = own_server(Server.with_clock)
    class_ = BusyClass(server, pupils=1)
    with socket_of(class_.pupils[0]) as socket:
        assert "accepted" in ask(socket, message(class_, "plate"))
        server.stop()
    assert server.log == ""
