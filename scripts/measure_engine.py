#!/usr/bin/env python3
"""Measure the engine: scripts/measure_engine.py WORDLIST [PEER [INSTRUCTIONS]]

PEER is a checkout of danvk/hybrid-boggle with its C++ module built. Both solvers then score the
same boards in turn, and must agree. Set WORDTRAIL_ENGINE=python to measure the pure engine.
INSTRUCTIONS, such as AVX2 or portable, overrule the kernel's own choice.
"""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from statistics import median
from string import ascii_lowercase
from tempfile import NamedTemporaryFile
from time import perf_counter
from typing import TypeVar

from solver import Board, Solver, kernel
from solver.basics.data_files import DATA
from solver.making.dice import roll
from solver.timing.report.measuring import memory_of
from solver.words.languages import ENGLISH

IS_PURE = not kernel.IS_LOADED
REPEATS = 3 if IS_PURE else 15
THREADS = ThreadPoolExecutor(2)
T = TypeVar("T")
Scorer = Callable[[str], int]


def timed(work: Callable[[], T]) -> tuple[float, T]:
    started = perf_counter()
    result = work()
    return perf_counter() - started, result


def variations(count: int, rng: Random) -> list[tuple[str, ...]]:
    """Of the best board, each with two cells given random letters."""
    boards = [list("perslatgsineters") for _ in range(count)]
    for tiles in boards:
        for cell in rng.sample(range(16), 2):
            tiles[cell] = rng.choice(ascii_lowercase).replace("q", "qu")
    return list(map(tuple, boards))


def load_peer(folder: str, words: list[str]) -> tuple[Scorer, object]:
    """Its scorer, and the trie that must outlive it."""
    sys.path.insert(0, folder)
    with NamedTemporaryFile("w") as file:
        file.write("\n".join(words))
        file.flush()
        if IS_PURE:
            trie = import_module("boggle.trie").make_py_trie(file.name)
            return import_module("boggle.boggler").PyBoggler(trie, (4, 4)).score, trie
        module = import_module("cpp_boggle")
        trie = module.Trie.create_from_file(file.name)
        return module.Boggler44(trie).score, trie


def on_two_threads(solver: Solver, texts: list[str]) -> list[int]:
    halves = (texts[: len(texts) // 2], texts[len(texts) // 2 :])
    return [score for scores in THREADS.map(solver.score_many, halves) for score in scores]


def compare(label: str, rolls: list[tuple[str, ...]], solver: Solver, peer: Scorer | None) -> None:
    texts = [str(Board.of_tiles(tiles, 4, 8)) for tiles in rolls]
    for_peer = ["".join(tile[0] for tile in tiles) for tiles in rolls]
    ways: dict[str, Callable[[], list[int]]] = {
        "score": lambda: [solver.score(text) for text in texts],
        "parse and score": lambda: [solver.score(Board.parse(text)) for text in texts],
        "score_many": lambda: solver.score_many(texts),
        "score_many on two threads": lambda: on_two_threads(solver, texts),
    }
    if peer:
        ways["peer"] = lambda: [peer(text) for text in for_peer]
    passes = [{name: timed(way) for name, way in ways.items()} for _ in range(REPEATS)]
    if len({tuple(scores) for runs in passes for _, scores in runs.values()}) != 1:
        sys.exit(f"{label}: the scores differ")
    for name in ways:
        micros = median(runs[name][0] for runs in passes) / len(rolls) * 1e6
        line = f"{label}, {name}: {micros:.2f} µs a board"
        if peer and name != "peer":
            ratios = [runs["peer"][0] / runs[name][0] for runs in passes]
            line += (
                f", {median(ratios):.2f} times the peer's speed "
                f"({min(ratios):.2f} to {max(ratios):.2f}; first pass {ratios[0]:.2f})"
            )
        print(line)


def main(word_file: str, peer_folder: str | None = None, instructions: str = "") -> None:
    if instructions and not kernel.use_instructions(instructions):
        sys.exit(f"this processor does not have {instructions}")
    words = Path(word_file).read_text(encoding="utf-8").split()
    seconds = median(timed(partial(Solver, words))[0] for _ in range(REPEATS))
    solver, rng = Solver(words), Random(1)
    engine = instructions or kernel.ENGINE_NAME
    print(f"{engine}: built from {len(words):,} words in {seconds:.3f} s")
    peer, _trie = load_peer(peer_folder, words) if peer_folder else (None, None)
    compare("Dice", [roll(ENGLISH.dice(4), 16, rng) for _ in range(20_000)], solver, peer)
    compare("Dense", variations(10_000, rng), solver, peer)
    large = Board.parse((DATA / "grid100x100.txt").read_text(encoding="utf-8"))
    seconds = median(timed(partial(solver.solve, large))[0] for _ in range(REPEATS))
    print(f"100x100: {len(solver.solve(large)):,} words and paths in {seconds:.3f} s")
    print(f"Memory after all that: {memory_of(solver, apart_from=()) / 1e6:.2f} MB")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
