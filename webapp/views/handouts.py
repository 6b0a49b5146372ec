"""What a teacher takes away: sheets to print, and results for a spreadsheet."""

from collections.abc import Iterator, Sequence

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.actions import lessons, planning
from webapp.actions.errors import NotFoundError
from webapp.game.answers import Answer
from webapp.game.puzzles import Puzzle
from webapp.game.results import Result
from webapp.game.rounds import Round
from webapp.game.scoreboard import Scoreboard
from webapp.views.spreadsheets import Row, csv_download
from webapp.views.visitor import browser, services

blueprint = Blueprint("handouts", __name__, url_prefix="/room/<code>/host")


@blueprint.get("/<any(sheet, key):side>")
def sheet(code: str, side: str) -> ResponseReturnValue:
    """For the round with the given number, which may be one that is still to come."""
    lesson = lessons.read_as_host(services(), code, browser())
    number = request.args.get("round", len(lesson.rounds) + 1, type=int)
    rules: Puzzle | Round
    if 1 <= number <= len(lesson.rounds):
        scoreboard = lesson.rounds[number - 1]
        rules, answers = scoreboard.round, list(scoreboard.answers.values())
    else:
        coming = enumerate(planning.coming_plan(services(), code).puzzles, len(lesson.rounds) + 1)
        puzzle = dict(coming).get(number)
        if puzzle is None:
            raise NotFoundError("This room has no such round. Use the links on the console.")
        rules, answers = puzzle, list(puzzle.answers)
    result = Result(answers, frozenset())
    return render_template(
        "sheet.html",
        room=lesson.room,
        number=number,
        round=rules,
        hidden=result.hidden,
        key=result if side == "key" else None,
    )


@blueprint.get("/<any(players, words):kind>.csv")
def results(code: str, kind: str) -> ResponseReturnValue:
    lesson, now = lessons.read_as_host_with_time(services(), code, browser())
    rows = {"players": _by_player, "words": _by_word}[kind]
    name = f"wordtrail-{lesson.room.code}-{kind}.csv"
    return csv_download(name, rows(lesson.finished_rounds(now)))


def _by_player(scoreboards: Sequence[Scoreboard]) -> Iterator[Row]:
    yield "Round", "Name", "Team", "Rank", "Points", "Running total", "Word count", "Words"
    totals: dict[int, int] = {}
    for scoreboard in scoreboards:
        players = {player.id: player for player in scoreboard.players}
        for standing in scoreboard.standings:
            player = players[standing.id]
            totals[player.id] = totals.get(player.id, 0) + standing.points
            yield (
                *(scoreboard.round.number, player.name, player.team_name or "", standing.rank),
                *(standing.points, totals[player.id], standing.words),
                " ".join(
                    scoreboard.answers[w].written for w in sorted(scoreboard.words_of(player))
                ),
            )


def _by_word(scoreboards: Sequence[Scoreboard]) -> Iterator[Row]:
    yield "Round", "Word", "Letters", "Points", "Common", "Ruling", "Times found", "Found by"
    for scoreboard in scoreboards:
        for answer in sorted(scoreboard.solution, key=Answer.reveal_order):
            finders = [finder.name for finder in scoreboard.finders.get(answer.word, ())]
            yield (
                *(scoreboard.round.number, answer.written, len(answer.word)),
                0 if answer.struck else scoreboard.points_for(answer.word),
                "yes" if answer.common else "no",
                _ruling(answer),
                *(len(finders), " / ".join(finders)),
            )


def _ruling(answer: Answer) -> str:
    rulings = {"struck": answer.struck, "hidden": answer.hidden, "accepted": answer.added}
    return next((name for name, applies in rulings.items() if applies), "")
