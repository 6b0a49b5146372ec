"""What a teacher takes away: sheets to print, and results for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.boards.options import RoundOptions
from webapp.classroom.planning import coming_puzzles
from webapp.game.clock import RoundClock
from webapp.game.puzzles import Answer
from webapp.game.rounds import Round
from webapp.game.rules import Rules
from webapp.game.scoreboard import Scoreboard
from webapp.live import lessons
from webapp.web.spreadsheets import Row, csv_download

blueprint = Blueprint("handouts", __name__, url_prefix="/room/<code>/host")


@blueprint.get("/<any(sheet, key):side>")
def sheet(code: str, side: str) -> ResponseReturnValue:
    """For the round with the given number, which may be one that is still to come."""
    lesson, _ = lessons.read_as_host(code)
    number = request.args.get("round", len(lesson.rounds) + 1, type=int)
    sheets = [scoreboard.round for scoreboard in lesson.rounds]
    if number > len(sheets):
        rules = Rules(**RoundOptions.from_fields(lesson.room.next_options).rules)
        clock = RoundClock.start(0, rules.seconds)
        sheets += [Round("", 0, 0, puzzle, rules, clock, {}) for puzzle in coming_puzzles(code)]
    if not 1 <= number <= len(sheets):
        abort(404, "This room has no such round. Use the links on the console.")
    shown = {"round": sheets[number - 1], "is_key": side == "key"}
    return render_template("classroom/sheet.html", room=lesson.room, number=number, **shown)


@blueprint.get("/<any(players, words):kind>.csv")
def results(code: str, kind: str) -> ResponseReturnValue:
    lesson, _ = lessons.read_as_host(code)
    rows = {"players": _by_player, "words": _by_word}[kind](lesson.finished_rounds)
    return csv_download(f"wordtrail-{lesson.room.code}-{kind}.csv", rows)


def _by_player(scoreboards: Sequence[Scoreboard]) -> Iterator[Row]:
    yield (
        *("Round", "Name", "Team", "Rank", "Points", "Running total", "Word count", "Words"),
        *("Team points", "Team rank"),
    )
    totals = Counter[int]()
    for scoreboard in scoreboards:
        players, round_ = {player.id: player for player in scoreboard.players}, scoreboard.round
        is_ranked = round_.rules.is_ranked
        for standing in scoreboard.standings:
            player = players[standing.id]
            team = scoreboard.team_standing_of(player)
            totals[player.id] += standing.points if is_ranked else 0
            yield (
                *(round_.number, player.name, team.name if team else ""),
                standing.rank if is_ranked else "",
                *(standing.points, totals[player.id], standing.words),
                " ".join(round_.answers[w].written for w in sorted(scoreboard.words_of(player))),
                *((team.points, team.rank) if team and is_ranked else ("", "")),
            )


def _by_word(scoreboards: Sequence[Scoreboard]) -> Iterator[Row]:
    """Each team has a last column, with what the word earned it."""
    teams = dict(sorted((t.id, t.name) for s in scoreboards for t in s.team_standings))
    yield (
        *("Round", "Word", "Letters", "Points", "Common", "Ruling", "Times found", "Found by"),
        *teams.values(),
    )
    for scoreboard in scoreboards:
        round_, found_by = scoreboard.round, scoreboard.words_by_team
        answers = [*round_.answers.values(), *round_.struck.values()]
        for answer in sorted(answers, key=Answer.reveal_order):
            word, worth = answer.word, scoreboard.worth.get(answer.word, 0)
            finders = [finder.name for finder in scoreboard.finders.get(word, ())]
            yield (
                *(round_.number, answer.written, len(word), worth),
                "yes" if answer.common else "no",
                "struck" if word in round_.struck else _origin(answer),
                *(len(finders), " / ".join(finders)),
                *(worth * (word in found_by[team]) if team in found_by else "" for team in teams),
            )


def _origin(answer: Answer) -> str:
    return "hidden" if answer.hidden else "accepted" if answer.added else ""
