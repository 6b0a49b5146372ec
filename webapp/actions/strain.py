"""Whether this worker is keeping up with its requests."""

from collections import deque
from statistics import median

TICK_SECONDS = 0.25
_TICKS_KEPT = 20
_MOST_LATENESS = 0.1


class Strain:
    """A task that sleeps wakes as late as any request would be served."""

    def __init__(self) -> None:
        self._lateness = deque([0.0] * _TICKS_KEPT, maxlen=_TICKS_KEPT)

    def note_tick(self, seconds_late: float) -> None:
        self._lateness.append(seconds_late)

    @property
    def is_too_great(self) -> bool:
        """The median ignores a short rush, such as thirty reveals at once."""
        return median(self._lateness) > _MOST_LATENESS
