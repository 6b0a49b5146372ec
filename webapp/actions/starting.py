"""Starting a round."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from webapp.actions import Services
from webapp.actions.capacity import require_room_for_more
from webapp.actions.ordering import new_seed, order_plan
from webapp.game.clock import Phase, RoundClock
from webapp.game.computer import Level, Opponent
from webapp.game.options import OptionError, RoundOptions
from webapp.game.puzzles import Plan, Puzzle
from webapp.game.rooms import Scoring
from webapp.game.rounds import Round
from webapp.jobs.racing import MAX_WORDS_RACED
from webapp.store import Connection, answers, jobs, players, rooms, rounds
from webapp.store.jobs import Lane


class Match(NamedTuple):
    """The terms of a solo round against the computer."""

    level: Level
    scoring: Scoring


class LeftOutError(OptionError):
    """Some words to hide were left out. Asking again with `seed` plays the board without them."""

    def __init__(self, plan: Plan, is_typed: bool, seed: int) -> None:
        problems, advice = list(plan.notes), "To go on anyway, press Play."
        if plan.left_out and is_typed:
            problems.insert(0, f"These are not on your board: {', '.join(plan.left_out)}")
        elif plan.left_out:
            problems.insert(0, f"These did not fit: {', '.join(plan.left_out)}")
            advice += " Or choose a larger board, or spread them over a class’s rounds."
        super().__init__("hide", f"{'. '.join(problems)}. {advice}")
        self.seed = seed


def start_solo_round(
    services: Services,
    browser: str,
    options: RoundOptions,
    agreed_seed: int | None = None,
    match: Match | None = None,
) -> str:
    """Return the round's id."""
    require_room_for_more(services)
    seed = new_seed(services) if agreed_seed is None else agreed_seed
    plan = order_plan(services, replace(options, spread=False), seed)
    if (plan.left_out or plan.notes) and agreed_seed is None:
        raise LeftOutError(plan, options.board is not None, seed)
    puzzle = plan.puzzles[0]
    with services.database.writing() as db:
        round_ = open_solo_room(db, browser, puzzle, options.seconds, services.now())
        if match:
            round_ = replace(round_, scoring=match.scoring)
            round_ = with_opponent(round_, puzzle, match.level, services.rng)
        add_round(db, round_, puzzle)
    services.launcher.wake(Lane.RACE)
    return round_.id


def open_solo_room(
    db: Connection, browser: str, puzzle: Puzzle, seconds: int | None, now: float
) -> Round:
    """Its host is its only player. The round is still to be added."""
    room_id = rooms.add(db, browser, now)
    players.add(db, room_id, browser, name="")
    return Round.of(puzzle, room_id, seconds, RoundClock.start(now, seconds))


def with_opponent(round_: Round, puzzle: Puzzle, level: Level | None, rng: Random) -> Round:
    opponent = Opponent.facing(level, puzzle.answers, round_.seconds, rng) if level else None
    return replace(round_, opponent=opponent)


def add_round(db: Connection, round_: Round, puzzle: Puzzle) -> None:
    rounds.add(db, round_)
    answers.add(db, round_.id, puzzle.answers)
    if round_.lexicon.size <= MAX_WORDS_RACED:
        jobs.add(db, Lane.RACE, round_.id)  # If the queue is full, the reveal offers a run.


def unfinished_solo_round(services: Services, browser: str) -> Round | None:
    with services.database.reading() as db:
        round_ = rounds.latest_solo(db, browser)
    return round_ if round_ and round_.clock.phase(services.now()) is not Phase.OVER else None
