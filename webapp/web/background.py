"""What a web worker does unasked. It is dropped if the worker stops."""

import logging
import threading
import time
from collections.abc import Callable

from flask import Flask

from webapp.store import StoreError
from webapp.web.services import this_app

Chore = Callable[[], object]


def repeat(app: Flask, chore: Chore, rest_seconds: float) -> None:
    def keep_going() -> None:
        while True:
            attempt(_in_context(app, chore))
            time.sleep(rest_seconds)

    threading.Thread(target=keep_going, daemon=True).start()


def later(chore: Chore) -> None:
    """Once the rush of the moment is over."""
    timer = threading.Timer(1, attempt, [_in_context(this_app(), chore)])
    timer.daemon = True
    timer.start()


def attempt(chore: Chore) -> None:
    """Whatever it raises, the other chores go on, and so does its own next turn."""
    try:
        chore()
    except StoreError:
        pass  # The requests that meet this report it.
    except OSError as problem:  # Such as a task process that cannot be started.
        logging.error("A chore failed: %s", problem)
    except Exception:
        logging.exception("A chore failed")


def _in_context(app: Flask, chore: Chore) -> Chore:
    def run() -> None:
        with app.app_context():
            chore()

    return run
