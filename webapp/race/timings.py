"""The results of the strategy race."""

from dataclasses import asdict, dataclass

from sqlalchemy import Connection, select

from solver.race import Timing
from webapp.store.tables import timings


@dataclass(frozen=True)
class RaceResult:
    timing: Timing
    words: int | None
    """How many words the strategy found, if it finished."""
    agrees: bool | None
    """Whether those were exactly the puzzle's answers."""


def save(db: Connection, puzzle_id: str, strategy: str, result: RaceResult) -> None:
    db.execute(
        timings.delete().where(timings.c.puzzle_id == puzzle_id, timings.c.strategy == strategy)
    )
    db.execute(
        timings.insert().values(
            puzzle_id=puzzle_id,
            strategy=strategy,
            words=result.words,
            agrees=result.agrees,
            **asdict(result.timing),
        )
    )


def clear(db: Connection, puzzle_id: str) -> None:
    db.execute(timings.delete().where(timings.c.puzzle_id == puzzle_id))


def of_puzzle(db: Connection, puzzle_id: str) -> dict[str, RaceResult]:
    return {
        row.strategy: RaceResult(
            Timing(
                row.seconds, row.lookups, row.total_lookups, row.comparisons, row.projected_seconds
            ),
            row.words,
            row.agrees,
        )
        for row in db.execute(select(timings).where(timings.c.puzzle_id == puzzle_id))
    }
