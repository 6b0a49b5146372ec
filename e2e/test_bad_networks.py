"""No typed word is lost, and no screen goes blank."""

import re
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from e2e.conftest import PHONE
from e2e.proxy import CUT, DELAY, HALF_REPLY, HOLD, IN_BLOCKS, LOSE_REPLY, PASS, Proxy
from e2e.teacher import Teacher
from e2e.test_entering_words import TWENTY_WORDS

pytestmark = pytest.mark.slow


@pytest.fixture
def proxy(server):
    with closing(Proxy(server)) as proxy:
        yield proxy


@pytest.fixture
def player(new_player, proxy):
    player = new_player(proxy)
    player.play(seconds=600)
    return player


@pytest.fixture
def pupil(teacher, admit, server, proxy):
    pupil = admit(teacher, "Ada", at=proxy)
    teacher.start_round(server)
    expect(pupil.word_box).to_be_focused()
    return pupil


def test_waiting_words_outlive_their_tab(player, proxy):
    page = player.page.context.new_page()
    page.goto(player.page.url)
    proxy.spoil("/guesses", HOLD)
    player.enter("leap", "loot")
    expect(player.page.get_by_text("Sending… 2 words are waiting")).to_be_visible()
    player.page.close()
    proxy.mend()
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#score b")).to_have_text("2")
    assert page.evaluate("() => Object.keys(localStorage)") == ["has-traced"]


def test_words_are_sent_where_storage_is_forbidden(new_player):
    player = new_player()
    player.page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new Error("forbidden"); } })""")
    player.play()
    player.button("Rotate").click()
    player.enter("leap")
    expect(player.score).to_have_text("1")


@pytest.mark.parametrize("fate", [CUT, HOLD, LOSE_REPLY])
def test_a_pause_that_gets_no_answer_holds_up_no_word_and_says_so(player, proxy, fate):
    proxy.spoil("/pause", fate)
    player.button("Pause").click()
    player.enter("leap", "loot")
    expect(player.score).to_have_text("2")
    expect(player.page.get_by_text("server didn’t answer")).to_be_visible()


def test_a_solo_word_typed_in_time_counts_however_late_it_comes(player, proxy, server):
    proxy.spoil("/guesses", CUT)
    player.enter("leap", "parole")
    player.end_round()
    proxy.mend()
    expect(player.all_words).to_contain_text("2 words, 4 points")


def test_the_teacher_counts_words_that_an_outage_held_past_the_end(teacher, pupil, proxy, server):
    projector = teacher.open_projector()
    proxy.spoil("/guesses", CUT)
    pupil.enter("leap", "parole", "zzz")
    server.skip_ahead(600)
    expect(pupil.heading("Ada 0 points")).to_be_visible()
    proxy.mend()
    expect(pupil.page.get_by_text("parole held up")).to_be_visible()
    expect(teacher.page.get_by_text("held up 2 words, typed in time by Ada (2)")).to_be_visible()
    projector.button("Count them").click()
    expect(pupil.heading("Ada 4 points")).to_be_visible()
    expect(teacher.button("Count them")).to_have_count(0)


@pytest.mark.parametrize("status", [502, 200, 403])
def test_a_proxys_own_page_is_never_shown_and_swallows_no_word(player, proxy, status):
    proxy.spoil("", status)
    player.enter("leap")
    player.return_to_tab()
    player.button("Pause").click()
    expect(player.page.get_by_text(f"in the server’s place, with status {status}")).to_be_visible()
    expect(player.board).to_be_visible()
    proxy.fate = lambda path, _: status if re.search("/timings|/definition", path) else PASS
    expect(player.score).to_have_text("1")

    player.end_round()
    player.button("leap, found, 1 point").click()
    expect(player.page.get_by_text("The definition could not be fetched")).to_be_visible()
    expect(player.page.get_by_text("The proxy's own page")).to_have_count(0)
    proxy.mend()
    player.wait_for_race()


@pytest.mark.parametrize("fate", [403, CUT])
def test_a_word_that_a_filter_always_refuses_blocks_no_other_and_is_reported(player, proxy, fate):
    player.page.clock.install()
    proxy.spoil("word=pork", fate)
    player.enter("pork", "leap")
    expect(player.score).to_have_text("1")
    message = player.page.get_by_text("will not let PORK through")
    for _ in range(200):
        if not message.count():
            player.page.clock.run_for(1000)
    expect(message).to_be_visible()
    expect(player.page.get_by_text("waiting")).to_have_count(0)


def test_back_with_no_connection_keeps_the_screen_and_its_address(player, proxy):
    address = player.page.url
    proxy.spoil("", 502)
    player.page.evaluate("() => history.back()")
    expect(player.page.get_by_text("with status 502")).to_be_visible()
    expect(player.board).to_be_visible()
    expect(player.page).to_have_url(address)


def test_no_message_covers_a_tile(new_player):
    phone = new_player(**PHONE)
    phone.play()
    phone.page.context.set_offline(True)
    phone.drag_finger((0, 1), (0, 3), (1, 3))
    phone.button("Pause").tap()
    board = phone.board.bounding_box()
    for text in ("Reconnecting… 1 word is waiting", "server didn’t answer"):
        assert phone.page.get_by_text(text).bounding_box()["y"] >= board["y"] + board["height"]


@pytest.mark.parametrize("who", ["player", "pupil"])
def test_a_tab_follows_the_words_of_another(who, request):
    first = request.getfixturevalue(who)
    second = type(first)(first.page.context.new_page(), first.url)
    second.page.goto(first.page.url)
    expect(second.word_box).to_be_focused()
    second.enter("parole")
    expect(first.score).to_have_text("3")


@pytest.mark.parametrize("fate", [IN_BLOCKS, HOLD, 403])
def test_a_whole_lesson_runs_with_no_streams(new_player, admit, server, proxy, fate):
    proxy.fate = lambda path, _: fate if "/events?probe" in path else PASS
    teacher = new_player(proxy, role=Teacher)
    teacher.host(seconds=600)
    projector, pupil = teacher.open_projector(), admit(teacher, "Ada", at=proxy)
    teacher.start_round(server)
    expect(pupil.word_box).to_be_focused()
    pupil.enter("parole")
    expect(projector.page.get_by_role("table", name="In the lead")).to_contain_text("Ada3")
    teacher.stop_the_round()
    expect(pupil.heading("Ada 3 points")).to_be_visible()
    expect(pupil.page.get_by_text("Reconnecting")).to_have_count(0)


@pytest.mark.parametrize("seed", [0, 1])
def test_every_word_counts_once_whatever_the_network_does(teacher, pupil, proxy, server, seed):
    rng, weather = Random(seed), Random(seed)
    fates = [PASS] * 6 + [CUT, LOSE_REPLY, HALF_REPLY, DELAY, 200, 403, 404, 502]
    # A page that a proxy refuses cannot be ours to show.
    proxy.fate = lambda path, _: weather.choice(fates) if "/round/" in path else PASS

    def pause():
        teacher.button("Pause").click()
        expect(pupil.heading("Round paused")).to_be_attached()
        teacher.button("Resume").click()

    def cut_off():
        pupil.page.context.set_offline(True)
        teacher.button("Pause").click()
        pupil.enter(words.pop())
        teacher.button("Resume").click()
        expect(teacher.button("Pause")).to_be_visible()
        pupil.page.context.set_offline(False)

    words = rng.sample(TWENTY_WORDS, 20)
    while len(words) > 2:
        pupil.enter(words.pop())
        rng.choice([pause, cut_off, pupil.reload, pupil.return_to_tab])()
        expect(pupil.word_box).to_be_visible()
    pupil.enter(*words)
    server.skip_ahead(600)
    expect(teacher.heading("Round 1 is over")).to_be_visible()
    proxy.mend()
    pupil.page.wait_for_function("() => Object.keys(localStorage).join() === 'has-traced'")
    teacher.reload()
    for button in teacher.page.get_by_role("button", name="Count").all():
        button.click()
    expect(pupil.heading("Ada 20 points")).to_be_visible()


def test_refill_keeps_the_time_that_words_earn_while_the_network_is_cut(new_player, proxy, server):
    player = new_player(proxy)
    player.page.clock.install()
    player.play(mode="refill")
    proxy.spoil("/guesses", CUT)
    player.enter("parole", "laptop", "koala")
    server.skip_ahead(100)
    player.page.clock.fast_forward(100_000)
    expect(player.clock).to_have_text("0:00")
    player.enter("leap")
    player.page.clock.run_for(6000)  # It would have asked for the time by now.
    expect(player.word_box).to_have_value("leap")
    proxy.mend()
    expect(player.score).to_have_text("8")
    expect(player.clock).to_have_text(re.compile("0:1[0-8]"))
    player.page.keyboard.press("Enter")
    expect(player.score).to_have_text("9")


def test_a_new_device_shows_the_words_that_the_old_one_hands_in(pupil, proxy, teacher, new_player):
    proxy.spoil("/guesses", CUT)
    pupil.enter("parole")
    spare = new_player()
    spare.visit(f"/join/{teacher.code}?returning=1")
    spare.page.get_by_label("Name").fill("Ada")
    spare.button("Ask for my seat").click()
    teacher.button("Allow").click()
    expect(spare.score).to_have_text("0")
    proxy.mend()
    expect(spare.score).to_have_text("3")
    expect(spare.page.locator("#found")).to_contain_text("parole")
