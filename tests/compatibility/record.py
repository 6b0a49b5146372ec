"""Freeze what a release stores. In its checkout: python -m tests.compatibility.record COMMIT

This plays a school's week over HTTP, with real task processes, and writes a folder named COMMIT:

- rows.json is every row of the SQLite database, with binary values in hexadecimal.
- record.json has the cookies, addresses and cards, and the facts and CSV rows that users saw.

Read a new record before keeping it. A wrong result must be left out, since it may be corrected.
"""

import json
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.compatibility.browsing import PASSWORD, Clock, serving
from tests.compatibility.recording import (
    friends,
    homework,
    lab,
    lasting_class,
    quick_classes,
    solo,
    word_sets,
)
from tests.compatibility.recording.school import DAY, School
from webapp.settings import Settings

MORNING = 1_789_981_200.0  # 09:00 UTC on Monday 21 September 2026.


def play(school, settings):
    own_list = settings.data_dir / "school.txt"
    own_list.write_text(solo.OWN_LIST, encoding="utf-8")
    with serving(replace(settings, words=own_list), school.clock) as app:
        school.move_to(app)
        solo.play_with_the_servers_own_list(school)

    with serving(settings, school.clock) as app:
        school.move_to(app)
        word_sets.save_and_share(school)
        lasting_class.enrol(school)
        lasting_class.teach_the_first_lesson(school)
        homework.set_and_finish(school)
        school.clock.now = MORNING - DAY
        solo.start_a_streak(school)

        school.clock.now = MORNING
        homework.close_what_is_due(school)
        homework.leave_open(school)
        quick_classes.teach_a_class(school)
        quick_classes.teach_with_no_devices(school)
        solo.play_alone(school)
        solo.play_each_way(school)
        friends.play_together(school)
        friends.challenge(school)
        lasting_class.teach_the_second_lesson(school)
        word_sets.use_a_second_browser(school)
        lab.experiment(school)
        solo.leave_rounds_unfinished(school)
        quick_classes.pause_a_class(school)
        friends.offer_a_history(school)

        quick_classes.note_the_class(school)
        lasting_class.note_the_lessons(school)
        lasting_class.note_the_progress(school)
        homework.note_the_homework(school)
        word_sets.note_the_sets(school)
        solo.note_solo_rounds(school)
        solo.note_each_way(school)
        friends.note_the_friends(school)
        lab.queue_tasks(school, settings)


def rows_of(file):
    """Each table's column names and then its rows."""
    with closing(sqlite3.connect(file)) as db:
        step = db.execute("SELECT version_num FROM alembic_version").fetchone()[0]
        tables = {}
        for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if name not in ("alembic_version", "sqlite_sequence"):
                rows = db.execute(f"SELECT * FROM {name}")
                tables[name] = [[column[0] for column in rows.description], *rows]
    empty = [name for name, rows in tables.items() if len(rows) == 1]
    assert not empty, f"the school leaves these tables empty: {empty}"
    return {"step": step, "tables": tables}


def as_json(value, indent=""):
    """One row, or one page's facts, on each line."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{as_json(key)}: {as_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list):
        return "[\n" + ",\n".join(inner + as_json(row) for row in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False, default=bytes.hex)


def record(folder, data_dir):
    # With a public address, no link holds that of the machine that records it.
    site = "http://school.example"
    settings = Settings(data_dir, race_budget=0.05, host_password=PASSWORD, public_url=site)
    school = School(Clock(MORNING - 6 * DAY))
    play(school, settings)
    kept = {name: getattr(school, name) for name in ("names", "cards", "shown", "chosen", "tables")}
    files = {
        "rows.json": rows_of(settings.database_file),
        "record.json": {"now": school.clock.now, "browsers": school.cookies(), **kept},
    }
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_text(as_json(content) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        record(Path(__file__).parent / sys.argv[1], Path(scratch))
