"""Puzzles apart from rounds, rules and seats for each round, and one table of rooms and of tasks.

A round's puzzle takes the round's id, so the addresses of the lab's boards stay as they were.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from secrets import token_hex
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"

_Row = dict[str, Any]
_PUZZLE_COLUMNS = (
    *("grid", "ways", "dealt_size", "min_length", "word_list", "word_count", "own_letters"),
    *("difficulty", "long_word"),
)
_ANSWER_FIELDS = ("word", "path", "common", "hidden", "added", "spelling")
_SWITCHES = ("locked", "generated_names", "show_leaderboard", "show_hints")
_COUNTERS = ("reveal_step", "version", "pupils_version", "finds_version")


def upgrade() -> None:
    _add_tables_and_columns()
    tables = sa.MetaData()
    tables.reflect(op.get_bind())
    _move_rounds(tables.tables)
    _move_classes(tables.tables)
    _move_dailies_and_jobs(tables.tables)
    for name in ("timings", "growth_points"):
        with _rebuilding(name) as table:
            table.drop_constraint(f"fk_{name}_round_id", type_="foreignkey")
            table.alter_column("round_id", new_column_name="puzzle_id")
        with _rebuilding(name) as table:
            _make_part_of_puzzle(table, name)
    _drop_what_has_moved()


def _add_tables_and_columns() -> None:
    op.create_table(
        "puzzles",
        sa.Column("id", sa.String),
        sa.Column("room_id", sa.Integer, index=True),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("grid", sa.JSON, nullable=False),
        sa.Column("ways", sa.Integer, nullable=False),
        sa.Column("dealt_size", sa.Integer),
        sa.Column("min_length", sa.Integer, nullable=False),
        sa.Column("word_list", sa.String, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("own_letters", sa.String),
        sa.Column("difficulty", sa.String, nullable=False),
        sa.Column("long_word", sa.Integer),
        sa.Column("answers", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_puzzles"),
        _part_of("puzzles", "room_id", "rooms"),
    )
    op.create_table(
        "tasks",
        sa.Column("id", sa.Integer),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("puzzle_id", sa.String, index=True),
        sa.Column("arguments", sa.JSON, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("progress", sa.Double),
        sa.Column("server", sa.String),
        sa.Column("bell", sa.Integer),
        sa.Column("asked_at", sa.Double),
        sa.Column("upload", sa.LargeBinary),
        sa.Column("reply", sa.JSON),
        sa.PrimaryKeyConstraint("id", name="pk_tasks"),
        _part_of("tasks", "puzzle_id", "puzzles"),
        sqlite_autoincrement=True,
    )
    op.drop_index("ix_rooms_created_at")
    op.alter_column("rooms", "created_at", new_column_name="active_at")
    op.create_index("ix_rooms_active_at", "rooms", ["active_at"])
    for name in ("code", "recovery_token"):
        op.add_column("rooms", sa.Column(name, sa.String))
        op.create_index(f"ix_rooms_{name}", "rooms", [name], unique=True)
    has = sa.text("code IS NOT NULL")
    op.create_index(
        "ix_rooms_with_codes", "rooms", ["active_at"], sqlite_where=has, postgresql_where=has
    )
    op.add_column("rooms", sa.Column("outline", sa.JSON))
    _add_required("rooms", sa.JSON, "'{}'", "rules", "next_options")
    _add_required("rooms", sa.Boolean, "false", *_SWITCHES)
    _add_required("rooms", sa.Integer, "0", *_COUNTERS)
    _add_required("players", sa.Boolean, "false", "erased")
    _add_required("rounds", sa.JSON, "'{}'", "rules", "seats", "rulings")
    for table in ("rounds", "dailies"):
        _add_required(table, sa.String, "''", "puzzle_id")


def _move_rounds(tables: Any) -> None:
    rooms, rounds, answers = tables["rooms"], tables["rounds"], tables["answers"]
    for room in _rows(rooms):
        the_class = next(iter(_rows(tables["classes"], id=room["id"])), None)
        players = _rows(tables["players"], room_id=room["id"])
        for round_ in _rows(rounds, room_id=room["id"]):
            words = sorted(_rows(answers, round_id=round_["id"]), key=lambda row: row["word"])
            accepted = [word for word in words if word["added"] and not word["hidden"]]
            ruled = [word for word in words if word["struck"] or word in accepted]
            is_in_lab = round_["id"].startswith("lab-")
            _add_puzzle(
                tables,
                {name: round_[name] for name in ("id", *_PUZZLE_COLUMNS)},
                [word for word in words if word not in accepted],
                None if is_in_lab else room["id"],
                round_["started_at"],
            )
            # Until its teams were changed, a round had no lineup, and went by its room's.
            lineup = round_["lineup"] or {
                "teams": the_class["teams"] if the_class else 0,
                "team_of": [(player["id"], player["team"]) for player in players],
            }
            team_of, level = dict(lineup["team_of"]), (round_["opponent"] or {}).get("level")
            badge = "class" if the_class else "daily" if round_["day"] else ""
            there = (p for p in players if p["first_round"] <= round_["number"])
            # When a pupil was removed is not known, so they are seated only where they played.
            seated = (
                p["id"]
                for p in there
                if not p["removed"]
                or _rows(tables["finds"], round_id=round_["id"], player_id=p["id"])
            )
            _update(
                rounds,
                rounds.c.id == round_["id"],
                puzzle_id=round_["id"],
                rules=_rules(badge, round_["seconds"], round_["scoring"], level, lineup["teams"]),
                seats=[(player_id, team_of.get(player_id)) for player_id in sorted(seated)],
                rulings={word["word"]: not word["struck"] for word in ruled},
            )
    # A removed pupil was left out of every round, and so stays until they are readmitted.
    op.execute("UPDATE players SET erased = removed")


def _move_classes(tables: Any) -> None:
    rooms = tables["rooms"]
    _update(rooms, sa.true(), rules=_rules("", 180, "every-word", None, 0))
    for room in _rows(tables["classes"]):
        outline = sa.null()
        for stored in _rows(tables["plans"], room_id=room["id"]):
            ids = _add_plan(tables, stored["plan"], room["id"], room["active_at"])
            outline = room["outline"] | {"puzzle_ids": ids}
        kept = ("code", "recovery_token", "next_options", "active_at", *_SWITCHES, *_COUNTERS)
        rules = _rules("class", 180, room["scoring"], room["computer"], room["teams"])
        values = {name: room[name] for name in kept}
        _update(rooms, rooms.c.id == room["id"], rules=rules, outline=outline, **values)


def _move_dailies_and_jobs(tables: Any) -> None:
    dailies = tables["dailies"]
    for daily in _rows(dailies):
        puzzle_id = _add_plan(tables, daily["plan"], None, 0)[0]
        _update(dailies, dailies.c.day == daily["day"], puzzle_id=puzzle_id)
    for job in sorted(_rows(tables["jobs"]), key=lambda job: job["id"]):
        task = {"name": "race", "arguments": {"strategy": job["strategy"]}}
        if job["lane"] == "growth":
            task = {"name": "grow", "arguments": {"browser": None}}
        task |= {"lane": job["lane"], "puzzle_id": job["round_id"]}
        op.get_bind().execute(tables["tasks"].insert().values(attempts=0, leased_until=0), task)


def _drop_what_has_moved() -> None:
    for name in ("answers", "plans", "jobs", "orders", "classes"):
        op.drop_table(name)
    op.execute("DELETE FROM rooms WHERE id IN (SELECT room_id FROM rounds WHERE id LIKE 'lab-%')")
    op.drop_column("players", "first_round")
    with _rebuilding("dailies") as table:
        table.drop_column("plan")
        _make_part_of_puzzle(table, "dailies")
    with _rebuilding("rounds", "finds") as table:
        for name in (*_PUZZLE_COLUMNS, "seconds", "scoring", "lineup"):
            table.drop_column(name)
        _make_part_of_puzzle(table, "rounds")
        table.create_index("ix_rounds_puzzle_id", ["puzzle_id"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute("""
            CREATE TRIGGER announce AFTER UPDATE OR DELETE ON rooms
            FOR EACH ROW WHEN (OLD.code IS NOT NULL) EXECUTE FUNCTION announce()
        """)


def _rules(badge: str, seconds: int | None, scoring: str, computer: str | None, teams: int) -> _Row:
    is_class = badge == "class"
    return {
        "badge": badge,
        "seconds": seconds,
        "scoring": scoring,
        "computer": computer,
        "teams": teams,
        "countdown": 3 * is_class,
        "refereed": is_class,
        "public": is_class,
        **dict.fromkeys(("players_pause", "players_take_hints", "sets_bests"), not is_class),
    }


def _add_plan(tables: Any, plan: _Row, room_id: int | None, created_at: float) -> list[str]:
    ids = [token_hex(8) for _ in plan["puzzles"]]
    for puzzle_id, puzzle in zip(ids, plan["puzzles"], strict=True):
        board, lexicon = puzzle["board"], puzzle["lexicon"]
        columns = {
            "id": puzzle_id,
            **board,
            "own_letters": lexicon["own_letters"],
            "word_list": lexicon["key"],
            "word_count": lexicon["size"],
            **{name: puzzle[name] for name in ("min_length", "difficulty", "long_word")},
            "dealt_size": len(board["grid"]) if puzzle["dealt"] else None,
        }
        _add_puzzle(tables, columns, puzzle["answers"], room_id, created_at)
    return ids


def _add_puzzle(
    tables: Any, columns: _Row, words: list[_Row], room_id: int | None, created_at: float
) -> None:
    answers = [[word[name] for name in _ANSWER_FIELDS] for word in words]
    others = {"answers": answers, "room_id": room_id, "created_at": created_at}
    op.get_bind().execute(tables["puzzles"].insert(), columns | others)


def _rows(table: sa.Table, **equal: object) -> list[_Row]:
    return [row._asdict() for row in op.get_bind().execute(table.select().filter_by(**equal))]


def _update(table: sa.Table, condition: sa.ColumnElement[bool], **values: object) -> None:
    op.get_bind().execute(table.update().where(condition).values(**values))


def _add_required(table: str, kind: Any, default: str, *names: str) -> None:
    for name in names:
        op.add_column(table, sa.Column(name, kind, nullable=False, server_default=sa.text(default)))


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def _make_part_of_puzzle(table: Any, name: str) -> None:
    table.create_foreign_key(
        f"fk_{name}_puzzle_id", "puzzles", ["puzzle_id"], ["id"], ondelete="CASCADE"
    )


@contextmanager
def _rebuilding(name: str, child: str | None = None) -> Iterator[Any]:
    """SQLite alters a table by copying and dropping it, which would delete its child's rows."""
    must_save = child and op.get_bind().dialect.name == "sqlite"
    if must_save:
        op.execute(f"CREATE TABLE saved AS SELECT * FROM {child}")
        op.execute(f"DELETE FROM {child}")
    with op.batch_alter_table(name) as table:
        yield table
    if must_save:
        op.execute(f"INSERT INTO {child} SELECT * FROM saved")
        op.drop_table("saved")
