import re
from dataclasses import replace

import pytest

from tests.webapp.conftest import Visitor, pass_days, text_of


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


@pytest.mark.parametrize(("days", "statuses"), [(0, [200, 200, 200]), (7, [404, 200, 200])])
def test_solo_rounds_are_kept_for_good_or_as_long_as_the_server_is_told(
    app, services, teacher, days, statuses
):
    app.extensions["wordtrail"] = replace(
        services, settings=replace(services.settings, keep_solo_days=days)
    )
    (ada,) = teacher.admit("Ada")
    teacher.start_round()
    teacher.do("end")
    in_class, solo = ada.round, []
    for _ in range(2):
        ada.start()
        ada.guess("leap")
        solo.append(ada.round)
        pass_days(app, 5)
    assert [ada.client.get(url).status_code for url in (*solo, in_class)] == statuses
    assert ("a solo round after 7 days" in text_of(ada.client.get("/history"))) == bool(days)
