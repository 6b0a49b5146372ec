"""A class's coming boards, which are made ahead so that they can be checked and printed."""

from collections.abc import Sequence
from dataclasses import replace

from solver.reading import fold_case
from webapp.actions import Services
from webapp.actions.errors import RefusedError
from webapp.actions.lessons import find_room
from webapp.actions.ordering import order_plan
from webapp.game.options import RoundOptions
from webapp.game.puzzles import Plan
from webapp.game.rooms import Outline, Room
from webapp.store import Connection, locks, plans, rooms


def save_plan(db: Connection, room: Room, options: RoundOptions, plan: Plan | None) -> None:
    plans.save_for_room(db, room.id, plan)
    outline = Outline.of(plan) if plan else None
    rooms.save_class(db, replace(room, next_options=options, outline=outline))


def after_first_board(options: RoundOptions, plan: Plan) -> tuple[RoundOptions, Plan | None]:
    """The options and the boards that are left once a round has begun."""
    later = options.with_new_board()
    if len(plan.puzzles) == 1:
        # Words that only lacked room get another chance.
        could_fit = [word for word in plan.left_out if len(word) <= later.size**2]
        return replace(later, hide=() if options.board else tuple(map(fold_case, could_fit))), None
    rest = Plan(plan.puzzles[1:], plan.left_out)
    words = [word for puzzle in rest.puzzles for word in puzzle.hidden_words]
    hide = tuple(map(fold_case, [*words, *rest.left_out]))
    return replace(later, hide=hide, spread=True), rest


def coming_plan(services: Services, code: str, notes: Sequence[str] = ()) -> Plan:
    """Makes one if the room has none. `notes` are from reading its options."""
    with services.database.reading() as db:
        room = find_room(db, code)
        if plan := plans.of_room(db, room.id):
            return plan
    plan = order_plan(services, replace(room.next_options, notes=tuple(notes)))
    with services.database.writing(locks.room(code)) as db:
        if newer := plans.of_room(db, room.id):
            return newer
        ordered, room = room.next_options, find_room(db, code)
        if not room.next_options.makes_same_boards(ordered):
            raise RefusedError("The options have just changed. Try again.")
        save_plan(db, room, room.next_options, plan)
        rooms.announce(db, room.id, to_pupils=False)
    return plan
