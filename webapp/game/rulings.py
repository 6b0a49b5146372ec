"""The teacher's last word on a word."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from solver.errors import SearchLimitError
from solver.tracing import trace
from webapp.game.answers import Answer
from webapp.game.rounds import Round


class RulingError(ValueError):
    """The message is for the teacher."""


def rule(
    round_: Round, solution: Iterable[Answer], word: str, accept: bool, rude: Collection[str]
) -> Answer:
    """The word's entry in the solution once it is accepted, or else struck."""
    for answer in solution:
        if answer.word == word:
            return replace(answer, struck=not accept)
    if word in rude:
        raise RulingError("That word is on the list of rude words, so it never counts.")
    if not accept:
        raise RulingError(f"{word.upper()} doesn’t count anyway, so there is nothing to strike.")
    if len(word) < round_.min_length:
        raise RulingError(f"Words in this round need {round_.min_length} letters or more.")
    try:
        path = trace(round_.board, word)
    except SearchLimitError:
        path = None
    if path is None:
        raise RulingError(f"{word.upper()} can’t be traced on this board, so it can’t count.")
    return Answer(word, path, common=False, added=True)
