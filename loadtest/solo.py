"""A short solo round, from the home page to the last of its timings."""

import asyncio
from time import monotonic

from loadtest.device import BadReplyError, counting_errors, find, sleep_until
from loadtest.figures import Figures
from loadtest.http import PATIENCE_SECONDS
from loadtest.player import Player

_LENGTH = 10
_WORDS_AT = (2, 4, 6)
_POLL_SECONDS = 0.5


async def play_alone(player: Player, figures: Figures) -> None:
    with counting_errors(figures):
        await player.device.visit("/")
        page = await player.device.post("/rounds", seconds=_LENGTH)
        started, round_ = monotonic(), find(r'"(/round/\w+)/guesses"', page)
        player.see_board(page)
        for second in _WORDS_AT:
            await sleep_until(started + second)
            await player.guess(started + second)
        await sleep_until(started + _LENGTH)
        page = await player.device.get(f"{round_}/clock?showing=playing")
        figures.lost += sum(f'"{word}, found' not in page for word in player.accepted)
        revealed = monotonic()
        while "Timing…" in page and monotonic() < revealed + PATIENCE_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            page = await player.device.get(f"{round_}/timings")
        figures.waits_for_timings.append(monotonic() - revealed)
        if "Timing…" in page or "Not timed" in page or "Strategy timings" not in page:
            raise BadReplyError("a reveal lacks some timings")
    player.device.close()
