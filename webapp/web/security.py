"""The cookie, CSRF protection, proxies, and the headers that every reply carries."""

import logging
import re

from flask import Flask, Response, abort, request
from flask.sessions import SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp.settings import Settings

MAX_BODY_BYTES = 64 * 1024
_COOKIE = "wordtrail"
_COOKIE_SECONDS = 365 * 24 * 60 * 60
_CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "font", "connect")),
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)


def install(app: Flask, settings: Settings) -> None:
    app.config.update(
        SESSION_COOKIE_NAME=_COOKIE,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_COOKIE_SECONDS,
        # The page is loaded once and may stay open all day.
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=MAX_BODY_BYTES,
    )
    app.session_interface = _Cookies(settings.public_url)
    if settings.behind_proxy:  # A visitor's address is never used, so it is not taken.
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=0, x_proto=1, x_host=1)  # type: ignore[method-assign]
    app.logger.addFilter(_hide_recovery_links)
    app.before_request(_refuse_control_characters)
    CSRFProtect(app)
    app.after_request(_add_headers)


class _Cookies(SecureCookieSessionInterface):
    def __init__(self, public_url: str | None) -> None:
        self._public_url = (public_url or "").rstrip("/")

    def get_cookie_secure(self, app: Flask) -> bool:
        """By request, because over plain HTTP a browser would drop a Secure cookie."""
        return request.is_secure or self._public_url == f"https://{request.host}"


def _hide_recovery_links(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"/recover/\S+", "/recover/...", record.getMessage()), ()
    return True


def _refuse_control_characters() -> None:
    """No address has any, and PostgreSQL cannot even look for a NUL."""
    if not request.path.isprintable():
        abort(404)


def _add_headers(response: Response) -> Response:
    is_secret = request.path.startswith("/recover/")
    response.headers["Content-Security-Policy"] = _CONTENT_SECURITY_POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Over HTTPS, the CSRF check needs the Referer of the server's own pages.
    response.headers["Referrer-Policy"] = "no-referrer" if is_secret else "same-origin"
    # Back must ask the server: a stored page would show a stale clock, or a paused board.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
