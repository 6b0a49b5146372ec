"""A player's records over their finished rounds with the same options."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from sqlalchemy import exists

from webapp.game.scoreboard import Seat
from webapp.store import rounds, scoreboards, tables
from webapp.web.services import browser, services


class Bests(NamedTuple):
    """Each may come from a different round."""

    points: int
    words: int
    longest_word: str

    @classmethod
    def of(cls, seats: Sequence[Seat]) -> Self:
        return cls(
            max(seat.points for seat in seats),
            max(len(seat.words) for seat in seats),
            max((answer.word for seat in seats for answer in seat.found), key=len, default=""),
        )


def personal_bests(seat: Seat) -> tuple[Bests, Bests] | None:
    """With this round, and before it. Only a dealt board, played without hints, sets any."""
    round_, puzzle, now = seat.round, seat.round.puzzle, seat.now
    if not (round_.rules.sets_bests and puzzle.dealt and round_.hints is None):
        return None
    stored, puzzles = tables.rounds.c, tables.puzzles.c
    alike = (
        stored.id != round_.id,
        stored.hints.is_(None),
        stored.rules["sets_bests"].as_boolean(),
        stored.rules["scoring"].as_string() == round_.rules.scoring,
        stored.rules["seconds"].as_integer().is_not_distinct_from(round_.rules.seconds),
        exists().where(
            puzzles.id == stored.puzzle_id,
            puzzles.dealt_size == puzzle.board.rows,
            puzzles.ways == puzzle.board.ways,
            puzzles.min_length == puzzle.min_length,
            puzzles.word_list == puzzle.lexicon.key,
            puzzles.difficulty == puzzle.difficulty,
        ),
    )
    with services().database.reading() as db:
        played = scoreboards.seats(db, list(rounds.played_by(db, browser(), *alike)), now)
    others = [other for other in reversed(played) if other.scoreboard.is_over and other.words]
    return Bests.of([*others, seat]), Bests.of(others or [seat])
