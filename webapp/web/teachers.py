"""The teacher whose device this browser is."""

from flask import request

from webapp.game.teachers import Place, Teacher
from webapp.store import Connection, teachers
from webapp.web.network import is_on_this_computer
from webapp.web.services import browser, renew_cookie, services

# The first that matches is taken, since each browser also names those that it descends from.
_BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "FxiOS": "Firefox", "CriOS": "Chrome"}
_BROWSERS |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = {"iPhone": "iPhone", "iPad": "iPad", "Android": "Android", "CrOS": "Chromebook"}
_SYSTEMS |= {"Windows": "Windows", "Macintosh": "Mac", "Linux": "Linux"}


def this_teacher(db: Connection) -> Teacher:
    """Whoever makes a class or a word set becomes one. This needs the server's lock."""
    if teacher := teachers.at(db, browser()):
        return teacher
    sign_in(
        db, teacher := teachers.add(db, Place.LOCAL if is_on_this_computer() else Place.VISITOR)
    )
    return teacher


def sign_in(db: Connection, teacher: Teacher) -> None:
    agent = request.user_agent.string
    found = (
        next((n for mark, n in names.items() if mark in agent), "")
        for names in (_BROWSERS, _SYSTEMS)
    )
    teachers.sign_in(db, teacher, browser(), ", ".join(filter(None, found)), services().now())
    renew_cookie()
