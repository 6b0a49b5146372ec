"""One player's view of a round."""

from dataclasses import dataclass, replace
from zlib import crc32

from propcache import cached_property

from webapp.game.clock import Phase
from webapp.game.players import Player, Role, Support
from webapp.game.puzzles import JUNIOR, Answer
from webapp.game.ranks import Tally
from webapp.game.register import Register, team_name
from webapp.game.rounds import Round, Run
from webapp.game.rules import Mode
from webapp.game.scoreboard import Comparison, Scoreboard


@dataclass(frozen=True)
class Seat:
    """One player's view of a scoreboard, at one moment."""

    scoreboard: Scoreboard
    player: Player
    now: float

    @property
    def round(self) -> Round:
        return self.scoreboard.round

    @cached_property
    def phase(self) -> Phase:
        return self.round.phase_of(self.player, self.now)

    @property
    def run(self) -> Run:
        return self.round.run_of(self.player)

    @property
    def lives(self) -> int | None:
        return self.run.lives if self.round.rules.mode is Mode.SURVIVAL else None

    @property
    def team_name(self) -> str | None:
        return team_name(self.round.seats.get(self.player.id))

    @property
    def is_checking(self) -> bool:
        """Whether a test still stands between them and the reveal."""
        return self.phase is Phase.OVER and not self.round.is_done_by(self.player, self.now)

    @property
    def is_beginner(self) -> bool:
        """Their result leads with what they found."""
        has_help = {Support.MORE_HELP, Support.SHORTER_WORDS} & {*self.player.supports}
        return bool(has_help) or self.round.puzzle.lexicon.key == JUNIOR

    @property
    def fingerprint(self) -> int:
        """Changes when a finished round is rescored, or gains a word that they can see."""
        friends = self.others if self.round.kind.is_run_by_players else []
        found = sorted(len(seat.words) for seat in friends), len(self.words), self.points
        return crc32(
            repr((self.round.rulings, self.round.reveal, found, self.is_beginner)).encode()
        )

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.scoreboard.words_of(self.player))

    @cached_property
    def found(self) -> list[Answer]:
        """Newest first."""
        return list(map(self.round.answers.__getitem__, self.scoreboard.words_of(self.player)))

    @property
    def struck(self) -> list[Answer]:
        tried = self.scoreboard.guesses.get(self.player.id, ())
        return [answer for answer in self.round.struck.in_order if answer.word in tried]

    @property
    def late_words(self) -> list[str]:
        late = self.scoreboard.late_words
        return next((late[player] for player in late if player.id == self.player.id), [])

    @cached_property
    def points(self) -> int:
        return self.scoreboard.points(self.words)

    @property
    def face_value(self) -> int:
        """With nothing cancelled, as in a challenge."""
        return sum(answer.points for answer in self.found)

    @property
    def common_found(self) -> int:
        return len(self.words & self.round.answers.common)

    @property
    def hidden_found(self) -> int:
        return sum(answer.hidden for answer in self.found)

    @property
    def counted_words(self) -> frozenset[str]:
        """Those that count toward their goal."""
        return self.words if self.round.rules.is_ranked else self.scoreboard.found_by_people

    @cached_property
    def tally(self) -> Tally:
        return self.round.tally(self.counted_words)

    @property
    def has_cleared(self) -> bool:
        round_ = self.round
        if round_.turns and round_.rules.teams:  # The last word too may have to be taken back.
            return False
        is_set_by_a_teacher = round_.kind.is_refereed or bool(round_.homework_id)
        ends_with_the_list = round_.is_list_only and is_set_by_a_teacher and round_.rules.is_ranked
        return (round_.rules.mode is Mode.CLEAR or ends_with_the_list) and self.tally.is_complete

    def round_after_a_word(self, register: Register) -> Round:
        """A word may clear the board, fill the class's list, or be the last player's last."""
        round_ = self.round
        if self.phase in (Phase.PLAYING, Phase.PAUSED):
            if self.has_cleared:
                round_ = round_.with_stop(self.player, self.now)
            elif self.scoreboard.is_list_full(register):
                return round_.ended(self.now)
        return round_.following(register, self.now).ended_if_all_out(register, self.now)

    @property
    def others(self) -> list["Seat"]:
        """Those whose scores they may see as they play, best first."""
        rivals = self.scoreboard.rivals
        if not (self.round.kind.is_run_by_players and self.round.rules.is_ranked):
            rivals = [rival for rival in rivals if Role.OPPONENT in (rival.role, self.player.role)]
        seats = (replace(self, player=rival) for rival in rivals if rival.id != self.player.id)
        return sorted(seats, key=lambda seat: -seat.points)

    @property
    def against_others(self) -> Comparison:
        theirs = frozenset[str]().union(*(other.words for other in self.others))
        return self.scoreboard.compare(self.words, theirs)

    @property
    def lead(self) -> int | None:
        """1, 0 or -1, against one opponent. None if the player's ending it may have decided it."""
        seats = [self]
        if self.round.opponent and self.round.kind.may_pause:
            seats.append(replace(self, scoreboard=self.scoreboard.played_out()))
        leads = {seat.against_others.lead for seat in seats}
        return leads.pop() if len(leads) == 1 else None
