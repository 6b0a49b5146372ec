"""A teacher has devices, a card has a long secret, and the server counts days and wrong tries."""

from secrets import token_hex, token_urlsafe

import sqlalchemy as sa
from alembic import op

revision = "13"
down_revision = "12"

_CLASS_HOSTS = "hosts JOIN rooms ON rooms.id = hosts.room_id AND rooms.code IS NOT NULL"


def upgrade() -> None:
    _add_tables()
    _make_teachers()
    # A solo room's host is its one player, so no table need say so.
    for table in ("hosts", "word_set_owners", "teacher_links"):
        op.drop_table(table)
    op.add_column(
        "rooms", sa.Column("is_archived", sa.Boolean, nullable=False, server_default=sa.false())
    )
    with op.batch_alter_table("claims", table_kwargs={"sqlite_autoincrement": True}) as claims:
        claims.alter_column("player_id", existing_type=sa.Integer, nullable=True)
    _give_cards_secrets()


def _make_teachers() -> None:
    """One for each browser. Two that share a class may be colleagues, so none are joined."""
    db = op.get_bind()
    links = {row.browser: row.token for row in db.execute(sa.text("SELECT * FROM teacher_links"))}
    owners = sa.text(
        f"SELECT browser FROM {_CLASS_HOSTS} UNION SELECT browser FROM word_set_owners"
    )
    for browser in {*db.scalars(owners), *links}:
        row = {"id": token_hex(8), "browser": browser, "has_link": browser in links}
        row["token"] = links.get(browser) or token_urlsafe(18)
        db.execute(sa.text("INSERT INTO teachers VALUES (:id, :token, :has_link, 'unknown')"), row)
        db.execute(sa.text("INSERT INTO devices VALUES (:id, :browser, :id, '', NULL)"), row)
    op.execute(f"""
        INSERT INTO class_teachers SELECT hosts.room_id, devices.teacher_id
        FROM {_CLASS_HOSTS} JOIN devices ON devices.browser = hosts.browser
    """)
    op.execute("""
        INSERT INTO word_set_teachers SELECT word_set_id, devices.teacher_id
        FROM word_set_owners JOIN devices ON devices.browser = word_set_owners.browser
    """)


def _give_cards_secrets() -> None:
    op.add_column("players", sa.Column("card_secret", sa.String))
    op.create_index("ix_players_card_secret", "players", ["card_secret"], unique=True)
    db, update = op.get_bind(), sa.text("UPDATE players SET card_secret = :secret WHERE id = :id")
    for pupil in db.scalars(sa.text("SELECT id FROM players WHERE card != ''")).all():
        db.execute(update, {"id": pupil, "secret": token_urlsafe(12)})


def _add_tables() -> None:
    op.create_table(
        "teachers",
        sa.Column("id", sa.String),
        sa.Column("token", sa.String, nullable=False, index=True, unique=True),
        sa.Column("has_kept_link", sa.Boolean, nullable=False),
        sa.Column("place", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_teachers"),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.String),
        sa.Column("browser", sa.String, nullable=False, index=True, unique=True),
        sa.Column("teacher_id", sa.String, nullable=False, index=True),
        sa.Column("label", sa.String, nullable=False),
        sa.Column("added_at", sa.Double),
        sa.PrimaryKeyConstraint("id", name="pk_devices"),
        _part_of("devices", "teacher_id", "teachers.id"),
    )
    for table, column, kind, parent in (
        ("class_teachers", "room_id", sa.Integer(), "rooms.id"),
        ("word_set_teachers", "word_set_id", sa.String(), "word_sets.id"),
    ):
        op.create_table(
            table,
            sa.Column(column, kind),
            sa.Column("teacher_id", sa.String, index=True),
            sa.PrimaryKeyConstraint(column, "teacher_id", name=f"pk_{table}"),
            _part_of(table, column, parent),
            _part_of(table, "teacher_id", "teachers.id"),
        )
    op.create_table(
        "covers",
        sa.Column("room_id", sa.Integer, autoincrement=False),
        sa.Column("token", sa.String, nullable=False, index=True, unique=True),
        sa.Column("ends_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("room_id", name="pk_covers"),
        _part_of("covers", "room_id", "rooms.id"),
    )
    op.create_table(
        "cover_browsers",
        sa.Column("room_id", sa.Integer),
        sa.Column("browser", sa.String, index=True),
        sa.PrimaryKeyConstraint("room_id", "browser", name="pk_cover_browsers"),
        _part_of("cover_browsers", "room_id", "covers.room_id"),
    )
    op.create_table(
        "days",
        sa.Column("id", sa.Integer),
        sa.Column("began_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_days"),
    )
    op.create_table(
        "misses",
        sa.Column("counter", sa.String),
        sa.Column("forgiven_at", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("counter", name="pk_misses"),
    )
    op.create_table(
        "spent_links",
        sa.Column("id", sa.String),
        sa.PrimaryKeyConstraint("id", name="pk_spent_links"),
    )


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [parent], name=f"fk_{table}_{column}", ondelete="CASCADE"
    )
