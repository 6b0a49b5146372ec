"""Put the app together. A new feature adds its blueprints and its chores here."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from flask import Flask, has_request_context

from solver.basics.data_files import bundled_folder
from solver.words.vocabulary import standard_vocabulary
from webapp.boards import sizes, uploads, word_table
from webapp.classroom import (
    classes,
    console,
    cover,
    devices,
    groups,
    guards,
    handouts,
    hosting,
    invitation,
    join,
    projector,
    pupil,
    roster,
    signing_in,
    teacher,
    transfer,
    wrong_codes,
)
from webapp.friends import challenge
from webapp.friends import routes as friends
from webapp.history import expiry, moving
from webapp.history import routes as history
from webapp.home import routes as home
from webapp.homework import closing, doing, setting
from webapp.lab import experiments, required_runs
from webapp.lab import routes as lab
from webapp.live.lessons import LessonCache
from webapp.live.waking import SleepWatch
from webapp.live.watcher import Watcher
from webapp.marks import routes as marks
from webapp.play import definitions, guesses, host, reveal, sitting
from webapp.play import routes as play
from webapp.server import backups, garbage
from webapp.server.lan import listen_while_chosen
from webapp.server.preparing import prepare
from webapp.settings import Settings
from webapp.solo import daily, keep_looking
from webapp.solo import routes as solo
from webapp.tasks.launcher import Launcher
from webapp.web import (
    access,
    admission,
    assets,
    background,
    delays,
    errors,
    formatting,
    rate_limits,
    security,
    status,
    translation,
)
from webapp.web.services import Services, browser, services
from webapp.week import lists, playing, practising, teaching, testing
from webapp.word_sets import routes as word_sets

_PACKAGE = Path(__file__).resolve().parent
_WITH_BLUEPRINTS = (
    *(errors, status, uploads, word_table, home),
    *(play, guesses, host, sitting, reveal, definitions),
    *(solo, daily, keep_looking),
    *(friends, challenge),
    *(
        wrong_codes,
        guards,
        hosting,
        invitation,
        join,
        pupil,
        console,
        roster,
        projector,
        handouts,
        groups,
    ),
    *(teacher, devices, cover, transfer, classes, signing_in, word_sets, setting, doing),
    *(lists, teaching, playing, practising, testing, marks),
    *(lab, experiments, required_runs),
    *(history, moving),
)
_CHORES_SECONDS = 5


class _App(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async. Finding that out took 2% of a word's processor time."""
        return func


def build_app(
    settings: Settings, now: Callable[[], float] | None = None, rng: Random | None = None
) -> Flask:
    database, secret_key, usual_words = prepare(settings)
    now = now or database.now
    launcher = Launcher(
        settings, database, now, lambda: browser() if has_request_context() else None
    )
    app = _App("webapp", template_folder=bundled_folder(_PACKAGE, "templates"), static_folder=None)
    app.secret_key = secret_key
    app.extensions["wordtrail"] = Services(
        settings, database, standard_vocabulary(), usual_words, launcher, now, rng or Random()
    )
    app.extensions["lessons"] = LessonCache(database, now)
    app.extensions["watcher"] = Watcher(database, now)
    app.extensions["sleep_watch"] = SleepWatch(database, now)
    delays.install(app, guesses.guess, guesses.socket, guesses.call_out, console.start)
    app.before_request(app.extensions["sleep_watch"].catch_up)
    formatting.install(app)
    translation.install(app)
    security.install(app, settings)
    sizes.install(app)
    rate_limits.install(app)
    admission.install(app)
    assets.install(app, bundled_folder(_PACKAGE, "static"))
    for module in _WITH_BLUEPRINTS:
        app.register_blueprint(module.blueprint)
    access.callers_of(app)
    return app


def do_chores() -> None:
    background.attempt(expiry.delete_old_rooms)
    background.attempt(services().database.finish_scrubbing)
    background.attempt(closing.end_overdue_rounds)
    background.attempt(closing.reopen_rounds_ended_too_soon)
    background.attempt(services().launcher.resume)


def start_working(app: Flask) -> Flask:
    """Make this process a worker for the app."""
    # Compiling a template takes up to 50 ms, which the first class of the day should not wait for.
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    garbage.collect_on_a_timetable(app)
    background.repeat(app, do_chores, _CHORES_SECONDS)
    background.repeat(app, admission.measure_lateness, rest_seconds=0)
    background.repeat(app, app.extensions["sleep_watch"].keep_looking, rest_seconds=0.5)
    settings, now = app.extensions["wordtrail"].settings, app.extensions["wordtrail"].now
    if not settings.database_url:
        background.repeat(app, lambda: backups.keep_going(settings, now), _CHORES_SECONDS)
    if settings.local_port:
        background.repeat(app, lambda: listen_while_chosen(app, settings), rest_seconds=0)
    return app
