"""The host password, which a browser gives once."""

import hmac

from flask import current_app, request, session

from webapp.web.rate_limits import WRONG_PASSWORDS, before_a_try, note_miss
from webapp.web.services import services

_IN_COOKIE = "staff"


def may_host() -> bool:
    """Takes the form's `password`, if it has one."""
    password = services().settings.host_password
    if not password or session.get(_IN_COOKIE) == _digest(password):
        return True
    if "password" not in request.form:
        return False
    before_a_try(WRONG_PASSWORDS)
    if not hmac.compare_digest(_digest(request.form["password"]), _digest(password)):
        note_miss(WRONG_PASSWORDS)
        return False
    session[_IN_COOKIE] = _digest(password)
    return True


def _digest(password: str) -> str:
    """Anyone can read a cookie. This tells them nothing, and lapses if the password changes."""
    message = f"host password {password.strip()}".encode(errors="replace")
    return hmac.digest(str(current_app.secret_key).encode(), message, "sha256").hex()
