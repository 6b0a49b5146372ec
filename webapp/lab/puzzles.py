"""The lab's puzzles. Everyone who opens the same board shares one, with its experiments."""

from dataclasses import replace
from hashlib import sha256

from flask import abort
from sqlalchemy import select

from webapp.boards.making import make_puzzles
from webapp.boards.options import RoundOptions
from webapp.game.errors import RefusedError
from webapp.game.puzzles import Puzzle
from webapp.race.table import queue_race
from webapp.race.tasks import MAX_WORDS_RACED, RACE
from webapp.store import Connection, puzzles, tables
from webapp.web.services import services

PREFIX = "lab-"
_KEPT = 300


def open_puzzle(options: RoundOptions) -> Puzzle:
    (puzzle,) = make_puzzles(options).puzzles
    identity = repr((puzzle.board, puzzle.min_length, puzzle.lexicon)).encode()
    puzzle = replace(puzzle, id=PREFIX + sha256(identity).hexdigest()[:16])
    with services().database.reading() as db:
        if puzzles.exists(db, puzzle.id):
            return puzzle
    with services().database.writing() as db:
        if not puzzles.exists(db, puzzle.id):
            _make_room(db)
            puzzles.add(db, puzzle, None, services().now())
            queue_race(db, puzzle)
    services().launcher.wake(RACE)
    return puzzle


def find(db: Connection, puzzle_id: str) -> Puzzle:
    """Never a puzzle that is played: its search would give its words away."""
    if not (puzzle_id.startswith(PREFIX) and puzzles.exists(db, puzzle_id)):
        abort(404, "This board is no longer in the lab. Reload the page.")
    return puzzles.get(db, puzzle_id)


def read(puzzle_id: str) -> Puzzle:
    with services().database.reading() as db:
        return find(db, puzzle_id)


def with_structures(puzzle: Puzzle) -> Puzzle:
    if puzzle.lexicon.size > MAX_WORDS_RACED:
        raise RefusedError(f"That needs a word list of up to {MAX_WORDS_RACED:,} words.")
    return puzzle


def _make_room(db: Connection) -> None:
    stored = tables.puzzles.c
    # A range, unlike LIKE, can use the index. Hex digits come before "g" in any collation.
    in_lab = select(stored.id).where(stored.id.between(PREFIX, PREFIX + "g"))
    oldest = in_lab.order_by(stored.created_at.desc()).offset(_KEPT - 1)
    puzzles.delete(db, db.scalars(oldest).all())
