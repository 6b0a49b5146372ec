"""Every route says who may call it. The app will not start with one that does not."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

from flask import Flask

_Arguments = ParamSpec("_Arguments")
_Reply = TypeVar("_Reply")


@dataclass(frozen=True)
class Callers:
    """Put one under a route's address, as a decorator."""

    who: str
    check: Callable[[], object] | None = None
    """It aborts for anyone else. There is none where the view must look the caller up anyway."""

    def __call__(self, view: Callable[_Arguments, _Reply]) -> Callable[_Arguments, _Reply]:
        @wraps(view)
        def guarded(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Reply:
            if self.check:
                self.check()
            return view(*arguments, **named)

        vars(guarded)["callers"] = self
        return guarded


ANYONE = Callers("anyone")
LINK_HOLDER = Callers("whoever has the secret in its address or its form")


def callers_of(app: Flask) -> dict[str, Callers]:
    """By endpoint."""
    if silent := [name for name, view in app.view_functions.items() if "callers" not in vars(view)]:
        raise TypeError(f"These routes must say who may call them: {silent}")
    return {name: vars(view)["callers"] for name, view in app.view_functions.items()}
