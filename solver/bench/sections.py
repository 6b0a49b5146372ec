"""The parts of a report, whether it goes to a terminal or into a document."""

from collections.abc import Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Table(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]


class Line(NamedTuple):
    name: str
    points: Sequence[Point]
    cut_off: Sequence[Point] = ()
    """Runs that the budget ended. Their true times are higher."""


class Panel(NamedTuple):
    title: str
    x_label: str
    y_label: str
    lines: Sequence[Line]


class Chart(NamedTuple):
    """Log-log panels, side by side."""

    file_name: str
    description: str
    panels: Sequence[Panel]


class Bullets(NamedTuple):
    items: Sequence[str]


class Section(NamedTuple):
    heading: str
    parts: Sequence[str | Bullets | Table | Chart]
