"""Failures, told in plain words: as a page to a visit, and as a notice to an htmx request."""

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from webapp.actions.allowances import WRONG_CODES
from webapp.actions.errors import (
    BusyError,
    NotFoundError,
    NotHostError,
    RefusedError,
    TooFastError,
    WrongCodeError,
)
from webapp.game.names import BadNameError
from webapp.game.options import OptionError
from webapp.game.rulings import RulingError
from webapp.store import StoreError
from webapp.views import throttles

blueprint = Blueprint("errors", __name__)

_MESSAGES = {
    404: "There is no page at this address. Check the link, or start from the home page.",
    405: "This address cannot be opened on its own. Start from the home page.",
    413: "That is far more text than the game can take. Send something shorter.",
    500: "Something went wrong on the server. Try again; its log has the details.",
}


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return explain(_MESSAGES.get(status, "The server could not make sense of that."), status)


@blueprint.app_errorhandler(CSRFError)
def stale_page(_error: CSRFError) -> ResponseReturnValue:
    return explain("This page is out of date, or cookies are off. Reload it and try again.", 400)


@blueprint.app_errorhandler(NotFoundError)
def not_found(error: NotFoundError) -> ResponseReturnValue:
    return explain(str(error), 404)


@blueprint.app_errorhandler(WrongCodeError)
def wrong_code(error: WrongCodeError) -> ResponseReturnValue:
    throttles.note_miss(WRONG_CODES)
    if request.blueprint == "join":
        return render_template("join_code.html", problem=error), 404
    return explain(f"{error} If it was right, the class has been deleted.", 404)


@blueprint.app_errorhandler(TooFastError)
def too_fast(error: TooFastError) -> ResponseReturnValue:
    return explain(str(error), 429, retry_after=error.seconds)


@blueprint.app_errorhandler(BusyError)
def busy(_error: BusyError) -> ResponseReturnValue:
    return render_template("busy.html"), 503, {"Retry-After": "120", "HX-Push-Url": "false"}


@blueprint.app_errorhandler(NotHostError)
def not_host(_error: NotHostError) -> ResponseReturnValue:
    message = "That is for the teacher. If that is you, open your recovery link in this browser."
    return explain(message, 403)


@blueprint.app_errorhandler(RefusedError)
def refused(error: RefusedError) -> ResponseReturnValue:
    return explain(str(error), 409)


@blueprint.app_errorhandler(BadNameError)
@blueprint.app_errorhandler(OptionError)
@blueprint.app_errorhandler(RulingError)
def against_the_rules(error: ValueError) -> ResponseReturnValue:
    return explain(str(error), 422)


@blueprint.app_errorhandler(StoreError)
def store_failed(error: StoreError) -> ResponseReturnValue:
    current_app.logger.error("The database failed: %s", error)
    outcome = ", so that was not saved" if request.method == "POST" else " just now"
    return explain(f"The server cannot use its database{outcome}. Try again.", 503, retry_after=1)


def explain(message: str, status: int, retry_after: int | None = None) -> ResponseReturnValue:
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    if "HX-Request" in request.headers:
        headers |= {"HX-Reswap": "none", "HX-Push-Url": "false"}
        return render_template("_error_notice.html", message=message), status, headers
    return render_template("error.html", message=message), status, headers
