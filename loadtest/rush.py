"""Many people who ask for slow work at one moment. Each returns once it has its first figures."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import islice
from random import Random

from loadtest.device import Device, ToBeCorrectedError, find
from solver.making.dealing import deal
from solver.making.recipe import Recipe
from solver.words.vocabulary import standard_vocabulary
from webapp.tasks.lanes import SLOW

_POLL_SECONDS = 0.5
_LONG_LIST = 400_000
_A_TIMING = r'class="time">\s*<div>\s*<p>\s*<b'
_A_POINT = r'<g class="series"[^>]*>\s*<(svg|line)'

Rush = Callable[[Device, Random], Awaitable[list[str]]]
"""It returns the addresses that the page goes on polling."""


async def keep_polling(device: Device, path: str) -> None:
    while "-poll" in await device.get(path):
        await asyncio.sleep(_POLL_SECONDS)


def some_words(count: int, rng: Random) -> str:
    by_length = standard_vocabulary().common_by_length
    return " ".join(rng.choice(by_length[rng.randint(4, 7)]) for _ in range(count))


async def _poll(device: Device, path: str, pattern: str) -> None:
    while not re.search(pattern, await device.get(path)):
        await asyncio.sleep(_POLL_SECONDS)


async def _lab(device: Device, _rng: Random, query: str = "") -> list[str]:
    page = await device.get(f"/lab{query}")
    puzzle = find(r"/lab/([\w-]+)/steps", page)
    growth, race = f"/lab/{puzzle}/growth", f"/lab/{puzzle}/race"
    await asyncio.gather(device.post(f"{growth}/start"), device.get(f"/lab/{puzzle}/steps"))
    await asyncio.gather(
        device.get(f"/lab/{puzzle}/combinations"),
        _poll(device, race, _A_TIMING),
        _poll(device, growth, _A_POINT),
    )
    return [growth, race, "/lab/required-runs"]


async def _own_lab(device: Device, rng: Random) -> list[str]:
    board = deal(Recipe(4, 4, 8, 3), standard_vocabulary(), rng)
    return await _lab(device, rng, f"?ways=8&board={'-'.join(map(''.join, board.grid))}")


async def _hide(device: Device, rng: Random) -> list[str]:
    await device.post("/rooms", size=5, hide=some_words(10, rng))
    return []


async def _solo(device: Device, _rng: Random, words: str = "") -> list[str]:
    """The round is ended at once, so its race has had no head start."""
    round_ = find(r'"(/round/\w+)/guesses"', await device.post("/rounds", words=words))
    await device.post(f"{round_}/end")
    await _poll(device, f"{round_}/timings", _A_TIMING)
    return [f"{round_}/timings"]


async def _study(device: Device, rng: Random, words: str = "") -> str:
    """Race a list to the end, and use the whole lab on it. Return the lab's address."""
    (race,) = await _solo(device, rng, words)
    await keep_polling(device, race)
    polled = await _lab(device, rng, f"?words={words}")
    lab = polled[0].removesuffix("/growth")
    await device.get(f"{lab}/look-up?word=star")
    for path in polled[:2]:
        await keep_polling(device, path)
    return lab


async def _tour(device: Device, rng: Random) -> list[str]:
    """Each kind of work that loads something, once."""
    lab = await _study(device, rng)
    await device.post(f"{lab}/race/Trie/run")
    await device.post("/rounds", words="junior")
    await device.upload("/uploads/words-to-hide", "hide_file", "comet\norbit")
    with suppress(ToBeCorrectedError):  # The names are shown for checking.
        await device.upload("/teacher/classes", "roster_file", "Ada\nBen", name="Oak")
    console = await device.post("/rooms", hide=some_words(10, rng))
    host = "/room/" + find('data-room-code="(.*?)"', console) + "/host"
    for path in (
        *(f"{host}/print?kind={kind}" for kind in ("sheet", "straight", "each")),
        *(f"{lab}/growth.xlsx", "/teacher/data", "/definition?word=star&english=true"),
    ):
        await device.get(path)
    await keep_polling(device, f"{lab}/race")
    await asyncio.sleep(SLOW.idle_seconds + 2)  # The lanes that stay for minutes are counted.
    return []


async def _long_list(device: Device, rng: Random) -> list[str]:
    words = (
        start + word for start in ("", "re", "un", "de") for word in standard_vocabulary().words
    )
    text = "\n".join(islice(dict.fromkeys(words), _LONG_LIST))
    page = await device.upload("/uploads/word-list", "words_file", text)
    await _study(device, rng, find(r'value="(\w+)" selected', page))
    return []


RUSHES: dict[str, Rush] = {
    "lab": _lab,
    "own-lab": _own_lab,
    "hide": _hide,
    "solo": _solo,
    "tour": _tour,
    "long-list": _long_list,
}
