"""A link that a phone's camera can open."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=64)
def qr_code(url: str) -> Markup:
    # Always black on white: some cameras cannot read it the other way round.
    return Markup(segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3))
