"""A line for the next page that the visitor opens."""

import flask
from flask.sessions import SecureCookieSessionInterface

from webapp.web.translation import translate

# A browser drops a cookie of over 4 KB, and nginx a reply whose headers come to that.
_LONGEST_COOKIE = 2500


def flash(message: str) -> None:
    """It waits in the cookie, which holds only plain text. The oldest go if there is no room."""
    flask.flash(translate(message))
    serializer = SecureCookieSessionInterface().get_signing_serializer(flask.current_app)
    assert serializer, "the app has no secret key"
    waiting = flask.session["_flashes"]
    while waiting and len(serializer.dumps(dict(flask.session))) > _LONGEST_COOKIE:
        del waiting[0]
