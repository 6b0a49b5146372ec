import re

from sqlalchemy import func, select

from tests.webapp.conftest import Visitor, on_sqlite, text_of
from webapp.store import tables


def played(visitor):
    return re.findall('<th scope="row">\\s*<a href="(.*?)"', visitor.client.get("/history").text)


def token_of(visitor):
    return re.search(r"/recover/history/([\w.-]+)", visitor.client.get("/history/link").text)[1]


def test_a_link_moves_rounds_and_the_streak_only_when_its_button_is_pressed(app, clock):
    phone, laptop = Visitor(app), Visitor(app)
    phone.round = phone.post("/daily").location
    clock.now += 1
    laptop.start()
    token = token_of(phone)
    assert "Move it here" in text_of(laptop.client.get(f"/recover/history/{token}"))
    assert played(phone) == [phone.round]
    laptop.post("/history/move", token=token)
    assert (played(phone), played(laptop)) == ([], [laptop.round, phone.round])
    assert laptop.post(f"{phone.round}/end").status_code < 400
    assert "1-day streak" in text_of(laptop.client.get("/"))


@on_sqlite
def test_an_old_or_damaged_link_moves_nothing_and_says_why(app, visitor, clock):
    visitor.start()
    token, other = token_of(visitor), Visitor(app)
    assert "copied whole" in text_of(other.post("/history/move", token=token[:-3]))
    clock.now += 3601
    assert "too old" in text_of(other.post("/history/move", token=token))
    assert played(other) == []


def test_a_link_works_once(app, visitor):
    token, second, thief = token_of(visitor), Visitor(app), Visitor(app)
    assert second.post("/history/move", token=token).status_code == 303
    visitor.start()
    for spelling in (token, f"{token}="):
        assert thief.post("/history/move", token=spelling).status_code == 404
    assert played(thief) == []


def test_a_link_never_hands_over_a_class(app, teacher):
    other = Visitor(app)
    other.post("/history/move", token=token_of(teacher))
    assert other.client.get(teacher.console).status_code == 403


def test_deleting_removes_ones_own_rounds_and_leaves_everyone_elses(app, teacher, services):
    (ada,), other = teacher.admit("Ada"), Visitor(app)
    teacher.start_round()
    ada.guess("leap")
    teacher.do("end")
    for visitor in (ada, other):
        visitor.round = visitor.post("/daily").location
        visitor.guess(next(iter(visitor.stored_round().answers)))
    ada.post("/history/delete")
    assert "has been deleted" in text_of(ada.client.get("/"))
    assert (played(ada), played(other)) == ([], [other.round])
    assert teacher.scores() == [(1, "Ada", 1)]
    with services.database.reading() as db:
        assert db.scalar(select(func.count()).select_from(tables.finds)) == 2
