"""Reading a class's room: once, or again each time that it changes."""

import time
from collections.abc import Iterator
from contextlib import suppress

from webapp.actions import Services
from webapp.actions.errors import NotHostError, TooFastError, WrongCodeError
from webapp.actions.watcher import Channel
from webapp.game.codes import tidy_code
from webapp.game.lesson import Lesson
from webapp.game.rooms import Room
from webapp.store import Connection, StoreError, rooms

MAX_STREAMS_EACH = 20
MAX_ONLOOKERS = 100
_LONGEST_WAIT_SECONDS = 60
# Thirty pupils may join in a second. Consoles and projectors show them a few at a time.
_REST_SECONDS = 0.1
# Found words are shown four times a second, or less often if there are many screens to draw.
_SCORES_SECONDS = 0.25
_SCORES_SECONDS_A_SCREEN = 0.07


def find_room(db: Connection, code: str) -> Room:
    room = rooms.by_code(db, tidy_code(code))
    if room is None:
        raise WrongCodeError
    return room


def read(services: Services, code: str) -> Lesson:
    return read_with_time(services, code)[0]


def read_with_time(services: Services, code: str) -> tuple[Lesson, float]:
    return services.lessons.read(tidy_code(code))


def read_as_host(services: Services, code: str, browser: str) -> Lesson:
    return read_as_host_with_time(services, code, browser)[0]


def read_as_host_with_time(services: Services, code: str, browser: str) -> tuple[Lesson, float]:
    lesson, now = read_with_time(services, code)
    if browser not in lesson.hosts:
        raise NotHostError
    return lesson, now


def require_room_for_stream(services: Services, lesson: Lesson, browser: str) -> None:
    """Onlookers are counted apart, so that no number of them can keep a pupil out."""
    streams = services.watcher.listeners(lesson.room.code)
    if lesson.includes(browser):
        is_full = False
    else:
        is_full = sum(n for who, n in streams.items() if not lesson.includes(who)) >= MAX_ONLOOKERS
    if is_full or streams[browser] >= MAX_STREAMS_EACH:
        message = "Too many windows are showing this class. Close some."
        raise TooFastError(message, seconds=10)


def follow(
    services: Services, code: str, browser: str, *, as_pupil: bool
) -> Iterator[tuple[Lesson, float] | None]:
    """Yield the lesson and the time, now and at each change. None is a heartbeat.

    It ends if the room or the database goes away. The page then connects again, and is told.
    """
    listening = services.watcher.listen(code, browser, as_pupil)
    with listening as channel, suppress(WrongCodeError, StoreError):
        lesson, now = services.lessons.read(code)
        while True:
            yield lesson, now
            pupil = lesson.player_at(browser) if as_pupil else None
            due = lesson.next_change(now, pupil.extra_seconds if pupil else 0)
            if not as_pupil:
                due = min(due, lesson.next_computer_find)
                time.sleep(max(0, min(_REST_SECONDS, due - now)))
            while not _changes_soon(services, channel, lesson, due):
                yield None
            if channel.is_closed:
                return
            lesson, now = services.lessons.read(code, at_least=channel.versions)


def _changes_soon(services: Services, channel: Channel, lesson: Lesson, due: float) -> bool:
    """Wait for a change, and return False if a heartbeat falls due first."""
    seen, heartbeats = lesson.room.versions, channel.heartbeats
    while channel.heartbeats == heartbeats:
        turn = max(_SCORES_SECONDS, _SCORES_SECONDS_A_SCREEN * services.watcher.big_screens)
        patience = _LONGEST_WAIT_SECONDS if channel.is_for_pupils else turn - _REST_SECONDS
        channel.wait(seen, max(0, min(patience, due - services.now())))
        has_finds = not channel.is_for_pupils and channel.versions.finds > seen.finds
        if channel.is_closed or channel.has_news(seen) or has_finds or services.now() >= due:
            return True
    return False
