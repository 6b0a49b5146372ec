"""Starting and playing a round."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from webapp.actions import Services
from webapp.actions.seats import Seat, take_seat
from webapp.game.clock import Phase, RoundClock
from webapp.game.judging import Outcome, Verdict, judge, tidy
from webapp.game.options import RoundOptions
from webapp.game.results import Tally
from webapp.game.rounds import Round, set_board
from webapp.store import Connection, finds, jobs, rooms, rounds
from webapp.store.jobs import Lane


@dataclass(frozen=True)
class Progress:
    """All that a player may know while the round is on."""

    words: list[str]
    """Newest first."""
    common_found: int
    common_total: int

    @property
    def tally(self) -> Tally:
        return Tally.of(self.words)


def start_solo_round(services: Services, browser: str, options: RoundOptions) -> str:
    """Open a room whose host is its only player, and return the round's id."""
    board, solution = set_board(options, services.vocabulary, services.rng)
    with services.database.writing() as db:
        now = services.now()
        room_id = rooms.add_room(db, browser, now)
        rooms.add_player(db, room_id, browser)
        round_ = Round(
            id=secrets.token_hex(8),
            room_id=room_id,
            board=board,
            dealt=options.board is None,
            min_length=options.shortest_word,
            seconds=options.seconds,
            clock=RoundClock.start(now, options.seconds),
        )
        rounds.add(db, round_, solution)
        jobs.add(db, Lane.RACE, round_.id)  # If the queue is full, the reveal offers a run.
    services.launcher.wake(Lane.RACE)
    return round_.id


def unfinished_round(services: Services, browser: str) -> Round | None:
    with services.database.reading() as db:
        round_ = rounds.latest(db, browser)
    return round_ if round_ and round_.clock.phase(services.now()) is not Phase.OVER else None


def look(services: Services, round_id: str, browser: str) -> tuple[Seat, Progress]:
    with services.database.reading() as db:
        seat = take_seat(db, round_id, browser, services.now())
        return seat, _progress(db, seat)


def guess(
    services: Services, round_id: str, browser: str, text: str, guess_id: str | None
) -> tuple[Seat, Verdict, Progress]:
    """Judge a word. A request sent again with the same `guess_id` gets the same verdict."""
    word = tidy(text)
    with services.database.writing() as db:
        seat = take_seat(db, round_id, browser, services.now())
        found = {find.word: find.guess_id for find in finds.of_player(db, round_id, seat.player_id)}
        if guess_id and found.get(word) == guess_id:
            return seat, Verdict(word, Outcome.ACCEPTED), _progress(db, seat)
        is_answer = rounds.is_answer(db, round_id, word)
        outcome = judge(seat.round, word, seat.now, is_answer=is_answer, is_found=word in found)
        if outcome is Outcome.ACCEPTED:
            finds.add(db, round_id, seat.player_id, word, guess_id, seat.now)
        return seat, Verdict(word, outcome), _progress(db, seat)


def change_clock(
    services: Services,
    round_id: str,
    browser: str,
    change: Callable[[RoundClock, float], RoundClock],
) -> None:
    with services.database.writing() as db:
        seat = take_seat(db, round_id, browser, services.now())
        rounds.save_clock(db, round_id, change(seat.round.clock, seat.now))


def _progress(db: Connection, seat: Seat) -> Progress:
    found = finds.of_player(db, seat.round.id, seat.player_id)
    return Progress(
        words=[find.word for find in found],
        common_found=sum(find.common for find in found),
        common_total=rounds.count_common(db, seat.round.id),
    )
