"""Run the trials."""

import gc
import subprocess
import sys
from collections.abc import Callable, Sequence
from random import Random
from time import perf_counter

from solver.bench.design import Command, Design, Setting
from solver.bench.results import Build, CommandRun, Results, Search, Status, Times
from solver.board import Board
from solver.dictionaries import STRATEGIES, Dictionary, Strategy
from solver.durations import parse_duration
from solver.errors import ReportError
from solver.exhaustive import Unpruned
from solver.folders import DATA
from solver.reading import read_grid, read_words
from solver.stopwatch import time_search, watch_search

_SLOW_SECONDS = 1.0


def measure_all(design: Design, progress: Callable[[float, str], None]) -> Results:
    words = read_words(DATA / "words.txt")
    samples = {size: sample_words(words, size) for size in design.dictionary_sizes}
    results = Results(len(words))
    steps = len(design.commands) + len(STRATEGIES) * (1 + len(design.all_series()))
    shares = (step / steps for step in range(steps))

    for command in design.commands:
        progress(next(shares), str(command))
        results.commands[command] = measure_command(command, design)
    for name, strategy in STRATEGIES.items():
        progress(next(shares), f"{name}: building")
        built = {}
        for size, sample in samples.items():
            built[size], results.builds[name, size] = measure_build(strategy, sample, design)
        for series in design.all_series():
            kind = "exhaustive" if series[0].exhaustive else "pruned"
            varied = "dictionaries" if series[0].words else "boards"
            progress(next(shares), f"{name}: {kind}, {series[0].ways}-way, growing {varied}")
            is_hopeless = False
            for setting in series:
                if (name, setting) not in results.searches:
                    results.searches[name, setting] = (
                        Search(Status.NOT_RUN)
                        if is_hopeless
                        else measure_search(built[setting.words], words, setting, design)
                    )
                is_hopeless = not results.searches[name, setting].finished
    return results


def sample_words(words: Sequence[str], size: int | None) -> list[str]:
    """The same random words each time, in their order. Each sample holds all the smaller ones."""
    places = list(range(len(words)))
    Random(1).shuffle(places)
    return [words[place] for place in sorted(places[:size])]


def measure_command(command: Command, design: Design) -> CommandRun:
    files = (str(DATA / command.grid), str(DATA / "words.txt"))
    line = [sys.executable, "-P", "-m", "solver", *files, command.strategy]
    search, whole = [], []
    for _ in range(design.slow_repeats):
        started = perf_counter()
        run = subprocess.run(line, capture_output=True, text=True, check=False)
        whole.append(perf_counter() - started)
        if run.returncode:
            raise ReportError(f"`{command}` failed: {run.stderr.strip()}")
        *found, _, last_line = run.stdout.splitlines()
        search.append(parse_duration(last_line.removeprefix("Search time: ")))
    return CommandRun(Times(search), Times(whole), len(found))


def measure_build(
    strategy: type[Strategy], words: Sequence[str], design: Design
) -> tuple[Strategy, Build]:
    times: list[float] = []
    while not times or len(times) < _repeats(times[0], design):
        gc.collect()  # Or one build pays for a collection that earlier ones made due.
        started = perf_counter()
        fresh = strategy.of(words)
        times.append(perf_counter() - started)
        built = fresh  # This frees the one before, off the clock.
    return built, Build(Times(times), memory_of(built, apart_from=words))


def measure_search(
    strategy: Strategy, words: Sequence[str], setting: Setting, design: Design
) -> Search:
    board = Board(read_grid(DATA / f"grid{setting.board_name}.txt"), setting.ways)
    dictionary: Dictionary = strategy
    if setting.exhaustive:
        dictionary = Unpruned(strategy, max(map(len, words)))
    lap = watch_search(dictionary, board, design.budget)
    lookups = dictionary.lookups if isinstance(dictionary, Unpruned) else lap.lookups
    if lap.words is None:
        return Search(Status.CUT_OFF, Times([lap.seconds]), lookups)
    times = [] if lap.is_distorted else [lap.seconds]
    while len(times) < _repeats(lap.seconds, design):
        times.append(time_search(dictionary, board)[1])
    return Search(Status.FINISHED, Times(times), lookups, len(lap.words))


def memory_of(structure: object, apart_from: Sequence[object]) -> int:
    """The bytes of every object that a structure reaches, each counted once."""
    seen, waiting, total = set(map(id, apart_from)), [structure], 0
    while waiting:
        part = waiting.pop()
        if id(part) not in seen and not isinstance(part, type):
            seen.add(id(part))
            total += sys.getsizeof(part)
            waiting += gc.get_referents(part)
    return total


def _repeats(seconds: float, design: Design) -> int:
    return design.slow_repeats if seconds > _SLOW_SECONDS else design.repeats
