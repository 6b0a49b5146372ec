"""A full server turns new games away, so that those under way stay quick."""

from webapp.actions import Services
from webapp.actions.errors import BusyError
from webapp.store import rooms

_CLASS_SECONDS = 15 * 60
_SOLO_SECONDS = 3 * 60


def require_room_for_more(services: Services) -> None:
    if services.strain.is_too_great:
        raise BusyError
    now = services.now()
    with services.database.reading() as db:
        playing = rooms.count_players(db, now - _CLASS_SECONDS, now - _SOLO_SECONDS)
    if playing >= services.settings.max_players:
        raise BusyError
