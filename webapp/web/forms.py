"""WTForms, set up for forms and links alike: a field that is missing or blank takes its default."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import wtforms
from werkzeug.datastructures import MultiDict

from solver.reading.text import quoted
from webapp.game.errors import OptionError


class Form(wtforms.Form):
    def __init__(self, given: Mapping[str, str]) -> None:
        """A field that cannot be read takes its default too, so that the others are not lost."""
        super().__init__(MultiDict({name: text.strip() for name, text in given.items()}))
        self.validate()

    @classmethod
    def read(cls, given: Mapping[str, str]) -> Self:
        form = cls(given)
        if problem := form.problem:
            raise problem
        return form

    @property
    def problem(self) -> OptionError | None:
        return next((OptionError(f.name, f.errors[0]) for f in self if f.errors), None)

    @property
    def changes(self) -> dict[str, Any]:
        """Only the fields that were sent."""
        return {name: field.data for name, field in self._fields.items() if field.raw_data}


class Parsed(wtforms.Field):
    """`parse` raises a ValueError, whose message is for the visitor."""

    def __init__(self, parse: Callable[[str], object], **options: Any) -> None:
        super().__init__(**options)
        self._parse = parse

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist and valuelist[0]:
            self.data = self._parse(valuelist[0])


def switch() -> Parsed:
    return Parsed("true".__eq__, default=False)


def moment() -> Parsed:
    """In seconds since 1970. The page works that out, since it alone knows the reader's zone."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 12):
            raise ValueError(f"{quoted(text)} is not a time. Choose a date and a time.")
        return int(text)

    return Parsed(parse)


def choice(allowed: Iterable[object], rule: str = "", **options: Any) -> Parsed:
    """Of some values, or of a mapping from how each is written to the value. Case is ignored."""
    values = allowed if isinstance(allowed, Mapping) else {str(value): value for value in allowed}
    rule = rule.replace("{}", " or ".join(values))

    def parse(text: str) -> object:
        key = str(int(text)) if text.isdecimal() and len(text) < 10 else text.lower()
        if key not in values:
            raise ValueError(f"{rule}, not {quoted(text)}.")
        return values[key]

    return Parsed(parse, **options)
