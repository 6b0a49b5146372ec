"""Supports for pupils, their tries at hidden words, and the spelling check."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    for table, name in (("rounds", "checked"), ("puzzles", "short_words")):
        op.add_column(table, sa.Column(name, sa.JSON, nullable=False, server_default="[]"))
    for name in ("more_help", "shorter_words", "lower_case", "larger_text"):
        op.add_column(
            "players", sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
        )
    op.create_table(
        "tries",
        sa.Column("id", sa.Integer),
        sa.Column("round_id", sa.String, nullable=False),
        sa.Column("player_id", sa.Integer, nullable=False),
        sa.Column("word", sa.String, nullable=False),
        sa.Column("typed", sa.String, nullable=False),
        sa.Column("in_check", sa.Boolean, nullable=False),
        sa.Column("helped", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tries"),
        sa.ForeignKeyConstraint(
            ["round_id"], ["rounds.id"], "fk_tries_round_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], "fk_tries_player_id", ondelete="CASCADE"
        ),
    )
    for name in ("round_id", "player_id"):
        op.create_index(f"ix_tries_{name}", "tries", [name])
