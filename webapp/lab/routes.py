"""The lab's page, and the questions that it can ask about a puzzle."""

import re
from collections.abc import Mapping
from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from solver.basics.phrases import say, unpacked
from solver.checking.broken_cells import BROKEN_CELLS, MAX_CALLS
from webapp.boards.board_text import MAX_SIDE
from webapp.boards.fair_play import SAMPLE_BOARD
from webapp.boards.making import new_seed
from webapp.boards.options_form import options_form, read_options
from webapp.game.errors import OptionError
from webapp.game.puzzles import STANDARD, Puzzle
from webapp.lab import bans, experiments, listings, puzzles, required_runs, tasks
from webapp.play.definitions import Sense, asked_senses
from webapp.tasks import estimates
from webapp.web.access import ANYONE
from webapp.web.forms import Form, choice
from webapp.web.rate_limits import BOARDS, QUESTIONS
from webapp.web.services import services

blueprint = Blueprint("lab", __name__, url_prefix="/lab")

_FIELDS = ("board", "ways", "min_length", "words", "accents", "own_letters")
_SIDES = range(3, MAX_SIDE + 1)
_FEW_CELLS = 25


class RollForm(Form):
    side = choice(_SIDES, say("A rolled board has 3 to %(most)s rows", most=MAX_SIDE), default=4)


class CellForm(Form):
    broken = choice(list(BROKEN_CELLS), default="")


@blueprint.get("")
@ANYONE
@BOARDS.applies
def page() -> ResponseReturnValue:
    given = _given()
    try:
        puzzle = puzzles.open_puzzle(read_options(given))
    except OptionError as error:
        return _page(given, error), 422
    results = experiments.race_context(puzzle) | experiments.growth_context(puzzle)
    results |= {"required_runs": required_runs.results(), "code": listings.SEARCH}
    if bans.round_id() and puzzle.lexicon.is_english:
        url = url_for(".definition", puzzle_id=puzzle.id, round=bans.round_id())
        results["definition_url"] = url
    return _page(given, None, **results)


@blueprint.get("/roll")
@ANYONE
@BOARDS.applies
def roll() -> ResponseReturnValue:
    given = _given()
    try:
        side = RollForm.read(request.args).side.data
        fields = {"words": services().usual_words, **given, "board": ""}
        with services().database.reading() as db:
            banned = bans.as_typed(db)
        given |= services().launcher.ask(
            tasks.roll, estimates.QUESTION, fields=fields, side=side, seed=new_seed(), banned=banned
        )
    except OptionError as error:
        return _page(given, error), 422
    if bans.round_id():
        given["round"] = bans.round_id()
    return redirect(f"{url_for('.page')}?{urlencode(given, safe=',')}", 303)


@blueprint.get("/<puzzle_id>/steps")
@ANYONE
@QUESTIONS.applies
def steps(puzzle_id: str) -> ResponseReturnValue:
    puzzle, pruning = puzzles.read(puzzle_id), request.args.get("pruning") != "false"
    start_at = list(map(int, re.findall("[0-9]{1,3}", request.args.get("from", "")[:400])))
    broken, banned = CellForm.read(request.args).broken.data, _banned(puzzle)
    # With no pruning, a path grows as long as the board, and a step costs as much as its path.
    is_quick = pruning or (not broken and len(puzzle.board.tiles) <= _FEW_CELLS)
    if is_quick and puzzle.lexicon.key == STANDARD:
        return tasks.piece_of_search(
            puzzle.board, services().vocabulary, pruning, start_at, broken, banned
        )
    return services().launcher.ask(
        tasks.steps,
        estimates.QUESTION,
        puzzle_id=puzzle_id,
        pruning=pruning,
        start_at=start_at,
        broken=broken,
        banned=banned,
    )


@blueprint.get("/<puzzle_id>/broken-cell")
@ANYONE
@QUESTIONS.applies
def broken_cell(puzzle_id: str) -> ResponseReturnValue:
    puzzle, broken = puzzles.read(puzzle_id), CellForm.read(request.args).broken.data
    if not broken:
        return ""
    outcome = services().launcher.ask(
        tasks.broken_cell,
        estimates.QUESTION,
        puzzle_id=puzzle_id,
        broken=broken,
        banned=_banned(puzzle),
    )
    shown = {"broken": broken, "code": listings.CELLS[broken], "max_calls": MAX_CALLS}
    return render_template("lab/_broken_cell.html", puzzle=puzzle, **shown, **outcome)


@blueprint.get("/<puzzle_id>/combinations")
@ANYONE
@QUESTIONS.applies
def combinations(puzzle_id: str) -> ResponseReturnValue:
    counts = services().launcher.ask(
        tasks.combinations, estimates.QUESTION, puzzle_id=puzzles.read(puzzle_id).id
    )
    return render_template("lab/_combinations.html", **counts)


@blueprint.get("/<puzzle_id>/look-up")
@ANYONE
@QUESTIONS.applies
def look_up(puzzle_id: str) -> ResponseReturnValue:
    puzzle = puzzles.with_structures(puzzles.read(puzzle_id))
    word, banned = puzzle.tidy(request.args.get("word", "")), _banned(puzzle)
    if not word:
        raise OptionError("word", say("Type a word to look up."))
    if puzzle.is_rude(word) or word in banned:
        raise OptionError("word", say("Choose another word."))
    explained = services().launcher.ask(
        tasks.look_up, estimates.QUESTION, puzzle_id=puzzle_id, word=word
    )
    explained["explanations"] = [
        (name, summary, [bans.dotted(step, puzzle, banned) for step in way])
        for name, summary, way in unpacked(explained["explanations"])
    ]
    return render_template("lab/_explanations.html", puzzle=puzzle, **explained)


@blueprint.get("/<puzzle_id>/definition")
@ANYONE
def definition(puzzle_id: str) -> ResponseReturnValue:
    """A meaning may use a banned word, as that of "leaps" does "leap"."""
    puzzle = puzzles.read(puzzle_id)
    hide = partial(bans.dotted, puzzle=puzzle, banned=_banned(puzzle))
    senses = [Sense(hide(base), kind, hide(gloss)) for base, kind, gloss in asked_senses()]
    return render_template("play/_definition.html", senses=senses, is_english=True)


def _banned(puzzle: Puzzle) -> list[str]:
    with services().database.reading() as db:
        return bans.as_tiles(db, puzzle)


def _given() -> dict[str, str]:
    sent = {name: request.args[name] for name in _FIELDS if request.args.get(name, "").strip()}
    return {"board": SAMPLE_BOARD, "min_length": "3"} | sent


def _page(given: Mapping[str, str], error: OptionError | None = None, **results: object) -> str:
    form = options_form(given, error) | {"sides": _SIDES, "round_id": bans.round_id()}
    return render_template("lab/page.html", **form, **results)
