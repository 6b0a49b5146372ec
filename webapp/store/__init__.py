"""All SQL. Queries are functions of a connection; `Database` gives out the transactions."""

from sqlalchemy import Connection

from webapp.store.database import Database, StoreError

__all__ = ["Connection", "Database", "StoreError"]
