import re

import pytest

from tests.webapp.conftest import LEAP_BOARD, Visitor, text_of


class Friends:
    def __init__(self, app, **options):
        self.maker, self.friend = Visitor(app), Visitor(app)
        self.url = self.maker.post("/friends", board=LEAP_BOARD, **options).location
        self.code = self.url.rpartition("/")[2]
        self.maker.post(f"{self.url}/name", name="Ada")
        self.friend.post(f"/join/{self.code}", name="Bo")

    @property
    def lesson(self):
        return self.maker.app.extensions["lessons"].read(self.code)[0]

    def start(self, by, number=1, watching=None):
        assert by.post(f"{self.url}/start", number=number).status_code == 204
        for visitor in watching or (self.maker, self.friend):
            self.screen_of(visitor)
        self.maker.round = self.friend.round = f"/round/{self.lesson.current.round.id}"
        by.services.now.now += 3

    def screen_of(self, visitor, part=""):
        return text_of(visitor.client.get(self.url + part))


@pytest.fixture
def room(app):
    return Friends(app)


def test_friends_see_live_scores_then_compare_lists_and_play_again(room, clock):
    ada, bo = room.maker, room.friend
    assert re.search(rf"/join/{room.code}\?key=.* 2 players Ada Bo", room.screen_of(ada))
    room.start(bo)
    ada.guess("parole"), ada.guess("leap"), bo.guess("leap"), bo.guess("top")
    assert "Ada 4 points" in room.screen_of(bo)
    assert "parole" not in room.screen_of(bo) + bo.sees() + bo.sees("/finds")
    clock.now += 180
    assert "This round 2nd of 2" in room.screen_of(bo)
    assert re.search(
        "Only you 1 word top Both of you 1 word leap Only Ada 1 word parole",
        room.screen_of(bo, "/words/1"),
    )
    room.start(ada, 2), room.start(bo, 2)
    first, second = (scoreboard.round.puzzle.board for scoreboard in room.lesson.rounds)
    assert first != second


def test_the_maker_has_no_way_to_the_answers_or_the_clock(room):
    ada = room.maker
    room.start(ada)
    for page in ("/host", "/host/sheet/key", "/host/words.csv", "/words/1"):
        reply = ada.client.get(room.url + page)
        assert reply.status_code >= 400
        assert "parole" not in reply.text
    assert [ada.do(action).status_code for action in ("end", "pause", "hints")] == [403] * 3
    assert "End this round" in text_of(ada.post(f"{room.url}/start", number=2))


def test_a_stranger_can_change_nothing(app, room):
    stranger = Visitor(app)
    assert stranger.post(f"{room.url}/start", number=1).status_code == 403
    assert stranger.post(f"{room.url}/name", name="Cy").status_code == 403
    assert not room.lesson.rounds


@pytest.mark.parametrize(("name", "message"), [("bo", "That name is taken"), ("shit", "name")])
def test_a_name_that_cannot_be_used_changes_nothing(room, name, message):
    assert message in text_of(room.maker.post(f"{room.url}/name", name=name))
    assert [player.name for player in room.lesson.register.here] == ["Ada", "Bo"]


def test_the_round_ends_once_everyone_is_done(room):
    room.start(room.maker)
    room.maker.post(f"{room.maker.round}/stop", everyone="true")
    assert "You’re done" in room.screen_of(room.maker)
    assert "too late" in room.maker.guess("leap")
    assert "accepted" in room.friend.guess("leap")
    room.friend.do("stop")
    assert room.lesson.current.is_over


def test_with_no_clock_nobody_is_held_up_by_a_friend_who_has_left(app):
    room = Friends(app, mode="clear")
    room.start(room.maker)
    room.maker.do("stop")
    assert "End it for everyone" in room.screen_of(room.maker)
    room.maker.post(f"{room.maker.round}/stop", everyone="true")
    assert room.lesson.current.is_over


def test_friends_can_fill_one_list(app):
    room = Friends(app, mode="together")
    room.start(room.maker)
    room.maker.guess("parole")
    assert "1 of 61 common words parole" in room.friend.sees("/finds")
    assert "Ada" not in room.screen_of(room.friend)


def test_classic_scoring_cancels_what_both_found(app, clock):
    room = Friends(app, scoring="classic")
    room.start(room.maker)
    room.maker.guess("parole"), room.friend.guess("parole"), room.friend.guess("top")
    clock.now += 180
    assert [(s.name, s.points) for s in room.lesson.current.standings] == [("Bo", 1), ("Ada", 0)]


def test_a_word_typed_before_im_done_counts_though_it_arrives_after(room, clock):
    room.start(room.maker)
    clock.now += 20
    room.maker.do("stop")
    assert "accepted" in room.maker.guess("leap", typed_at="10")
    assert "too late" in room.maker.guess("top", typed_at="21")


def test_nobody_waits_for_time_that_was_earned_by_someone_who_is_done(app, clock):
    room = Friends(app, mode="refill")
    room.start(room.maker)
    room.maker.guess("parole")
    room.maker.do("stop")
    clock.now += 60
    assert room.lesson.current.is_over


def test_someone_who_joins_between_rounds_can_start_the_next_and_find_the_way_back(
    app, room, clock
):
    room.start(room.maker)
    clock.now += 180
    (late := Visitor(app)).post(f"/join/{room.code}", name="Cy")
    assert '"number": 2' in late.client.get(room.url).text
    assert "Start for everyone" in room.screen_of(late)
    assert f'href="{room.url}"' in late.client.get("/").text


def test_friends_are_told_of_words_that_cannot_be_hidden(visitor):
    reply = visitor.post("/friends", board=LEAP_BOARD, hide="koala zebra")
    assert (reply.status_code, "not on your board: zebra" in text_of(reply)) == (422, True)


def set_presence(room, by, name, presence):
    player = room.lesson.register.called(name)
    return by.post(f"{room.url}/friends/{player.id}", presence=presence)


def test_the_others_go_on_without_a_friend_who_has_gone(room):
    room.start(room.maker)
    room.maker.do("stop")
    assert "Go on without Bo" in room.screen_of(room.maker)
    set_presence(room, room.maker, "Bo", "left")
    assert "Rematch" in room.screen_of(room.maker)
    assert "gone on without you. Join again" in room.screen_of(room.friend)


def test_a_rematch_seats_only_those_whose_screens_are_open(room, clock):
    def seated():
        return [player.name for player in room.lesson.current.people]

    room.start(room.maker)
    clock.now += 180
    room.start(room.maker, 2, watching=[room.maker])
    room.maker.do("stop")
    assert (seated(), "Rematch" in room.screen_of(room.maker)) == (["Ada"], True)
    room.start(room.maker, 3, watching=[room.maker])
    assert "Find the words" in room.screen_of(room.friend)  # He has come back in the middle.
    assert seated() == ["Ada", "Bo"]


@pytest.mark.parametrize("presence", ["left", "removed"])
def test_a_friend_who_is_finding_words_cannot_be_cut_off(room, presence):
    room.start(room.maker)
    room.friend.guess("leap")
    room.maker.do("stop")
    assert "Go on without" not in room.screen_of(room.maker)
    assert "Bo is still playing" in text_of(set_presence(room, room.maker, "Bo", presence))
    assert "accepted" in room.friend.guess("parole")


def test_a_friend_may_leave_or_be_removed_and_let_back(room):
    assert set_presence(room, room.friend, "Bo", "left").location == "/"
    assert "1 player" in room.screen_of(room.maker)
    set_presence(room, room.maker, "Bo", "removed")
    room.friend.post(f"/join/{room.code}")
    assert "removed from this game" in room.screen_of(room.friend)
    assert set_presence(room, room.friend, "Bo", "here").status_code == 403
    assert room.friend.post(f"{room.url}/start", number=1).status_code == 403
    set_presence(room, room.maker, "Bo", "here")
    assert "2 players" in room.screen_of(room.friend)


def test_removing_a_friend_takes_no_result_from_them(room, clock):
    room.start(room.maker)
    room.friend.guess("leap")
    clock.now += 180
    set_presence(room, room.maker, "Bo", "removed")
    assert "1st of 2" in text_of(room.friend.client.get("/history"))
    assert "You Starter 1 Ada" in room.friend.sees()
    room.friend.post("/history/delete")
    assert room.code not in room.friend.client.get("/").text


def test_classic_scoring_is_neither_carried_over_nor_unseen(app, visitor):
    visitor.post("/rounds/computer", remember="true", level="hard", scoring="classic")
    home = visitor.client.get("/").text
    assert ('"hard" checked' in home, '"classic" checked' in home) == (True, False)
    for scoring, is_told in {"classic": True, "every-word": False}.items():
        room = Friends(app, scoring=scoring)
        assert ("Classic scoring" in room.screen_of(room.friend)) == is_told


def test_a_challenge_from_a_room_has_one_outcome_everywhere_and_keeps_it(app, clock):
    room, cy = Friends(app, scoring="classic"), Visitor(app)
    room.start(ada := room.maker)
    ada.guess("parole"), ada.guess("leap"), room.friend.guess("parole")
    clock.now += 180
    own = room.screen_of(ada)
    assert "4 points to beat" in own
    assert "Every word counts in a challenge" in own
    cy.round = cy.post(re.search(r"/challenge/[\w-]+", own)[0], name="Cy").location
    cy.guess("leap"), cy.guess("koala")
    cy.do("end")

    assert "Their score stands 3 to Ada’s 4" in cy.sees()
    assert "You lost, 3 to 4" in text_of(cy.client.get("/history"))
    assert "Your challenge to Cy · You won, 4 to 3" in text_of(ada.client.get("/history"))
    assert re.search("This round .* You Starter 1 Bo Starter 0 .* Cy You won, 4 to 3", ada.sees())
    assert "You and Cy Only you 1 word parole Both of you 1 word leap Only Cy" in ada.sees()


def test_a_friends_late_word_has_the_comparison_drawn_again(room, clock):
    def part():
        return re.search('<sealed-part id="(.*?)"', room.maker.client.get(room.url).text)[1]

    room.start(room.maker)
    clock.now += 180
    before = part()
    assert before == part()
    assert "accepted" in room.friend.guess("parole", typed_at=30)
    assert before != part()
