"""A room of friends, a challenge, and histories that move between devices."""

from tests.compatibility.recording.school import CAT, HEN, PIG, PLACES, REVEAL, SCORE, note_history


def play_together(school):
    jo, lee = school.user("jo"), school.user("lee")
    room = jo.post("/friends", board=HEN, seconds=60, scoring="classic").location
    school.names["friends"] = room
    jo.post(f"{room}/name", name="Jo")
    lee.post(room.replace("room", "join"), name="Lee")
    lee.post(f"{room}/start", number=1)
    school.clock.now += 3
    url = school.names["friends_round"] = jo.current_round(room)
    school.guess(url, jo="hen whelk fox", lee="hen whole")
    lee.post(f"{url}/stop")
    school.clock.now += 120


def challenge(school):
    url = school.play("challenged_round", "jo", "/rounds", board=PIG, seconds=60)
    school.guess(url, jo="pig align")
    school.clock.now += 120
    link = school.names["challenge"] = school.find("jo", url, r"(/challenge/[\w-]+)")
    school.guess(school.play("answer_round", "lee", link, name="Lee"), lee="pig staling")
    school.clock.now += 120


def offer_a_history(school):
    """One has been moved already. The other's link has most of its hour left."""
    pattern = r"(/recover/history/[\w.-]+)"
    url = school.play("moved_round", "old_phone", "/rounds", board=CAT, seconds=60)
    school.guess(url, old_phone="cart star")
    school.clock.now += 120
    link = school.find("old_phone", "/history/link", pattern)
    school.user("new_phone").post("/history/move", token=link.rpartition("/")[2])
    school.names["history_link"] = school.find("sam", "/history/link", pattern)


def note_the_friends(school):
    names, scores = school.names, r"(?:You|Jo|Lee) (?:Starter|Walker) \d+"
    for user in ("jo", "lee"):
        school.note(user, names["friends"], r"Round 1 · \w+ \d+ points", PLACES, scores)
        note_history(school, user, r"/round/\w+")
    school.note("jo", "/", names["friends"])
    shares = r"(?:Only you|Both of you|Only your friend) 1 word \w+"
    school.note("jo", names["challenged_round"], *REVEAL, SCORE, scores, shares, names["challenge"])
    school.note("lee", names["answer_round"], *REVEAL, "6 to your friend’s 3", shares)
    school.note("friend", names["challenge"], "3 points")
    note_history(school, "new_phone", names["moved_round"])

    # This notice is still in the cookie, since the page that shows it was never fetched.
    school.user("tess").post("/history/delete")
    school.shown["tess"] = {"/": ["Your history has been deleted"]}
