"""What a web worker does unasked. It is dropped if the worker stops."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from flask import Flask, current_app

from webapp.store import StoreError

Chore = Callable[[], None]


def repeat(app: Flask, chore: Chore, rest_seconds: float) -> None:
    def keep_going() -> None:
        while True:
            attempt(chore)
            time.sleep(rest_seconds)

    threading.Thread(target=_in_context(app, keep_going), daemon=True).start()


def later(chore: Chore) -> None:
    """Once the rush of the moment is over."""
    app = current_app._get_current_object()  # type: ignore[attr-defined]
    timer = threading.Timer(1, _in_context(app, lambda: attempt(chore)))
    timer.daemon = True
    timer.start()


def _in_context(app: Flask, chore: Chore) -> Chore:
    def run() -> None:
        with app.app_context():
            chore()

    return run


def attempt(chore: Chore) -> None:
    try:
        with suppress(StoreError):
            chore()
    except OSError as problem:
        logging.error("Cannot start a task process: %s", problem)
    except Exception:  # It must not end the worker's other chores.
        logging.exception("A chore failed")
