"""Server-sent events. Each carries a whole scene, so a screen that missed some is still right."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf

from flask import Response, current_app, request, stream_with_context
from werkzeug.exceptions import HTTPException, TooManyRequests

from solver.basics.phrases import say
from webapp.game.lesson import Lesson
from webapp.live import lessons
from webapp.live.watcher import Channel, Watcher
from webapp.store import StoreError
from webapp.web.delays import is_behind
from webapp.web.services import browser

MAX_STREAMS_EACH = 20
MAX_ONLOOKERS = 100
_LONGEST_WAIT_SECONDS = 60
_QUIET_SECONDS = 10
# Thirty pupils may join in a second. Consoles and projectors show them a few at a time.
_REST_SECONDS = 0.1
# Each word that a busy server stores after the end corrects a whole class's results.
_BUSY_REST_SECONDS = 4
# Found words are shown four times a second, or less often if there are many screens to draw.
_SCORES_SECONDS = 0.25
_SCORES_SECONDS_A_SCREEN = 0.07
# At the usual pace they take a seventh of a busy worker's time, which words need more.
_BUSY_SECONDS_A_SCREEN = 0.17
# Behind a proxy that saves a stream up, two of these reach the page together. It then polls.
_PROBE = b"event: probe\ndata:\n\n"
_PROBE_SECONDS = 0.2

Scene = Callable[[Lesson, float], str]


def stream(lesson: Lesson, now: float, scene: Scene, *, as_pupil: bool = False) -> Response:
    """Nothing is queued for a client that stops reading: its stream waits with one scene."""
    if request.args.get("once") == "true":  # A page polls while its stream is held back.
        return Response(scene(lesson, now))
    watcher = current_app.extensions["watcher"]
    _require_room(watcher, lesson)
    events = stream_with_context(_events(watcher, lesson.room.code, scene, as_pupil))
    # nginx would otherwise hold events back.
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


def _require_room(watcher: Watcher, lesson: Lesson) -> None:
    """Onlookers are counted apart, so that no number of them can keep a pupil out."""
    streams = watcher.listeners(lesson.room.code)
    onlookers = (count for who, count in streams.items() if not lesson.includes(who))
    is_full = not lesson.includes(browser()) and sum(onlookers) >= MAX_ONLOOKERS
    if is_full or streams[browser()] >= MAX_STREAMS_EACH:
        message = say("Too many windows are showing this class. Close some.")
        raise TooManyRequests(message, retry_after=10)


def _events(watcher: Watcher, code: str, scene: Scene, as_pupil: bool) -> Iterator[bytes]:
    """They end if the room, the database or the right to them goes. A retry is told why."""
    listening = watcher.listen(code, browser(), as_pupil)
    with listening as channel, suppress(HTTPException, StoreError):
        if request.args.get("probe") == "true":
            yield _PROBE
            time.sleep(_PROBE_SECONDS)
            yield _PROBE
        lesson, now = lessons.read(code)
        while True:
            yield _event(scene(lesson, now))
            due = lesson.next_change(now, lesson.register.at(browser()) if as_pupil else None)
            if lesson.current and not lesson.open_round and is_behind():
                time.sleep(_BUSY_REST_SECONDS)
            if not as_pupil:
                # A console shows who is stuck, which is news when nothing happens.
                quiet = now + _QUIET_SECONDS if lesson.open_round else inf
                closings = (lesson.open_until, lesson.staff.covers.get(browser(), inf), quiet)
                due = min(due, lesson.valid_until, *(at for at in closings if at > now))
                time.sleep(max(0, min(_REST_SECONDS, due - now)))
            while not _changes_soon(watcher, channel, lesson, due):
                yield b"event: heartbeat\ndata:\n\n"
            if channel.is_closed:
                return
            lesson, now = lessons.read(code, at_least=channel.versions)


def _event(html: str) -> bytes:
    lines = filter(None, map(bytes.lstrip, html.encode().splitlines()))
    return b"data: %b\n\n" % b"\ndata: ".join(lines)


def _changes_soon(watcher: Watcher, channel: Channel, lesson: Lesson, due: float) -> bool:
    """Wait for a change, and return False if a heartbeat falls due first."""
    seen, heartbeats = lesson.room.versions, channel.heartbeats
    while channel.heartbeats == heartbeats:
        each = _BUSY_SECONDS_A_SCREEN if watcher.is_busy else _SCORES_SECONDS_A_SCREEN
        turn = max(_SCORES_SECONDS, each * watcher.big_screens)
        patience = _LONGEST_WAIT_SECONDS if channel.is_for_pupils else turn - _REST_SECONDS
        channel.wait(seen, max(0, min(patience, due - watcher.now())))
        if channel.is_closed or channel.has_news(seen) or watcher.now() >= due:
            return True
        shows_finds = lesson.open_round and not channel.is_for_pupils
        if shows_finds and lessons.read(lesson.room.code, at_least=seen)[0] is not lesson:
            return True
    return False
