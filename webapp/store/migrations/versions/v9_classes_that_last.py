"""Named classes with rosters and lessons, word sets, homework, and boards that are kept secret."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "9"
down_revision = "8"

_ANSWER_FIELDS = ("word", "path", "common", "hidden", "added", "spelling", "clue")


def upgrade() -> None:
    _add_tables()
    _add("rooms", sa.String, "''", "name")
    _add("rooms", sa.Double, "0", "lesson")
    _add("rooms", sa.Integer, "0", "pupils_deleted")
    _add("players", sa.String, "''", "card", "group_name")
    _add("players", sa.Boolean, "false", "away")
    _extend_puzzles()
    _extend_rounds()


def _add_tables() -> None:
    op.create_table(
        "homework",
        sa.Column("id", sa.String),
        sa.Column("room_id", sa.Integer, nullable=False, index=True),
        sa.Column("title", sa.String, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("puzzle_ids", sa.JSON, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("answers_at", sa.Double, nullable=False),
        sa.Column("group_name", sa.String),
        sa.Column("pupil_ids", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_homework"),
        _part_of("homework", "room_id", "rooms"),
    )
    op.create_table(
        "word_sets",
        sa.Column("id", sa.String),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("entries", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_word_sets"),
    )
    op.create_table(
        "word_set_owners",
        sa.Column("word_set_id", sa.String),
        sa.Column("browser", sa.String, index=True),
        sa.PrimaryKeyConstraint("word_set_id", "browser", name="pk_word_set_owners"),
        _part_of("word_set_owners", "word_set_id", "word_sets"),
    )
    op.create_table(
        "teacher_links",
        sa.Column("browser", sa.String),
        sa.Column("token", sa.String, nullable=False, index=True, unique=True),
        sa.PrimaryKeyConstraint("browser", name="pk_teacher_links"),
    )


def _extend_puzzles() -> None:
    _add("puzzles", sa.JSON, "'[]'", "hidden")
    _add("puzzles", sa.Boolean, "false", "is_secret")
    for name in ("board_key", "homework_id"):
        op.add_column("puzzles", sa.Column(name, sa.String, index=True))

    db, columns = op.get_bind(), [sa.column(name, sa.JSON) for name in ("answers", "hidden")]
    puzzles = sa.table("puzzles", sa.column("id"), sa.column("dealt_size"), *columns)
    for key in db.scalars(sa.select(puzzles.c.id).where(puzzles.c.dealt_size.is_(None))).all():
        stored = db.scalars(sa.select(puzzles.c.answers).where(puzzles.c.id == key)).one()
        answers = (dict(zip(_ANSWER_FIELDS, answer, strict=False)) for answer in stored)
        if hidden := [
            (a["word"], a["spelling"], a.get("clue", "")) for a in answers if a["hidden"]
        ]:
            db.execute(puzzles.update().where(puzzles.c.id == key).values(hidden=hidden))


def _extend_rounds() -> None:
    """SQLite alters a table by copying and dropping it, which would delete its children's rows."""
    children = ("finds", "tries") if op.get_bind().dialect.name == "sqlite" else ()
    for child in children:
        op.execute(f"CREATE TABLE saved_{child} AS SELECT * FROM {child}")
        op.execute(f"DELETE FROM {child}")
    with op.batch_alter_table("rounds") as table:
        table.add_column(sa.Column("lesson", sa.Double, server_default=sa.text("0")))
        table.drop_constraint("uq_rounds_room_id_number", type_="unique")
        table.create_unique_constraint(
            "uq_rounds_room_id_lesson_number", ["room_id", "lesson", "number"]
        )
        for name, kind, parent in (
            ("homework_id", sa.String(), "homework"),
            ("pupil_id", sa.Integer(), "players"),
        ):
            table.add_column(sa.Column(name, kind))
            table.create_foreign_key(
                f"fk_rounds_{name}", parent, [name], ["id"], ondelete="CASCADE"
            )
            table.create_index(f"ix_rounds_{name}", [name])
    for child in children:
        op.execute(f"INSERT INTO {child} SELECT * FROM saved_{child}")
        op.drop_table(f"saved_{child}")
    is_open = sa.text("homework_id IS NOT NULL AND ended_at IS NULL")
    op.create_index(
        "ix_rounds_left_open",
        "rounds",
        ["homework_id"],
        sqlite_where=is_open,
        postgresql_where=is_open,
    )


def _add(table: str, kind: type[sa.types.TypeEngine[Any]], default: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=sa.text(default)))


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )
