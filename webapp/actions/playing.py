"""Playing a round, alone or in a class."""

from collections.abc import Callable
from dataclasses import replace

from webapp.actions import Services
from webapp.actions.allowances import WRONG_WORDS
from webapp.actions.errors import NotHostError
from webapp.actions.seats import Seat, hosted_round, take_seat
from webapp.game.clock import Phase, RoundClock
from webapp.game.hints import Hints
from webapp.game.judging import Outcome, Verdict, judge, tidy
from webapp.game.results import Progress
from webapp.game.rounds import Round
from webapp.store import Connection, answers, finds, locks, players, rooms, rounds

# Words that the dictionary lacks are kept, up to this many, in case the teacher accepts them.
_MAX_KEPT_FOR_RULING = 200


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
    services.allowances.require(WRONG_WORDS, browser)
    with services.database.writing(locks.room_of(round_id)) as db:
        seat = take_seat(db, round_id, browser, services.now())
        verdict = _judge(services, db, seat, text, guess_id)
    # The page sends a word again each second while the round is paused.
    if verdict.outcome not in (Outcome.ACCEPTED, Outcome.PAUSED):
        services.allowances.spend(WRONG_WORDS, browser)
    if verdict.outcome is not Outcome.ACCEPTED:
        return seat, verdict, None
    with services.database.reading() as db:  # Other writers need not wait for this.
        return seat, verdict, _progress(db, seat)


def call_out(
    services: Services, round_id: str, browser: str, text: str, guess_id: str | None
) -> tuple[Seat, Verdict]:
    """Judge a word that the teacher types in for the class as a whole."""
    with services.database.writing(locks.room_of(round_id)) as db:
        round_ = hosted_round(db, round_id, browser)
        the_class = players.the_class(db, round_.room_id)
        if the_class is None:
            raise NotHostError
        seat = Seat(round_, the_class, services.now())
        return seat, _judge(services, db, seat, text, guess_id)


def change_clock(
    services: Services,
    round_id: str,
    browser: str,
    change: Callable[[RoundClock, float], RoundClock],
) -> Round:
    with services.database.writing(locks.room_of(round_id)) as db:
        round_ = hosted_round(db, round_id, browser)
        rounds.save_clock(db, round_id, change(round_.clock, services.now()))
        rooms.announce(db, round_.room_id, to_pupils=True)
    return round_


def show_hints(
    services: Services, round_id: str, browser: str, show: bool
) -> tuple[Seat, Progress]:
    """In solo play. A class's hints are its teacher's to give."""
    with services.database.writing(locks.room_of(round_id)) as db:
        seat = take_seat(db, round_id, browser, services.now())
        if seat.round.room_code:
            raise NotHostError
        if seat.phase is Phase.PLAYING and (show or seat.round.hints):
            rounds.save_hints(db, round_id, show)
            seat = replace(seat, round=replace(seat.round, hints=show))
        return seat, _progress(db, seat)


def _judge(
    services: Services, db: Connection, seat: Seat, text: str, guess_id: str | None
) -> Verdict:
    round_, word = seat.round, tidy(text, seat.round)
    earlier = finds.guess_ids(db, round_.id, seat.player.id)
    answer = answers.get(db, round_.id, word)
    if answer and guess_id and earlier.get(word) == guess_id:
        return Verdict(word, Outcome.ACCEPTED, answer)
    outcome = judge(round_, seat.phase, word, is_answer=bool(answer), is_found=word in earlier)
    awaits_ruling = (
        outcome is Outcome.NOT_IN_DICTIONARY
        and round_.room_code is not None
        and word not in earlier
        and word not in services.vocabulary.rude
        and len(earlier) < _MAX_KEPT_FOR_RULING
    )
    if outcome is Outcome.ACCEPTED or awaits_ruling:
        finds.add(db, round_.id, seat.player.id, word, guess_id, seat.now)
        if round_.room_code:
            rooms.announce_find(db, round_.room_id)
    is_theirs = word in earlier or outcome is Outcome.ACCEPTED
    return Verdict(word, outcome, answer if is_theirs else None)


def _progress(db: Connection, seat: Seat) -> Progress:
    found = answers.found_by(db, seat.round.id, seat.player.id)
    hints = None
    if seat.round.hints:
        hints = Hints.of(answers.of_round(db, seat.round.id), {answer.word for answer in found})
    return Progress(found, *answers.count_common_and_hidden(db, seat.round.id), hints)
