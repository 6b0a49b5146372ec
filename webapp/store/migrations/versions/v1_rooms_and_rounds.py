"""Rooms, players, rounds, their words, and the strategy race."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def _unique(table: str, *columns: str) -> sa.UniqueConstraint:
    return sa.UniqueConstraint(*columns, name="_".join(["uq", table, *columns]))


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rooms"),
    )
    op.create_table(
        "classes",
        sa.Column("id", sa.Integer),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("recovery_token", sa.String, nullable=False),
        sa.Column("next_options", sa.JSON, nullable=False),
        sa.Column("next_grid", sa.JSON, nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("locked", sa.Boolean, nullable=False),
        sa.Column("generated_names", sa.Boolean, nullable=False),
        sa.Column("show_leaderboard", sa.Boolean, nullable=False),
        sa.Column("scoring", sa.String, nullable=False),
        sa.Column("teams", sa.Integer, nullable=False),
        sa.Column("reveal_step", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("pupils_version", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_classes"),
        _unique("classes", "code"),
        _unique("classes", "recovery_token"),
        _part_of("classes", "id", "rooms"),
    )
    op.create_table(
        "hosts",
        sa.Column("room_id", sa.Integer),
        sa.Column("browser", sa.String, index=True),
        sa.PrimaryKeyConstraint("room_id", "browser", name="pk_hosts"),
        _part_of("hosts", "room_id", "rooms"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer),
        sa.Column("room_id", sa.Integer, nullable=False),
        sa.Column("browser", sa.String, index=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("name_key", sa.String, nullable=False),
        sa.Column("team", sa.Integer),
        sa.Column("extra_seconds", sa.Integer, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("first_round", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        _unique("players", "room_id", "browser"),
        _unique("players", "room_id", "name_key"),
        _part_of("players", "room_id", "rooms"),
    )
    op.create_table(
        "claims",
        sa.Column("id", sa.Integer),
        sa.Column("room_id", sa.Integer, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("browser", sa.String, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_claims"),
        _unique("claims", "room_id", "browser"),
        _part_of("claims", "room_id", "rooms"),
        _part_of("claims", "player_id", "players"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.String),
        sa.Column("room_id", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("grid", sa.JSON, nullable=False),
        sa.Column("ways", sa.Integer, nullable=False),
        sa.Column("dealt_size", sa.Integer),
        sa.Column("min_length", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Integer),
        sa.Column("scoring", sa.String, nullable=False),
        sa.Column("lineup", sa.JSON),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("paused_at", sa.Double),
        sa.Column("seconds_paused", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.Column("overtime", sa.Integer, nullable=False),
        _unique("rounds", "room_id", "number"),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
        _part_of("rounds", "room_id", "rooms"),
    )
    op.create_table(
        "answers",
        sa.Column("round_id", sa.String),
        sa.Column("word", sa.String),
        sa.Column("path", sa.JSON, nullable=False),
        sa.Column("common", sa.Boolean, nullable=False),
        sa.Column("added", sa.Boolean, nullable=False),
        sa.Column("struck", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("round_id", "word", name="pk_answers"),
        _part_of("answers", "round_id", "rounds"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "finds",
        sa.Column("id", sa.Integer),
        sa.Column("round_id", sa.String, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False, index=True),
        sa.Column("word", sa.String, nullable=False),
        sa.Column("guess_id", sa.String),
        sa.Column("found_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_finds"),
        _unique("finds", "round_id", "player_id", "word"),
        _part_of("finds", "round_id", "rounds"),
        _part_of("finds", "player_id", "players"),
    )
    op.create_table(
        "timings",
        sa.Column("round_id", sa.String),
        sa.Column("strategy", sa.String),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("lookups", sa.BigInteger, nullable=False),
        sa.Column("total_lookups", sa.BigInteger, nullable=False),
        sa.Column("comparisons", sa.BigInteger),
        sa.Column("projected_seconds", sa.Double),
        sa.Column("words", sa.Integer),
        sa.Column("agrees", sa.Boolean),
        sa.PrimaryKeyConstraint("round_id", "strategy", name="pk_timings"),
        _part_of("timings", "round_id", "rounds"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.Integer),
        sa.Column("lane", sa.String, nullable=False),
        sa.Column("round_id", sa.String, nullable=False, index=True),
        sa.Column("strategy", sa.String),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("progress", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_jobs"),
        _part_of("jobs", "round_id", "rounds"),
        sqlite_autoincrement=True,
    )
