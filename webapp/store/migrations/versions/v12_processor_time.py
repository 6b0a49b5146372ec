"""A timing is processor time, and belongs to a search. Earlier ones have no search."""

import sqlalchemy as sa
from alembic import op

revision = "12"
down_revision = "11"


def upgrade() -> None:
    # The server measures the lab's required runs again by itself.
    for table in ("timings", "tasks"):
        op.execute(f"DELETE FROM {table} WHERE puzzle_id LIKE 'run-%'")
    op.execute("DELETE FROM puzzles WHERE id LIKE 'run-%'")
    op.execute("UPDATE tasks SET turn = 0 WHERE lane = 'growth'")

    op.execute("CREATE TABLE old_timings AS SELECT * FROM timings")
    op.drop_table("timings")
    op.create_table(
        "timings",
        sa.Column("puzzle_id", sa.String, nullable=False),
        sa.Column("search", sa.String, nullable=False, index=True),
        sa.Column("strategy", sa.String, nullable=False),
        sa.Column("seconds", sa.Double, nullable=False),
        sa.Column("lookups", sa.BigInteger, nullable=False),
        sa.Column("comparisons", sa.BigInteger),
        sa.Column("is_projected", sa.Boolean, nullable=False),
        sa.Column("agrees", sa.Boolean),
        sa.PrimaryKeyConstraint("puzzle_id", "search", "strategy", name="pk_timings"),
        sa.ForeignKeyConstraint(
            ["puzzle_id"], ["puzzles.id"], name="fk_timings_puzzle_id", ondelete="CASCADE"
        ),
    )
    # A search that was stopped had counted only some of its comparisons.
    op.execute("""
        INSERT INTO timings
        SELECT puzzle_id, '', strategy, coalesce(projected_seconds, seconds), total_lookups,
            CASE WHEN projected_seconds IS NULL THEN comparisons END,
            projected_seconds IS NOT NULL, agrees
        FROM old_timings
    """)
    op.drop_table("old_timings")

    op.add_column(
        "growth_points", sa.Column("search", sa.String, nullable=False, server_default="")
    )
    op.create_index("ix_growth_points_search", "growth_points", ["search"])
