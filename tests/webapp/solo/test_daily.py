import re

from tests.webapp.conftest import Visitor, text_of

DAY = 24 * 60 * 60


def play_daily(visitor):
    visitor.round = visitor.post("/daily").location
    return re.findall('data-tile="(.*?)"', visitor.get().text)


def test_everyone_gets_one_go_at_the_same_board_until_tomorrow(app, clock):
    first, second = Visitor(app), Visitor(app)
    assert "Today’s board" in text_of(first.client.get("/daily"))
    today = play_daily(first)
    assert play_daily(second) == today
    assert first.round != second.round
    assert first.stored_round().puzzle.id == second.stored_round().puzzle.id
    first.do("end")
    assert first.post("/daily").location == first.client.get("/daily").location == first.round
    clock.now += DAY
    assert play_daily(first) != today


def test_the_shared_result_gives_no_word_away(visitor):
    play_daily(visitor)
    common = visitor.stored_round().answers.common
    assert 7 in map(len, common)
    for word in [w for w in common if len(w) == 3] + [max(common, key=len)]:
        visitor.guess(word)
    visitor.do("end")
    share = re.search('id="share-text">(.*?)</pre>', visitor.get().text, re.S)[1]
    assert re.fullmatch(
        r"Wordtrail 1970-01-1\d\n\d+ points, \d+ of \d+ common words\n■{5} 3 letters\n"
        r"□{5} 4 letters\n□{5} 5 letters\n■+□* 6\+ letters\nhttp://localhost/daily",
        share,
    )
    assert "Link to this board" not in visitor.sees()
