"""What servers share: the secret key, and notice of changes. Also indexes for a busy one."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "secret_keys",
        sa.Column("key", sa.String),
        sa.PrimaryKeyConstraint("key", name="pk_secret_keys"),
    )
    finds_version = sa.Column("finds_version", sa.Integer, nullable=False, server_default="0")
    op.add_column("classes", finds_version)
    op.create_index("ix_classes_active_at", "classes", ["active_at"])
    op.create_index("ix_rooms_created_at", "rooms", ["created_at"])
    op.create_index("ix_finds_round_id_id", "finds", ["round_id", "id"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute("""
            CREATE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN NOTIFY wordtrail; RETURN NULL; END'
        """)
        op.execute("""
            CREATE TRIGGER announce AFTER UPDATE OR DELETE ON classes
            FOR EACH ROW EXECUTE FUNCTION announce()
        """)
