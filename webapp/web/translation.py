"""Which language a request is answered in, and how templates and routes speak it."""

import re
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from babel.support import Translations
from flask import Flask, Response, current_app, request, url_for
from flask_babel import Babel, Domain
from jinja2 import pass_context
from markupsafe import Markup, escape
from werkzeug.datastructures import ImmutableMultiDict, LanguageAccept
from werkzeug.http import parse_accept_header

from solver.basics.phrases import Phrase, say
from webapp import catalogs
from webapp.catalogs import ENGLISH, catalog, locales
from webapp.web.services import this_request

FILE_WORDS = (
    "players",
    "words",
    "marks",
    "spelling",
    "growth",
    "my-classes",
    "sheet",
    "key",
    "class-set",
    "word-search",
)
_COOKIE = "wordtrail-lang"
_CHOSEN, _SWITCHED = "wordtrail.locale", "wordtrail.switched"
# The only markup that a message may have. Anything else in it is shown as text.
_ESCAPED_TAG = re.compile("&lt;(/?(?:b|i|code|small))&gt;")


class _Catalogs(Domain):  # type: ignore[misc]
    def get_translations(self) -> Translations:
        return catalog(locale())


def install(app: Flask) -> None:
    Babel(app, locale_selector=locale).domain_instance = _Catalogs()
    templates = app.jinja_env
    templates.finalize = _finalize
    # In place of Flask-Babel's, which are slower, and trust a translation to be sound HTML.
    templates.globals.update(_=gettext, gettext=gettext, ngettext=ngettext, pgettext=pgettext)
    del templates.globals["npgettext"]
    templates.globals.update(say=say, locale=locale, locales=locales, switch_link=switch_link)
    templates.globals.update(script_messages=catalogs.for_scripts)
    templates.filters.update(label=for_each_reader(label), verbatim=verbatim)
    app.before_request(_take_switch)
    app.after_request(_add_headers)


def locale() -> str:
    """The reader's language. A stream keeps the one that it was opened in."""
    try:
        environ = this_request().environ
    except RuntimeError:  # There is no request.
        return ENGLISH
    if _CHOSEN not in environ:
        chosen = environ.get(_SWITCHED) or request.cookies.get(_COOKIE)
        accepted = environ.get("HTTP_ACCEPT_LANGUAGE", "")[:200]
        environ[_CHOSEN] = chosen if chosen in locales() else _best_for(accepted)
    return str(environ[_CHOSEN])


def translate(text: str) -> str:
    """For a phrase that no template will write, such as a CSV heading or a flashed message."""
    return catalogs.translated(text, locale())


def file_word(word: str) -> str:
    """One of `FILE_WORDS`, for the name of a download."""
    return str(catalog(locale()).pgettext("in a file's name", word))


def for_each_reader(filter_: Callable[..., str]) -> Callable[..., str]:
    """Jinja would apply a plain filter to a constant just once, in the first reader's language."""
    return pass_context(lambda _context, *arguments: filter_(*arguments))


def gettext(message: str, /, **values: object) -> Markup:
    return pgettext("", message, **values)


def pgettext(context: str, message: str, /, **values: object) -> Markup:
    code = locale()
    return _fill(_wording(code, context, message), values, code)


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> Markup:
    code = locale()
    wording = _as_html(catalog(code).ngettext(singular, plural, num))
    return _fill(wording, {"num": num, **values}, code)


def label(value: object, kind: str) -> str:
    """The name of a rank, a mark or the like. `scripts/update_translations.py` lists the kinds."""
    if isinstance(value, Phrase):
        return translate(value)
    return str(catalog(locale()).pgettext(kind, str(value)))


def verbatim(text: str) -> Markup:
    """Someone's own text, such as a name, which no browser should translate or reorder."""
    return Markup('<bdi translate="no">%s</bdi>') % translate(text)


def switch_link(code: str) -> str:
    """This page in another language. After a post, that is the page that it was sent from."""
    page, query = "", request.query_string.decode(errors="replace")
    if request.method == "POST":
        sender = request.referrer or ""
        is_ours = sender.startswith(request.host_url)
        page, _, query = (sender if is_ours else url_for("home.page")).partition("?")
    kept = [pair for pair in parse_qsl(query, keep_blank_values=True) if pair[0] != "lang"]
    return f"{page}?{urlencode([*kept, ('lang', code)])}"


@lru_cache(maxsize=256)
def _best_for(accepted: str) -> str:
    """Werkzeug's own choice for "es-MX, en" is English, because only that matches exactly."""
    wanted = parse_accept_header(accepted, LanguageAccept)
    codes = (re.split("[-_]", tag)[0].lower() for tag, quality in wanted if quality)
    return next((code for code in codes if code in locales()), ENGLISH)


@lru_cache(maxsize=20_000)
def _wording(code: str, context: str, message: str) -> str:
    known = catalog(code)
    return _as_html(known.pgettext(context, message) if context else known.gettext(message))


@lru_cache(maxsize=20_000)
def _as_html(text: str) -> str:
    return _ESCAPED_TAG.sub(r"<\1>", str(escape(text)))


def _fill(wording: str, values: dict[str, object], code: str) -> Markup:
    for name, value in values.items():
        values[name] = (
            catalogs.number(code, value) if type(value) is int else escape(_finalize(value))
        )
    return Markup(wording % values)


def _finalize(value: object) -> object:
    """Everything that a template writes passes through here."""
    return translate(str(value)) if isinstance(value, (Phrase, Exception)) else value


def _take_switch() -> None:
    """Routes never see `lang`, so that `/?lang=es` is still the home page with no options."""
    if request.query_string and "lang" in request.args:
        if request.args["lang"] in locales():
            request.environ[_SWITCHED] = request.args["lang"]
        rest = [pair for pair in request.args.items(multi=True) if pair[0] != "lang"]
        request.args = ImmutableMultiDict(rest)


def _add_headers(response: Response) -> Response:
    if request.endpoint == "static":
        return response
    response.headers.add("Content-Language", locale())
    response.headers["Vary"] = ", ".join(
        [*response.headers.getlist("Vary"), "Accept-Language, Cookie"]
    )
    if _SWITCHED in request.environ:
        cookies = current_app.session_interface
        response.set_cookie(
            _COOKIE,
            locale(),
            max_age=current_app.permanent_session_lifetime,
            httponly=True,
            secure=cookies.get_cookie_secure(current_app),
            samesite=cookies.get_cookie_samesite(current_app),
        )
    return response
