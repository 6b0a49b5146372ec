"""The schema as it is today. Every change to it needs a migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)
from sqlalchemy.types import BigInteger

# SQLite can only alter a constraint that has a name.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _part_of(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


rooms = Table(
    "rooms",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created_at", Double, nullable=False),
)

# The rest of a room that a class can join. A solo room has no row here.
classes = Table(
    "classes",
    metadata,
    Column("id", Integer, _part_of("rooms"), primary_key=True),
    Column("code", String, nullable=False, unique=True),
    Column("recovery_token", String, nullable=False, unique=True),
    Column("next_options", JSON, nullable=False),
    Column("next_grid", JSON, nullable=False),
    Column("active_at", Double, nullable=False),
    Column("locked", Boolean, nullable=False),
    Column("generated_names", Boolean, nullable=False),
    Column("show_leaderboard", Boolean, nullable=False),
    Column("scoring", String, nullable=False),
    Column("teams", Integer, nullable=False),
    Column("reveal_step", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("pupils_version", Integer, nullable=False),
)

# A browser is the random name in a visitor's cookie. There are no accounts.
hosts = Table(
    "hosts",
    metadata,
    Column("room_id", Integer, _part_of("rooms"), primary_key=True),
    Column("browser", String, primary_key=True, index=True),
)

players = Table(
    "players",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Integer, _part_of("rooms"), nullable=False),
    Column("browser", String, index=True),
    Column("name", String, nullable=False),
    Column("name_key", String, nullable=False),
    Column("team", Integer),
    Column("extra_seconds", Integer, nullable=False),
    Column("removed", Boolean, nullable=False),
    Column("first_round", Integer, nullable=False),
    UniqueConstraint("room_id", "browser"),
    UniqueConstraint("room_id", "name_key"),
)

claims = Table(
    "claims",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("room_id", Integer, _part_of("rooms"), nullable=False),
    Column("player_id", Integer, _part_of("players"), nullable=False),
    Column("browser", String, nullable=False),
    Column("number", Integer, nullable=False),
    UniqueConstraint("room_id", "browser"),
    # The teacher's answer to one request must never reach a newer one.
    sqlite_autoincrement=True,
)

rounds = Table(
    "rounds",
    metadata,
    Column("id", String, primary_key=True),
    Column("room_id", Integer, _part_of("rooms"), nullable=False),
    Column("number", Integer, nullable=False),
    Column("grid", JSON, nullable=False),
    Column("ways", Integer, nullable=False),
    Column("dealt_size", Integer),  # Null for a typed-in board.
    Column("min_length", Integer, nullable=False),
    Column("seconds", Integer),
    Column("scoring", String, nullable=False),
    Column("lineup", JSON),
    Column("started_at", Double, nullable=False),
    Column("deadline", Double),
    Column("paused_at", Double),
    Column("seconds_paused", Double, nullable=False),
    Column("ended_at", Double),
    Column("overtime", Integer, nullable=False),
    UniqueConstraint("room_id", "number"),
)

answers = Table(
    "answers",
    metadata,
    Column("round_id", String, _part_of("rounds"), primary_key=True),
    Column("word", String, primary_key=True),
    Column("path", JSON, nullable=False),
    Column("common", Boolean, nullable=False),
    Column("added", Boolean, nullable=False),
    Column("struck", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

finds = Table(
    "finds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("round_id", String, _part_of("rounds"), nullable=False),
    Column("player_id", Integer, _part_of("players"), nullable=False, index=True),
    Column("word", String, nullable=False),
    Column("guess_id", String),  # Tells a request sent twice from a word typed twice.
    Column("found_at", Double, nullable=False),
    UniqueConstraint("round_id", "player_id", "word"),
)

timings = Table(
    "timings",
    metadata,
    Column("round_id", String, _part_of("rounds"), primary_key=True),
    Column("strategy", String, primary_key=True),
    Column("seconds", Double, nullable=False),
    Column("lookups", BigInteger, nullable=False),
    Column("total_lookups", BigInteger, nullable=False),
    Column("comparisons", BigInteger),
    Column("projected_seconds", Double),
    Column("words", Integer),
    Column("agrees", Boolean),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("lane", String, nullable=False),
    Column("round_id", String, _part_of("rounds"), nullable=False, index=True),
    Column("strategy", String),  # Null means all of them.
    Column("attempts", Integer, nullable=False),
    Column("leased_until", Double, nullable=False),
    Column("progress", Double),
    # A cancelled job's runner must not mistake a newer job for its own.
    sqlite_autoincrement=True,
)
