"""One room's round: a teacher with a console and a projector, and the pupils."""

import asyncio
import csv
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from math import inf
from time import monotonic

from loadtest.device import Device, counting_errors, find
from loadtest.figures import Figures
from loadtest.player import Player

_CATCH_UP_SECONDS = 10


class Classroom:
    def __init__(self, port: int, seeds: range, length: int, figures: Figures) -> None:
        self.teacher = Device(port)
        self.pupils = [Player(port, f"Pupil {n}", seed, figures) for n, seed in enumerate(seeds)]
        self._length, self._figures = length, figures
        self._code = self._room = ""
        self._start_due = self._board_due = inf
        self._screens: list[asyncio.Task[None]] = []
        self._streams: dict[str, AsyncIterator[str]] = {}
        self._results: dict[str, str] = {}
        """Each pupil's latest scene. It is read once the clock has stopped."""

    async def open(self) -> None:
        await self.teacher.visit("/")
        console = await self.teacher.post("/rooms", seconds=self._length)
        self._code = find('data-room-code="(.*?)"', console)
        self._room = f"/room/{self._code}"
        for screen in ("host", "projector"):
            await self._show(self.teacher, f"{self._room}/{screen}/events", None)

    async def admit(self, pupil: Player) -> None:
        await pupil.device.visit(f"/join/{self._code}")
        await pupil.device.post(f"/join/{self._code}", name=pupil.name)
        await self._show(pupil.device, f"{self._room}/events", pupil)

    async def start(self, due: float) -> None:
        self._start_due = due
        with counting_errors(self._figures):
            await self.teacher.post(f"{self._room}/host/start", number=1)

    async def wait_for_reveal(self) -> None:
        await asyncio.gather(*self._screens)

    async def check_results(self) -> None:
        """An accepted word must be on the pupil's result screen, and in the teacher's CSV."""
        exported: dict[str, list[str]] = {}
        with counting_errors(self._figures):
            table = await self.teacher.get(f"{self._room}/host/players.csv")
            rows = csv.DictReader(table.splitlines())
            exported = {row["Name"].strip(): row["Words"].split() for row in rows}
        await asyncio.gather(*map(self._catch_up, self.pupils))
        for pupil in self.pupils:
            kept = self._shown_as_found(pupil).intersection(exported.get(pupil.name, ()))
            self._figures.lost += len(pupil.accepted - kept)

    async def _catch_up(self, pupil: Player) -> None:
        """A word that was still waiting at the end brings the result again, unasked."""
        with counting_errors(self._figures), suppress(TimeoutError, KeyError, StopAsyncIteration):
            async with asyncio.timeout(_CATCH_UP_SECONDS):
                while pupil.accepted - self._shown_as_found(pupil):
                    self._results[pupil.name] = await anext(self._streams[pupil.name])

    async def _show(self, device: Device, path: str, pupil: Player | None) -> None:
        connected = asyncio.Event()
        screen = asyncio.create_task(self._follow(device, path, pupil, connected))
        screen.add_done_callback(lambda _: connected.set())
        self._screens.append(screen)
        await connected.wait()

    async def _follow(
        self, device: Device, path: str, pupil: Player | None, connected: asyncio.Event
    ) -> None:
        has_start = has_board = False
        scenes = device.scenes(path)
        self._streams[pupil.name if pupil else path] = scenes  # It stays open after the reveal.
        with counting_errors(self._figures):
            async for scene in scenes:
                now = monotonic()
                connected.set()
                if not has_start and (clock := re.search('data-reading="(.*?)"', scene)):
                    has_start = True
                    self._figures.starts.append(now - self._start_due)
                    if "count-in" in scene:  # The quickest screen tells the server's time best.
                        self._board_due = min(self._board_due, now + float(clock[1]))
                if not has_board and "clock-playing" in scene:
                    has_board = True
                    self._figures.boards.append(max(0, now - self._board_due))
                    if pupil:
                        pupil.see_board(scene)
                if any(mark in scene for mark in ('-result"', "-over-", "is over")):
                    self._figures.results.append(now - self._board_due - self._length)
                    if pupil:
                        self._results[pupil.name] = scene
                        if "All words" not in scene:  # A long list comes apart.
                            find("(All words)", await device.get(find('hx-get="(.*?)"', scene)))
                    self._figures.reveals.append(monotonic() - self._board_due - self._length)
                    return

    def _shown_as_found(self, pupil: Player) -> set[str]:
        return set(re.findall(r'"no">(\w+)</bdi> <small>\+', self._results.get(pupil.name, "")))
