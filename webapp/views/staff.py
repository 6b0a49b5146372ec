"""The host password, which a browser gives once."""

import hmac

from flask import current_app, request, session

from webapp.actions.allowances import WRONG_PASSWORDS
from webapp.views import throttles
from webapp.views.visitor import services


def may_host() -> bool:
    """Takes the form's `password`, if it has one."""
    password = services().settings.host_password
    if not password or session.get("staff") == _digest(password):
        return True
    if "password" not in request.form:
        return False
    throttles.before_a_try(WRONG_PASSWORDS)
    if not hmac.compare_digest(_digest(request.form["password"]), _digest(password)):
        throttles.note_miss(WRONG_PASSWORDS)
        return False
    session["staff"] = _digest(password)
    return True


def _digest(password: str) -> str:
    """Anyone can read a cookie. This tells them nothing, and lapses if the password changes."""
    message = f"host password {password.strip()}".encode(errors="replace")
    return hmac.digest(str(current_app.secret_key).encode(), message, "sha256").hex()
