"""The steps of the reveal on the projector."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from webapp.game.rounds import Answer
from webapp.game.scoreboard import Scoreboard

# What fits on a 4:3 slide, in letters. Each word also takes up room for its gap and its count.
_LETTERS_PER_PAGE = 760
_LETTERS_PER_GAP = 4


class Slide(NamedTuple):
    kind: str
    title: str
    answers: Sequence[Answer] = ()


def slides(scoreboard: Scoreboard) -> list[Slide]:
    """A class that plays on paper has no scores, and goes straight to the words."""
    steps = []
    if scoreboard.players:
        steps.append(Slide("podium", "Podium"))
    if scoreboard.finders:
        steps.append(Slide("best", "Best finds", scoreboard.best_finds))
    if scoreboard.players:
        steps.append(Slide("missed", "Nobody found these", scoreboard.missed_common))
    ordered = sorted(scoreboard.answers.values(), key=Answer.reveal_order)
    pages = list(_pages(ordered))
    for number, page in enumerate(pages, start=1):
        title = f"All words, {number} of {len(pages)}" if len(pages) > 1 else "All words"
        steps.append(Slide("words", title, page))
    return [*steps, Slide("timings", "How fast can a computer find them?")]


def _pages(answers: Sequence[Answer]) -> Iterator[list[Answer]]:
    page: list[Answer] = []
    used = 0
    for answer in answers:
        size = len(answer.word) + _LETTERS_PER_GAP
        if page and used + size > _LETTERS_PER_PAGE:
            yield page
            page, used = [], 0
        page.append(answer)
        used += size
    yield page
