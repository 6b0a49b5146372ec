"""The only layer that sees a request: one blueprint for each screen."""

from pathlib import Path

from flask import Flask

from webapp.actions import Services
from webapp.views import (
    assets,
    compression,
    console,
    daily,
    definitions,
    errors,
    formatting,
    handouts,
    history,
    home,
    join,
    lab,
    play,
    projector,
    pupil,
    race,
    security,
    throttles,
    uploads,
    visitor,
)


def install(app: Flask, services: Services, static_folder: Path) -> None:
    app.extensions[visitor.SERVICES] = services
    formatting.install(app)
    security.install(app, services.settings)
    throttles.install(app)
    compression.install(app)
    assets.install(app, static_folder)
    solo = (home, uploads, daily, play, race, definitions, history, lab)
    for screen in (errors, *solo, join, pupil, console, projector, handouts):
        app.register_blueprint(screen.blueprint)
