"""A pupil's way into a room, and back into it."""

from webapp.actions import Services
from webapp.actions.errors import RefusedError
from webapp.actions.lessons import find_room
from webapp.game.clock import Phase
from webapp.game.names import BadNameError, clean_name, generated_name, name_key
from webapp.game.rooms import COMPUTER, MAX_PLAYERS, Room, smallest_team
from webapp.store import locks, players, rooms, rounds

_MAX_CLAIMS = 40
# A round that its teacher never ended must not keep pupils from solo play for ever.
_LONGEST_LESSON = 2 * 60 * 60


class NameTakenError(BadNameError):
    """Someone else has the name, or the same pupil has it on another device."""


def why_closed(room: Room, now: float) -> str | None:
    if room.is_expired(now):
        return "This code has expired. Ask your teacher for today’s code."
    if room.locked:
        return "This class is locked. Ask your teacher to let you in."
    return None


def join(services: Services, code: str, browser: str, typed_name: str) -> None:
    """A browser that has a seat already, or was removed from one, keeps just that."""
    with services.database.writing(locks.room(code)) as db:
        room, now = find_room(db, code), services.now()
        everyone = players.in_room(db, room.id)
        if any(player.browser == browser for player in everyone):
            return
        if reason := why_closed(room, now):
            raise RefusedError(reason)
        if sum(player.browser is not None for player in everyone) >= MAX_PLAYERS:
            raise RefusedError(f"This class is full: it takes {MAX_PLAYERS} players.")
        taken = {name_key(player.name) for player in (*everyone, COMPUTER)}
        if room.generated_names:
            name = generated_name(taken, services.rng)
        else:
            name = clean_name(typed_name, services.vocabulary.rude)
        if name_key(name) in taken:
            raise NameTakenError("That name is taken. Choose another, or add your initial.")
        over = [r for r in rounds.in_room(db, room.id) if r.clock.phase(now) is Phase.OVER]
        players.add(db, room.id, browser, name, smallest_team(everyone, room.teams), len(over) + 1)
        players.drop_claim(db, room.id, browser)
        rooms.announce(db, room.id, to_pupils=False)


def claim_seat(services: Services, code: str, browser: str, typed_name: str) -> None:
    """Ask the teacher to move a seat to this browser. A locked room allows that."""
    with services.database.writing(locks.room(code)) as db:
        room = find_room(db, code)
        if players.at(db, room.id, browser):
            return
        seats = {name_key(p.name): p for p in players.in_room(db, room.id) if p.browser}
        player = seats.get(name_key(typed_name))
        if player is None:
            raise BadNameError("Nobody in this class has that name. Ask your teacher what it was.")
        in_use = {claim.number for claim in players.claims_in_room(db, room.id)}
        if len(in_use) >= _MAX_CLAIMS:
            raise RefusedError("Too many people are asking for seats. Try again in a moment.")
        number = services.rng.choice([n for n in range(10, 100) if n not in in_use])
        players.add_claim(db, room.id, player.id, browser, number)
        rooms.announce(db, room.id, to_pupils=False)


def live_class_of(services: Services, browser: str) -> str | None:
    """The code of a class whose round this browser is a pupil in just now."""
    now = services.now()
    with services.database.reading() as db:
        recent = rounds.as_a_pupil(db, browser, started_since=now - _LONGEST_LESSON)
    return next((r.room_code for r in recent if r.clock.phase(now) is not Phase.OVER), None)
