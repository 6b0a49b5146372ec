"""Rooms, players, rounds, their words, and the strategy race."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer),
        sa.Column("host_browser", sa.String, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_rooms"),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer),
        sa.Column("room_id", sa.Integer, nullable=False),
        sa.Column("browser", sa.String, nullable=False, index=True),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("room_id", "browser", name="uq_players_room_id_browser"),
        _part_of("players", "room_id", "rooms"),
    )
    op.create_table(
        "rounds",
        sa.Column("id", sa.String),
        sa.Column("room_id", sa.Integer, nullable=False, index=True),
        sa.Column("grid", sa.JSON, nullable=False),
        sa.Column("ways", sa.Integer, nullable=False),
        sa.Column("dealt_size", sa.Integer),
        sa.Column("min_length", sa.Integer, nullable=False),
        sa.Column("seconds", sa.Integer),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("deadline", sa.Double),
        sa.Column("paused_at", sa.Double),
        sa.Column("seconds_paused", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_rounds"),
        _part_of("rounds", "room_id", "rooms"),
    )
    op.create_table(
        "answers",
        sa.Column("round_id", sa.String),
        sa.Column("word", sa.String),
        sa.Column("path", sa.JSON, nullable=False),
        sa.Column("common", sa.Boolean, nullable=False),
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
        sa.UniqueConstraint(
            "round_id", "player_id", "word", name="uq_finds_round_id_player_id_word"
        ),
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
