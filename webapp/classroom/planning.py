"""A class's coming puzzles, which are made ahead so that they can be checked and printed."""

from collections.abc import Sequence
from dataclasses import replace

from solver.making.recipe import SIZES
from solver.reading.word_sets import Entry
from webapp.boards.dealing import Plan
from webapp.boards.making import make_puzzles
from webapp.boards.options import RoundOptions
from webapp.game.errors import RefusedError
from webapp.game.puzzles import Puzzle
from webapp.game.rooms import Outline, Room
from webapp.live.lessons import find_room
from webapp.store import Connection, locks, puzzles, rooms
from webapp.web.services import services


def save_plan(db: Connection, room: Room, plan: Plan) -> None:
    for puzzle in plan.puzzles:
        puzzles.add(db, puzzle, room.id, services().now())
    rooms.save(db, replace(room, outline=_outline(plan)))


def change_options(db: Connection, room: Room, options: RoundOptions) -> None:
    """Keep the puzzles where the options allow, because they may have been printed."""
    if room.outline and not options.makes_same_boards(RoundOptions.from_fields(room.next_options)):
        puzzles.delete(db, room.outline.puzzle_ids)
        room = replace(room, outline=None)
    rooms.save(db, replace(room, next_options=options.as_fields()))


def take_puzzle(db: Connection, room: Room, outline: Outline) -> tuple[Room, Puzzle]:
    """Save the options and the puzzles that are left. Return the room with this round's rules."""
    options = RoundOptions.from_fields(room.next_options)
    first, *rest = _planned(db, outline)
    later, words = options.with_new_board(), list(outline.left_out)
    if rest:
        words = [word for hidden in outline.hidden[1:] for word in hidden] + words
    else:  # Words that only lacked room get another chance.
        longest = (SIZES[-1] if later.grow else later.size) ** 2
        words = [word for word in words if len(word) <= longest and not options.board]
    clues = dict(options.hide)
    later = replace(later, hide=tuple(Entry(w, clues.get(w, "")) for w in words), spread=bool(rest))
    left = _outline(Plan(rest, outline.left_out)) if rest else None
    rooms.save(db, replace(room, next_options=later.as_fields(), outline=left, reveal_step=0))
    return replace(room, rules=replace(room.rules, **options.rules)), first


def coming_puzzles(code: str, notes: Sequence[str] = ()) -> Sequence[Puzzle]:
    """Makes some if the room has none. `notes` are from reading its options."""
    with services().database.reading() as db:
        room = find_room(db, code)
        if room.outline:
            return _planned(db, room.outline)
    options = replace(RoundOptions.from_fields(room.next_options), notes=tuple(notes))
    plan = make_puzzles(options)
    with services().database.writing(locks.room(code)) as db:
        room = find_room(db, code)
        if room.outline:
            return _planned(db, room.outline)
        if not options.makes_same_boards(RoundOptions.from_fields(room.next_options)):
            raise RefusedError("The options have just changed. Try again.")
        save_plan(db, room, plan)
        rooms.announce(db, room.id, to_pupils=False)
    return plan.puzzles


def _planned(db: Connection, outline: Outline) -> list[Puzzle]:
    return [puzzles.get(db, puzzle_id) for puzzle_id in outline.puzzle_ids]


def _outline(plan: Plan) -> Outline:
    ids, common = [puzzle.id for puzzle in plan.puzzles], len(plan.puzzles[0].answers.common)
    hidden = [[a.written for a in puzzle.answers.values() if a.hidden] for puzzle in plan.puzzles]
    return Outline(ids, hidden, common, plan.left_out, plan.notes, plan.puzzles[0].board.rows)
