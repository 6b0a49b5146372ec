"""The lab's two experiments on a puzzle: the race, and how its times grow."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from solver.basics.phrases import say
from solver.basics.spreadsheets import Row
from webapp.game.errors import RefusedError
from webapp.game.puzzles import Puzzle
from webapp.lab import puzzles
from webapp.lab.growth_chart import GrowthChart
from webapp.lab.tasks import grow
from webapp.race import table
from webapp.race.tasks import race, run_to_end
from webapp.store import growth, queue, timings
from webapp.tasks.lanes import RACE, enqueue
from webapp.web.access import ANYONE
from webapp.web.rate_limits import EXPERIMENTS
from webapp.web.services import browser, services
from webapp.web.spreadsheets import spreadsheet_file
from webapp.web.translation import file_word

blueprint = Blueprint("experiments", __name__, url_prefix="/lab/<puzzle_id>")

_TOO_MANY = say("Too many experiments are waiting. Try again in a few minutes.")


@blueprint.get("/race")
@ANYONE
def show_race(puzzle_id: str) -> ResponseReturnValue:
    """The page's other sections show some of these times, and follow when a run is over."""
    puzzle = puzzles.read(puzzle_id)
    with services().database.reading() as db:
        is_over = not queue.on_puzzle(db, puzzle.id, race, run_to_end)
    table_ = render_template("race/_table.html", **race_context(puzzle))
    return table_, {"HX-Trigger": "raced"} if is_over else {}


@blueprint.post("/race/<strategy>/<any(run, stop):action>")
@ANYONE
def steer_race(puzzle_id: str, strategy: str, action: str) -> ResponseReturnValue:
    table.steer(puzzles.read(puzzle_id), strategy, action)
    return show_race(puzzle_id)


@blueprint.post("/race")
@ANYONE
@EXPERIMENTS.applies
def race_again(puzzle_id: str) -> ResponseReturnValue:
    with services().database.writing() as db:
        puzzle = puzzles.with_structures(puzzles.find(db, puzzle_id))
        for task in queue.on_puzzle(db, puzzle_id, race):
            queue.remove(db, task.id)
        timings.clear(db, puzzle, services().settings.race_budget)
        if not table.queue_race(db, puzzle):
            raise RefusedError(_TOO_MANY)
    services().launcher.wake(RACE)
    return show_race(puzzle_id)


@blueprint.get("/growth")
@ANYONE
def show_growth(puzzle_id: str) -> ResponseReturnValue:
    return render_template("lab/_growth.html", **growth_context(puzzles.read(puzzle_id)))


@blueprint.post("/growth/start")
@ANYONE
@EXPERIMENTS.applies
def start_growth(puzzle_id: str) -> ResponseReturnValue:
    with services().database.writing() as db:
        puzzles.with_structures(puzzles.find(db, puzzle_id))
        is_queued = bool(queue.on_puzzle(db, puzzle_id, grow))
        mine = {"browser": browser()}
        if not (is_queued or enqueue(db, grow, mine, puzzle_id=puzzle_id)):
            raise RefusedError(_TOO_MANY)
    services().launcher.wake(RACE)
    return show_growth(puzzle_id)


@blueprint.post("/growth/cancel")
@ANYONE
def cancel_growth(puzzle_id: str) -> ResponseReturnValue:
    """A class shares the sample board, and one pupil must not stop everyone's experiment."""
    with services().database.writing() as db:
        for task in queue.on_puzzle(db, puzzle_id, grow):
            if _is_mine(task):
                queue.remove(db, task.id)
    return show_growth(puzzle_id)


@blueprint.get("/growth.<any(csv, xlsx):extension>")
@ANYONE
def growth_file(puzzle_id: str, extension: str) -> ResponseReturnValue:
    with services().database.reading() as db:
        measured = growth.read(db, puzzles.find(db, puzzle_id))
    run = "partial" if measured.is_partial else "complete"
    clock = "wall" if measured.is_by_wall_clock else "processor"
    rows: list[Row] = [("Strategy", "Words", "Seconds", "Timing", "Look-ups", "Run", "Clock")]
    rows += [
        (strategy, words, seconds, "projected" if is_projected else "measured", lookups, run, clock)
        for strategy, words, seconds, is_projected, lookups in sorted(measured.points)
    ]
    return spreadsheet_file(f"wordtrail-{file_word('growth')}.{extension}", rows)


def race_context(puzzle: Puzzle) -> dict[str, object]:
    url = url_for("experiments.show_race", puzzle_id=puzzle.id)
    return table.race_table(puzzle, url, can_run=True) | {"is_in_lab": True}


def growth_context(puzzle: Puzzle) -> dict[str, object]:
    with services().database.reading() as db:
        measured, tasks = growth.read(db, puzzle), queue.on_puzzle(db, puzzle.id, grow)
        place = queue.place_of(db, tasks[0]) if tasks else 0
    return {
        "puzzle": puzzle,
        "chart": GrowthChart(measured.points, measured.all_words),
        "measured": measured,
        "growth_task": tasks[0] if tasks else None,
        "growth_place": place,
        "can_cancel": any(map(_is_mine, tasks)),
    }


def _is_mine(task: queue.Task) -> bool:
    """One that was queued under schema 4 names no browser, and is anyone's."""
    return task.arguments["browser"] in (None, browser())
