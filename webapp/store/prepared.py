"""The few statements that every guess runs.

SQLAlchemy writes their SQL and converts their values, but they run straight on the driver. Through
`Connection.execute`, the median verdict for 1,000 pupils in the load test took 5.6 ms, not 4.1.
"""

from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Dialect, Insert, Select, Update

Statement = Select[*tuple[Any, ...]] | Insert | Update
Convert = Callable[[Any], Any]


class Prepared:
    """Name its parameters with `bindparam`. An insert takes a value for each of `columns`."""

    def __init__(self, statement: Statement, columns: Iterable[str] | None = None) -> None:
        self._statement = statement
        self._columns = None if columns is None else list(columns)
        self._compiled: dict[str, _Compiled] = {}
        self._readers: dict[str, Callable[[Any], Any]] = {}

    def run(self, db: Connection, **values: object) -> None:
        compiled = self._compile(db.dialect)
        db.connection.cursor().execute(compiled.sql, compiled.parameters(values))

    def all(self, db: Connection, **values: object) -> list[Any]:
        """The rows, as named tuples."""
        compiled, cursor = self._compile(db.dialect), db.connection.cursor()
        cursor.execute(compiled.sql, compiled.parameters(values))
        if db.dialect.name not in self._readers:
            self._readers[db.dialect.name] = self._row_reader(db.dialect, cursor.description)
        return list(map(self._readers[db.dialect.name], cursor.fetchall()))

    def first(self, db: Connection, **values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.all(db, **values)), None)

    def _compile(self, dialect: Dialect) -> "_Compiled":
        if dialect.name not in self._compiled:
            sql = self._statement.compile(None, dialect, column_keys=self._columns)
            converters = {
                name: convert
                for bind, name in sql.bind_names.items()
                if (convert := bind.type.dialect_impl(dialect).bind_processor(dialect))
            }
            constants = {n: bind.value for bind, n in sql.bind_names.items() if not bind.required}
            self._compiled[dialect.name] = _Compiled(str(sql), constants, converters)
        return self._compiled[dialect.name]

    def _row_reader(self, dialect: Dialect, description: Any) -> Convert:
        columns = zip(self._statement.exported_columns, description, strict=True)
        converters = [
            (place, convert)
            for place, (column, (_, type_code, *_)) in enumerate(columns)
            if (convert := column.type.dialect_impl(dialect).result_processor(dialect, type_code))
        ]
        row_type = namedtuple("Row", [column[0] for column in description], rename=True)  # type: ignore[misc]

        def read(row: tuple[Any, ...]) -> tuple[Any, ...]:
            values = list(row)
            for place, convert in converters:
                values[place] = convert(values[place])
            return row_type._make(values)

        return read


class _Compiled(NamedTuple):
    sql: str
    constants: dict[str, object]
    converters: Mapping[str, Convert]

    def parameters(self, given: Mapping[str, object]) -> dict[str, object]:
        values = {**self.constants, **given}
        for name, convert in self.converters.items():
            values[name] = convert(values[name])
        return values
