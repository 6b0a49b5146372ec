import sqlite3
from contextlib import closing

from sqlalchemy import func, select

from tests.webapp.conftest import Teacher, on_sqlite, text_of
from webapp.app import do_chores
from webapp.store.tables import metadata

DAY = 24 * 60 * 60


def tables_in_use(services):
    with services.database.reading() as db:
        counts = {
            n: db.scalar(select(func.count()).select_from(t)) for n, t in metadata.tables.items()
        }
    return {name for name, count in counts.items() if count}


def test_a_teacher_deletes_all_of_a_class_at_once(teacher, services, visitor):
    (pupil,) = teacher.admit("Ada")
    teacher.start_round()
    pupil.guess("leap")
    visitor.post(f"/join/{teacher.code}/claim", name="Ada")
    assert {"finds", "claims", "puzzles", "tasks"} < tables_in_use(services)
    home = teacher.client.get(teacher.control("delete").location)
    assert f"Class {teacher.code} has been deleted" in text_of(home)
    assert "has been deleted" not in teacher.client.get("/").text
    assert tables_in_use(services) == {"secret_keys"}
    assert "the class has been deleted" in teacher.screen_of(pupil)
    assert "no such round" in pupil.guess("loot")


def test_a_class_is_deleted_thirty_days_after_its_last_use(app, teacher, visitor, clock, caplog):
    revisited = Teacher(app)
    visitor.start()
    clock.now += 30 * DAY - 1
    with app.app_context():
        do_chores()
    assert teacher.lesson
    revisited.client.get(revisited.console)
    clock.now += 2
    with app.app_context():
        do_chores()
    assert teacher.client.get(teacher.console).status_code == 404
    assert revisited.client.get(revisited.console).status_code == 200
    assert "All words" in visitor.sees()
    assert caplog.text.count("Deleted a class that was unused for 30 days") == 1


def test_a_code_that_is_given_out_again_shows_nothing_of_the_old_class(app, teacher, monkeypatch):
    teacher.admit("Ada")
    assert teacher.lesson.pupils
    teacher.control("delete")
    monkeypatch.setattr("webapp.play.starting.new_code", lambda *_: teacher.code)
    successor = Teacher(app)
    successor.admit("Bo")
    assert [pupil.name for pupil in successor.lesson.pupils] == ["Bo"]


@on_sqlite
def test_deleted_names_cannot_be_read_from_the_file(teacher, settings):
    def stored():
        return b"".join(file.read_bytes() for file in settings.data_dir.glob("*.sqlite3*"))

    teacher.admit("Zebedee")
    with closing(sqlite3.connect(settings.database_file)) as db:
        db.execute("PRAGMA wal_checkpoint")
    assert b"Zebedee" in stored()
    teacher.control("delete")
    assert b"Zebedee" not in stored()
