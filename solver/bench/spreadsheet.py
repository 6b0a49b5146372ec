"""Every measurement, one to a row."""

import csv
from collections.abc import Iterator
from pathlib import Path

from solver.bench.results import Results, Status, Times

_COLUMNS = (
    *("measure", "strategy", "board", "ways", "search", "dictionary_words", "status", "runs"),
    *("median_seconds", "min_seconds", "max_seconds", "lookups", "words_found", "memory_bytes"),
)


def write_csv(results: Results, file: Path) -> None:
    with file.open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, _COLUMNS)
        writer.writeheader()
        writer.writerows(_rows(results))


def _rows(results: Results) -> Iterator[dict[str, object]]:
    for command, run in results.commands.items():
        for measure, times in (("command search", run.search), ("command whole", run.whole)):
            yield _row(measure, command.strategy, results.all_words, times) | {
                "board": command.grid.removeprefix("grid").removesuffix(".txt"),
                "ways": 4,
                "search": "pruned",
                "words_found": run.found,
            }
    for (strategy, words), build in results.builds.items():
        row = _row("build", strategy, results.size(words), build.times)
        yield row | {"memory_bytes": build.memory}
    for (strategy, setting), search in results.searches.items():
        # A run that was cut off has no time, so that nobody averages the budget by mistake.
        times = search.times if search.finished else Times()
        yield _row("search", strategy, results.size(setting.words), times) | {
            "board": setting.board_name,
            "ways": setting.ways,
            "search": "exhaustive" if setting.exhaustive else "pruned",
            "status": search.status,
            "lookups": search.lookups,
            "words_found": search.found,
        }


def _row(measure: str, strategy: str, words: int, times: Times) -> dict[str, object]:
    row: dict[str, object] = {"measure": measure, "strategy": strategy, "dictionary_words": words}
    if times:
        seconds = {"median": times.median, "min": min(times), "max": max(times)}
        row |= {f"{name}_seconds": f"{value:.9f}" for name, value in seconds.items()}
    return row | {"status": Status.FINISHED, "runs": len(times)}
