"""Players' names, which go up on a projector."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import product
from random import Random

MAX_LENGTH = 40

_ADJECTIVES = """Amber Bold Brave Bright Calm Clever Cosmic Curious Daring Eager Gentle Golden Happy
Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Quick Silver Sunny Swift Witty"""
_ANIMALS = """Alpaca Badger Bison Condor Crane Dolphin Eagle Falcon Finch Gecko Heron Ibis Jaguar
Koala Lemur Llama Lynx Marten Moose Narwhal Ocelot Orca Penguin Puffin Raven Robin Toucan Wombat"""

# Digits, symbols and Cyrillic letters that are typed in place of Latin ones.
_DISGUISES = str.maketrans("0345789@$!|+€аеорсухкі", "oeastbgasiiteaeopcyxki")
# Refused even inside a longer word. Other blocked words are not: Cassandra holds "ass".
_CRUDE = "shit|dick|cock|tit|twat|porn|ass|arse|piss|wank|boob|balls|butt|poo"
_NEVER_INNOCENT = re.compile(
    "fuck|phuck|nigg|nibba|fagg|bitch|whore|cunt(?!horpe)|penis|vagina|wanker|bollock|bastard"
    "|dildo|hitler|slut(?!sk)|pussy|^shit(?!al|ij)|shitty"
    f"|(?:my|ur|big|fat|huge|tiny|eat|holy|hate|love|suck|lick|kiss|dog|bull|dip|xx)(?:{_CRUDE})s?$"
    f"|(?:{_CRUDE})s?(?:face|head|hat|hole|hub|star|bag|wipe|suck|lick|xx)"
)
_RUDE_SIGNS = re.compile("🖕|卐|卍|8008(?:13)?5|58008|1488|8=+D")
# On the blocked list, or running together into a word that is, but real people's names.
_REAL_NAMES = frozenset(
    "butch cissy fanny hun lolita mick mickey mong nance poon quim randy shota sissy".split()  # noqa: SIM905
)
_REAL_PAIRS = frozenset({("ana", "l"), ("an", "al"), ("ho", "s"), ("mon", "g"), ("sam", "bo")})


class BadNameError(ValueError):
    """The message is for the person who typed the name."""


def clean_name(typed: str, blocked: Collection[str] | None) -> str:
    """The name as it will be shown. Only what cannot be seen, or would spill over, is dropped."""
    spaced = " ".join(unicodedata.normalize("NFC", typed[: 10 * MAX_LENGTH]).split())
    visible = "".join(c for c in spaced if c.isprintable() and c not in "\u115f\u1160\u3164\uffa0")
    name = " ".join(re.sub("([\u0300-\u036f]{2})[\u0300-\u036f]+", r"\1", visible).split())
    name = name[:MAX_LENGTH].strip()
    if not any(c.isalnum() for c in name):
        raise BadNameError("Type a name with at least one letter in it.")
    if blocked and is_rude(name, blocked):
        raise BadNameError(
            "That name can’t go up on the screen, so choose another. "
            "If it really is yours, your teacher can set it for you."
        )
    return name


def name_key(name: str) -> str:
    """Names with one key are too alike to share a room."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def generated_name(taken_keys: Collection[str], rng: Random) -> str:
    names = map(" ".join, product(_ADJECTIVES.split(), _ANIMALS.split()))
    return rng.choice([name for name in names if name_key(name) not in taken_keys])


def is_rude(name: str, blocked: Collection[str]) -> bool:
    if _RUDE_SIGNS.search(name):
        return True
    for words in _readings(name):
        undoubled = (re.sub(r"(.)\1+", r"\1", word) for word in words)
        if any(map(_NEVER_INNOCENT.search, (*words, *undoubled))):
            return True
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                run = tuple(words[start:end])
                is_spelled_out = all(len(word) <= 2 for word in run)
                if is_spelled_out and _NEVER_INNOCENT.search("".join(run)):
                    return True
                if run not in _REAL_PAIRS and _is_blocked("".join(run), blocked):
                    return True
    return False


def _is_blocked(word: str, blocked: Collection[str]) -> bool:
    unstretched = (re.sub(r"(.)\1{2,}", repeat, word) for repeat in (r"\1", r"\1\1"))
    return any(form in blocked and form not in _REAL_NAMES for form in (word, *unstretched))


def _readings(name: str) -> Iterator[list[str]]:
    """The name's words, with digits as gaps and as letters, and with capitals as new words."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    for text in {plain.lower(), re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower()}:
        yield re.findall("[a-z]+", text)
        # A number on its own, or one that ends the name, may be just a number.
        no_numbers = re.sub(r"\b\d{2,}\b", " ", text)
        for spelled in {no_numbers, no_numbers.rstrip("0123456789!")}:
            for one, star in product("il", "aeiou" if "*" in text else "*"):
                unmasked = spelled.replace("1", one).replace("*", star)
                yield re.findall("[a-z]+", unmasked.translate(_DISGUISES))
