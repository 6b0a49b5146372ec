"""Which words the projector may show. Every screen on it is drawn from a scoreboard made here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from propcache import cached_property

from solver.words.adult import adult_words
from webapp.game.players import Player
from webapp.game.ranks import Tally
from webapp.game.rounds import Round
from webapp.game.scoreboard import Scoreboard, Standing


@dataclass(frozen=True)
class _WithoutSomeWords(Scoreboard):
    """Its round lacks them, so no list, hint or slide has them. The scores are the whole one's."""

    whole: Scoreboard

    @cached_property
    def standings(self) -> list[Standing]:
        return self.whole.standings

    @cached_property
    def team_standings(self) -> list[Standing]:
        return self.whole.team_standings

    @cached_property
    def tally(self) -> Tally:
        return self.whole.tally

    @cached_property
    def late_words(self) -> dict[Player, list[str]]:
        """The wall only counts them."""
        return self.whole.late_words


def fit_for_the_wall(scoreboard: Scoreboard, allowed: Iterable[str]) -> Scoreboard:
    """Without adult or rude words, but for those that the teacher hid or has `allowed`."""
    round_ = scoreboard.round
    if not (unfit := _unfit(round_, allowed)):
        return scoreboard
    struck = replace(round_, rulings=round_.rulings | dict.fromkeys(unfit, False))
    rest = (scoreboard.players, scoreboard.guesses, scoreboard.is_over, scoreboard.valid_until)
    return _WithoutSomeWords(struck, *rest, scoreboard)


def _unfit(round_: Round, allowed: Iterable[str]) -> set[str]:
    """By today's lists, since a stored puzzle may be older than they are."""
    puzzle, lexicon = round_.puzzle, round_.puzzle.lexicon
    adult, rude = adult_words(lexicon.language, lexicon.folding), lexicon.rude
    if not (unfit := {word for word in round_.answers if word in adult or word in rude}):
        return unfit
    chosen = (answer.word for answer in puzzle.answers.values() if answer.hidden or answer.added)
    return unfit.difference(chosen, map(puzzle.tidy, allowed))
