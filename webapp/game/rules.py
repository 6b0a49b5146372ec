"""The ways to play. They differ only in these values."""

from dataclasses import dataclass
from enum import StrEnum

from webapp.game.computer import Level


class Scoring(StrEnum):
    EVERY_WORD = "every-word"
    CLASSIC = "classic"
    """At the end, a word that two sides found scores for neither."""


class Help(StrEnum):
    """What players are told of the hidden words."""

    CLUES = "clues"
    """A word that has no clue gets its first letter."""
    BANK = "bank"
    LETTERS = "letters"
    SPOKEN = "spoken"
    NONE = "none"


@dataclass(frozen=True)
class Rules:
    """Each round stores its own. A new field's default must suit the rounds played before it."""

    badge: str = ""
    """How History marks such a round."""
    seconds: int | None = 180
    """None is untimed."""
    countdown: int = 0
    scoring: Scoring = Scoring.EVERY_WORD
    computer: Level | None = None
    teams: int = 0
    players_pause: bool = True
    """A player's own screen can pause and end the round."""
    players_take_hints: bool = True
    refereed: bool = False
    """The host may add time, type in called-out words, and accept or strike words."""
    public: bool = False
    """Someone with no seat may know of the round, and watch its race."""
    sets_bests: bool = True
    help: Help = Help.NONE
    list_only: bool = False
    """If the puzzle hides words, no others count."""
    spelling_check: bool = False
    """If the puzzle hides words, players type them from memory before the reveal."""
    hides_rare: bool = False
    """The reveal leaves out rare words that nobody found."""


SOLO = Rules()
DAILY = Rules(badge="daily")
CLASS = Rules(
    badge="class",
    countdown=3,
    players_pause=False,
    players_take_hints=False,
    refereed=True,
    public=True,
    sets_bests=False,
    hides_rare=True,
)
