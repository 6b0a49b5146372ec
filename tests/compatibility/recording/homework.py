"""Oak's homework: finished, open, for a group, for one pupil, and with a board for each."""

from tests.compatibility.recording.lasting_class import NAME, sign_in, spell
from tests.compatibility.recording.school import (
    CAT,
    DATE,
    DAY,
    HEN,
    HOUR,
    PIG,
    REVEAL,
    RULES,
    SCORE,
)
from webapp.homework.closing import end_overdue_rounds

LONG_LIST = "blanket\nworship\ncrumble"


def set_homework(school, name, title, days, **fields):
    url, due_at = f"{school.names['oak']}/host/homework", int(school.clock.now + days * DAY)
    page = school.user("teacher").post(url, title=title, due_at=due_at, **fields).location
    school.names[f"{name}_page"] = page
    school.names[name] = f"/homework/{page.rpartition('/')[2]}"
    return school.names[name]


def begin(school, link, user, words):
    sign_in(school, user)
    school.clock.now += 10
    url = school.user(user).post(link).location
    school.guess(url, **{user: words})
    return url


def do(school, link, user, words):
    url = begin(school, link, user, words)
    school.user(user).post(f"{url}/end")
    return url


def set_and_finish(school):
    school.clock.now += 6 * HOUR
    options = {"board": PIG, "hide": "align - line up\npints - measures of milk", "tries": 2}
    link = set_homework(
        school, "finished_homework", "Measures", 2, spelling_check="true", **options
    )
    right = {"line up": "align", "measures of milk": "pints"}
    spell(school, do(school, link, "amy", "pig allign"), "amy", right | {"line up": "aline"})
    school.names["finished_try"] = do(school, link, "amy", "align pints pig")
    spell(school, school.names["finished_try"], "amy", right)
    spell(school, do(school, link, "gus", "pints"), "gus", right)
    # Bo's try is still paused when the homework falls due.
    school.user("bo").post(f"{begin(school, link, 'bo', 'pints nil')}/pause")


def close_what_is_due(school):
    """A real server does this unasked."""
    with school.app.app_context():
        end_overdue_rounds()


def leave_open(school):
    now = school.clock.now
    options = {"board": CAT, "hide": "cards - a pack of them\nstar - a far sun", "seconds": 120}
    link = set_homework(
        school, "open_homework", "Night", 3, tries=2, answers_at=int(now + 4 * DAY), **options
    )
    school.names["held_try"] = do(school, link, "amy", "star cart")
    school.names["open_try"] = begin(school, link, "dara", "star cat")
    school.user("dara").post(f"{school.names['open_try']}/pause")

    options = {"board": HEN, "mode": "tiles", "ban": "hex", "seconds": "untimed"}
    link = set_homework(school, "group_homework", "Reds only", 5, group_name="Reds", **options)
    do(school, link, "bo", "fox when")

    options = {"size": 3, "hide": "comet - a ball of ice", "help": "bank", "gentle": "true"}
    link = set_homework(
        school,
        "own_boards_homework",
        "A board each",
        6,
        own_boards="true",
        group_name="Blues",
        list_only="true",
        **options,
    )
    do(school, link, "cleo", "comet")

    options = {
        "size": 3,
        "hide": LONG_LIST,
        "help": "spoken",
        "pupil": school.names["emile"].rpartition("/")[2],
    }
    link = set_homework(school, "long_homework", "Review", 7, **options)
    do(school, link, "emile", LONG_LIST)


def note_the_homework(school):
    names = school.names
    pupils = {
        "finished_homework": ("amy",),
        "open_homework": ("amy", "dara"),
        "group_homework": ("bo",),
        "own_boards_homework": ("cleo", "dara"),
        "long_homework": ("emile",),
    }
    due = rf"(?:Due|Closed|from) {DATE}"
    terms = r"for (?:Reds|Blues)|\d words?(?: on \d boards)?|\d tr(?:y|ies)|different boards"
    efforts = rf"{NAME} (?:not started|(?:done|started)(?: \d of \d| \d+)+)"
    tries = (
        r"Try \d(?:, board \d)? \d+ (?:of \d|points)|Carry on|Start board \d|You have \d minutes"
    )
    for name, users in pupils.items():
        school.note("teacher", names[f"{name}_page"], due, terms, r"\d of \d done", efforts)
        for user in users:
            school.note(user, names[name], f"Homework for {NAME}", due, tries)
    school.note("amy", names["finished_try"], *REVEAL, SCORE)
    school.note("amy", names["held_try"], RULES, SCORE, due, r"\w+ \+\d")
    school.note("dara", names["open_try"], RULES, "Paused", "1:58", r"\w+ \+\d")
    school.note(
        "dara", names["oak"].replace("room", "join"), rf"{due} (?:not )?started", r"/homework/\w+"
    )
