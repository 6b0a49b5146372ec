"""Parts that are the same on hundreds of screens, or from one moment to the next, drawn once."""

from collections.abc import Callable, Container, Iterable
from functools import lru_cache

from flask import g, get_template_attribute
from markupsafe import Markup

from solver.tiles import Grid
from webapp.game.answers import Answer
from webapp.game.lesson import Lesson
from webapp.game.rooms import Player


def word_chips(
    answers: Iterable[Answer], found: Container[str] | None, shown: Answer | None = None
) -> Markup:
    """`found` is None where nobody played."""
    chips = (
        _draw(
            "reveal/_word.html", "chip", a, None if found is None else a.word in found, a is shown
        )
        for a in answers
    )
    return Markup("".join(chips))


def player_rows(lesson: Lesson) -> Markup:
    columns = (lesson.current.standing_of, lesson.total_of) if lesson.current else ()

    def row(player: Player) -> str:
        name = _draw("console/_player_row.html", "name_cell", player)
        buttons = _draw("console/_player_row.html", "buttons_cell", lesson.room.code, player)
        points = (column[player.id].points if player.id in column else "" for column in columns)
        cells = "".join(f"<td>{number}</td>" for number in points)
        return f'<tr id="player-{player.id}">{name}{cells}{buttons}</tr>'

    return Markup("".join(map(row, lesson.roll_call)))


def shared_board(grid: Grid, playable: bool = False) -> Markup:
    return Markup(_draw("_board.html", "board", grid, playable))


def unless_same(part: str, facts: object, draw: Callable[[], str]) -> Markup:
    """Draw a part of a scene, unless this stream last drew it from the same facts."""
    drawn = g.setdefault("drawn", {})
    if part not in drawn or drawn[part][0] != facts:
        drawn[part] = facts, draw()
    return Markup(drawn[part][1])


@lru_cache(maxsize=20_000)
def _draw(template: str, macro: str, *facts: object) -> str:
    return str(get_template_attribute(template, macro)(*facts))
