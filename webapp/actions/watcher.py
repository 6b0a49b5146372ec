"""One poller for each worker, which wakes the streams of rooms that have changed."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from webapp.store import Database, StoreError, rooms

_POLL_SECONDS = 0.05


class Channel:
    """One of a room's two version numbers, and the streams that wait on it."""

    def __init__(self) -> None:
        self.version = -1
        self.listeners = 0
        self._changed = threading.Condition()

    def wait_past(self, version: int, seconds: float) -> bool:
        """Return whether there is a newer version. It may return early with none."""
        with self._changed:
            if self.version <= version:
                self._changed.wait(seconds)
            return self.version > version

    def publish(self, version: int) -> None:
        with self._changed:
            self.version = version
            self._changed.notify_all()


class Watcher:
    def __init__(self, database: Database) -> None:
        self.is_serving: Callable[[], bool] = lambda: True
        """The server replaces this, so that streams end when it is asked to stop."""
        self._database = database
        self._channels: dict[tuple[int, bool], Channel] = {}
        self._lock = threading.Lock()
        self._is_polling = False

    @contextmanager
    def listen(self, room_id: int, as_pupil: bool) -> Iterator[Channel]:
        with self._lock:
            channel = self._channels.setdefault((room_id, as_pupil), Channel())
            channel.listeners += 1
            if not self._is_polling:
                self._is_polling = True
                threading.Thread(target=self._poll, daemon=True).start()
        try:
            yield channel
        finally:
            with self._lock:
                channel.listeners -= 1
                if not channel.listeners:
                    del self._channels[room_id, as_pupil]

    def _poll(self) -> None:
        while channels := self._open_channels():
            with suppress(StoreError):  # The next poll will tell.
                with self._database.reading() as db:
                    versions = rooms.versions(db, {room_id for room_id, _ in channels})
                for (room_id, as_pupil), channel in channels.items():
                    version = versions[room_id][as_pupil]
                    if version != channel.version or not self.is_serving():
                        channel.publish(version)
            time.sleep(_POLL_SECONDS)

    def _open_channels(self) -> dict[tuple[int, bool], Channel]:
        with self._lock:
            self._is_polling = bool(self._channels)
            return dict(self._channels)
