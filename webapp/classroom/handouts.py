"""What a teacher takes away: sheets to print, and results for a spreadsheet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from solver.basics.phrases import say
from solver.basics.spreadsheets import Row
from webapp.classroom.planning import coming_puzzles, note_printed
from webapp.game.clock import RoundClock
from webapp.game.kinds import Kind
from webapp.game.lesson import Lesson
from webapp.game.options import RoundOptions
from webapp.game.puzzles import Answer, Asked
from webapp.game.rounds import Round
from webapp.game.scoreboard import Scoreboard
from webapp.live import lessons
from webapp.play.access import HOST, TEACHER, keep_key_from_players
from webapp.printouts.choices import PrintForm, Printout
from webapp.printouts.download import printout
from webapp.store import registers, rounds, scoreboards
from webapp.web.services import services
from webapp.web.spreadsheets import spreadsheet_file
from webapp.web.translation import file_word, translate

blueprint = Blueprint("handouts", __name__, url_prefix="/room/<code>/host")


@blueprint.get("/print")
@HOST
def pdf(code: str) -> ResponseReturnValue:
    lesson, round_ = _chosen_round(code)
    if (kind := PrintForm(request.args).kind.data) is not Printout.SHEET:
        keep_key_from_players(lesson.room)
    with services().database.reading() as db:
        register = registers.of_lesson(db, lesson.room.id, round_.lesson or lesson.number)
    pupils = [p for p in register.roll_call if p.is_pupil or not register.is_removed(p)]
    # Only what the round itself holds, which never changes. Nor do rulings count here.
    puzzle, asked = round_.puzzle, round_.puzzle.asked or Asked((), (), gentle=False)
    options = replace(RoundOptions.of(puzzle, round_.rules), hide=asked.words, gentle=asked.gentle)
    title = say("%(name)s, round %(number)s", name=lesson.room.title, number=round_.number)
    reply = printout(options, translate(title), pupils, [puzzle])
    if kind in (Printout.SHEET, Printout.KEY):  # The others have new boards.
        note_printed(code, puzzle)
    return reply


@blueprint.get("/printouts")
@TEACHER
def menu(code: str) -> ResponseReturnValue:
    """For the rounds of a past `lesson`."""
    lesson, _ = lessons.read(code)
    wanted = min(max(0, request.args.get("lesson", lesson.number, type=int)), lesson.number)
    with services().database.reading() as db:
        played = rounds.in_lesson(db, lesson.room.id, wanted)
        has_names = bool(registers.of_lesson(db, lesson.room.id, wanted).roll_call)
    shown = {"played": played, "number": wanted, "has_names": has_names}
    return render_template("classroom/printouts.html", room=lesson.room, **shown)


@blueprint.get("/<any(sheet, key):side>")
@HOST
def sheet(code: str, side: str) -> ResponseReturnValue:
    """As a web page, which can have any alphabet."""
    lesson, round_ = _chosen_round(code)
    if side == "key":
        keep_key_from_players(lesson.room)
    note_printed(code, round_.puzzle)
    shown = {"round": round_, "is_key": side == "key"}
    return render_template("classroom/sheet.html", room=lesson.room, **shown)


def _chosen_round(code: str) -> tuple[Lesson, Round]:
    """By its number in the latest lesson, or in `lesson`. It may be one that is still to come."""
    lesson, _ = lessons.read(code)
    room, wanted = lesson.room, request.args.get("lesson", lesson.number, type=int)
    with services().database.reading() as db:
        # A board that its own lesson never reached is the first of the next.
        since = range(wanted, lesson.number + 1) if wanted > 0 else ()
        played = [round_ for each in since for round_ in rounds.in_lesson(db, room.id, each)]
    number = request.args.get("round", len(played) + 1, type=int)
    if 1 <= number <= len(played):
        return lesson, replace(played[number - 1], number=number)
    coming = coming_puzzles(code) if since and number > len(played) else ()
    if 0 < number - len(played) <= len(coming):
        puzzle, rules = coming[number - len(played) - 1], room.rules_for(lesson.register)
        return lesson, Round("", 0, Kind.CLASS, number, puzzle, rules, RoundClock.start(0, None))
    raise NotFound(say("This room has no such round. Use the links on the console."))


@blueprint.get("/<any(players, words):kind>.csv")
@TEACHER
def results(code: str, kind: str) -> ResponseReturnValue:
    """Of the latest lesson, or of the one in `lesson`."""
    lesson, now = lessons.read(code)
    room_id, wanted = lesson.room.id, request.args.get("lesson", float(lesson.number), type=float)
    with services().database.reading() as db:
        number = registers.lesson_called(db, room_id, wanted) or 0
        register = registers.of_lesson(db, room_id, number)
        over = (r for r in rounds.in_lesson(db, room_id, number) if r.is_over(now))
        scored, _ = scoreboards.update(db, [(round_, register) for round_ in over], now)
    rows = {"players": _by_player, "words": _by_word}[kind](scored)
    return spreadsheet_file(f"wordtrail-{lesson.room.code}-{file_word(kind)}.csv", rows)


def _by_player(scoreboards: Sequence[Scoreboard]) -> Iterator[Row]:
    yield (
        *("Round", "Name", "Team", "Rank", "Points", "Running total", "Word count", "Words"),
        *("Team points", "Team rank"),
    )
    totals, team_totals = Counter[int](), Counter[int]()
    for scoreboard in scoreboards:
        players, round_ = {player.id: player for player in scoreboard.players}, scoreboard.round
        is_ranked = round_.rules.is_ranked
        if round_.turns and scoreboard.team_standings:
            yield from _by_team(scoreboard, team_totals)
            continue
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


def _by_team(scoreboard: Scoreboard, totals: Counter[int]) -> Iterator[Row]:
    """On the whiteboard, the teams are the players."""
    round_ = scoreboard.round
    for key, name, points, count, rank, _ in scoreboard.team_standings:
        totals[key] += points
        words = " ".join(round_.answers[w].written for w in sorted(scoreboard.words_by_team[key]))
        yield round_.number, name, name, rank, points, totals[key], count, words, points, rank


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
