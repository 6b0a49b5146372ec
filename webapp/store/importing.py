"""Add what is in a teacher's file to this installation. Nothing that is here is changed."""

import gzip
import json
import re
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from enum import Enum, auto
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from random import Random
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from msgspec import MsgspecError
from sqlalchemy import (
    ColumnElement,
    Connection,
    LargeBinary,
    MetaData,
    Table,
    exc,
    func,
    select,
    true,
)

from solver.basics.phrases import say
from webapp.game.errors import RuleError
from webapp.game.kinds import Kind
from webapp.game.options import RoundOptions
from webapp.game.puzzles import key_ending, language_for
from webapp.game.register import Presence
from webapp.game.teachers import Teacher
from webapp.store import (
    Database,
    open_database,
    puzzles,
    registers,
    rooms,
    tables,
    teachers,
    word_sets,
)
from webapp.store.exporting import FORMAT
from webapp.store.migrations import STEPS, migrate

MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES = 20, 100
_MAX_LIST_BYTES = 11_000_000
_DAMAGED = say("That file is damaged, or is not one from “Download my data”. Download it again.")
# What a file that has been cut short, or edited, may raise.
_FAULTS = (ValueError, TypeError, LookupError, AttributeError, EOFError, OSError, zlib.error)
Row = dict[str, Any]


class Fate(Enum):
    ADDED = auto()
    GIVEN_A_NEW_CODE = auto()
    HERE_ALREADY = auto()


class Arrival(NamedTuple):
    title: str
    code: str
    fate: Fate


@contextmanager
def opened(file: bytes) -> Iterator[Connection]:
    """As a database of its own, at today's step. That checks its types and its references."""
    try:
        with (
            TemporaryDirectory(prefix="wordtrail-") as scratch,
            closing(open_database(Path(scratch, "file"), waits_for_disk=False)) as database,
        ):
            _fill(database, _unpacked(file))
            with database.reading() as db:
                yield db
    except RuleError:
        raise
    except (*_FAULTS, RecursionError, MsgspecError, exc.SQLAlchemyError):
        raise RuleError(_DAMAGED) from None


def add_word_sets(source: Connection, db: Connection, teacher: Teacher) -> int:
    """Return how many were new. One whose id is taken here, by someone else, gets another."""
    own, added = word_sets.owned_by(db, teacher), 0
    for set_id in source.scalars(select(tables.word_sets.c.id)).all():
        saved = word_sets.get(source, set_id)
        if saved and not any(saved._replace(id=other.id) == other for other in own.values()):
            is_taken = word_sets.get(db, set_id)
            word_sets.add(db, saved._replace(id=token_hex(10)) if is_taken else saved, teacher)
            added += 1
    return added


def add_word_lists(
    source: Connection, db: Connection, most_bytes: int, now: float
) -> dict[str, str]:
    """Return each one's key here. A file's own is not trusted, since it could be another list's."""
    lists, texts, keys = tables.word_lists, tables.word_list_texts, {}
    for row in _rows(source, lists, true()):
        (text,) = _rows(source, texts, texts.c.key == row["key"])
        unpacker = zlib.decompressobj()
        unpacker.decompress(text["packed"], _MAX_LIST_BYTES).decode()
        if not unpacker.eof:
            raise RuleError(_DAMAGED)
        digest = sha256(text["packed"] + row["own_letters"].encode()).hexdigest()[:32]
        key = keys[row["key"]] = (digest + key_ending(language_for(row["key"])))[-32:]
        if not _rows(db, lists, lists.c.key == key):
            db.execute(lists.insert(), row | {"key": key, "used_at": now})
            db.execute(texts.insert(), text | {"key": key})
    if keys and (db.scalar(select(func.sum(func.length(texts.c.packed)))) or 0) > most_bytes:
        raise RuleError(say("This server has no room for the word lists in that file."))
    return keys


def class_ids(source: Connection) -> list[int]:
    return list(source.scalars(select(tables.rooms.c.id)))


def add_class(
    source: Connection,
    db: Connection,
    room_id: int,
    teacher: Teacher,
    list_keys: Mapping[str, str],
    now: float,
) -> Arrival:
    room = rooms.get(source, room_id)
    if not (
        room.kind is Kind.CLASS and room.recovery_token and re.fullmatch("[A-Z]{5}", room.code)
    ):
        raise RuleError(_DAMAGED)
    if same := rooms.by_recovery_token(db, room.recovery_token):  # Then the file shows it is hers.
        teachers.give_class(db, teacher, same.id)
        return Arrival(same.title, same.code, Fate.HERE_ALREADY)
    parts = {t: _rows(source, t, t.c.room_id == room_id) for t in _PARTS_OF_A_CLASS}
    if _has_any(db, parts):
        return Arrival(room.title, room.code, Fate.HERE_ALREADY)

    def with_new_key(options: RoundOptions) -> RoundOptions:
        return replace(options, words=list_keys.get(options.words, options.words))

    room = replace(room, options=with_new_key(room.options))
    for row in parts[tables.puzzles]:
        row["word_list"] = list_keys.get(row["word_list"], row["word_list"])
    for row in parts[tables.homework]:
        row["options"] = with_new_key(row["options"])
    code = rooms.free_code(db, Random()) if rooms.by_code(db, room.code) else room.code
    added = rooms.add(db, replace(room, code=code, active_at=now))
    _add_parts(source, db, parts, added.id, now)
    teachers.give_class(db, teacher, added.id)
    for puzzle in parts[tables.puzzles]:  # Each must be fit to read.
        puzzles.decode(puzzle)
    registers.latest_lesson(db, added.id)
    return Arrival(added.title, code, Fate.ADDED if code == room.code else Fate.GIVEN_A_NEW_CODE)


_WITH_LINKS = (tables.homework, tables.puzzles, tables.rounds, tables.spelling_tests)
_PARTS_OF_A_CLASS = (tables.players, tables.lessons, tables.attendance, *_WITH_LINKS)


def _has_any(db: Connection, parts: Mapping[Table, list[Row]]) -> bool:
    """As it does if the class is here under a link that has since been replaced."""
    return any(
        db.scalar(select(c).where(c.in_([row[c.name] for row in parts[c.table]])).limit(1))
        for c in (tables.players.c.card_secret, *(table.c.id for table in _WITH_LINKS))
    )


def _add_parts(
    source: Connection, db: Connection, parts: Mapping[Table, list[Row]], room_id: int, now: float
) -> None:
    """Players get new numbers, and are signed out. All else keeps its id, and so its links."""
    new_id, insert = {}, tables.players.insert().returning(tables.players.c.id)
    for player in parts[tables.players]:
        old_id = player.pop("id")
        new_id[old_id] = db.scalar(insert, player | {"room_id": room_id})

    def renumbered(by_player: Mapping[int, object]) -> dict[Any, object]:
        return {new_id[key]: value for key, value in by_player.items() if key in new_id}

    changes: dict[Table, Callable[[Row], Row]] = {
        tables.lessons: lambda row: {},
        tables.attendance: lambda row: {
            "player_id": new_id[row["player_id"]],
            "presence": Presence.LEFT if row["presence"] is Presence.HERE else row["presence"],
        },
        tables.homework: lambda row: {
            "pupil_ids": [new_id[p] for p in row["pupil_ids"]],
            "own_puzzle_ids": renumbered(row["own_puzzle_ids"]),
        },
        tables.puzzles: lambda row: {"created_at": now},
        tables.rounds: lambda row: {
            **{column: renumbered(row[column]) for column in ("seats", "runs")},
            "late_words": [(new_id[key], w) for key, w in row["late_words"] if key in new_id],
            "checked": [new_id[player] for player in row["checked"] if player in new_id],
            "pupil_id": row["pupil_id"] and new_id[row["pupil_id"]],
            "kind": Kind.HOMEWORK if row["homework_id"] else Kind.CLASS,
            **dict.fromkeys(("day", "challenge_key", "challenger_words")),
        },
        tables.spelling_tests: lambda row: {},
    }
    if not all(re.fullmatch("[0-9a-f]{16,17}", row["id"]) for t in _WITH_LINKS for row in parts[t]):
        raise RuleError(_DAMAGED)
    for table, change in changes.items():
        _insert(db, table, [row | change(row) | {"room_id": room_id} for row in parts[table]])
    played, sat = ([row["id"] for row in parts[t]] for t in (tables.rounds, tables.spelling_tests))
    for table, condition in {
        tables.finds: tables.finds.c.round_id.in_(played),
        tables.papers: tables.papers.c.test_id.in_(sat),
        tables.practice: tables.practice.c.player_id.in_(new_id),
    }.items():
        rows = _rows(source, table, condition)
        for row in rows:
            row["player_id"] = new_id[row["player_id"]]
            row.pop("id", None)
        _insert(db, table, rows)


def _unpacked(file: bytes) -> Row:
    text = gzip.GzipFile(fileobj=BytesIO(file)).read(MAX_UNPACKED_MEGABYTES * 10**6 + 1)
    if len(text) > MAX_UNPACKED_MEGABYTES * 10**6:
        raise RuleError(too_large())
    content: Row = json.loads(text)
    if content["format"] != FORMAT:
        raise RuleError(_DAMAGED)
    if content["step"] not in STEPS:
        raise RuleError(say("That file is from a newer Wordtrail. Upgrade this one first."))
    return content


def too_large() -> str:
    return say(
        "That file is too large. The limit is %(most)s MB, or %(unpacked)s MB once unpacked. "
        "Download each class by itself, from its page.",
        most=MAX_MEGABYTES,
        unpacked=MAX_UNPACKED_MEGABYTES,
    )


def _fill(database: Database, content: Row) -> None:
    migrate(database, up_to=content["step"])
    with database.writing() as db:
        (schema := MetaData()).reflect(db)
        for table in schema.sorted_tables:
            columns, *rows = content["tables"].get(table.name, [[]])
            binary = {column.name for column in table.c if isinstance(column.type, LargeBinary)}
            named = [dict(zip(columns, row, strict=True)) for row in rows]
            _insert(db, table, [row | {c: b64decode(row[c]) for c in binary} for row in named])
    migrate(database)


def _rows(db: Connection, table: Table, condition: ColumnElement[bool]) -> list[Row]:
    rows = db.execute(table.select().where(condition).order_by(*table.primary_key))
    return list(map(dict, rows.mappings()))


def _insert(db: Connection, table: Table, rows: list[Row]) -> None:
    if rows:
        db.execute(table.insert(), rows)
