"""The words that players have traced. Those that are among the round's answers count."""

from sqlalchemy import Connection, bindparam, select

from webapp.game.lesson import Find
from webapp.game.rounds import Round
from webapp.store.prepared import Prepared
from webapp.store.tables import classes, finds, players, rounds

_IS_OF_ROUND = finds.c.round_id == bindparam("round_id")
_ADD = Prepared(finds.insert(), ["round_id", "player_id", "word", "guess_id", "found_at"])
_GUESS_IDS = Prepared(
    select(finds.c.word, finds.c.guess_id).where(
        _IS_OF_ROUND, finds.c.player_id == bindparam("player_id")
    )
)
_SINCE = Prepared(
    select(*finds.c[Find._fields])
    .where(_IS_OF_ROUND, finds.c.id > bindparam("after"))
    .order_by(finds.c.id)
)


def add(
    db: Connection, round_id: str, player_id: int, word: str, guess_id: str | None, now: float
) -> None:
    _ADD.run(db, round_id=round_id, player_id=player_id, word=word, guess_id=guess_id, found_at=now)


def guess_ids(db: Connection, round_id: str, player_id: int) -> dict[str, str | None]:
    """All of a player's words, with the request that brought each."""
    return dict(_GUESS_IDS.all(db, round_id=round_id, player_id=player_id))


def since(db: Connection, round_id: str, find_id: int) -> list[Find]:
    """Oldest first. A room's writers take turns, so its ids rise in the order of their commits."""
    return [Find(*row) for row in _SINCE.all(db, round_id=round_id, after=find_id)]


def in_rounds_like(db: Connection, round_: Round, browser: str) -> list[list[str]]:
    """What a browser found in each of its other dealt solo rounds with the same options."""
    rows = db.execute(
        select(rounds.c.id, finds.c.word)
        .select_from(players)
        .join(finds, finds.c.player_id == players.c.id)
        .join(rounds, rounds.c.id == finds.c.round_id)
        .where(
            players.c.browser == browser,
            rounds.c.id != round_.id,
            ~select(classes.c.id).where(classes.c.id == rounds.c.room_id).exists(),
            rounds.c.dealt_size == round_.board.rows,
            rounds.c.ways == round_.board.ways,
            rounds.c.min_length == round_.min_length,
            rounds.c.hints.is_(None),
            rounds.c.word_list == round_.lexicon.key,
            rounds.c.difficulty == round_.difficulty,
            rounds.c.seconds.is_not_distinct_from(round_.seconds),
        )
        .order_by(finds.c.id)
    )
    by_round: dict[str, list[str]] = {}
    for round_id, word in rows:
        by_round.setdefault(round_id, []).append(word)
    return list(by_round.values())
