"""How pupils are told to join."""

from functools import lru_cache
from typing import NamedTuple

import segno
from flask import request, url_for
from markupsafe import Markup

from webapp.web.network import pupils_url
from webapp.web.services import services


class Invitation(NamedTuple):
    server: str
    code: str
    reaches_others: bool

    @property
    def url(self) -> str:
        return self.server + url_for("join.page", code=self.code)

    @property
    def address_to_type(self) -> str:
        return self.server.removeprefix("http://") + url_for("join.enter_code")

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)


def invitation(code: str) -> Invitation:
    settings = services().settings
    address = pupils_url(settings)
    reaches_others = address is not None or settings.behind_proxy
    return Invitation(address or request.host_url.rstrip("/"), code, reaches_others)


@lru_cache(maxsize=64)
def _qr_code(url: str) -> Markup:
    # Always black on white: some cameras cannot read it the other way round.
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return Markup(svg)
