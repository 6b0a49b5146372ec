"""Figures, written to fit a table's cell or a sentence."""

from solver.bench.results import Search, Status, Times
from solver.durations import format_duration, rough_number

_SHORT_UNITS = {"nanoseconds": "ns", "microseconds": "µs", "milliseconds": "ms"}


def short_time(seconds: float) -> str:
    amount, _, unit = format_duration(seconds).partition(" ")
    return f"{amount} {_SHORT_UNITS[unit]}" if unit else f"{seconds:#.3g}".rstrip(".") + " s"


def with_spread(times: Times) -> str:
    return short_time(times.median) + (f" ±{times.spread:.0%}" if len(times) > 1 else "")


def search_cell(search: Search) -> str:
    if search.status is Status.FINISHED:
        return with_spread(search.times)
    return "cut off" if search.status is Status.CUT_OFF else "–"


def exponent_cell(exponent: float | None) -> str:
    return "–" if exponent is None else f"{exponent:z.2f}"


def megabytes(size: int) -> str:
    return f"{size / 1e6:#.3g} MB"


def times_as(ratio: float) -> str:
    return f"{ratio:.1f} times" if ratio < 10 else f"{rough_number(ratio)} times"
