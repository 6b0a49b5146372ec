"""The lab. Its board is a round that nobody plays, shared by everyone who opens the same one."""

from collections.abc import Container
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from solver.bench.one_board import Point
from solver.board import CellPath
from webapp.actions import Services
from webapp.actions.errors import NotFoundError, RefusedError
from webapp.actions.ordering import new_seed, order, order_plan
from webapp.actions.starting import add_round
from webapp.game.clock import RoundClock
from webapp.game.judging import tidy
from webapp.game.options import STANDARD, OptionError, RoundOptions
from webapp.game.puzzles import Puzzle
from webapp.game.results import Result
from webapp.game.rounds import LAB_PREFIX, Round
from webapp.jobs.lab import piece_of_search
from webapp.jobs.racing import MAX_WORDS_RACED
from webapp.store import Connection, growth, jobs, rooms, rounds, timings
from webapp.store.jobs import Job, Lane
from webapp.store.orders import Message

_BOARDS_KEPT = 300


class Growth(NamedTuple):
    points: list[Point]
    job: Job | None
    all_words: int


def open_board(services: Services, options: RoundOptions) -> tuple[Round, Result]:
    puzzle = order_plan(services, options).puzzles[0]
    identity = repr((puzzle.board, puzzle.min_length, puzzle.lexicon)).encode()
    round_id = LAB_PREFIX + sha256(identity).hexdigest()[:16]
    with services.database.reading() as db:
        round_ = rounds.get(db, round_id)
    if round_ is None:
        with services.database.writing() as db:
            round_ = rounds.get(db, round_id) or _add_board(db, round_id, puzzle, services.now())
    return round_, Result(puzzle.answers, frozenset())


def _add_board(db: Connection, round_id: str, puzzle: Puzzle, now: float) -> Round:
    clock = RoundClock.start(now, None).end(now)
    round_ = replace(Round.of(puzzle, rooms.add(db, None, now), None, clock), id=round_id)
    add_round(db, round_, puzzle)
    rooms.drop_old_lab_rooms(db, _BOARDS_KEPT)
    return round_


def roll(services: Services, options: RoundOptions, side: int) -> str:
    """Return the text of a new board."""
    fields = replace(options, words=options.words or services.usual_words).as_fields()
    reply = order(services, Lane.LAB, "roll", fields=fields, side=side, seed=new_seed(services))
    return str(reply["board"])


def steps(services: Services, round_id: str, pruning: bool, start_at: CellPath) -> Message:
    round_ = _read(services, round_id)
    if round_.lexicon.key == STANDARD:
        return piece_of_search(round_.board, services.vocabulary, pruning, start_at)
    return order(services, Lane.LAB, "steps", round_id=round_id, pruning=pruning, start_at=start_at)


def combinations(services: Services, round_id: str) -> Message:
    return order(services, Lane.LAB, "combinations", round_id=_read(services, round_id).id)


def look_up(services: Services, round_id: str, text: str) -> Message:
    round_ = _with_structures(_read(services, round_id))
    word = tidy(text, round_)
    if not word:
        raise OptionError("word", "Type a word to look up.")
    if word in services.vocabulary.rude:
        raise OptionError("word", "Choose another word.")
    return {"word": word, **order(services, Lane.LAB, "look_up", round_id=round_id, word=word)}


def race_again(services: Services, round_id: str) -> None:
    with services.database.writing() as db:
        _with_structures(_lab_round(db, round_id))
        if not _job_in(db, round_id, Lane.RACE):
            _queue(db, Lane.RACE, round_id)
            timings.clear(db, round_id)


def growth_of(services: Services, round_id: str) -> Growth:
    with services.database.reading() as db:
        all_words = _lab_round(db, round_id).lexicon.size
        points, job = growth.of_round(db, round_id), _job_in(db, round_id, Lane.GROWTH)
    if job:
        services.launcher.wake(Lane.GROWTH)
    return Growth(points, job, all_words)


def start_growth(services: Services, round_id: str) -> int | None:
    """Return the job's id, or None if one was under way already."""
    with services.database.writing() as db:
        _with_structures(_lab_round(db, round_id))
        if _job_in(db, round_id, Lane.GROWTH):
            return None
        _queue(db, Lane.GROWTH, round_id)
        return max(job.id for job in jobs.of_round(db, round_id))


def cancel_growth(services: Services, round_id: str, own_jobs: Container[int]) -> None:
    """A class shares the sample board, and one pupil must not stop everyone's experiment."""
    with services.database.writing() as db:
        job = _job_in(db, _lab_round(db, round_id).id, Lane.GROWTH)
        if job and job.id in own_jobs:
            jobs.remove(db, job.id)


def _read(services: Services, round_id: str) -> Round:
    with services.database.reading() as db:
        return _lab_round(db, round_id)


def _lab_round(db: Connection, round_id: str) -> Round:
    """Never a round that is played: its search would give its words away."""
    round_ = rounds.get(db, round_id)
    if round_ is None or not round_.is_in_lab:
        raise NotFoundError("This board is no longer in the lab. Reload the page.")
    return round_


def _with_structures(round_: Round) -> Round:
    if round_.lexicon.size > MAX_WORDS_RACED:
        raise RefusedError(f"That needs a word list of up to {MAX_WORDS_RACED:,} words.")
    return round_


def _job_in(db: Connection, round_id: str, lane: Lane) -> Job | None:
    return next((job for job in jobs.of_round(db, round_id) if job.lane is lane), None)


def _queue(db: Connection, lane: Lane, round_id: str) -> None:
    if not jobs.add(db, lane, round_id):
        raise RefusedError("Too many experiments are waiting. Try again in a few minutes.")
