"""A teacher takes her classes, sets and results to another installation, as one file."""

from base64 import b64decode
from datetime import date
from io import BytesIO

from flask import Blueprint, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from solver.basics.phrases import say, unpacked
from webapp.classroom import password, tasks
from webapp.classroom.devices import ANY_TEACHER
from webapp.game.codes import tidy_code
from webapp.store.importing import MAX_MEGABYTES, too_large
from webapp.tasks import estimates
from webapp.web.access import ANYONE
from webapp.web.errors import explain
from webapp.web.notices import flash
from webapp.web.rate_limits import WORD_LISTS
from webapp.web.services import browser, services
from webapp.web.teachers import this_teacher
from webapp.web.translation import file_word

blueprint = Blueprint("transfer", __name__, url_prefix="/teacher/data")

blueprint.add_app_template_global(lambda: MAX_MEGABYTES, "max_data_megabytes")
blueprint.add_app_template_global(too_large, "data_too_large")


@blueprint.url_value_preprocessor
def allow_a_large_body(_endpoint: str | None, _values: object) -> None:
    request.max_content_length = MAX_MEGABYTES * 10**6


@blueprint.errorhandler(RequestEntityTooLarge)
def refuse_a_large_file(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    return explain(too_large(), 413)


@blueprint.get("")
@ANY_TEACHER
@WORD_LISTS.applies
def download() -> ResponseReturnValue:
    """Of all her classes, or of the one with the code in `class`."""
    code = tidy_code(request.args.get("class", ""))
    made = services().launcher.ask(
        tasks.export_data, estimates.TEACHERS_DATA, browser=browser(), code=code
    )
    name = f"{code or file_word('my-classes')}-{date.fromtimestamp(services().now())}.wordtrail"
    file = BytesIO(b64decode(made["file"]))
    reply = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    reply.cache_control.no_store = True
    return reply


@blueprint.post("")
@ANYONE
@WORD_LISTS.applies
def upload() -> ResponseReturnValue:
    password.require()
    file = request.files.get("file") or abort(422, say("Choose a file first."))
    with services().database.writing() as db:
        this_teacher(db)
    reply = services().launcher.ask(
        tasks.import_data, estimates.TEACHERS_DATA, file.read(), browser=browser()
    )
    for note in unpacked(reply["notes"]):
        flash(note)
    return redirect(url_for("teacher.page"), 303)
