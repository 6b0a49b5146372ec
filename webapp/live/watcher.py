"""One watcher for each worker, which wakes the streams of rooms that have changed."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from random import uniform

from gevent.event import Event

from webapp.game.rooms import Versions
from webapp.store import Database, rooms
from webapp.web.background import attempt

# At random, so that rooms take turns. The page gives up after 25 s of silence.
_HEARTBEAT_SECONDS = (8, 12)
_JUMP_SECONDS = 0.2
_LOAD_SECONDS = 2


class Channel:
    """The latest news of a room, and the streams that wait for it."""

    def __init__(self, is_for_pupils: bool) -> None:
        self.is_for_pupils = is_for_pupils
        self.versions = Versions(-1, -1)
        self.is_closed = False
        """The room is gone, or the server is stopping."""
        self.listeners = Counter[str]()
        """How many streams each browser has open."""
        self.heartbeats = 0
        self.heartbeat_at = time.monotonic() + uniform(*_HEARTBEAT_SECONDS)
        self._changed = Event()

    def has_news(self, seen: Versions) -> bool:
        """Found words are no news. A stream that shows them looks for them by itself."""
        if self.is_for_pupils:
            return self.versions.pupils > seen.pupils
        return self.versions.room > seen.room

    def wait(self, seen: Versions, seconds: float) -> None:
        """Until there is news, or a heartbeat is due, at the most."""
        changed = self._changed
        if not (self.is_closed or self.has_news(seen)):
            changed.wait(seconds)

    def publish(self, versions: Versions | None) -> None:
        before = self.versions
        self.versions, self.is_closed = versions or before, versions is None
        if self.is_closed or self.has_news(before):
            self._wake()

    def beat(self) -> None:
        self.heartbeat_at = time.monotonic() + uniform(*_HEARTBEAT_SECONDS)
        self.heartbeats += 1
        self._wake()

    def _wake(self) -> None:
        changed, self._changed = self._changed, Event()
        changed.set()


class Watcher:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self.is_serving: Callable[[], bool] = lambda: True
        """The server replaces this, so that streams end when it is asked to stop."""
        self.big_screens = 0
        """The consoles and projectors that this worker is drawing."""
        self.is_busy = False
        """Whether this worker has lately used over a third of a core."""
        self._measured_at = time.monotonic(), time.process_time()
        self._database = database
        self.now = now
        self._clock_lead = -inf
        self._channels: dict[tuple[str, bool], Channel] = {}
        self._lock = threading.Lock()
        self._is_watching = False

    def listeners(self, code: str) -> Counter[str]:
        channels = (self._channels.get((code, as_pupil)) for as_pupil in (True, False))
        return sum((channel.listeners for channel in channels if channel), Counter())

    @contextmanager
    def listen(self, code: str, browser: str, as_pupil: bool) -> Iterator[Channel]:
        with self._lock:
            channel = self._channels.setdefault((code, as_pupil), Channel(as_pupil))
            channel.listeners[browser] += 1
            self.big_screens += not as_pupil
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, daemon=True).start()
        try:
            yield channel
        finally:
            with self._lock:
                self.big_screens -= not as_pupil
                channel.listeners[browser] -= 1
                if not channel.listeners[browser]:
                    del channel.listeners[browser]
                if not channel.listeners:
                    del self._channels[code, as_pupil]

    def _watch(self) -> None:
        while channels := self._open_channels():
            # No other thread would take this one's place, so no fault may end it.
            attempt(partial(self._publish, channels))
            attempt(partial(self._keep_time, channels.values()))
            self._measure_load()
            attempt(self._database.wait_for_news)

    def _publish(self, channels: dict[tuple[str, bool], Channel]) -> None:
        with self._database.glancing() as db:
            versions = rooms.versions(db, list({code for code, _ in channels}))
        for (code, _), channel in channels.items():
            channel.publish(versions.get(code) if self.is_serving() else None)

    def _keep_time(self, channels: Iterable[Channel]) -> None:
        """A laptop that wakes from sleep finds its clock ahead of the streams' timers."""
        moment, earlier_lead = time.monotonic(), self._clock_lead
        self._clock_lead = self.now() - moment
        has_jumped = self._clock_lead - earlier_lead > _JUMP_SECONDS
        for channel in channels:
            if has_jumped or moment >= channel.heartbeat_at:
                channel.beat()

    def _measure_load(self) -> None:
        (then, used_then), now, used = self._measured_at, time.monotonic(), time.process_time()
        if now - then > _LOAD_SECONDS:
            self.is_busy, self._measured_at = used - used_then > (now - then) / 3, (now, used)

    def _open_channels(self) -> dict[tuple[str, bool], Channel]:
        with self._lock:
            self._is_watching = bool(self._channels)
            return dict(self._channels)
