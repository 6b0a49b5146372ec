"""Oak, a class with a name, a roster and cards, and its lessons in two weeks."""

import re
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

from tests.compatibility.browsing import PASSWORD
from tests.compatibility.recording.school import (
    CAFE,
    CAT,
    DATE,
    FOUND,
    HEN,
    PIG,
    PLACES,
    RULES,
    SCORE,
    TILES,
    TOTALS,
    note_history,
)
from tests.compatibility.recording.word_sets import ENGLISH, SPANISH
from webapp.classroom import classes

ROSTER = {"amy": "Amy", "bo": "Bo", "cleo": "Cleo", "dara": "Dara", "emile": "Émile"}
ROSTER |= {"finn": "Finn", "gus": "Gus", "hana": "Hana"}


NAME = "(?:Amy|Bo|Cleo|Dara|Émile|Finn|Hana|Una|Vic|Wes)"
SUPPORTS = "more_help shorter_words lower_case larger_text extra_seconds"


def enrol(school):
    teacher, roster = school.user("teacher"), "\n".join(ROSTER.values())
    page = teacher.post("/teacher/classes", name="Oak", roster=roster, password=PASSWORD).location
    school.names["oak"] = page.removesuffix("/host/class")
    teacher.post(page, roster="Amy\nBo", group_name="Reds")
    teacher.post(page, roster="Cleo\nDara\nÉmile", group_name="Blues")
    print_cards(school)
    school.edit("bo", more_help="true", shorter_words="true", extra_seconds=15)
    school.edit("cleo", lower_case="true", larger_text="true")
    school.cards["lost"] = school.cards["hana"]
    teacher.post(f"{school.names['hana']}/card")
    print_cards(school)


def print_cards(school):
    console = f"{school.names['oak']}/host"
    with patch.object(classes, "qr_code", wraps=classes.qr_code) as drawn:
        page = school.user("teacher").sees(f"{console}/cards")
    for (user, name), call in zip(ROSTER.items(), drawn.call_args_list, strict=True):
        address = urlsplit(call.args[0])
        (pupil,), (number,) = parse_qs(address.query).values()
        assert re.search(rf"{name}\D+{number[:3]} ?{number[3:]}", page.text), page
        school.cards[user] = {
            "name": name,
            "number": number,
            "qr": f"{address.path}?{address.query}",
        }
        school.names[user] = f"{console}/players/{pupil}"


def sign_in(school, user):
    join, pupil = school.names["oak"].replace("room", "join"), school.names[user].rpartition("/")[2]
    school.user(user).post(f"{join}/card", pupil=pupil, card=school.cards[user]["number"])


def open_lesson(school, *pupils):
    room = school.names["oak"]
    school.user("teacher").post(f"{room}/host/lesson", fresh="true")
    for user in pupils:
        sign_in(school, user)
        school.user(user).post(room.replace("room", "join"))
    return f"{room}/host"


def spell(school, url, user, answers, looked="", is_done=True):
    """`answers` has what is typed for each clue. The check stops at a clue that it lacks."""
    for number in range(1, len(answers) + 1):
        page = school.user(user).sees(f"{url}/check")
        clue = next(clue for clue in answers if clue in page)
        has_looked = str(clue == looked).lower()
        school.user(user).post(
            f"{url}/check", number=number, typed=answers[clue], looked=has_looked
        )
    if is_done:
        school.user(user).post(f"{url}/check", done="true")


def teach_the_first_lesson(school):
    teacher, room = school.user("teacher"), school.names["oak"]
    console = open_lesson(school, "amy", "bo", "cleo", "dara", "finn", "gus")
    school.join(room, "una", "Una")
    url = school.start("check_round", console, 1, board=HEN, hide=ENGLISH, spelling_check="true")
    school.guess(url, amy="whole folk whelk hen", bo="folk fox", cleo="welk whole", dara="hole")
    school.guess(url, finn="when folk", gus="whelk lone", una="hen")
    school.clock.now += 120
    right = {"all of it": "whole", "people": "folk", "a sea snail": "whelk"}
    spell(school, url, "amy", right)
    spell(school, url, "bo", right | {"a sea snail": "wellk"}, looked="all of it")
    spell(school, url, "gus", right | {"people": "foke"})
    teacher.post(f"{console}/reveal", forward="true")

    url = school.start("oak_survival_round", console, 2, board=PIG, mode="survival", min_length=4)
    school.guess(url, amy="align zzzz", bo="pig pints", cleo="snip zzzz qqqq xxxx", gus="lint zzzz")
    school.clock.now += 120

    url = school.start(
        "oak_refill_round", console, 3, board=CAT, mode="refill", ban="rat", allow="jor"
    )
    school.guess(url, amy="cart oxcarts", dara="star jor", finn="rat cat")
    school.clock.now += 120
    school.user("cleo").post(f"{url}/guesses", word="cards", typed_at=30)
    teacher.post(f"{url}/late-words")


def teach_the_second_lesson(school):
    """Dara is away, Hana has never come, and Una was a guest at the first lesson alone."""
    teacher, room = school.user("teacher"), school.names["oak"]
    console = open_lesson(school, "amy", "bo", "cleo", "emile", "finn", "gus")
    school.join(room, "vic", "Vic")
    school.join(room, "wes", "Wes")
    teacher.post(f"{console}/teams", teams=2)
    for place, user in enumerate(("amy", "bo", "cleo", "emile", "finn", "gus", "vic", "wes")):
        school.edit(user, team=place % 2)
    url = school.start("oak_tiles_round", console, 1, board=CAT, mode="tiles")
    school.guess(url, amy="cart", bo="cat", emile="oxcarts", finn="star", gus="cards", wes="rods")
    school.clock.now += 120
    teacher.post(f"{console}/teams", teams=0)

    url = school.start("oak_together_round", console, 2, board=PIG, mode="together")
    school.guess(url, amy="pig", cleo="pig align", vic="nil", finn="pints")
    school.clock.now += 120

    url = school.start("oak_clear_round", console, 3, board="CAT-XXX-DOG", mode="clear")
    school.guess(url, amy="cat dog", emile="dog")
    teacher.post(f"{url}/end")
    school.edit("finn", removed="true")
    school.edit("wes", removed="true", erased="true")

    teacher.post(f"{console}/settings", show_rare="true", show_hints="true", show_podium="false")
    spanish = {"words": "es", "hide": SPANISH, "list_only": "true", "spelling_check": "true"}
    url = school.start("oak_spanish_round", console, 4, board=CAFE, **spanish)
    school.guess(url, amy="cafe año", bo="faena", emile="cafe faena año")
    school.clock.now += 120
    # This word waits for the teacher, and most of the class have yet to do the check.
    school.user("cleo").post(f"{url}/guesses", word="faena", typed_at=30)
    spell(school, url, "emile", {"coffee": "cafe", "year": "año", "task": "faena"})
    spell(school, url, "amy", {"coffee": "café", "year": "anyo", "task": "faena"}, is_done=False)

    teacher.post(f"{school.names['gus']}/delete")
    teacher.post(f"{console}/settings", generated_names="true", show_leaderboard="false")
    teacher.post(
        f"{console}/options", size=3, hide="magma - molten rock", help="letters", seconds=90
    )
    teacher.get(f"{console}/print?paper=letter")


def note_the_lessons(school):
    names, room = school.names, school.names["oak"]
    console, page = f"{room}/host", f"{room}/host/class"
    states = rf"{NAME}(?: support| \+15 s| not here| removed| words erased| \d+ \d\w\w)+"
    late = r"held up 1 word, typed in time by Cleo"
    school.note(
        "teacher", console, "Round 4 is over", "Round 5: magma", states, late, names["oak_recovery"]
    )
    options = "size mode help words list_only spelling_check paper"
    switches = "locked generated_names show_leaderboard show_hints show_rare"
    school.note_choices("teacher", console, f"{options} {switches}")
    homework = (
        rf"(?:Review|A board each|Reds only|Night|Measures) \w+ {DATE}[ ·A-Za-z]* \d of \d done"
    )
    school.note(
        "teacher", page, "7 pupils", rf"{DATE} \d rounds", homework, rf"{NAME} (?:Reds|Blues)"
    )
    school.note("teacher", f"{console}/cards", r"\d{3} \d{3}")
    school.note("teacher", f"{console}/key?round=5", TILES, TOTALS)
    school.note("teacher", f"{room}/projector", "Spelling check", "1 of 5 finished")
    for user in ("amy", "bo", "cleo"):
        school.note_choices("teacher", names[user], SUPPORTS)

    lessons = re.findall(r"\?lesson=[\d.]+", school.user("teacher").get(page).text)
    for query in dict.fromkeys(["", *lessons]):
        school.download(f"{console}/players.csv{query}")
        school.download(f"{console}/words.csv{query}")
    school.download(f"{console}/spelling.csv")

    for user in ("amy", "bo", "cleo", "dara", "emile", "una", "vic"):
        note_history(school, user, r"/round/\w+")
    for user in ("dara", "una"):
        school.note(user, room, f"Hello, {NAME}", "not in the lesson")
    for user in ("finn", "wes"):
        school.note(user, room, "You have been removed")
    school.note("bo", room, "Spelling check")
    school.note("emile", room, r"Round 4 · Émile", r"19 points", PLACES)
    school.note("amy", f"{names['oak_spanish_round']}/check", "anyo")
    school.note("amy", f"{room}/rounds/1", RULES, SCORE, FOUND, PLACES)
    school.note("amy", f"{room}/rounds/2", RULES, SCORE, FOUND, r"\d+ common words together")
    school.note("amy", f"{room}/rounds/3", RULES, SCORE, FOUND, PLACES)
    for name in ("check_round", "oak_survival_round", "oak_refill_round"):
        school.note("amy", names[name], RULES, TILES, SCORE, FOUND, PLACES)


def note_the_progress(school):
    names, progress = school.names, f"{school.names['oak']}/host/progress"
    marks = r"(?: unaided| with help| not tried| misspelt \w+){12}"
    school.note("teacher", progress, rf"{NAME}(?: \d of \d| \d rounds)+")
    school.note("teacher", f"{progress}/words", NAME + marks)
    school.download(f"{progress}.csv")
    school.download(f"{progress}/words.csv")
    for field, name in {"set": "english_set", "homework": "finished_homework"}.items():
        school.download(f"{progress}/words.csv?{field}={names[name].rpartition('/')[2]}")
    counts = (r"\d+ rounds played", r"\d+ words met, \d+ spelt unaided and \d+ with help")
    details = (r"\w+ as (?:anyo|wel+k)", r"\d+ Sep \d of \d \d rounds", r"Homework done: \d of \d")
    for user in ("amy", "bo", "cleo"):
        school.note(
            "teacher", f"{progress}/pupils/{names[user].rpartition('/')[2]}", *counts, *details
        )
