"""Jinja, with shortcuts through what it does most often."""

from collections.abc import Callable, MutableMapping
from types import FunctionType
from typing import Any

from flask.templating import Environment
from jinja2.runtime import Context, Macro


class _Context(Context):
    def call(
        self,
        callee: Callable[..., Any],
        /,
        *args: Any,
        _loop_vars: object = None,
        _block_vars: object = None,
        **kwargs: Any,
    ) -> Any:
        """Jinja asks at each call what the callee wants to be passed, which is 4% of a result."""
        if type(callee) is Macro:
            return callee(self.eval_ctx, *args, **kwargs)
        if type(callee) is FunctionType and not vars(callee):  # Its decorators leave a mark there.
            return callee(*args, **kwargs)
        return super().call(callee, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **kwargs)


class Templates(Environment):
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which is slow to read, and is read at every import."""
        return {**self.globals, **d} if d else self.globals
