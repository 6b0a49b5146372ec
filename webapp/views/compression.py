"""gzip, for a whole class on one Wi-Fi access point."""

import gzip
from collections.abc import Callable

from flask import Flask, Response, request

# A verdict fits in a packet or two as it is.
_SMALLEST_PACKED = 3000


def install(app: Flask) -> None:
    app.after_request(_compress)


def use_gzip(response: Response, packed: Callable[[], bytes]) -> None:
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"]:
        response.set_data(packed())
        response.content_encoding = "gzip"


def _compress(response: Response) -> Response:
    if request.endpoint != "static" and (response.content_length or 0) >= _SMALLEST_PACKED:
        use_gzip(response, lambda: gzip.compress(response.get_data(), compresslevel=2))
    return response
