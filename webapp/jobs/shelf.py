"""Word lists on their way into the database, and out of it as vocabularies."""

from collections import OrderedDict
from hashlib import sha256

from solver.accents import Folding, own_letters_of
from solver.dictionaries import Strategy
from solver.errors import WordListError
from solver.reading import parse_words
from solver.reading.text import Note, decode_text
from solver.vocabulary import ENGLISH, Vocabulary, rude_words
from webapp.game.options import STANDARD, OptionError, RoundOptions
from webapp.game.puzzles import Lexicon, folding_for
from webapp.store import Database, word_lists
from webapp.store.word_lists import WordList

MAX_MEGABYTES = 10
_MAX_NAME = 40
# A vocabulary of 350,000 words takes about 100 MB.
_KEPT_LOADED = 3


def key_for(file: bytes) -> str:
    return sha256(file).hexdigest()[:32]


def store_list(database: Database, file: bytes, name: str, now: float, note: Note) -> WordList:
    """Takes seconds for a large file. Raises WordListError."""
    name = "".join(filter(str.isprintable, name))[-_MAX_NAME:].strip() or "word list"
    given = parse_words(decode_text(file, WordListError, name), name, note)
    rude = rude_words()
    words = [word for word in given if word not in rude]
    if not words:
        raise WordListError("every word is on the list of rude words", name)
    if len(words) < len(given):
        note(f"{name}: left out {len(given) - len(words):,} that would be offensive in English")
    word_list = WordList(key_for(file), name, len(words), own_letters_of(words))
    packed = word_lists.pack(words)
    with database.writing() as db:
        if not word_lists.add(db, word_list, packed, now):
            raise WordListError("the server has no room for another list: use a smaller one", name)
    return word_list


class Shelf:
    """Keeps the last few vocabularies ready. Loading one is too slow for a web worker."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: OrderedDict[tuple[str, Folding], Vocabulary] = OrderedDict()
        self._built: dict[tuple[Lexicon | None, type[Strategy]], Strategy] = {}

    def for_options(self, options: RoundOptions) -> tuple[Vocabulary, Folding]:
        folding = folding_for(options, self._usual_own_letters(options.words))
        return self.vocabulary(options.words, folding), folding

    def _usual_own_letters(self, key: str) -> str | None:
        if key in ENGLISH:
            return None
        with self._database.reading() as db:
            word_list = word_lists.get(db, key)
        if word_list is None:
            raise list_is_gone()
        return word_list.own_letters

    def vocabulary(self, key: str, folding: Folding) -> Vocabulary:
        if key in ENGLISH:
            return ENGLISH[key]()
        vocabulary = self._loaded.pop((key, folding), None) or self._load(key, folding)
        self._loaded[key, folding] = vocabulary
        if len(self._loaded) > _KEPT_LOADED:
            self._loaded.popitem(last=False)
        return vocabulary

    def structure(self, strategy: type[Strategy], lexicon: Lexicon) -> Strategy:
        """Keeps the structures of the standard list, and of one other."""
        other = None if lexicon.key == STANDARD else lexicon
        if other:
            self._built = {key: s for key, s in self._built.items() if key[0] in (None, other)}
        if (other, strategy) not in self._built:
            words = self.vocabulary(lexicon.key, lexicon.folding).words
            self._built[other, strategy] = strategy.of(words)
        return self._built[other, strategy]

    def _load(self, key: str, folding: Folding) -> Vocabulary:
        with self._database.reading() as db:
            packed = word_lists.packed_words(db, key)
        if packed is None:
            raise list_is_gone()
        # Dropping its accents can turn a word into a rude one.
        return Vocabulary.of_list(word_lists.unpack(packed), folding, without=rude_words())


def list_is_gone() -> OptionError:
    return OptionError(
        "words", "That word list is not on this server. Upload it, or choose another."
    )
