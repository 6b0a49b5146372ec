"""These run on SQLite and on PostgreSQL, as does every test that has an `app`."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect

from e2e.server import wait_until
from tests.webapp.conftest import on_sqlite
from webapp.game.puzzles import Answer
from webapp.server.preparing import prepare
from webapp.settings import Settings, SetupError
from webapp.store import OvertakenError, locks, open_database, rounds
from webapp.store.migrations import migrate
from webapp.store.prepared import plain
from webapp.store.tables import metadata, rooms, spent_links


@pytest.fixture
def database(settings):
    """An empty one."""
    with closing(open_database(settings.database)) as database:
        yield database


def execute(database, *statements):
    with database.writing() as db:
        for statement in statements:
            db.exec_driver_sql(statement)


def tables_of(database):
    with database.reading() as db:
        return inspect(db).get_table_names()


def secret_key(settings):
    storage = prepare(settings)
    storage.database.close()
    return storage.secret_key


def test_the_migrations_build_todays_schema(services):
    with services.database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_round_stored_by_the_first_schema_still_opens(database):
    migrate(database, up_to="1")
    execute(
        database,
        "INSERT INTO rooms VALUES (1, 0)",
        """INSERT INTO rounds (id, room_id, number, grid, ways, min_length, scoring, started_at,
                               seconds_paused, overtime)
           VALUES ('old', 1, 1, '[["c", "a", "t"]]', 8, 3, 'every-word', 0, 0, 0)""",
        "INSERT INTO answers VALUES ('old', 'cat', '[0, 1, 2]', true, false, false)",
    )
    migrate(database)
    with database.reading() as db:
        assert rounds.get(db, "old").puzzle.lexicon.key == "standard"
        assert rounds.get(db, "old").answers == {"cat": Answer("cat", (0, 1, 2), common=True)}


def test_a_migration_that_fails_changes_nothing(database):
    migrate(database, up_to="3")
    execute(database, "CREATE INDEX ix_finds_round_id_id ON finds (word)")
    with pytest.raises(Exception, match="already exists"):
        migrate(database)
    assert "secret_keys" not in tables_of(database)


def test_a_secret_key_from_the_third_schema_moves_into_the_database(database, settings):
    migrate(database, up_to="3")
    (file := settings.data_dir / "secret-key").write_text("abc123\n")
    execute(database, "CREATE INDEX ix_finds_round_id_id ON finds (word)")
    with pytest.raises(Exception, match="already exists"):
        prepare(settings)
    assert file.exists()
    execute(database, "DROP INDEX ix_finds_round_id_id")
    assert (secret_key(settings), file.exists(), secret_key(settings)) == (
        "abc123",
        False,
        "abc123",
    )
    file.write_text("another database's")
    assert (secret_key(settings), file.exists()) == ("abc123", True)


@pytest.mark.posix
def test_an_sqlite_file_is_made_once_and_kept_private(tmp_path):
    settings = Settings(tmp_path / "new 100% odd?" / "folder")
    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(secret_key, [settings] * 4))
    assert [len(key) for key in keys] == [64]
    assert settings.database_file.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_version_is_refused_untouched(database, settings):
    migrate(database)
    execute(database, "UPDATE alembic_version SET version_num = 'future'")
    with pytest.raises(SetupError, match="newer version"):
        prepare(settings)
    with database.reading() as db:
        assert MigrationContext.configure(db).get_current_revision() == "future"


def test_another_programs_database_is_refused_untouched(database, settings):
    execute(database, "CREATE TABLE marks (pupil TEXT)")
    with pytest.raises(SetupError, match="another program"):
        prepare(settings)
    assert tables_of(database) == ["marks"]


def test_a_postgres_that_cannot_serve_is_refused_at_the_start(postgres, tmp_path):
    with postgres.database("ENCODING LATIN1 TEMPLATE template0") as url:
        with pytest.raises(SetupError, match=r"its encoding is LATIN1.*createdb"):
            prepare(Settings(tmp_path, database_url=url))
        with pytest.raises(SetupError, match="Check any options"):
            prepare(Settings(tmp_path, database_url=f"{url}?connect_timeout=soon"))


@pytest.mark.parametrize("ending", ["", "-shm"])
def test_a_read_only_file_is_named_at_the_start(tmp_path, monkeypatch, ending):
    (tmp_path / f"wordtrail.sqlite3{ending}").touch(mode=0o400)
    # Root may write to anything.
    monkeypatch.setattr("os.access", lambda file, _: file.exists() and file.stat().st_mode & 0o200)
    with pytest.raises(SetupError, match=rf"Cannot write to .*sqlite3{ending}\. .*chmod"):
        prepare(Settings(tmp_path))


def test_an_old_sqlite_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(SetupError, match=r"needs 3\.35 or later\. Use a newer Python"):
        prepare(Settings(tmp_path))


def test_a_damaged_file_is_explained(tmp_path):
    Settings(tmp_path).database_file.write_text("This is no database, however long it goes on." * 9)
    with pytest.raises(SetupError, match=r"is damaged.*\n.*wordtrail restore FILE --data-dir"):
        prepare(Settings(tmp_path))


@pytest.mark.parametrize("in_one_room", [False, True])
def test_writers_in_different_workers_take_turns(teacher, settings, services, clock, in_one_room):
    teacher.start_round()
    room_locks = [locks.room(teacher.code.lower()), locks.room_of(teacher.lesson.current.round.id)]

    def count_to_fifty(lock):
        with closing(open_database(settings.database)) as database:
            for _ in range(50):
                with database.writing(lock) as db:
                    count = db.execute(rooms.select()).one().active_at
                    db.execute(rooms.update().values(active_at=count + 1))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count_to_fifty, room_locks * 2 if in_one_room else [locks.SERVER] * 4))
    with services.database.reading() as db:
        assert db.execute(rooms.select()).one().active_at == clock.now - 3 + 200


def test_a_reader_sees_one_moment(database):
    migrate(database)
    with database.reading() as db:
        assert db.execute(rooms.select()).all() == []
        execute(database, "INSERT INTO rooms (id, active_at) VALUES (1, 0)")
        assert db.execute(rooms.select()).all() == []


def test_a_transaction_that_raises_saves_nothing(database):
    migrate(database)

    def change_my_mind():
        with database.writing() as db:
            db.execute(rooms.insert().values(active_at=0))
            raise KeyError

    with pytest.raises(KeyError):
        change_my_mind()
    with database.writing() as db:
        assert db.execute(rooms.select()).all() == []


@on_sqlite
def test_a_word_is_not_accepted_while_another_program_holds_the_file(
    visitor, settings, monkeypatch
):
    visitor.start()
    monkeypatch.setattr("webapp.store.sqlite.PATIENCE_SECONDS", 0)
    with closing(sqlite3.connect(settings.database_file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "not saved" in visitor.guess("leap")
    assert "accepted" in visitor.guess("leap")


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
class TestPostgres:
    def test_a_server_whose_clock_is_wrong_keeps_the_databases_time(self, settings, monkeypatch):
        true_time = time.time
        monkeypatch.setattr("time.time", lambda: true_time() + 3600)
        with closing(prepare(settings).database) as database:
            assert database.now() == pytest.approx(true_time(), abs=60)

    def test_one_rooms_writer_holds_up_no_other(self, app, teacher, visitor, services):
        visitor.start()
        with services.database.writing(locks.room(teacher.code)):
            assert "accepted" in visitor.guess("leap")

    def test_a_change_to_a_class_is_sent_to_listeners(self, teacher, services):
        services.database.wait_for_news()
        teacher.admit("Ada")
        assert list(services.database._listener.notifies(timeout=30, stop_after=1))

    @pytest.mark.parametrize(
        ("password", "name", "cause"),
        [
            ("hunter2", "postgres", "password authentication failed"),
            ("hunter2%zz", "postgres", "write % as %25"),
            ("hunter2@hunter2", "postgres", "@ as %40"),
            (None, "nowhere", "does not exist"),
        ],
    )
    def test_a_bad_url_is_explained_without_its_password(
        self, postgres, settings, password, name, cause
    ):
        password = password or postgres.password
        settings = replace(
            settings, database_url=postgres.url(name).replace(postgres.password, password)
        )
        with pytest.raises(SetupError, match=cause) as refusal:
            prepare(settings)
        assert password[:7] not in f"{refusal.value} {settings}"


@on_sqlite
def test_words_that_wait_together_share_a_commit_and_fail_alone(services):
    database, commits = services.database, []

    def write(key):
        def insert(db):
            plain(db).set_trace_callback(lambda sql: commits.append(sql) if sql == "COMMIT" else 0)
            db.execute(spent_links.insert().values([{"id": f"{key} first"}, {"id": key[0]}]))

        with suppress(OvertakenError):
            database.write_together(insert)
            return key

    with ThreadPoolExecutor(3) as pool, database.writing() as db:
        assert db.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        waiting = []
        for key in ("a1", "a2", "b1"):
            waiting.append(pool.submit(write, key))
            wait_until(lambda: len(database._waiting.writes) == len(waiting), "it waits")
    assert [each.result() for each in waiting] == ["a1", None, "b1"]
    with database.reading() as db:
        assert sorted(db.scalars(spent_links.select())) == ["a", "a1 first", "b", "b1 first"]
    assert commits == ["COMMIT"]
