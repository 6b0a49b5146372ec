"""A round's clock. It stores moments, never a countdown, so the phase follows from the time."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self


class Phase(StrEnum):
    PLAYING = "playing"
    PAUSED = "paused"
    OVER = "over"


@dataclass(frozen=True)
class RoundClock:
    """All moments are in seconds since the epoch. An untimed round has no deadline."""

    started_at: float
    deadline: float | None
    paused_at: float | None = None
    seconds_paused: float = 0.0
    ended_at: float | None = None

    @classmethod
    def start(cls, now: float, seconds: int | None) -> Self:
        return cls(started_at=now, deadline=None if seconds is None else now + seconds)

    def phase(self, now: float) -> Phase:
        if self.ended_at is not None:
            return Phase.OVER
        if self.paused_at is not None:
            return Phase.PAUSED
        return Phase.OVER if self.deadline is not None and now >= self.deadline else Phase.PLAYING

    def remaining(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - self._reading(now))

    def elapsed(self, now: float) -> float:
        return max(0.0, self._reading(now) - self.started_at - self.seconds_paused)

    # Each change does nothing in a phase where it makes no sense, so a repeated request is safe.

    def pause(self, now: float) -> Self:
        return replace(self, paused_at=now) if self.phase(now) is Phase.PLAYING else self

    def resume(self, now: float) -> Self:
        if self.paused_at is None or self.phase(now) is Phase.OVER:
            return self
        pause = now - self.paused_at
        return replace(
            self,
            deadline=None if self.deadline is None else self.deadline + pause,
            paused_at=None,
            seconds_paused=self.seconds_paused + pause,
        )

    def end(self, now: float) -> Self:
        return self if self.phase(now) is Phase.OVER else replace(self, ended_at=now)

    def _reading(self, now: float) -> float:
        """The moment at which the clock stands."""
        stops = (self.paused_at, self.ended_at, self.deadline)
        return min([now, *(moment for moment in stops if moment is not None)])
