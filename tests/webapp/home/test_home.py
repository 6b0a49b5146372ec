import re

from tests.webapp.conftest import on_sqlite, text_of

pytestmark = on_sqlite


def chosen(visitor, url="/"):
    return set(
        re.findall(r'value="(\w+)"[^<>]* (?:selected|checked)', visitor.client.get(url).text)
    )


def test_options_are_remembered_but_a_links_board_is_not(visitor):
    visitor.start("", remember="true", mode="tiles", size="5", seconds="60")
    assert {"tiles", "5", "60"} <= chosen(visitor)
    visitor.start(remember="true", mode="survival")
    assert {"tiles", "5", "60"} <= chosen(visitor)
    assert "tiles" not in chosen(visitor, "/?size=3")


def test_a_few_lengths_are_offered_and_a_link_may_bring_another(visitor):
    def lengths(url):
        menu = re.search('name="seconds">(.*?)</select>', visitor.client.get(url).text, re.S)[1]
        return re.findall('value="(.*?)"', menu)

    assert len(lengths("/")) <= 6
    assert set(lengths("/?seconds=45")) - set(lengths("/")) == {"45"}


def test_a_paused_round_is_never_forgotten(visitor, clock):
    visitor.start()
    visitor.do("pause")
    paused = visitor.round
    for _ in range(3):
        clock.now += 24 * 60 * 60
        visitor.start()
        visitor.do("end")
    assert f'href="{paused}">Back to your round' in visitor.client.get("/").text


def test_the_daily_is_marked_as_done_until_tomorrow(visitor, clock):
    def is_done():
        return "Today’s board , done" in text_of(visitor.client.get("/"))

    visitor.round = visitor.post("/daily").location
    assert not is_done()
    visitor.do("end")
    assert is_done()
    clock.now += 24 * 60 * 60
    assert not is_done()
