"""How templates write numbers, times and tiles, in the reader's language."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from math import ceil

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent, get_group_symbol
from babel.units import format_unit
from flask import Flask
from flask_babel import get_locale

from solver.basics.durations import format_duration, rough_number
from solver.basics.scoring import points
from solver.basics.tiles import BLOCKED
from solver.dictionaries import STRATEGIES
from solver.reading.text import usual_spelling
from solver.words.languages import LANGUAGES, Language
from webapp import catalogs
from webapp.catalogs import ENGLISH
from webapp.game.puzzles import Answer
from webapp.game.ranks import Rank
from webapp.game.register import team_name
from webapp.game.rules import LIVES
from webapp.game.scoreboard import LONG_WORD
from webapp.game.track import SHOWN_SECONDS
from webapp.web.fragments import draw_once, shared, unless_same
from webapp.web.templates import Templates
from webapp.web.time_zones import local
from webapp.web.translation import for_each_reader, gettext, locale, ngettext, pgettext

_SPANS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "minute": 60}
_UNITS = {"h": 3600, "min": 60, "s": 1, "ms": 1e-3}


def install(app: Flask) -> None:
    """This must come before anything else touches the app's templates."""
    app.jinja_environment = Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "cache_size": -1}
    app.jinja_env.globals.update(
        BLOCKED=BLOCKED, LIVES=LIVES, Rank=Rank, team_name=team_name, draw_once=draw_once
    )
    app.jinja_env.globals.update(
        LANGUAGES=LANGUAGES,
        LONG_WORD=LONG_WORD,
        STRATEGIES=STRATEGIES,
        SHOWN_SECONDS=SHOWN_SECONDS,
        shared=shared,
        unless_same=unless_same,
    )
    app.jinja_env.filters.update(
        clock_face=clock_face,
        usual_spelling=usual_spelling,
        points=points,
        alphabetical=alphabetical,
    )
    for write in (
        *(thousands, decimal, percent, roughly, ordinal, duration, short_duration, round_length),
        *(plain_duration, plain_span),
        *(day, day_only, full_date, short_date, long_date, weekday),
    ):
        app.jinja_env.filters[write.__name__] = for_each_reader(write)


def alphabetical(answers: Iterable[Answer], language: Language) -> list[Answer]:
    return sorted(answers, key=lambda answer: language.order_of(answer.written))


def thousands(number: int) -> str:
    return catalogs.number(locale(), number)


def decimal(number: float, places: int) -> str:
    return format_decimal(round(number, places) or 0, f"0.{'0' * places}", locale())


def percent(share: float, places: int = 0) -> str:
    """`share` is out of 100."""
    pattern = Locale.parse(locale()).percent_formats[None]
    digits = re.sub("[#,0]+", f"0.{'0' * places}".rstrip("."), pattern.pattern)
    return format_percent(round(Decimal(share), places) / 100, digits, locale())


def roughly(number: float) -> str:
    return rough_number(number).replace(",", get_group_symbol(locale()))


def ordinal(number: int) -> str:
    match _ordinal_form(locale(), number):
        case "one":
            # NOTE: A place in a ranking. Many languages use only "other", and French "one" as well.
            return pgettext("ordinal: one", "%(num)sst", num=number)
        case "two":
            return pgettext("ordinal: two", "%(num)snd", num=number)
        case "few":
            return pgettext("ordinal: few", "%(num)srd", num=number)
    return pgettext("ordinal: other", "%(num)sth", num=number)


@lru_cache(maxsize=4096)
def _ordinal_form(code: str, number: int) -> str:
    return Locale.parse(code).ordinal_form(number)


def day(moment: float) -> str:
    """The page writes it again, since the server may not know the reader's time zone."""
    when = local(moment)
    return f"{_date(when, 'EEE d MMM', 'MMMEd')}, {when:%H:%M}"


def full_date(moment: float) -> str:
    return _date(local(moment), "d MMMM y", "long")


def short_date(when: date) -> str:
    return _date(when, "d MMM", "MMMd")


def long_date(iso_date: str) -> str:
    when = date.fromisoformat(iso_date)
    comma = "," if get_locale().date_formats["full"].pattern.startswith("EEEE,") else ""
    return f"{weekday(when)}{comma * (locale() != ENGLISH)} {_date(when, 'd MMMM', 'MMMMd')}"


def weekday(when: date) -> str:
    return _date(when, "EEEE", "cccc")


def _date(when: date, in_english: str, elsewhere: str) -> str:
    """Babel's English puts the month first. Other languages have their own form of a skeleton."""
    known = get_locale()
    pattern = known.datetime_skeletons.get(elsewhere, elsewhere)
    return format_date(when, in_english if locale() == ENGLISH else pattern, known)


def day_only(moment: float) -> str:
    return short_date(local(moment).date())


def duration(seconds: float) -> str:
    """To three significant figures, or more from 1,000 seconds."""
    amount, _, unit = format_duration(seconds).partition(" ")
    if not unit:
        amount, unit = f"{seconds:.{2 if seconds < 10 else 1 if seconds < 100 else 0}f}", "seconds"
    digits = re.sub(r"\d", "0", amount)
    return format_unit(Decimal(amount), f"duration-{unit[:-1]}", format=digits, locale=locale())


def plain_duration(seconds: float) -> str:
    """In words that a child can read."""
    if seconds >= 0.995:
        return plain_span(seconds)
    is_tiny = seconds < 0.000995
    amount = seconds * (1e6 if is_tiny else 1e3)
    number = decimal(amount, 1 if amount < 9.95 else 0)
    if is_tiny:
        return gettext("%(number)s millionths of a second", number=number)
    return gettext("%(number)s thousandths of a second", number=number)


def plain_span(seconds: float) -> str:
    """From seconds up to years, as a whole number of the largest unit that gives two or so."""
    unit, size = next(
        ((u, size) for u, size in _SPANS.items() if seconds >= 1.75 * size), ("second", 1)
    )
    return format_unit(round(seconds / size), f"duration-{unit}", locale=locale())


def short_duration(seconds: float) -> str:
    """For a cell of a small table."""
    unit, size = next(((u, size) for u, size in _UNITS.items() if seconds >= size), ("µs", 1e-6))
    return f"{format_decimal(float(f'{seconds / size:.2g}'), locale=locale())} {unit}"


def clock_face(seconds: float) -> str:
    minutes, whole_seconds = divmod(ceil(seconds), 60)
    return f"{minutes}:{whole_seconds:02}"


def round_length(seconds: int | None) -> str:
    if seconds is None:
        return gettext("Untimed")
    if seconds % 60:
        return ngettext("%(num)s second", "%(num)s seconds", seconds)
    return ngettext("%(num)s minute", "%(num)s minutes", seconds // 60)
