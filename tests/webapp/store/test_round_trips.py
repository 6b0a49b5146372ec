"""What the busiest requests ask of the database. On PostgreSQL, round trips cost the most."""

import re
from contextlib import contextmanager

import pytest

from webapp.store import rounds
from webapp.store.prepared import plain


@pytest.fixture
def expect_at_most(services, database_url, monkeypatch, tmp_path):
    """Counts as each driver reports it: SQLite's statements, or PostgreSQL's round trips."""
    kind, used, statements = type(services.database), set(), []
    begin = kind._begin

    @contextmanager
    def counting(most, on_postgres=None):
        def begin_traced(database, db, *how):
            if (connection := plain(db)) not in used:
                used.add(connection)
                if database_url:
                    connection.pgconn.trace(trace.fileno())
                else:
                    connection.set_trace_callback(statements.append)
            begin(database, db, *how)

        with (tmp_path / "trace").open("w+") as trace, monkeypatch.context() as patch:
            patch.setattr(kind, "_begin", begin_traced)
            yield
            while used:
                connection = used.pop()
                connection.pgconn.untrace() if database_url else connection.set_trace_callback(None)
            trace.seek(0)
            sent = statements or re.findall(r"\tF\t\d+\t(?:Query|Execute).*", trace.read())
        assert 0 < len(sent) <= ((database_url and on_postgres) or most), "\n".join(sent)
        statements.clear()

    return counting


@pytest.fixture(params=[1, 12], ids="{} others".format)
def ada(request, teacher):
    return teacher.admit("Ada", *(f"Pupil {number}" for number in range(request.param)))[0]


def test_a_guess(teacher, ada, expect_at_most):
    teacher.start_round()
    ada.guess("loot")
    with expect_at_most(4, on_postgres=2):
        assert "accepted" in ada.guess("leap")
    with expect_at_most(1):
        assert "not on the board" in ada.guess("zebra")


def test_a_start(teacher, ada, expect_at_most):
    """The count includes dealing the next board, which the server does a second later."""
    with expect_at_most(40):
        assert teacher.control("start", number=1).status_code == 204


def test_a_reveal(teacher, ada, clock, expect_at_most):
    teacher.start_round()
    ada.guess("leap")
    clock.now += 60
    with expect_at_most(20):  # The first screen closes the round, and reads it for the rest.
        assert "Ada 1 point" in teacher.screen_of(ada)
    for part, shown in (("", "Ada 1 point"), ("/words/1", "koala")):
        with expect_at_most(1):
            assert shown in teacher.screen_of(ada, part)


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_a_word_does_not_wait_for_another_in_its_room(teacher, services, clock):
    _, bo = teacher.admit("Ada", "Bo")
    teacher.start_round()
    lesson = teacher.lesson
    with services.database.writing() as db:  # PostgreSQL would end this if Bo waited for it.
        rounds.add_find(db, lesson.current.round, lesson.register.here[0], "parole", clock.now)
        assert "accepted" in bo.guess("leap")
    assert teacher.scores() == [(1, "Ada", 3), (2, "Bo", 1)]
