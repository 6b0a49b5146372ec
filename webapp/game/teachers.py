"""A teacher owns classes and word sets. Her browsers are her devices."""

from collections.abc import Mapping
from enum import StrEnum
from math import inf
from typing import NamedTuple

COVER_DAYS = 7


class Place(StrEnum):
    """Her place on the computer that runs the server."""

    OWNER = "owner"
    """The starter opens a browser as her."""
    LOCAL = "local"
    """She began in another browser there. At each start, the owner gets her classes too."""
    UNKNOWN = "unknown"
    """An earlier release did not note it. The owner gets her classes once."""
    VISITOR = "visitor"


class Teacher(NamedTuple):
    id: str
    token: str
    """Of her private link."""
    has_kept_link: bool
    place: Place

    @property
    def must_keep_link(self) -> bool:
        """Otherwise, clearing her cookies would leave her no way back."""
        return not self.has_kept_link and self.place is not Place.OWNER


class Device(NamedTuple):
    id: str
    browser: str
    label: str
    added_at: float | None


class Cover(NamedTuple):
    """A link that lets someone else run one class's lessons."""

    token: str
    ends_at: float


class Staff(NamedTuple):
    """The browsers that may run a class."""

    teachers: frozenset[str] = frozenset()
    covers: Mapping[str, float] = {}
    """Each with the moment at which its cover ends."""

    def hosts(self, browser: str, now: float) -> bool:
        return browser in self.teachers or now < self.covers.get(browser, -inf)
