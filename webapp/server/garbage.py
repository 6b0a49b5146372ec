"""When a web worker collects garbage, which stalls all its players."""

import gc

from flask import Flask

from webapp.web import background

_YOUNG_SECONDS = 0.2
_ALL_SECONDS = 300


def collect_on_a_timetable(app: Flask) -> None:
    """Python waits until there are more objects than before, but a stream only replaces its own.

    So young ones piled up unseen, and with 1,000 players a collection took up to 80 ms.
    """
    gc.collect()
    gc.freeze()  # What has been loaded by now is there for good, and need not be visited.
    gc.set_threshold(4000, 10, 1000)
    background.repeat(app, lambda: gc.collect(generation=1), _YOUNG_SECONDS)
    background.repeat(app, gc.collect, _ALL_SECONDS)
