"""What a server can be told, and the folder where it keeps things."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from solver.race import DEFAULT_BUDGET

MIN_RACE_BUDGET = 0.01
MAX_RACE_BUDGET = 60.0


class SetupError(Exception):
    """The server cannot start. The message names the cause and the fix."""


def default_data_dir() -> Path:
    return platformdirs.user_data_path("wordtrail", appauthor=False)


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    race_budget: float = DEFAULT_BUDGET

    def __post_init__(self) -> None:
        if not MIN_RACE_BUDGET <= self.race_budget <= MAX_RACE_BUDGET:
            raise SetupError(
                f"The race budget must be {MIN_RACE_BUDGET:g} to {MAX_RACE_BUDGET:g} seconds, "
                f"not {self.race_budget:g}."
            )

    @property
    def database_file(self) -> Path:
        return self.data_dir / "wordtrail.sqlite3"

    @classmethod
    def from_environment(cls) -> Self:
        data_dir = Path(os.environ.get("WORDTRAIL_DATA_DIR") or default_data_dir())
        budget = os.environ.get("WORDTRAIL_RACE_BUDGET") or DEFAULT_BUDGET
        try:
            return cls(data_dir.expanduser().absolute(), float(budget))
        except ValueError:
            raise SetupError(
                f"WORDTRAIL_RACE_BUDGET must be a number of seconds, not {budget!r}."
            ) from None

    def as_environment(self) -> dict[str, str]:
        """How the settings pass to the processes that a server starts."""
        return {
            "WORDTRAIL_DATA_DIR": str(self.data_dir.expanduser().absolute()),
            "WORDTRAIL_RACE_BUDGET": str(self.race_budget),
        }
