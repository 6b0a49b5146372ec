"""A result on the daily board that can be shared without spoiling it."""

from math import ceil

from webapp.game.seats import Seat
from webapp.web.formatting import counted

_SQUARES = 5
_LENGTHS = {"3": range(4), "4": range(4, 5), "5": range(5, 6), "6+": range(6, 100)}


def share_text(seat: Seat, link: str) -> str:
    """Numbers and squares, but no letter of the board."""
    round_, common = seat.round, seat.round.answers.common
    lines = [
        f"Wordtrail {round_.day}{', with hints' * (round_.hints is not None)}",
        f"{counted(seat.points, 'point')}, {seat.common_found} of {len(common)} common words",
    ]
    for label, lengths in _LENGTHS.items():
        if words := [word for word in common if len(word) in lengths]:
            found = len(seat.words.intersection(words))
            # One word lights a square, and only all of them light the last.
            lit = _SQUARES if found == len(words) else ceil((_SQUARES - 1) * found / len(words))
            lines.append(f"{'■' * lit}{'□' * (_SQUARES - lit)} {label} letters")
    return "\n".join([*lines, link])
