"""Who scored what in a class's round."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import NamedTuple, Self
from zlib import crc32

from webapp.game.answers import Answer
from webapp.game.hints import Hints
from webapp.game.results import Duel, Progress, Result
from webapp.game.rooms import COMPUTER, TEAM_NAMES, Player, Scoring
from webapp.game.rounds import Round


class Standing(NamedTuple):
    id: int
    """The player's id, or the team's number."""
    name: str
    points: int
    words: int
    rank: int = 0


def ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Best first. Ties share a rank, and the next rank is skipped: 1, 1, 3."""
    ordered = sorted(standings, key=lambda standing: (-standing.points, standing.name.casefold()))
    rank_of: dict[int, int] = {}
    return [
        standing._replace(rank=rank_of.setdefault(standing.points, place))
        for place, standing in enumerate(ordered, start=1)
    ]


def running_totals(rounds: Iterable[Iterable[Standing]]) -> list[Standing]:
    totals: dict[int, Standing] = {}
    for standings in rounds:
        for standing in standings:
            before = totals.get(standing.id, standing._replace(points=0, words=0))
            totals[standing.id] = before._replace(
                points=before.points + standing.points, words=before.words + standing.words
            )
    return ranked(totals.values())


@dataclass(frozen=True)
class Scoreboard:
    """Everything is worked out from the guesses, so a ruling or a removal rescores everyone."""

    round: Round
    solution: Sequence[Answer]
    """Struck words too."""
    guesses: Mapping[int, Sequence[str]]
    """By player id, newest first: the words that could be traced, in the dictionary or not."""
    players: Sequence[Player]
    """Those who count: nobody who was removed."""
    teams: int

    @classmethod
    def of(
        cls,
        round_: Round,
        solution: Sequence[Answer],
        guesses: Mapping[int, Sequence[str]],
        everyone: Iterable[Player],
        teams: int,
        now: float,
    ) -> Self:
        """Works out who in the room played the round, and in which teams."""
        there = (p for p in everyone if not p.removed and p.first_round <= round_.number)
        # The class as a whole competes only in rounds in which it called out a word.
        playing = [player for player in there if player.browser or player.id in guesses]
        if lineup := round_.lineup:
            teams = lineup.teams
            playing = [replace(player, team=lineup.team_of.get(player.id)) for player in playing]
        if round_.opponent:
            playing.append(COMPUTER)
            guesses = {**guesses, COMPUTER.id: round_.opponent.found(round_.clock, now)}
        return cls(round_, solution, guesses, playing, teams)

    @cached_property
    def player_by_id(self) -> dict[int, Player]:
        return {player.id: player for player in self.players}

    @cached_property
    def answers(self) -> dict[str, Answer]:
        return {answer.word: answer for answer in self.solution if not answer.struck}

    @cached_property
    def fingerprint(self) -> int:
        """Changes when a ruling does."""
        return crc32(" ".join(self.answers).encode())

    @cached_property
    def finders(self) -> dict[str, list[Player]]:
        finders: dict[str, list[Player]] = {}
        for player in self.players:
            for word in self.words_of(player):
                finders.setdefault(word, []).append(player)
        return finders

    @cached_property
    def found_by_people(self) -> frozenset[str]:
        """All that may be told during play."""
        people = (player.id for player in self.players if player is not COMPUTER)
        return frozenset[str]().union(*(self._words[player_id] for player_id in people))

    def duel(self, words: Collection[str]) -> Duel | None:
        """Some people's words against the computer's, if it played."""
        if self.round.opponent is None:
            return None
        return Duel.of(self.answers.values(), words, self.words_of(COMPUTER))

    @cached_property
    def hints(self) -> Hints:
        return Hints.of(self.answers.values(), self.found_by_people)

    def words_of(self, player: Player) -> list[str]:
        return self._words.get(player.id, [])

    def is_unique(self, word: str) -> bool:
        return len(self.players) > 1 and self._rivals_who_found[word] == 1

    def points_for(self, word: str) -> int:
        """What the word is worth to each player who found it."""
        return self._worth(word, rivals=self._rivals_who_found[word])

    @cached_property
    def standings(self) -> list[Standing]:
        worth = {word: self.points_for(word) for word in self.answers}
        found = ((player, self.words_of(player)) for player in self.players)
        return ranked(
            Standing(player.id, player.name, sum(map(worth.__getitem__, words)), len(words))
            for player, words in found
        )

    @property
    def provisional(self) -> "Scoreboard":
        """The scores during play. Cancelling words then would tell what others have found."""
        if self.round.scoring is Scoring.EVERY_WORD:
            return self
        return self._without_cancelling

    @cached_property
    def _without_cancelling(self) -> "Scoreboard":
        return replace(self, round=replace(self.round, scoring=Scoring.EVERY_WORD))

    @cached_property
    def standing_of(self) -> dict[int, Standing]:
        return {standing.id: standing for standing in self.standings}

    @cached_property
    def team_standings(self) -> list[Standing]:
        """A team scores each word once. In classic scoring, only another team cancels it."""
        totals, counts = Counter[int](), Counter[int]()
        for word, finders in self.finders.items():
            teams = {finder.team for finder in finders if finder.team is not None}
            teams |= {COMPUTER.id} if COMPUTER in finders else set()
            for team in teams:
                totals[team] += self._worth(word, rivals=len(teams))
                counts[team] += 1
        names = dict(enumerate(TEAM_NAMES[: self.teams]))
        if names and self.round.opponent:  # The computer is a team of one.
            names[COMPUTER.id] = COMPUTER.name
        return ranked(Standing(team, names[team], totals[team], counts[team]) for team in names)

    @cached_property
    def common_total(self) -> int:
        return sum(answer.common for answer in self.answers.values())

    @cached_property
    def hidden(self) -> list[Answer]:
        return sorted((a for a in self.answers.values() if a.hidden), key=Answer.reveal_order)

    def is_filled_in(self, word: str) -> bool:
        """Whether the projector spells out a hidden word. At one find, the rest would copy it."""
        finders = self.finders.get(word, ())
        pupils = len(self._pupils)
        was_called_out = any(finder.browser is None for finder in finders)
        return was_called_out or 2 * len(finders) >= max(pupils, 1)

    def count_common(self, words: Collection[str]) -> int:
        return sum(self.answers[word].common for word in words)

    def progress_of(self, player: Player) -> Progress:
        found = [self.answers[word] for word in self.words_of(player)]
        return Progress(found, self.common_total, len(self.hidden))

    def result_of(self, player: Player) -> Result:
        return Result(list(self.answers.values()), frozenset(self.words_of(player)))

    @property
    def best_finds(self) -> list[Answer]:
        """The longest first, and among those the ones that fewest found."""
        order = sorted(self.found_by_people, key=lambda w: (-len(w), len(self.finders[w]), w))
        return [self.answers[word] for word in order]

    @property
    def missed_common(self) -> list[Answer]:
        """By people, and apart from hidden words, which have slides of their own."""
        common = (a for a in self.answers.values() if a.common and not a.hidden)
        missed = (answer for answer in common if answer.word not in self.found_by_people)
        return sorted(missed, key=lambda answer: (-len(answer.word), answer.word))

    # Three lists for the teacher to rule on, each of words and how many tried them.

    @property
    def refused(self) -> list[tuple[str, int]]:
        known = {answer.word for answer in self.solution}
        return [(word, count) for word, count in self._tried.most_common() if word not in known]

    @property
    def struck(self) -> list[tuple[str, int]]:
        return [(a.word, self._tried[a.word]) for a in self.solution if a.struck]

    @property
    def counted(self) -> list[tuple[str, int]]:
        return [(word, self._tried[word]) for word in sorted(self.finders)]

    @cached_property
    def _words(self) -> dict[int, list[str]]:
        # A large class has thousands, and is scored several times a second: hence no Python loop.
        counts = self.answers.__contains__
        return {p.id: list(filter(counts, self.guesses.get(p.id, ()))) for p in self.players}

    @cached_property
    def _rivals_who_found(self) -> Counter[str]:
        """The class as a whole is no rival to its own pupils."""
        rivals = (player for player in self.players if player.browser or not self._pupils)
        return Counter(chain.from_iterable(map(self.words_of, rivals)))

    @cached_property
    def _pupils(self) -> list[Player]:
        return [player for player in self.players if player.browser and player is not COMPUTER]

    @cached_property
    def _tried(self) -> Counter[str]:
        return Counter(word for player in self.players for word in self.guesses.get(player.id, ()))

    def _worth(self, word: str, rivals: int) -> int:
        """Everyone is meant to find the hidden words, so nothing cancels their bonus."""
        answer, is_cancelled = (
            self.answers[word],
            self.round.scoring is Scoring.CLASSIC and rivals > 1,
        )
        return answer.bonus if is_cancelled else answer.points
