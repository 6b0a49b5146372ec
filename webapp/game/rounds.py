"""A round: a puzzle, rules and a clock, played from the seats of one room."""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from random import Random
from secrets import token_hex
from typing import Any, NamedTuple, Self

from propcache import cached_property

from solver.basics.phrases import say
from solver.making.recipe import MIN_LENGTHS
from solver.words.adult import adult_words
from webapp.game import tiles
from webapp.game.clock import Phase, RoundClock
from webapp.game.computer import Opponent
from webapp.game.errors import RefusedError, RuleError
from webapp.game.kinds import Kind
from webapp.game.players import Player, Role, Support
from webapp.game.puzzles import JUNIOR, Answer, Puzzle, Solution
from webapp.game.ranks import Tally
from webapp.game.register import Register, smallest_team
from webapp.game.rooms import Room
from webapp.game.rules import LIVES, Help, Mode, Reveal, Rules, Surface

# One letter wrong or two swapped in a word of four, and more in a longer one.
_LIKENESS = 0.75


class Run(NamedTuple):
    """How one player's round stands, apart from their words."""

    seconds_earned: int = 0
    misses: tuple[str, ...] = ()
    """The wrong words that cost a life."""
    stopped_at: float | None = None
    """When they finished or gave up, in seconds from the start."""

    @property
    def lives(self) -> int:
        return LIVES - len(self.misses)

    @property
    def is_out(self) -> bool:
        return self.stopped_at is not None or self.lives <= 0


class Turns(NamedTuple):
    """How a round on the whiteboard stands. Each word is found once, for the team that is up."""

    up: int
    credits: dict[str, int]
    """Each word's team."""


_FRESH_RUN = Run()


@dataclass(frozen=True)
class Round:
    id: str
    room_id: int
    kind: Kind
    number: int
    puzzle: Puzzle
    rules: Rules
    clock: RoundClock
    seats: dict[int, int | None] = field(default_factory=dict)
    """Each player's id, and their team. Once the round is over, these never change."""
    opponent: Opponent | None = None
    runs: dict[int, Run] = field(default_factory=dict)
    rulings: dict[str, bool | str] = field(default_factory=dict)
    """Whether each word that the referee ruled on counts. A spelling of it means that it does."""
    late_words: tuple[tuple[int, str], ...] = ()
    """The words that were held up, each after its player's id, until the referee counts them."""
    checked: tuple[int, ...] = ()
    """The players who are past any test that ends it."""
    turns: Turns | None = None
    """If it is played on the whiteboard, where no device has a seat."""
    hints: bool | None = None
    """Whether the players have hints showing. None if they have never asked for any."""
    reveal: Reveal = Reveal.ALL
    lesson: int | None = None
    """The number of a live round's lesson."""
    homework_id: str | None = None
    pupil_id: int | None = None
    """Whose homework it is."""
    day: str | None = None
    """The date of a daily board."""
    challenge_key: str | None = None
    challenger_words: tuple[str, ...] | None = None
    """A copy, so that the outcome stands if they delete their history."""

    @classmethod
    def start(
        cls,
        room: Room,
        number: int,
        puzzle: Puzzle,
        register: Register,
        now: float,
        rng: Random,
        kind: Kind | None = None,
        rules: Rules | None = None,
        **particulars: Any,
    ) -> Self:
        """By default, it is of the room's kind and has the room's rules."""
        kind, rules = kind or room.kind, rules or room.rules_for(register)
        clock = RoundClock.start(now + kind.countdown, rules.seconds)
        seated = [p for p in register.players.values() if _may_sit(p, kind, register)]
        # If she chose neither the whiteboard nor teams, a latecomer's device may still join in.
        is_meant = room.preferences.surface or rules.teams
        if room.surface_for(register) is Surface.WHITEBOARD and is_meant:
            seated = [player for player in seated if not player.is_person]
            rules = rules if rules.is_ranked else replace(rules, teams=0)
            particulars["turns"] = Turns((number - 1) % max(1, rules.teams), {})
        seats = {player.id: register.team_of(player) for player in seated}
        round_ = cls(
            token_hex(8), room.id, kind, number, puzzle, rules, clock, seats, **particulars
        )
        if rules.computer and rules.suits_the_computer:
            opponent = Opponent.facing(rules.computer, round_.answers.values(), rules.seconds, rng)
            round_ = replace(round_, opponent=opponent)
        return round_.following(register, now)

    def following(self, register: Register, now: float) -> Self:
        """Latecomers are seated, and extra time is allowed. No seat is ever taken away."""
        if self.clock.is_closed:
            return self
        seats = dict(self.seats)
        for player in () if self.is_over(now) or self.turns else register.here:
            if player.id not in seats:
                others = (seats[other.id] for other in register.here if other.id in seats)
                seats[player.id] = smallest_team(others, self.rules.teams, register.team_of(player))
        seated = [p for p in register.players.values() if p.id in seats]
        still_in = [p for p in seated if not (register.is_removed(p) or self.run_of(p).is_out)]
        overtime = max(map(self.extra_for, still_in), default=0)
        return replace(self, seats=seats, clock=replace(self.clock, overtime=overtime))

    def ended_if_all_out(self, register: Register, now: float) -> Self:
        seated = [p for p in register.players.values() if p.id in self.seats]
        waited_for = [p for p in seated if p.is_person and _may_sit(p, self.kind, register)]
        # With no devices, the class as a whole is the one player.
        waited_for = waited_for or [p for p in seated if p.role is Role.CLASS]
        is_finished = waited_for and all(self.run_of(player).is_out for player in waited_for)
        return self.ended(now) if is_finished else self

    def is_over(self, now: float) -> bool:
        return self.clock.phase(now) is Phase.OVER

    def is_done_by(self, player: Player, now: float) -> bool:
        """With any test."""
        return self.is_over(now) and (player.id in self.checked or not self.ends_with_a_test)

    def run_of(self, player: Player) -> Run:
        return self.runs.get(player.id, _FRESH_RUN)

    def extra_for(self, player: Player) -> int:
        return player.extra_seconds + self.run_of(player).seconds_earned

    def phase_of(self, player: Player, now: float) -> Phase:
        phase = self.clock.phase(now, self.extra_for(player))
        return Phase.WAITING if phase is not Phase.OVER and self.run_of(player).is_out else phase

    def tally(self, words: Set[str]) -> Tally:
        common, is_a_race = self.answers.common, self.rules.mode not in (Mode.REFILL, Mode.TOGETHER)
        return Tally.of(len(words & common), len(common), self.rules.seconds if is_a_race else None)

    def require_over(self, now: float) -> None:
        if not self.is_over(now):
            raise RefusedError(say("That has to wait until the round is over."))

    def is_nearly_hidden(self, word: str) -> bool:
        hidden = [answer.word for answer in self.puzzle.answers.hidden]
        return bool(get_close_matches(word, hidden, n=1, cutoff=_LIKENESS))

    def shortest_for(self, player: Player) -> int:
        return (
            MIN_LENGTHS[0] if Support.SHORTER_WORDS in player.supports else self.puzzle.min_length
        )

    def help_for(self, player: Player) -> Help:
        return Help.BANK if Support.MORE_HELP in player.supports else self.rules.help

    @property
    def shows_others(self) -> bool:
        """Whether a player's screen follows what the others find."""
        return self.kind.is_run_by_players or not self.rules.is_ranked

    @property
    def ranks_players(self) -> bool:
        """Whether each is told their place. Nobody is ranked on a teacher's spelling list."""
        return self.rules.is_ranked and not (self.teaches_a_list and self.kind.has_teacher)

    @property
    def is_list_only(self) -> bool:
        return self.rules.list_only and self.teaches_a_list

    @property
    def teaches_a_list(self) -> bool:
        return bool(self.puzzle.answers.hidden)

    @property
    def ends_with_a_test(self) -> bool:
        return self.rules.spelling_check and self.teaches_a_list

    def with_check_over(self, player_ids: Iterable[int]) -> Self:
        return replace(self, checked=tuple(sorted({*self.checked, *player_ids})))

    def with_late_word(self, player: Player, word: str) -> Self:
        return replace(self, late_words=(*dict.fromkeys([*self.late_words, (player.id, word)]),))

    def with_turn(self, team: int) -> Self:
        if not (self.turns and team in range(self.rules.teams)):
            raise RuleError(say("That team is not in this round."))
        return replace(self, turns=self.turns._replace(up=team))

    def with_credit(self, word: str) -> Self:
        """For the team that is up. A word that counts ends its turn."""
        if not (self.turns and self.rules.teams):
            return self
        up, credits = self.turns
        after = (up + (word in self.answers)) % self.rules.teams
        return replace(self, turns=Turns(after, credits | {word: up}))

    def without_credit(self, word: str) -> Self:
        """The turn goes back to the team that had the word."""
        if not (self.turns and word in self.turns.credits):
            return self
        credits = dict(self.turns.credits)
        return replace(self, turns=Turns(credits.pop(word), credits))

    def with_run(self, player: Player, run: Run) -> Self:
        return replace(self, runs={**self.runs, player.id: run})

    def with_stop(self, player: Player, now: float) -> Self:
        if (run := self.run_of(player)).is_out or self.is_over(now):
            return self
        return self.with_run(player, run._replace(stopped_at=now - self.clock.started_at))

    def ended(self, now: float) -> Self:
        return replace(self, clock=self.clock.end(now))

    def without(self, player: Player, heir: Player | None = None) -> Self:
        """No trace of them is left. An `heir` takes over whatever they had none of."""
        new_id = {player.id: heir and heir.id}

        def handed_on(by_player: dict[int, Any]) -> dict[int, Any]:
            kept = {key: value for key, value in by_player.items() if key != player.id}
            if heir and player.id in by_player:
                kept.setdefault(heir.id, by_player[player.id])
            return kept

        late = ((new_id.get(key, key), word) for key, word in self.late_words)
        return replace(
            self,
            seats=handed_on(self.seats),
            runs=handed_on(self.runs),
            late_words=tuple(dict.fromkeys((key, word) for key, word in late if key)),
            checked=tuple(handed_on(dict.fromkeys(self.checked))),
        )

    def is_rude(self, word: str) -> bool:
        """On the junior list an adult word is too, unless the teacher hid or allowed it."""
        puzzle = self.puzzle
        is_adult = puzzle.lexicon.key == JUNIOR and word in adult_words(puzzle.lexicon.language)
        if is_adult and word not in puzzle.answers:
            return True
        return puzzle.is_rude(word) or word in map(puzzle.tidy, self.rules.banned)

    def with_ruling(self, typed: str, accept: bool) -> Self:
        word, language = self.puzzle.tidy(typed), self.puzzle.lexicon.language
        shown = "".join(map(language.label, word))
        if word not in self.puzzle.answers and word not in self.rulings:
            if self.is_rude(word):
                raise RuleError(
                    say(
                        "That word is on the list of rude words, or is banned in this class. To "
                        "count it in later rounds, allow it in the options."
                    )
                )
            if not accept:
                raise RuleError(
                    say("%(word)s doesn’t count anyway, so there is nothing to strike.", word=shown)
                )
            if len(word) < (shortest := self.puzzle.min_length):
                raise RuleError(
                    say("Words in this round need %(shortest)s letters or more.", shortest=shortest)
                )
            if not self.puzzle.path_of(word):
                raise RuleError(
                    say("%(word)s can’t be traced on this board, so it can’t count.", word=shown)
                )
        spelling = (
            typed
            if typed.istitle() and language.has_capital_nouns
            else language.folding.lower(typed)
        )
        has_accents = accept and spelling.isalpha() and spelling != word
        return replace(self, rulings={**self.rulings, word: spelling if has_accents else accept})

    @cached_property
    def answers(self) -> Solution:
        """The words that count: the puzzle's, after the rulings."""
        usual = self._unruled.only_hidden if self.is_list_only else self._unruled
        if not self.rulings:
            return usual
        words = dict.fromkeys([*usual, *self.rulings])
        return Solution.of(self._answer(word) for word in words if self.rulings.get(word, True))

    @cached_property
    def struck(self) -> Solution:
        return Solution.of(self._answer(w) for w, counts in self.rulings.items() if not counts)

    @property
    def multipliers(self) -> tuple[int, ...]:
        """For each cell, or none unless words score by tiles."""
        return tiles.multipliers(self.puzzle.board) if self.rules.mode is Mode.TILES else ()

    @property
    def _unruled(self) -> Solution:
        return tiles.answers_of(self.puzzle) if self.multipliers else self.puzzle.answers

    def _answer(self, word: str) -> Answer:
        if known := self._unruled.get(word):
            return known
        ruling, path = self.rulings[word], self.puzzle.path_of(word) or ()
        spelling = ruling if isinstance(ruling, str) else self.puzzle.short_words.get(word)
        added = Answer(word, path, common=False, added=True, spelling=spelling)
        return tiles.scored(self.puzzle, added) if self.multipliers else added


def _may_sit(player: Player, kind: Kind, register: Register) -> bool:
    return not (kind.is_live and player.is_person) or register.is_here(player)
