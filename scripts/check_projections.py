"""Compare the race's projections with full runs. Takes about ten minutes on a quiet machine."""

from random import Random
from statistics import median

from solver import ArrayList, HashSet, LinkedList
from solver.dealing import deal
from solver.race import DEFAULT_BUDGET, Race
from solver.vocabulary import standard_vocabulary

BOARDS = [(3, 8), (4, 4), (4, 8), (4, 8), (4, 8), (4, 8), (4, 8), (5, 4), (6, 4), (5, 8)]


def main() -> None:
    vocabulary, rng = standard_vocabulary(), Random(1)
    quick, *lists = (kind.of(vocabulary.words) for kind in (HashSet, ArrayList, LinkedList))
    errors = []
    for size, ways in BOARDS:
        race = Race(deal(size, ways, 3, vocabulary, rng), quick)
        for strategy in lists:
            projected = race.run(strategy, DEFAULT_BUDGET)[0].projected_seconds
            if projected is None:
                continue
            measured = race.run(strategy)[0].seconds
            errors.append(abs(projected / measured - 1))
            print(
                f"{size}x{size} {ways}-way {type(strategy).__name__:10} "
                f"projected {projected:5.1f} s, measured {measured:5.1f} s: "
                f"{projected / measured - 1:+.0%}",
                flush=True,
            )
    print(f"{len(errors)} runs: median error {median(errors):.0%}, worst {max(errors):.0%}")


if __name__ == "__main__":
    main()
