"""Words that the network held up until after the end of their round."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("rounds", sa.Column("late_words", sa.JSON, nullable=False, server_default="[]"))
