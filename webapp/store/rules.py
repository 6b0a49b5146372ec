"""Asking the database about one of a room's or a round's rules."""

from typing import Any

from sqlalchemy import JSON, ColumnElement, Table
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement


def rule(table: Table, name: str) -> ColumnElement[Any]:
    """Only for one whose value is a number, a switch, or text in ASCII."""
    return _Searchable(table.c.rules)[name]


class _Searchable(FunctionElement[Any]):
    type = JSON()
    inherit_cache = True


@compiles(_Searchable)
def _as_stored(element: _Searchable, compiler: SQLCompiler, **options: Any) -> str:
    return compiler.process(element.clauses, **options)


@compiles(_Searchable, "postgresql")
def _without_unicode_escapes(element: _Searchable, compiler: SQLCompiler, **options: Any) -> str:
    """To find one key, PostgreSQL decodes every value, and in SQL_ASCII it fails at a banned año.

    Another escape takes the place of each, so that the JSON stays valid.
    """
    return rf"replace({_as_stored(element, compiler, **options)}::text, E'\\u', E'\\/')::json"
