"""A week of spelling in real browsers, from a pasted register to Friday's marks."""

import csv
import html
import re
from random import Random

import pytest
from playwright.sync_api import expect

from e2e.conftest import LAPTOP, PHONE
from e2e.crowd import Browserless
from e2e.server import Server
from e2e.teacher import Teacher
from e2e.test_looks import check_screen
from e2e.test_term import arrive, follow
from e2e.voices import VOICES, last_word_spoken

NAMES = """Ada Bo Chidi Dmitri Élodie Fatima Grace Hugo Isla Jun Kofi Lena Mia Noor Omar Pia Quinn
Ravi Sara Tom Uma Victor Wren Xavier Yusuf Zoë Arlo Beatriz""".split()  # noqa: SIM905
LISTS = {"Red": "ff, ll, ss, zz and ck", "Blue": "Years 3–4, list 2", "Green": "Years 5–6, list 1"}
GROUPS = dict(zip(NAMES, ["Blue"] * 10 + ["Red"] * 8 + ["Green"] * 10, strict=True))
REGISTER = "Name\tGroup\n" + "\n".join(map("\t".join, GROUPS.items()))
COUNT_PRESSES = """addEventListener("pointerdown", () => {
    localStorage.presses = Number(localStorage.presses ?? 0) + 1;
}, true)"""


def sit_without_a_browser(server, code, card, rng):
    """Return the mark that they deserve."""
    pupil = Browserless(server)
    url = re.search(r"/room/\w+/tests/\w+", pupil.fetch(f"/join/{code}/card", card=card))[0]
    whose = re.search(r'name="pupil" value="(\d+)"', pupil.fetch(url))[1]
    said = re.findall('data-say="(.*?)"', pupil.fetch(url, step="begin", pupil=whose))
    words = [html.unescape(text).split(". ")[0] for text in said]
    typed = [rng.choice([word] * 7 + ["", word[:-1], word + "e"]) for word in words]
    answers = {f"typed_{number}": text for number, text in enumerate(typed, start=1)}
    pupil.fetch(url, step="hand in", pupil=whose, **answers)
    return [str(sum(map(str.__eq__, typed, words))), str(len(words))]


def words_in(part):
    """Whole, since "breath" may be asked straight after the verdict on "breathe"."""
    return re.findall(r"\w+", part.aria_snapshot())


def tour(server, teacher, ada):
    """Stops at each screen, with whoever is looking at it. Ada uses only the keyboard to spell."""
    page = teacher.page
    for person in (teacher, ada):
        person.page.add_init_script(VOICES)
    page.add_init_script(COUNT_PRESSES)
    teacher.visit("/teacher")
    page.get_by_label("Name of the class").fill("Year 4 Oak")
    page.get_by_label("Pupils, if you have the list").fill(REGISTER)
    teacher.button("Make the class").click()
    teacher.button("Save 28 names").click()
    arrive(teacher, "Green 10 pupils")
    yield teacher, "a week with no lists"
    for group, title in LISTS.items():
        page.get_by_role("group", name=group).get_by_role("link", name="Ready-made").click()
        arrive(teacher, f"Choose a list: {group}")
        if group == "Red":
            yield teacher, "the lists"
        page.get_by_role("button", name=f"{title} ").first.click()
        expect(page.locator(".groups")).to_contain_text(title)
    week, code = page.url, page.url.split("/")[-3]
    yield teacher, "the week"

    follow(teacher, "Print their cards")
    arrive(teacher, "Pupils’ cards")
    cards = dict(
        re.findall(r"(?s)(\w+)\n.*?(\d{3} ?\d{3})", page.locator(".pupil-cards").inner_text())
    )
    page.goto(week)
    page.get_by_role("link", name="Teach On the big screen").click()
    arrive(teacher, "breath")
    page.keyboard.press("PageDown")
    expect(page.get_by_text("Word 2 of 10")).to_be_visible()
    assert (
        page.evaluate("() => spoken.map(([text, voice]) => [text.split('. ').length, voice])")
        == [[3, "Samantha"]] * 2
    )
    yield teacher, "teaching"
    follow(teacher, "Close")

    page.get_by_role("button", name="Play On their devices").click()
    expect(teacher.heading("Playing this week’s words")).to_be_visible(timeout=60_000)
    ada.visit(f"/join/{code}")
    ada.page.get_by_label("The number on your card").fill(cards["Ada"])
    ada.button("That’s me").click()
    ada.button("breath").click()
    assert last_word_spoken(ada) == "breath"
    yield ada, "her words"
    ada.button("Start").click()
    ada.word_box.fill("breath")
    ada.word_box.press("Enter")
    expect(page.get_by_text("1 found")).to_be_visible()
    yield ada, "her board"
    yield teacher, "playing"
    teacher.button("Finish").click()
    arrive(ada, "1 of")
    yield ada, "her result"

    page.get_by_role("link", name="Send home").click()
    arrive(teacher, "Send home")
    yield teacher, "sending home"
    teacher.button("Set the homework").click()
    expect(page.get_by_role("link", name="Blue: Years 3–4, list 2")).to_be_visible(timeout=60_000)
    ada.visit(f"/join/{code}")
    yield ada, "her page"
    follow(ada, "Blue: Years 3–4, list 2")
    arrive(ada, "Homework for Ada")
    yield ada, "her homework"
    follow(ada, "Practise")
    box = ada.page.get_by_label("Your spelling")
    expect(box).to_be_focused()
    yield ada, "practising"
    ada.enter(last_word_spoken(ada)[:-1] + "x")
    expect(ada.button("Next")).to_be_focused()
    yield ada, "a correction"
    ada.page.keyboard.press("Enter")
    for done in range(10):
        expect(ada.page.locator("progress")).to_have_attribute("value", str(done))
        expect(box).to_be_focused()
        assert last_word_spoken(ada) not in words_in(ada.page.locator("form.asking"))
        ada.enter(last_word_spoken(ada))
    expect(ada.page.get_by_text("You have spelt all 10 words")).to_be_visible()

    page.get_by_role("link", name="Test For the mark book").click()
    arrive(teacher, "Who asks the words?")
    yield teacher, "choosing a test"
    page.get_by_role("button", name="Their devices dictate").click()
    arrive(teacher, "0 of 28 finished")
    expect(ada.button("Start the test")).to_be_visible()  # She is brought to it from any page.
    yield ada, "before the test"
    ada.button("Start the test").click()
    for number in range(1, 11):
        expect(ada.page.get_by_label(f"Word {number} of 10")).to_be_focused()
        assert last_word_spoken(ada) not in words_in(ada.page.locator("#scene"))
        ada.enter(last_word_spoken(ada) + "s" * (number in (3, 7)))
        if number == 1:
            ada.page.keyboard.press("Enter")  # Twice by mistake.
            yield ada, "a word"
    yield ada, "checking"
    ada.page.locator(".own-answers button").nth(2).click()
    ada.page.get_by_label("Word 3 of 10").fill(last_word_spoken(ada))
    for _ in range(8):
        ada.page.keyboard.press("Enter")
    ada.button("Hand in").click()
    expect(ada.page.get_by_text("Handed in")).to_be_visible()
    rng = Random(1)
    deserved = {name: sit_without_a_browser(server, code, cards[name], rng) for name in NAMES[2:]}
    deserved |= {"Ada": ["9", "10"], "Bo": ["absent", ""]}
    arrive(teacher, "27 of 28 finished")
    yield teacher, "the test"

    teacher.button("Finish and mark").click()
    expect(teacher.row("Ada")).to_contain_text("9 of 10")
    expect(ada.page.get_by_text("9 of 10")).to_be_visible()
    yield ada, "her mark"
    yield teacher, "marking"
    marking = page.url
    follow(teacher, "The mark book")
    expect(teacher.row("Bo")).to_contain_text("absent")
    yield teacher, "the mark book"
    for name, (right, asked) in deserved.items():
        expect(teacher.row(name).get_by_role("cell")).to_have_text(
            f"{right} of {asked}" if asked else right
        )
    file = page.evaluate("async () => (await fetch('progress.csv')).text()")
    assert {row[0]: row[2:] for row in list(csv.reader(file.splitlines()))[1:]} == deserved
    follow(teacher, "This week")
    follow(teacher, "Plan next week")
    arrive(teacher, "Plan next week")
    yield teacher, "next week"
    page.get_by_role("button", name="Start on Monday").click()
    expect(page.locator(".groups")).to_contain_text("Years 3–4, list 3")
    assert int(page.evaluate("() => localStorage.presses")) < 25
    yield teacher, "a week that is planned"

    page.goto(marking)
    teacher.wait_for_htmx()
    teacher.row("Ada").get_by_role("button", name="wrong").click()
    expect(ada.page.get_by_text("10 of 10")).to_be_visible()
    follow(teacher, "Ada")
    arrive(teacher, "Tricky words")
    yield teacher, "a pupil"
    for path in ("progress/words", "pupils", "week/sheets"):
        teacher.visit(f"/room/{code}/host/{path}")
        yield teacher, path


@pytest.mark.slow
@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_a_week(own_server, new_player, size, scheme):
    server = own_server(Server.with_clock, race_budget=0.02)
    teacher = new_player(server, Teacher, color_scheme=scheme, **size)
    for person, screen in tour(server, teacher, new_player(server, color_scheme=scheme, **PHONE)):
        check_screen(person, screen)
    assert "Traceback" not in server.log


def small_class(teacher, pupil, key):
    """Ada, who is signed in, and Bo, learn that list. Return the class's code."""
    teacher.visit("/teacher")
    teacher.page.get_by_label("Name of the class").fill("Oak")
    teacher.page.get_by_label("Pupils, if you have the list").fill("Ada\nBo")
    teacher.button("Make the class").click()
    follow(teacher, "Ready-made")
    teacher.page.locator(f"[value={key}]").click()
    follow(teacher, "Print their cards")
    code, card = teacher.page.url.split("/")[-3], teacher.page.locator(".card-number").first
    pupil.visit(f"/join/{code}")
    pupil.page.get_by_label("The number on your card").fill(card.inner_text())
    pupil.button("That’s me").click()
    arrive(pupil, "Hello, Ada")
    return teacher.page.url.split("/")[-3]


def test_with_no_voice_the_teacher_is_told_and_reads_the_test_out(new_player, phone):
    teacher = new_player(role=Teacher)
    code = small_class(teacher, phone, "years-3-4-2")
    teacher.visit(f"/room/{code}/host/tests")
    expect(teacher.page.get_by_text("This computer has no voice")).to_be_visible()
    teacher.page.get_by_role("button", name="Their devices dictate").click()
    arrive(teacher, "0 of 2 finished")
    phone.reload()
    expect(teacher.page.get_by_text("with a gap: Ada")).to_be_visible()
    phone.button("Start the test").click()
    expect(phone.page.get_by_role("img", name="blank")).to_have_count(1)

    teacher.button("I read them out").click()
    expect(phone.page.get_by_text("Wait for the next word")).to_be_visible()
    phone.page.context.set_offline(True)
    phone.page.get_by_label("Word 1 of 10").fill(teacher.page.locator(".to-read b").inner_text())
    expect(phone.page.get_by_text("Reconnecting")).to_be_visible()
    with phone.page.expect_response(lambda reply: reply.status == 204):
        phone.page.context.set_offline(False)
    teacher.button("Next word").click()
    expect(phone.page.get_by_label("Word 2 of 10")).to_be_focused()
    teacher.button("Finish and mark").click()
    expect(phone.page.get_by_text("1 of 10", exact=True)).to_be_visible()


@pytest.mark.slow
def test_pupils_are_grouped_by_tapping_and_larger_text_shows_the_whole_bank(new_player, phone):
    teacher = new_player(role=Teacher)
    phone.page.add_init_script(VOICES)
    code = small_class(teacher, phone, "years-3-4-2")
    teacher.visit(f"/room/{code}/host/pupils")
    teacher.button("Add a group").click()
    with teacher.page.expect_response("**/groups/pupil"):
        teacher.page.get_by_role("radiogroup", name="Ada").get_by_text("Red").click()
    teacher.button("Edit").first.click()
    teacher.page.get_by_label("Larger text").check()
    with teacher.page.expect_navigation():
        teacher.button("Save").click()
    follow(teacher, "This week")
    arrive(teacher, "Red 1 pupil")
    teacher.page.get_by_role("button", name="Play On their devices").click()
    expect(teacher.heading("Playing this week’s words")).to_be_visible(timeout=60_000)

    phone.button("Join the lesson").click()
    phone.button("Start").click()
    bank = phone.page.get_by_role("list", name="Words to look for").get_by_role("button")
    bank.first.tap()
    assert last_word_spoken(phone) == bank.first.inner_text()
    assert bank.count() >= 5
    for word in bank.all():
        expect(word).to_be_in_viewport(ratio=1)
    assert phone.page.locator(".cell").first.bounding_box()["width"] >= 36
