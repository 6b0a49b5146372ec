"""Starting for someone who double-clicked, and has no way to give a flag."""

import sys
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from secrets import token_hex
from urllib.parse import urlsplit

from webapp.server.preparing import looking_in
from webapp.server.sockets import listen, url_of
from webapp.settings import Settings, SetupError
from webapp.store import secret_key
from webapp.web.starter import STARTER_LINKS, STARTER_PATH

_PORTS_TO_TRY = 10


def free_port(host: str, first: int, settings: Settings) -> int:
    """If Wordtrail has one of the ports already, this opens that game and exits."""
    for port in range(first, min(first + _PORTS_TO_TRY, 2**16)):
        with suppress(SetupError), listen(host, port):
            return port
        if _is_wordtrail(url := url_of(host, port)):
            print(f"Wordtrail is already running, at {url}/")
            open_browser(own_link(host, port, settings))
            sys.exit()
    return first  # Listening on it will say what is wrong.


def own_link(host: str, port: int, settings: Settings) -> str:
    """On a server that is not public, it makes the browser that opens it its owner's."""
    with suppress(SetupError):
        if settings.is_personal:
            with looking_in(settings) as db:
                token = STARTER_LINKS.make(secret_key.get(db), token_hex(8), time.time())
            return url_of(host, port) + STARTER_PATH + token
    return f"{url_of(host, port)}/"


def open_browser(url: str) -> None:
    """The socket is listening, so the browser waits for the server to finish starting."""
    print("Keep this window open while you play.", flush=True)
    webbrowser.open(url)


def _is_wordtrail(url: str) -> bool:
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=10)) as connection:
        try:
            connection.request("HEAD", "/healthz")
            return "Wordtrail" in connection.getresponse().headers
        except (OSError, HTTPException):
            return False
