"""The timetable: every room starts at one moment, and words go out whatever the replies do."""

import asyncio
from contextlib import suppress
from math import ceil
from random import Random
from time import monotonic
from typing import NamedTuple

from loadtest.classroom import Classroom
from loadtest.device import Device, counting_errors, sleep_until
from loadtest.figures import Figures
from loadtest.greed import GREEDS, spoil
from loadtest.http import PATIENCE_SECONDS
from loadtest.player import Player
from loadtest.rush import RUSHES, keep_polling
from loadtest.solo import play_alone
from solver.words.vocabulary import standard_vocabulary
from webapp.boards.fields import SECONDS
from webapp.game.kinds import Kind

_JOINING_AT_ONCE = 20
# Nobody sends a word in the instant that the board appears, and a late one would prove nothing.
_FIRST_LOOK_SECONDS = 2
_LAST_LOOK_SECONDS = 1


class Day(NamedTuple):
    players: int
    rooms: int
    rate: float
    seconds: float
    solo: int
    rush: tuple[str, int] | None
    drops_cookie: bool
    posts_words: bool


async def run_day(day: Day, port: int, figures: Figures) -> None:
    standard_vocabulary()  # Loaded now, and not while the clock runs.
    length = max(SECONDS[0], ceil(_FIRST_LOOK_SECONDS + day.seconds + _LAST_LOOK_SECONDS))
    classes = (range(room, day.players, day.rooms) for room in range(day.rooms))
    rooms = [Classroom(port, seeds, length, figures) for seeds in classes]
    pupils = [pupil for room in rooms for pupil in room.pupils]
    with counting_errors(figures):
        await _assemble(day, rooms)
        start = monotonic() + 1
        first_word = start + Kind.CLASS.countdown + _FIRST_LOOK_SECONDS
        await sleep_until(start)
        async with asyncio.timeout(length + 4 * PATIENCE_SECONDS):
            await asyncio.gather(
                *(room.start(start) for room in rooms),
                _send_words(day, pupils, first_word),
                _start_solo_rounds(day, port, first_word, figures),
                _rush(day, port, first_word, figures),
                *(room.wait_for_reveal() for room in rooms),
            )
    for room in rooms:
        await room.check_results()


async def _assemble(day: Day, rooms: list[Classroom]) -> None:
    for room in rooms:
        await room.open()
    queue = iter([(room, pupil) for room in rooms for pupil in room.pupils])

    async def keep_admitting() -> None:
        for room, pupil in queue:
            await room.admit(pupil)
            if not day.posts_words:
                await pupil.device.open_socket()

    await asyncio.gather(*(keep_admitting() for _ in range(_JOINING_AT_ONCE)))


async def _send_words(day: Day, pupils: list[Player], start: float) -> None:
    """At random moments, so that they come in bursts as a real class's do."""
    rng = Random(1)
    moments = [start + rng.uniform(0, day.seconds) for _ in range(round(day.rate * day.seconds))]
    async with asyncio.TaskGroup() as guesses:
        for due in sorted(moments):
            await sleep_until(due)
            guesses.create_task(rng.choice(pupils).guess(due))


async def _start_solo_rounds(day: Day, port: int, start: float, figures: Figures) -> None:
    async with asyncio.TaskGroup() as rounds:
        for number in range(round(day.solo * day.seconds / 60)):
            await sleep_until(start + 60 * number / day.solo)
            rounds.create_task(play_alone(Player(port, "", number, figures), figures))


async def _rush(day: Day, port: int, start: float, figures: Figures) -> None:
    kind, people = day.rush or ("", 0)
    if kind in GREEDS:
        await sleep_until(start)
        with counting_errors(figures):
            await spoil(GREEDS[kind], people, day.drops_cookie, port, figures)
        return

    async def take_part(seed: int) -> None:
        with counting_errors(figures):
            await (device := Device(port)).visit("/")
            await sleep_until(start)
            polled = await RUSHES[kind](device, Random(seed))
            figures.rush_waits.append(monotonic() - start)
            polling = asyncio.gather(*(keep_polling(device, path) for path in polled))
            with suppress(TimeoutError):
                await asyncio.wait_for(polling, start + day.seconds - monotonic())

    await asyncio.gather(*map(take_part, range(people)))
