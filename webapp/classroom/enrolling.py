"""Putting pupils on a class's roster, and deleting them for good."""

import re
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from solver.reading.word_lists import NUMBER_OR_BULLET
from webapp.game.errors import RuleError
from webapp.game.names import clean_name, name_key
from webapp.game.rooms import COMPUTER, MAX_PLAYERS, Player, Room
from webapp.store import Connection, homework, players, rooms, rounds, tables

_HEADING = re.compile(
    r"((first|last|full|given|family|sur|fore)? ?names?|pupils?|students?|\W)+", re.I
)


def read_names(text: str) -> list[str]:
    """One on each line, in any number of a spreadsheet's cells, or all on one line with commas."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = re.split("[,;]", lines[0])
    if len(lines) > MAX_PLAYERS + 1:
        raise _too_many()
    cells = (filter(_has_a_letter, NUMBER_OR_BULLET.sub("", line).split("\t")) for line in lines)
    typed = (name for name in map(" ".join, cells) if name and not _HEADING.fullmatch(name))
    # The teacher is trusted with a real name that the filter would refuse.
    names = [clean_name(name, rude=None) for name in typed]
    counts = Counter(map(name_key, names))
    if twice := next((name for name in names if counts[name_key(name)] > 1), None):
        raise RuleError(f"Two pupils are called {twice}. Add an initial to each.")
    return names


def enrol(db: Connection, room: Room, names: Sequence[str], group_name: str = "") -> None:
    """Whoever is in the class already keeps their results, and any card."""
    known = {name_key(p.name): p for p in (*players.in_room(db, room.id), COMPUTER)}
    if len(known.keys() | map(name_key, names)) > MAX_PLAYERS + 2:
        raise _too_many()
    for name in names:
        pupil = known.get(name_key(name)) or players.add(db, room.id, None, name).signed_out()
        if pupil is COMPUTER or not pupil.browser:
            raise RuleError(f"The game uses the name {name}. Add an initial.")
        card, group = pupil.card or new_card(), group_name or pupil.group_name
        players.save(db, pupil._replace(card=card, group_name=group))


def new_card() -> str:
    """Six digits. Children would drop a leading zero."""
    return str(secrets.choice(range(10**5, 10**6)))


def delete_pupil(db: Connection, room: Room, pupil: Player) -> None:
    stored = tables.rounds.c
    for task in homework.in_room(db, room.id):
        if task.player_id == pupil.id:
            homework.delete(db, task.id)
    for round_ in rounds.where(db, stored.room_id == room.id, stored.lesson.is_not(None)):
        if pupil.id in round_.seats:
            rounds.save(db, round_.without(pupil))
    players.delete(db, pupil)
    rooms.save(db, replace(room, pupils_deleted=room.pupils_deleted + 1))


def _has_a_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _too_many() -> RuleError:
    return RuleError(f"A class takes up to {MAX_PLAYERS} pupils. Make a second class for the rest.")
