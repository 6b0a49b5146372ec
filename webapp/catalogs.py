"""The translations of the interface. They need no Flask, so that tasks can use them too."""

import re
from functools import cache, lru_cache, partial
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal
from babel.support import Translations

from solver.basics.data_files import bundled_folder
from solver.basics.phrases import Phrase
from solver.words.languages import LANGUAGES

ENGLISH = "en"
FOLDER = bundled_folder(Path(__file__).resolve().parent, "translations")
PLACEHOLDER = re.compile(r"%\((\w+)\)s")


@cache
def locales() -> dict[str, str]:
    """Each language's code, and its name for itself."""
    codes = [ENGLISH, *sorted(file.stem for file in FOLDER.glob("??.po"))]
    return {code: _name_of(code) for code in codes}


@cache
def catalog(locale: str) -> Translations:
    """Compiled in memory, so that a correction needs only a restart."""
    compiled = BytesIO()
    write_mo(compiled, _usable(locale))
    return Translations(BytesIO(compiled.getvalue()))


@cache
def for_scripts(locale: str) -> dict[str, list[str]]:
    """The forms of each message that a script uses, by its English singular."""
    return {
        forms(message.id)[0]: forms(message.string)
        for message in _usable(locale)
        if any(file.endswith(".js") for file, _ in message.locations)
    }


@lru_cache(maxsize=4096)
def number(locale: str, value: int) -> str:
    return format_decimal(value, locale=locale)


def translated(text: str, locale: str) -> str:
    """Any text but a phrase stays as it is."""
    if isinstance(text, Phrase):
        return text.translated(catalog(locale), partial(number, locale))
    return text


def forms(wording: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [wording] if isinstance(wording, str) else list(wording or [""])


def _name_of(code: str) -> str:
    """Babel knows them all, but loads 1.5 MB of other facts with each."""
    known = LANGUAGES.get(code)
    return known.name if known else str(Locale.parse(code).display_name).capitalize()


@cache
def _usable(locale: str) -> Catalog:
    """A slip in a translation must not break a page, so that message stays in English."""
    usable = Catalog(locale)
    if locale != ENGLISH:
        with (FOLDER / f"{locale}.po").open("rb") as file:
            usable = read_po(file)
    for message in [message for message in usable if message.id and not _is_usable(message)]:
        usable.delete(message.id, message.context)
    return usable


def _is_usable(message: Message) -> bool:
    known = set(PLACEHOLDER.findall(" ".join(forms(message.id))))
    return not message.fuzzy and all(
        text
        and known.issuperset(PLACEHOLDER.findall(text))
        and "%" not in PLACEHOLDER.sub("", text.replace("%%", ""))
        for text in forms(message.string)
    )
