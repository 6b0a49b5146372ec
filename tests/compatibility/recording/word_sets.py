"""Word sets, and the links that take a teacher's things to another browser."""

ENGLISH = "whole - all of it\nfolk - people\nwhelk - a sea snail"
SPANISH = "café - coffee\naño - year\nfaena - task"
RIVERS = "river - it flows\ndelta - its mouth"
SPACE = "comet - a ball of ice\norbit - a path in space\nx-ray"


def save(school, name, user, title, hide, **fields):
    school.names[name] = (
        school.user(user).post("/sets", set_name=title, hide=hide, **fields).location
    )


def save_and_share(school):
    save(school, "english_set", "teacher", "Week 1", ENGLISH)
    save(school, "shared_set", "teacher", "Space", SPACE)
    save(school, "spanish_set", "teacher", "Español 1", SPANISH, words="es")
    save(school, "copied_set", "colleague", "Our space", f"{SPACE}\nmoon - it circles us")


def use_a_second_browser(school):
    """The link gives what the first browser has at that moment, so the two then drift apart."""
    teacher, laptop = school.user("teacher"), school.user("laptop")
    teacher.post("/teacher/link")
    school.names["replaced_link"] = school.find("teacher", "/teacher", r"(/recover/teacher/[\w-]+)")
    teacher.post("/teacher/link")
    link = school.find("teacher", "/teacher", r"(/recover/teacher/[\w-]+)")
    school.names["private_link"] = link
    laptop.post("/teacher/bring", token=link.rpartition("/")[2])
    save(school, "laptop_set", "laptop", "Made at home", RIVERS)
    save(school, "later_set", "teacher", "Made in school", "magma - molten rock")
    laptop.post("/teacher/link")
    school.names["laptop_link"] = school.find("laptop", "/teacher", r"(/recover/teacher/[\w-]+)")

    # A recovery link gives one class, and nothing else of its teacher's.
    recovery = school.find("teacher", f"{school.names['oak']}/host", r"(/recover/[\w-]+)")
    school.names["oak_recovery"] = recovery
    school.user("assistant").get(recovery)


def note_the_sets(school):
    names, links = school.names, (r"/sets/\w+", r"/room/\w+/host")
    sets = r"(?:Week 1|Español 1|Space|Made in school|Made at home) \d words?"
    oak = r"Oak 7 pupils · kept until \d+ \w+ \d+"
    school.note("teacher", "/teacher", oak, sets, *links, names["private_link"])
    school.note("laptop", "/teacher", oak, sets, *links, names["laptop_link"])
    school.note("assistant", "/teacher", oak)
    school.note("colleague", "/teacher", "Our space 4 words", names["copied_set"])
    for user, name, entries in (
        ("teacher", "english_set", ENGLISH),
        ("teacher", "spanish_set", SPANISH),
        ("laptop", "laptop_set", RIVERS),
        ("colleague", "shared_set", SPACE),
        ("colleague", "copied_set", SPACE),
    ):
        school.note(user, names[name], *entries.replace(" - ", " ").splitlines())
        school.note_choices(user, names[name], "words")
