"""Starting a solo round, and playing any round."""

from collections.abc import Callable

from webapp.actions import NotHostError, Services
from webapp.actions.seats import Seat, hosted_round, take_seat
from webapp.game.clock import Phase, RoundClock
from webapp.game.judging import Outcome, Verdict, judge, tidy
from webapp.game.options import RoundOptions
from webapp.game.results import Progress
from webapp.game.rounds import Puzzle, Round, set_puzzle
from webapp.store import Connection, finds, jobs, players, rooms, rounds
from webapp.store.jobs import Lane

# Words that the dictionary lacks are kept, up to this many, in case the teacher accepts them.
_MAX_KEPT_FOR_RULING = 200


def start_solo_round(services: Services, browser: str, options: RoundOptions) -> str:
    """Open a room whose host is its only player, and return the round's id."""
    puzzle = set_puzzle(options, services.vocabulary, services.rng)
    with services.database.writing() as db:
        now = services.now()
        room_id = rooms.add(db, browser, now)
        players.add(db, room_id, browser, name="")
        round_ = Round.of(puzzle, room_id, RoundClock.start(now, options.seconds))
        add_round(db, round_, puzzle)
    services.launcher.wake(Lane.RACE)
    return round_.id


def add_round(db: Connection, round_: Round, puzzle: Puzzle) -> None:
    rounds.add(db, round_, puzzle.answers)
    jobs.add(db, Lane.RACE, round_.id)  # If the queue is full, the reveal offers a run.


def unfinished_solo_round(services: Services, browser: str) -> Round | None:
    with services.database.reading() as db:
        round_ = rounds.latest_solo(db, browser)
    return round_ if round_ and round_.clock.phase(services.now()) is not Phase.OVER else None


def look(services: Services, round_id: str, browser: str) -> tuple[Seat, Progress]:
    with services.database.reading() as db:
        seat = take_seat(db, round_id, browser, services.now())
        return seat, _progress(db, seat)


def guess(
    services: Services, round_id: str, browser: str, text: str, guess_id: str | None
) -> tuple[Seat, Verdict, Progress | None]:
    """Judge a word, and give the new progress if it counted.

    A request sent again with the same `guess_id` gets the same verdict.
    """
    with services.database.writing() as db:
        seat = take_seat(db, round_id, browser, services.now())
        verdict = _judge(services, db, seat, tidy(text), guess_id)
        return seat, verdict, _progress(db, seat) if verdict.outcome is Outcome.ACCEPTED else None


def call_out(
    services: Services, round_id: str, browser: str, text: str, guess_id: str | None
) -> tuple[Seat, Verdict]:
    """Judge a word that the teacher types in for the class as a whole."""
    with services.database.writing() as db:
        round_ = hosted_round(db, round_id, browser)
        the_class = players.at(db, round_.room_id, browser=None)
        if the_class is None:
            raise NotHostError
        seat = Seat(round_, the_class, services.now())
        return seat, _judge(services, db, seat, tidy(text), guess_id)


def change_clock(
    services: Services,
    round_id: str,
    browser: str,
    change: Callable[[RoundClock, float], RoundClock],
) -> Round:
    with services.database.writing() as db:
        round_ = hosted_round(db, round_id, browser)
        rounds.save_clock(db, round_id, change(round_.clock, services.now()))
        rooms.announce(db, round_.room_id, to_pupils=True)
    return round_


def _judge(
    services: Services, db: Connection, seat: Seat, word: str, guess_id: str | None
) -> Verdict:
    round_ = seat.round
    earlier = finds.guess_ids(db, round_.id, seat.player.id)
    is_answer = rounds.is_answer(db, round_.id, word)
    if is_answer and guess_id and earlier.get(word) == guess_id:
        return Verdict(word, Outcome.ACCEPTED)
    outcome = judge(round_, seat.phase, word, is_answer=is_answer, is_found=word in earlier)
    awaits_ruling = (
        outcome is Outcome.NOT_IN_DICTIONARY
        and round_.room_code is not None
        and word not in earlier
        and word not in services.vocabulary.blocked
        and len(earlier) < _MAX_KEPT_FOR_RULING
    )
    if outcome is Outcome.ACCEPTED or awaits_ruling:
        finds.add(db, round_.id, seat.player.id, word, guess_id, seat.now)
        rooms.announce(db, round_.room_id, to_pupils=False)
    return Verdict(word, outcome)


def _progress(db: Connection, seat: Seat) -> Progress:
    found = finds.of_player(db, seat.round.id, seat.player.id)
    return Progress(
        words=[find.word for find in found],
        common_found=sum(find.common for find in found),
        common_total=rounds.count_common(db, seat.round.id),
    )
