"""Rounds played alone: each mode, the daily board, the computer and other word lists."""

import re

from tests.compatibility.recording.school import (
    CAFE,
    CAT,
    FOUND,
    HEN,
    PIG,
    REVEAL,
    RULES,
    SCORE,
    STANDING,
    TILES,
    TIMES,
    note_history,
    words_on,
)

OWN_LIST = "café\ncanoa\nfaena\n"
SPANISH = "acné\naño\ncafé\ncaña\ncañón\nfaena\nniño\nperro\n"


def play_with_the_servers_own_list(school):
    school.guess(school.play("own_list_round", "olga", "/rounds", board=CAFE), olga="cafe faena")


def start_a_streak(school):
    url = school.play("first_daily_round", "dee", "/daily")
    school.guess(url, dee=" ".join(words_on(school, "dee", url)[:2]))
    school.clock.now += 240
    school.user("dee").post(f"{url}/answers")


def play_alone(school):
    sam = school.user("sam")
    for name, how_many in {"best_round": 3, "hinted_round": 4, "later_round": 1}.items():
        url = school.play(name, "sam", "/rounds", size=3, seconds=60)
        if name == "hinted_round":
            sam.post(f"{url}/hints")
        school.guess(url, sam=" ".join(words_on(school, "sam", url)[:how_many]))
    url = school.play("daily_round", "dee", "/daily")
    school.guess(url, dee=" ".join(words_on(school, "dee", url)[:3]))
    school.clock.now += 240
    school.user("dee").post(f"{url}/answers")
    options = {"board": HEN, "seconds": 60, "level": "hard"}
    school.guess(school.play("duel", "dee", "/rounds/computer", **options), dee="hen whelk who")

    reply = school.user("ines").upload("word-list", "words_file", SPANISH, "español.txt")
    school.names["list"] = re.search('value="([0-9a-f]{32})"', reply.text)[1]
    url = school.play("list_round", "ines", "/rounds", board=CAFE, words=school.names["list"])
    school.guess(url, ines="cafe año")
    school.clock.now += 240


def play_each_way(school):
    rounds = {
        "refill": ({"mode": "refill", "board": HEN}, "hen whelk"),
        "survival": ({"mode": "survival", "board": PIG}, "pig zzz qqq align xxx"),
        "tiles": ({"mode": "tiles", "board": CAT}, "cart oxcarts"),
        "together": ({"mode": "together", "board": HEN}, "fox whole"),
        "clear": ({"mode": "clear", "board": "CAT-XXX-XXX"}, "cat tax"),
        "odd_board": ({"board": "Qu,I,T-E,.,Th", "ways": 4, "words": "expert"}, "quit"),
        "french": ({"board": "ÉTÉ-RUS-MAI", "words": "fr", "accents": "keep"}, "été mai"),
        "spanish": ({"board": CAFE, "words": "es"}, "cafe año"),
    }
    for name, (options, words) in rounds.items():
        school.guess(school.play(f"{name}_round", "max", "/rounds", **options), max=words)
    # The home page offers the last options again.
    options = {"size": 3, "seconds": 90, "difficulty": "easy", "long_word": 6, "words": "junior"}
    url = school.play("junior_round", "max", "/rounds", remember="true", **options)
    school.guess(url, max=words_on(school, "max", url)[0])
    school.user("pilar").get("/?lang=es")


def leave_rounds_unfinished(school):
    url = school.play("paused_round", "sam", "/rounds", board=HEN, seconds=120)
    school.guess(url, sam="hen when")
    school.user("sam").post(f"{url}/pause")
    school.clock.now += 30
    school.user("sam").post(f"{url}/resume")
    school.user("sam").post(f"{url}/pause")
    school.note("sam", url, "Paused", "1:58", "2 points", "hen|when")

    for mode, words in {"survival": "pig zzz", "refill": "align", "clear": "pig nil"}.items():
        url = school.play(f"open_{mode}_round", "noor", "/rounds", board=PIG, mode=mode)
        school.guess(url, noor=words)
        if mode != "clear":
            school.user("noor").post(f"{url}/pause")

    url = school.play("held_daily_round", "kit", "/daily")
    first, second, third, *_ = words_on(school, "kit", url)
    school.guess(url, kit=first)
    url = school.play("looking_round", "kit", f"{url}/keep-looking")
    school.guess(url, kit=second)
    school.names["word_to_look_for"] = third


def note_solo_rounds(school):
    names, bests = school.names, r"Score \d+|Words \d+|Longest [A-Z]+"
    school.note("sam", names["best_round"], *REVEAL, SCORE, bests, TIMES)
    school.note("sam", names["hinted_round"], *REVEAL, SCORE, "hints sets no bests")
    school.note("sam", names["later_round"], *REVEAL, SCORE, bests)
    note_history(school, "sam", r"/round/\w+", "unfinished")
    school.note("sam", "/", names["paused_round"])
    school.note("dee", "/daily", *REVEAL, SCORE, "2-day streak", r"Wordtrail 2026-09-21 \d+ points")
    shares = r"(?:Only you|Both of you|Only the computer) \d+ words?"
    school.note("dee", names["duel"], *REVEAL, r"\d+ to the computer’s \d+", shares)
    note_history(school, "dee", r"/round/\w+", "daily", "hard computer")
    school.note("ines", names["list_round"], *REVEAL, SCORE)
    school.note("ines", "/", r"español.txt \(8 words\)")
    # A link is for other people, who have never uploaded its list.
    link = school.find("ines", names["list_round"], r'href="(/\?board=.*?)"')
    school.note("friend", link, CAFE, r"español.txt \(8 words\)")
    school.note("olga", names["own_list_round"], *REVEAL, SCORE)
    school.note("dee", names["first_daily_round"], *REVEAL, SCORE, "Sunday 20 September")


def note_each_way(school):
    names = school.names
    for name in ("refill", "clear", "french", "spanish"):
        school.note("max", names[f"{name}_round"], *REVEAL, SCORE, STANDING)
    school.note("max", names["survival_round"], *REVEAL, SCORE, "Out of lives")
    school.note("max", names["together_round"], *REVEAL, r"\d+ common words together")
    school.note("max", names["tiles_round"], RULES, SCORE, rf"{FOUND},(?: rare,)? \d+ points")
    school.note("max", names["odd_board_round"], RULES, "1 of 1 point", FOUND, "Qu I T E Th")
    school.note("max", names["junior_round"], rf"{RULES} · easy", TILES, SCORE, FOUND)
    note_history(school, "max", r"/round/\w+")
    school.note_choices("max", "/", "size difficulty long_word words")
    school.note("pilar", "/history", "Tu historial")

    school.note("noor", names["open_survival_round"], RULES, "2:58", "Lives left: 2", r"pig \+1")
    school.note("noor", names["open_refill_round"], RULES, "1:04", r"align \+2")
    school.note("noor", names["open_clear_round"], RULES, TILES, "2 of 18 common words")
    school.note("noor", "/", r"/round/\w+")
    school.note("kit", names["held_daily_round"], SCORE, "Keep looking", r"You beat \d of \d")
    school.note("kit", names["looking_round"], RULES, TILES, r"\w+ \+\d")
