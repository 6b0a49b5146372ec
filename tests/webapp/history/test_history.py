import re

from tests.webapp.conftest import Visitor, text_of


def test_history_lists_a_browsers_own_rounds_and_reopens_them(app, teacher, clock):
    (ada,) = teacher.admit("Ada")
    assert "will be listed here" in text_of(ada.client.get("/history"))
    teacher.start_round()
    ada.guess("leap"), ada.guess("rope"), ada.guess("koala")
    teacher.do("end")
    teacher.rule("rope", accept=False)
    clock.now += 100
    ada.start("HUBS-XXXX")
    ada.guess("hub")
    ada.do("end")
    clock.now += 100
    ada.start()

    page = ada.client.get("/history")
    assert re.search("unfinished.* 1 50% 1 of 2.*class.* 3 3% 2 of 60", text_of(page))
    assert page.text.count("<circle") == 2
    _, solo, in_class = re.findall('<th scope="row">\\s*<a href="(.*?)"', page.text)
    assert "1 of 2 points" in text_of(ada.client.get(solo))
    assert "Round 1 3 points" in text_of(ada.client.get(in_class))
    stranger = Visitor(app)
    assert "will be listed here" in text_of(stranger.client.get("/history"))
    assert stranger.client.get(in_class).status_code == 404
