"""The lab's four required runs. A server measures them once, and everyone shares the result."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from solver.timing.race import Timing
from solver.timing.required_runs import REQUIRED_RUNS, RequiredRun
from webapp.boards.making import make_puzzles
from webapp.game.options import RoundOptions
from webapp.game.puzzles import STANDARD
from webapp.lab.tasks import measure_required
from webapp.race.table import queue_race
from webapp.race.tasks import race
from webapp.store import Connection, puzzles, queue, timings
from webapp.tasks.lanes import LONG_RUN, RACE, enqueue
from webapp.web.access import ANYONE
from webapp.web.services import services

blueprint = Blueprint("required_runs", __name__)


class Comparison(NamedTuple):
    unpruned: Timing
    pruned: Timing
    found: int
    """Words of every length, as the lab counts them."""


@blueprint.get("/lab/required-runs")
@ANYONE
def table() -> ResponseReturnValue:
    with services().database.reading() as db:
        missing = [run for run in REQUIRED_RUNS if _is_missing(db, run)]
    for run in missing:
        _queue(run)
    return render_template("lab/_required_runs.html", required_runs=results())


def results() -> dict[RequiredRun, Comparison | None]:
    with services().database.reading() as db:
        return {run: _comparison(db, run) for run in REQUIRED_RUNS}


def _comparison(db: Connection, run: RequiredRun) -> Comparison | None:
    unpruned, pruned = _timing(db, run, prune=False), _timing(db, run, prune=True)
    if not (unpruned and pruned):
        return None
    return Comparison(unpruned, pruned, len(services().vocabulary.solver.solve(run.board)))


def _timing(db: Connection, run: RequiredRun, prune: bool) -> Timing | None:
    if not puzzles.exists(db, _id_of(run)):
        return None
    result = timings.of_puzzle(db, puzzles.get(db, _id_of(run)), prune).get(run.strategy)
    return result.timing if result else None


def _is_missing(db: Connection, run: RequiredRun) -> bool:
    return not (_comparison(db, run) or queue.on_puzzle(db, _id_of(run), measure_required, race))


def _queue(run: RequiredRun) -> None:
    options = RoundOptions(board=run.board.grid, ways=run.board.ways, words=STANDARD)
    puzzle = replace(make_puzzles(options, seed=0).puzzles[0], id=_id_of(run))
    with services().database.writing() as db:
        if not puzzles.exists(db, puzzle.id):
            puzzles.add(db, puzzle, None, services().now())
        if _is_missing(db, run):  # Another request may have come first.
            queue_race(db, puzzle)
            if not _timing(db, run, prune=False):
                enqueue(db, measure_required, run._asdict(), puzzle_id=puzzle.id)
    services().launcher.wake(LONG_RUN)
    services().launcher.wake(RACE)


def _id_of(run: RequiredRun) -> str:
    """Outside the lab's own range, so it is never cleared away. A new word list has new runs."""
    return f"run-{run.board_name}-{run.strategy}-{services().vocabulary.size}"
