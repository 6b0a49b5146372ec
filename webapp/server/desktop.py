"""Starting for someone who double-clicked, and has no way to give a flag."""

import sys
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from webapp.server.sockets import listen, url_of
from webapp.settings import SetupError

_PORTS_TO_TRY = 10


def free_port(host: str, first: int) -> int:
    """If Wordtrail has one of the ports already, this opens that game and exits."""
    for port in range(first, min(first + _PORTS_TO_TRY, 2**16)):
        with suppress(SetupError), listen(host, port):
            return port
        if _is_wordtrail(url := url_of(host, port)):
            print(f"Wordtrail is already running, at {url}/")
            open_browser(host, port)
            sys.exit()
    return first  # Listening on it will say what is wrong.


def open_browser(host: str, port: int) -> None:
    """The socket is listening, so the browser waits for the server to finish starting."""
    print("Keep this window open while you play.", flush=True)
    webbrowser.open(f"{url_of(host, port)}/")


def _is_wordtrail(url: str) -> bool:
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=10)) as connection:
        try:
            connection.request("HEAD", "/healthz")
            return "Wordtrail" in connection.getresponse().headers
        except (OSError, HTTPException):
            return False
