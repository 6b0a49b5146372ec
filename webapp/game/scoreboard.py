"""From a round's finds to points and ranks. Every screen and every file reads them here."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from itertools import chain
from math import inf
from typing import NamedTuple, Self

from propcache import cached_property

from webapp.game.clock import RoundClock
from webapp.game.hints import Hints
from webapp.game.players import CHALLENGER, COMPUTER, Player, Role
from webapp.game.puzzles import Answer, Solution
from webapp.game.ranks import Tally
from webapp.game.register import TEAM_NAMES, Presence, Register
from webapp.game.rounds import Round
from webapp.game.rules import Reveal

LONG_WORD = 7
"""Words of this length and over are counted together."""
_LONG_AFTER = 1e6


class Standing(NamedTuple):
    id: int
    """The player's id, or the team's number."""
    name: str
    points: int
    words: int
    rank: int = 0
    is_person: bool = True
    """Or else it is a team's, the computer's or the whole class's."""


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Best first. Ties share a rank, and the next rank is skipped: 1, 1, 3."""
    ordered = sorted(standings, key=lambda standing: (-standing.points, standing.name.casefold()))
    rank_of: dict[int, int] = {}
    return [
        standing._replace(rank=rank_of.setdefault(standing.points, place))
        for place, standing in enumerate(ordered, start=1)
    ]


def running_totals(standings: Iterable[Standing]) -> list[Standing]:
    totals: dict[int, Standing] = {}
    for standing in standings:
        before = totals.get(standing.id, standing._replace(points=0, words=0))
        totals[standing.id] = before._replace(
            points=before.points + standing.points, words=before.words + standing.words
        )
    return ranked(totals.values())


def leaders(standings: Sequence[Standing], most: int) -> list[Standing]:
    """Those whom the wall may name: no more than half the people, so that none is seen to be last.

    Only a tie for first place is split, and only to keep to `most`. Among teams, or between a whole
    class and the computer, there is nobody to spare.
    """
    if not (people := [standing for standing in standings if standing.is_person]):
        return list(standings)
    to_beat = max(unnamed.points for unnamed in (people[len(people) // 2], *standings[most:]))
    return [s for s in standings[:most] if s.points > (0 if s.rank == 1 else to_beat)]


class Comparison(NamedTuple):
    """Two results on one board, scored by one set of rules."""

    scoreboard: "Scoreboard"
    our_words: Set[str]
    their_words: Set[str]

    @property
    def ours(self) -> int:
        return self.scoreboard.points(self.our_words)

    @property
    def theirs(self) -> int:
        return self.scoreboard.points(self.their_words)

    @property
    def lead(self) -> int:
        """1, 0 or -1."""
        return max(-1, min(self.ours - self.theirs, 1))

    @property
    def sides(self) -> list[list[Answer]]:
        """The words that only we found, that both sides did, and that only they did."""
        ours, theirs, answers = self.our_words, self.their_words, self.scoreboard.round.answers
        sides = (ours - theirs, ours & theirs, theirs - ours)
        return [[answer for answer in answers.in_order if answer.word in side] for side in sides]


@dataclass(frozen=True)
class Scoreboard:
    """Nothing is cancelled until the end, since that would tell what others have found.

    So during play, a scoreboard of one player gives their true score.
    """

    round: Round
    players: Sequence[Player]
    guesses: Mapping[int, Sequence[str]]
    """By player id, newest first: the words that could be traced, in the dictionary or not."""
    is_over: bool
    valid_until: float
    """The moment at which the time alone may change it."""

    @classmethod
    def of(
        cls, round_: Round, register: Register, guesses: Mapping[int, Sequence[str]], now: float
    ) -> Self:
        valid_until, active = (
            round_.clock.next_change(now, inf),
            {*guesses, *dict(round_.late_words)},
        )
        players = [
            player
            for player in register.players.values()
            if player.id in round_.seats
            and (player.is_person or player.id in active)
            and register.presence_of(player) is not Presence.ERASED
        ]
        if opponent := round_.opponent:
            found = opponent.found(round_.clock, now)
            players, guesses = [*players, COMPUTER], {**guesses, COMPUTER.id: found}
            valid_until = min(valid_until, opponent.next_find(round_.clock, len(found)))
        if (words := round_.challenger_words) is not None:
            players, guesses = [*players, CHALLENGER], {**guesses, CHALLENGER.id: words}
        return cls(round_, players, guesses, round_.is_over(now), valid_until)

    @cached_property
    def worth(self) -> Mapping[str, int]:
        """What each word earns whoever found it. Nothing cancels a hidden word's bonus."""
        answers = self.round.answers
        if not (self.is_over and self.round.rules.cancels_shared_words):
            return answers.face_values
        teams = self.words_by_team.values()
        found_by = Counter(chain.from_iterable(teams)) if teams else self._rivals_who_found
        return {word: a.bonus if found_by[word] > 1 else a.points for word, a in answers.items()}

    @property
    def guess_count(self) -> int:
        """The people's, whether they count or not."""
        return sum(len(words) for key, words in self.guesses.items() if key > 0)

    def points(self, words: Iterable[str]) -> int:
        return sum(map(self.worth.__getitem__, words))

    @cached_property
    def standings(self) -> list[Standing]:
        found = ((player, self.words_of(player)) for player in self.rivals)
        return ranked(
            Standing(p.id, p.name, self.points(words), len(words), is_person=p.is_person)
            for p, words in found
        )

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {standing.id: standing for standing in self.standings}

    @cached_property
    def team_standings(self) -> list[Standing]:
        """Teammates each earn a word that both found, but their team scores it once."""
        return ranked(
            Standing(
                team,
                COMPUTER.name if team < 0 else TEAM_NAMES[team],
                self.points(words),
                len(words),
                is_person=False,
            )
            for team, words in self.words_by_team.items()
        )

    def team_standing_of(self, player: Player) -> Standing | None:
        team = COMPUTER.id if player is COMPUTER else self.round.seats.get(player.id)
        return next((standing for standing in self.team_standings if standing.id == team), None)

    @cached_property
    def words_by_team(self) -> dict[int, set[str]]:
        """Empty if there are no teams. Among teams, the computer is a team of one."""
        teams: dict[int, set[str]] = {}
        if turns := self.round.turns:
            credits = [pair for pair in turns.credits.items() if pair[0] in self.found_by_people]
            teams = {
                t: {w for w, team in credits if team == t} for t in range(self.round.rules.teams)
            }
        for player in self.players:
            if (team := self.round.seats.get(player.id)) is not None:
                teams.setdefault(team, set()).update(self.words_of(player))
        if teams and self.round.opponent:
            teams[COMPUTER.id] = set(self.words_of(COMPUTER))
        return teams

    @cached_property
    def people(self) -> list[Player]:
        return [player for player in self.players if player.is_person]

    @cached_property
    def rivals(self) -> list[Player]:
        """Those who are ranked. The class as a whole is no rival to its own pupils."""
        return [p for p in self.players if p.role is not Role.CLASS or not self.people]

    def words_of(self, player: Player) -> list[str]:
        """Those that count, newest first."""
        return self._words.get(player.id, [])

    @cached_property
    def _words(self) -> dict[int, list[str]]:
        # A large class has thousands, and is scored several times a second: hence no Python loop.
        counts = self.round.answers.__contains__
        return {p.id: list(filter(counts, self.guesses.get(p.id, ()))) for p in self.players}

    @cached_property
    def finders(self) -> dict[str, list[Player]]:
        """Who tried each word, whether it counts or not."""
        finders: dict[str, list[Player]] = {}
        for player in self.players:
            for word in self.guesses.get(player.id, ()):
                finders.setdefault(word, []).append(player)
        return finders

    @property
    def refused(self) -> list[str]:
        """The words that await a ruling, those that most tried first."""
        known, seated = self.round.answers | self.round.struck, {p.id for p in self.players}
        tried = Counter({word: len(finders) for word, finders in self.finders.items()})
        tried.update(word for key, word in self.round.late_words if key in seated)
        return sorted(tried.keys() - known, key=lambda word: (-tried[word], word))

    @cached_property
    def late_words(self) -> dict[Player, list[str]]:
        """Those that would score, if the referee counted them."""
        late: dict[Player, list[str]] = {}
        players = {player.id: player for player in self.players}
        for player_id, word in self.round.late_words:
            is_new = word in self.round.answers and word not in self.guesses.get(player_id, ())
            if is_new and player_id in players:
                late.setdefault(players[player_id], []).append(word)
        return late

    @cached_property
    def found_by_people(self) -> frozenset[str]:
        """All that may be told during play."""
        people = (player for player in self.players if player.role is not Role.OPPONENT)
        return frozenset[str]().union(*map(self.words_of, people))

    @property
    def called_out(self) -> list[Answer]:
        """The words that count, of those that were entered for the whole class. Newest first."""
        seats = (player for player in self.players if player.role is Role.CLASS)
        return [self.round.answers[word] for seat in seats for word in self.words_of(seat)]

    @property
    def calls(self) -> int:
        """How many words were entered for the whole class, even those that are not shown."""
        return sum(len(self.guesses.get(p.id, ())) for p in self.players if p.role is Role.CLASS)

    @cached_property
    def found_by_length(self) -> list[tuple[int, int, int]]:
        """Of the common words: each length, how many have been found, and how many there are."""
        common = self.round.answers.common
        in_all = Counter(min(len(word), LONG_WORD) for word in common)
        found = Counter(min(len(word), LONG_WORD) for word in common & self.found_by_people)
        return [(length, found[length], in_all[length]) for length in sorted(in_all)]

    @cached_property
    def revealed(self) -> Solution:
        answers = self.round.answers
        if self.round.reveal is not Reveal.COMMON:
            return answers
        return Solution.of(
            a for a in answers.values() if a.common or a.word in self.found_by_people
        )

    @property
    def unrevealed(self) -> int:
        """How many rare words the reveal leaves out."""
        return len(self.round.answers) - len(self.revealed)

    def is_unique(self, word: str) -> bool:
        has_rivals = self.round.rules.is_ranked and len(self.rivals) > 1
        return has_rivals and self._rivals_who_found[word] == 1

    @cached_property
    def _rivals_who_found(self) -> Counter[str]:
        return Counter(chain.from_iterable(map(self.words_of, self.rivals)))

    @cached_property
    def hints(self) -> Hints:
        return Hints.of(self.round.answers.values(), self.found_by_people)

    @cached_property
    def tally(self) -> Tally:
        """Of all the people together."""
        return self.round.tally(self.found_by_people)

    def is_list_full(self, register: Register) -> bool:
        """For those who play together. Each pupil still has the hidden words to spell."""
        if self.round.rules.is_ranked or not self.tally.is_complete:
            return False
        hidden = {answer.word for answer in self.round.answers.hidden}
        return all(
            hidden.issubset(self.words_of(p)) for p in self.people if not register.is_removed(p)
        )

    def compare(self, ours: Set[str], theirs: Set[str]) -> Comparison:
        """Every win, loss and draw is decided here."""
        return Comparison(self, ours, theirs)

    @property
    def duel(self) -> Comparison:
        """Between the people and the computer."""
        return self.compare(self.found_by_people, set(self.words_of(COMPUTER)))

    def played_out(self) -> Self:
        """As it would stand if nobody had ended the round, and the computer had played on."""
        clock = RoundClock.start(0, self.round.clock.length(extra=0)).end(_LONG_AFTER)
        round_ = replace(self.round, clock=clock)
        return self.of(round_, Register.of(*self.players), self.guesses, _LONG_AFTER)
