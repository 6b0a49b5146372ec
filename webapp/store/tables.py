"""The schema as it is today. Every change to it needs a migration."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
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
    Column("created_at", Double, nullable=False, index=True),
)

# The rest of a room that a class can join. A solo room has no row here.
classes = Table(
    "classes",
    metadata,
    Column("id", Integer, _part_of("rooms"), primary_key=True),
    Column("code", String, nullable=False, unique=True),
    Column("recovery_token", String, nullable=False, unique=True),
    Column("next_options", JSON, nullable=False),
    Column("outline", JSON(none_as_null=True)),
    Column("active_at", Double, nullable=False, index=True),
    Column("locked", Boolean, nullable=False),
    Column("generated_names", Boolean, nullable=False),
    Column("show_leaderboard", Boolean, nullable=False),
    Column("scoring", String, nullable=False),
    Column("teams", Integer, nullable=False),
    Column("computer", String),
    Column("show_hints", Boolean, nullable=False),
    Column("reveal_step", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("pupils_version", Integer, nullable=False),
    Column("finds_version", Integer, nullable=False),
)

# Apart from `classes`, whose rows are written again for every word that a pupil finds.
plans = Table(
    "plans",
    metadata,
    Column("room_id", Integer, _part_of("rooms"), primary_key=True),
    Column("plan", JSON, nullable=False),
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
    Column("dealt_size", Integer),  # Null for a board that was typed in, or hides words.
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
    Column("word_list", String, nullable=False),
    Column("word_count", Integer, nullable=False),
    Column("own_letters", String),  # Null where accents are not folded.
    Column("difficulty", String, nullable=False),
    Column("long_word", Integer),
    Column("day", String),
    Column("opponent", JSON(none_as_null=True)),
    Column("hints", Boolean),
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
    Column("hidden", Boolean, nullable=False),
    Column("spelling", String),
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
    Index(None, "round_id", "id"),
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

growth_points = Table(
    "growth_points",
    metadata,
    Column("round_id", String, _part_of("rounds"), primary_key=True),
    Column("strategy", String, primary_key=True),
    Column("words", Integer, primary_key=True),
    Column("seconds", Double, nullable=False),
    Column("is_projected", Boolean, nullable=False),
    Column("lookups", BigInteger, nullable=False),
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

# Work that a request is waiting for. It deletes the row once it has the reply.
orders = Table(
    "orders",
    metadata,
    Column("id", String, primary_key=True),
    Column("lane", String, nullable=False),
    Column("placed_at", Double, nullable=False),
    Column("leased_until", Double, nullable=False),
    Column("request", JSON, nullable=False),
    Column("reply", JSON(none_as_null=True)),
    Column("upload", LargeBinary),
)

word_lists = Table(
    "word_lists",
    metadata,
    Column("key", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("size", Integer, nullable=False),
    Column("own_letters", String, nullable=False),
    Column("used_at", Double),  # Null for a server's own list, which is kept for good.
)

# Apart from `word_lists`, so that noting a use does not write megabytes.
word_list_texts = Table(
    "word_list_texts",
    metadata,
    Column("key", String, ForeignKey("word_lists.key", ondelete="CASCADE"), primary_key=True),
    Column("packed", LargeBinary, nullable=False),  # Lines of UTF-8, compressed with zlib.
)

dailies = Table(
    "dailies",
    metadata,
    Column("day", String, primary_key=True),
    Column("plan", JSON, nullable=False),
)

secret_keys = Table("secret_keys", metadata, Column("key", String, primary_key=True))
