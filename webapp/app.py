"""Put the app together."""

import gc
from collections.abc import Callable
from pathlib import Path
from random import Random

from flask import Flask

from solver.folders import bundled_folder
from solver.vocabulary import standard_vocabulary
from webapp import views
from webapp.actions import Services, housekeeping
from webapp.actions.allowances import Allowances
from webapp.actions.lesson_cache import LessonCache
from webapp.actions.strain import Strain
from webapp.actions.watcher import Watcher
from webapp.jobs.launcher import Launcher
from webapp.preparing import prepare
from webapp.settings import Settings
from webapp.views.visitor import SERVICES

_PACKAGE = Path(__file__).resolve().parent


def build_app(
    settings: Settings, now: Callable[[], float] | None = None, rng: Random | None = None
) -> Flask:
    database, secret_key, usual_words = prepare(settings)
    now = now or database.now
    services = Services(
        settings=settings,
        database=database,
        vocabulary=standard_vocabulary(),
        usual_words=usual_words,
        launcher=Launcher(settings),
        watcher=Watcher(database, now),
        lessons=LessonCache(database, now),
        allowances=Allowances(now),
        strain=Strain(),
        now=now,
        rng=rng or Random(),
        later=housekeeping.in_a_second,
    )
    app = Flask("webapp", template_folder=bundled_folder(_PACKAGE, "templates"), static_folder=None)
    app.secret_key = secret_key
    views.install(app, services, static_folder=bundled_folder(_PACKAGE, "static"))
    return app


def start_working(app: Flask) -> Flask:
    """Make this process a worker for the app."""
    # Compiling a template takes up to 50 ms, which the first class of the day should not wait for.
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    # A full collection stalls every request. It need not visit what is loaded for good.
    gc.collect()
    gc.freeze()
    # At the usual 700, requests under way look long-lived, and collecting took a tenth of the CPU.
    gc.set_threshold(20_000)
    housekeeping.start(app.extensions[SERVICES])
    return app
