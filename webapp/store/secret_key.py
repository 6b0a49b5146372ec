"""The key that signs cookies. It is in the database, so every server and every backup has it."""

from secrets import token_hex

from sqlalchemy import Connection, select

from webapp.store.tables import secret_keys


def get(db: Connection) -> str:
    return str(db.scalars(select(secret_keys.c.key)).one())


def get_or_make(db: Connection, earlier: str | None) -> str:
    key: str | None = db.scalar(select(secret_keys.c.key))
    if key is None:
        key = earlier or token_hex(32)
        db.execute(secret_keys.insert().values(key=key))
    return key
