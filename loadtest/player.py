"""Someone who enters words, as people do."""

import asyncio
import re
from collections import Counter
from functools import lru_cache
from random import Random
from time import monotonic

from loadtest.device import BadReplyError, Device, counting_errors, find
from loadtest.figures import Figures
from solver import Board
from solver.words.vocabulary import standard_vocabulary

_MIX = list(Counter(right=60, again=8, elsewhere=17, misspelt=15).elements())


@lru_cache(maxsize=256)
def _words_on(tiles: tuple[str, ...]) -> list[str]:
    board = Board(tuple(tiles[start : start + 4] for start in range(0, 16, 4)), 8)
    return [word for word in standard_vocabulary().solver.solve(board) if len(word) >= 3]


class Player:
    def __init__(self, port: int, name: str, seed: int, figures: Figures) -> None:
        self.device, self.name = Device(port), name
        self.accepted: set[str] = set()
        self._figures = figures
        self._rng = Random(seed)
        self._round = ""
        self._words: list[str] = []
        self._started_at = 0.0
        self._outbox = asyncio.Lock()

    def see_board(self, html: str) -> None:
        self._started_at = monotonic()
        self._round = find(r'"/round/(\w+)/guesses"', html)
        self._words = _words_on(tuple(re.findall('data-tile="(.*?)"', html)))

    async def guess(self, due: float) -> None:
        with counting_errors(self._figures):
            if not self._words:
                raise BadReplyError("a word was due before the board had come")
            word, guess_id = self._think(), str(self._rng.getrandbits(60))
            fields = {"word": word, "guess_id": guess_id, "typed_at": str(due - self._started_at)}
            async with self._outbox:  # A page sends no word until its last has been answered.
                verdict = await self.device.send_word(self._round, **fields)
            self._figures.verdicts.append(monotonic() - due)
            self._figures.busy += self.device.was_told_busy
            if "too late" in verdict or "held up" in verdict:
                raise BadReplyError("a word was held up until its round had ended")
            if find('data-mood="(.*?)"', verdict) == "good":
                self.accepted.add(word)
                self._figures.accepted += 1

    def _think(self) -> str:
        kind = self._rng.choice(_MIX)
        if kind == "again" and self.accepted:
            return min(self.accepted)
        if kind == "elsewhere":
            return self._rng.choice(standard_vocabulary().words)
        word = self._rng.choice(self._words)
        # Backwards, it is still on the board, so the server keeps it for the teacher's ruling.
        return word[::-1] if kind == "misspelt" else word
