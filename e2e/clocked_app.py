"""The real app, with a clock that `Server.skip_ahead` can move."""

import time

from webapp.app import build_app, start_working
from webapp.settings import Settings


def create_app():
    settings = Settings.from_environment()
    skips = settings.data_dir / "skips"

    def now():
        skipped = skips.read_text().split() if skips.exists() else []
        return time.time() + sum(map(float, skipped))

    return start_working(build_app(settings, now=now))
