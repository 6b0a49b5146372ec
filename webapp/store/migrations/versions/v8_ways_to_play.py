"""Each player's earned time and lives, and the challenge that a round takes up."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("runs", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("rounds", sa.Column("challenge", sa.String))
    op.create_index("ix_rounds_challenge", "rounds", ["challenge"])
