"""Making puzzles and reading word lists, where that may be slow."""

from random import Random

from msgspec import convert

from solver.basics.errors import WordListError
from solver.basics.phrases import joined, packed
from solver.making.recipe import BRIEF_EFFORT, FULL_EFFORT
from solver.reading.documents import document_text
from solver.words.languages import ENGLISH, LANGUAGES
from solver.words.word_sets import MAX_CHARACTERS
from webapp.boards import vocabularies, word_lists
from webapp.boards.plans import make_plan
from webapp.game.errors import OptionError
from webapp.game.options import RoundOptions
from webapp.store import own_lists, puzzles
from webapp.tasks.lanes import Message, awaited_task
from webapp.tasks.worker import Work


@awaited_task
def make_puzzles(work: Work, chosen: Message, seed: int, may_hurry: bool) -> Message:
    """Hurrying in a rush hides about one word in a hundred fewer."""
    options = convert(chosen, RoundOptions)
    is_late = work.was_kept_waiting()
    words, folding = vocabularies.for_options(work.database, options)
    is_rushed = may_hurry and (is_late or work.keeps_others_waiting())
    effort = BRIEF_EFFORT if is_rushed else FULL_EFFORT
    plan = make_plan(options, words, folding, Random(seed), effort)
    with work.database.writing() as db:
        own_lists.note_use(db, options.words, work.now())
    made = list(map(puzzles.encode, plan.puzzles))
    return {"puzzles": made, "left_out": plan.left_out, "notes": packed(plan.notes)}


@awaited_task
def read_list(work: Work, name: str, language: str = ENGLISH.code) -> Message:
    notes: list[str] = []
    try:
        key = word_lists.store(
            work.database, work.upload(), name, work.now(), notes.append, LANGUAGES[language]
        )
    except WordListError as error:
        raise OptionError("words", joined("", error, ".")) from None
    return {"key": key, "notes": packed(notes)}


@awaited_task
def read_document(work: Work, name: str, language: str = ENGLISH.code) -> Message:
    notes: list[str] = []
    try:
        text = document_text(work.upload(), name, notes.append, LANGUAGES[language].locale)
    except WordListError as error:
        raise OptionError("hide", joined("", error, ".")) from None
    # What is cut must still be too long, however its lines end.
    return {"text": text[: 3 * MAX_CHARACTERS], "notes": packed(notes)}
