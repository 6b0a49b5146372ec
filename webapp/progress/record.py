"""A class's marks, summed up by week and by word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from solver.reading import fold_case
from solver.reading.word_sets import Entry
from webapp.game.rooms import Player
from webapp.game.spelling import NOT_TRIED, Mark, Outcome
from webapp.progress.marks import MarkedRound

_DIFFICULTY = {Outcome.UNAIDED: 0, Outcome.WITH_HELP: 1, Outcome.NOT_TRIED: 2, Outcome.MISSPELT: 3}


@dataclass
class Marks:
    """One pupil's, over some rounds."""

    rounds: int = 0
    by_word: dict[str, Mark] = field(default_factory=dict)

    def add(self, words: Sequence[str], marks: Sequence[Mark]) -> None:
        """The latest mark stands. But not finding a word this time does not undo knowing it."""
        self.rounds += 1
        for word, mark in zip(words, marks, strict=True):
            earlier = self.by_word.get(word)
            if earlier and earlier.misspellings and mark is not NOT_TRIED:
                spellings = dict.fromkeys([*earlier.misspellings, *mark.misspellings])
                self.by_word[word] = Mark(mark.outcome, list(spellings))
            elif earlier is None or mark is not NOT_TRIED:
                self.by_word[word] = mark

    def of(self, entry: Entry) -> Mark:
        return self.by_word.get(fold_case(entry.written), NOT_TRIED)

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(outcome for outcome, _ in self.by_word.values())

    @property
    def right(self) -> int:
        counts = self.counts
        return counts[Outcome.UNAIDED] + counts[Outcome.WITH_HELP]


class Record:
    def __init__(self, everyone: Sequence[Player], rounds: Iterable[MarkedRound]) -> None:
        self.everyone = everyone
        self.in_all = {pupil.id: Marks() for pupil in everyone}
        self.by_week = defaultdict[date, defaultdict[int, Marks]](lambda: defaultdict(Marks))
        """By the week's Monday, and then by pupil."""
        self._entries: dict[str, Entry] = {}
        counted = {pupil.id for pupil in everyone if not pupil.erased}
        for started_at, answers, marks in rounds:
            day, words = date.fromtimestamp(started_at), [fold_case(a.written) for a in answers]
            self._entries.update(
                zip(words, (Entry(a.written, a.clue) for a in answers), strict=True)
            )
            for seat in marks.keys() & counted:
                self.in_all[seat].add(words, marks[seat])
                self.by_week[day - timedelta(day.weekday())][seat].add(words, marks[seat])
        self.pupils = [pupil for pupil in everyone if pupil.card or self.in_all[pupil.id].rounds]
        """The roster, and the guests who have played."""

    def words_met(self, pupils: Iterable[Player]) -> list[Entry]:
        met = set[str]().union(*(self.in_all[pupil.id].by_word for pupil in pupils))
        return [entry for word, entry in self._entries.items() if word in met]

    def hardest_first(self, entries: Iterable[Entry], pupils: Sequence[Player]) -> list[Entry]:
        """Among those who have met each. A word that nobody has met comes last."""

        def difficulty(entry: Entry) -> float:
            outcomes = self._outcomes(entry, pupils)
            return sum(map(_DIFFICULTY.__getitem__, outcomes)) / len(outcomes) if outcomes else -1

        return sorted(entries, key=difficulty, reverse=True)

    def not_learnt(self, entries: Iterable[Entry], pupils: Sequence[Player]) -> list[Entry]:
        """A word is learnt once four in five of those who have met it spell it unaided."""

        def is_wanting(entry: Entry) -> bool:
            outcomes = self._outcomes(entry, pupils)
            return 5 * outcomes.count(Outcome.UNAIDED) < 4 * len(outcomes)

        return self.hardest_first(filter(is_wanting, entries), pupils)

    def _outcomes(self, entry: Entry, pupils: Sequence[Player]) -> list[Outcome]:
        word = fold_case(entry.written)
        marks = (self.in_all[pupil.id].by_word.get(word) for pupil in pupils)
        return [mark.outcome for mark in marks if mark]
