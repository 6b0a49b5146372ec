"""Parts that are the same on hundreds of screens, or from one moment to the next, drawn once."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from threading import Lock
from typing import cast

from cachetools import LRUCache, cached
from flask import g, get_template_attribute
from markupsafe import Markup

from webapp.web.services import this_app
from webapp.web.translation import locale

_LONG_CHARACTERS = 4_000_000


def draw_once(template: str, macro: str, *facts: object) -> Markup:
    """The macro must depend on nothing but its arguments and the reader's language."""
    return _draw(locale(), template, macro, *facts)


def draw_each(template: str, macro: str, rows: Iterable[Iterable[object]]) -> Markup:
    """`draw_once` for each row of facts."""
    code = locale()
    return Markup("".join([_draw(code, template, macro, *facts) for facts in rows]))


@lru_cache(maxsize=50_000)
def _draw(_locale: str, template: str, macro: str, *facts: object) -> Markup:
    return _macro(template, macro)(*facts)


@cache
def _macro(template: str, name: str) -> Callable[..., Markup]:
    return cast(Callable[..., Markup], get_template_attribute(template, name))


def draw(template: str, **facts: object) -> str:
    """`render_template` without its signals and hooks, which take 2% of a word's processor time."""
    return this_app().jinja_env.get_template(template).render(facts)


def shared(*facts: object, caller: Callable[[], str]) -> Markup:
    """`draw_once` for a long part, which a template gives with `call`.

    The facts must name it, and stand for all that it depends on but the reader's language.
    """
    return _draw_long((locale(), *facts), caller)


@cached(LRUCache(_LONG_CHARACTERS, getsizeof=len), key=lambda facts, _: facts, lock=Lock())
def _draw_long(_facts: object, caller: Callable[[], str]) -> Markup:
    return Markup(caller())


def unless_same(part: str, facts: object, caller: Callable[[], str]) -> Markup:
    """Draw a part of a scene, unless this stream last drew it from the same facts.

    A template uses it with `call`.
    """
    drawn = g.setdefault("drawn", {})
    if part not in drawn or drawn[part][0] != facts:
        drawn[part] = facts, caller()
    return Markup(drawn[part][1])
