"""Lists of words. A class's screens have thousands between them, so each is drawn only once."""

from markupsafe import Markup

from webapp.game.seats import Seat
from webapp.web.fragments import draw_each

_CHIPS = "play/_chips.html"


def found_chips(seat: Seat) -> Markup:
    """A player's finds, during play."""
    worth = seat.scoreboard.worth
    return draw_each(_CHIPS, "found", ((answer, worth[answer.word]) for answer in seat.found))


def own_chips(seat: Seat) -> Markup:
    """A player's finds, with what each earned in the end."""
    worth, is_unique = seat.scoreboard.worth, seat.scoreboard.is_unique
    return draw_each(
        _CHIPS, "own", ((a, worth[a.word], is_unique(a.word)) for a in sorted(seat.found))
    )


def marks(seat: Seat) -> Markup:
    """What a player's list of all the words has that the rest of the room's have not."""
    worth = seat.scoreboard.worth
    return draw_each(_CHIPS, "mark", ((answer, worth[answer.word]) for answer in seat.found))
