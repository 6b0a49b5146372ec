"""The line between the last word of a round and its results."""

from dataclasses import replace

from webapp.store import Database, StoreError, locks, rooms, rounds


def close_round(database: Database, round_id: str, now: float) -> bool:
    """Call this before reading the results of a round whose time has run out.

    Taking the room's lock waits for any word that is being saved, and a later one finds the round
    closed. So every word that was called accepted is in the first results that anyone sees.

    Return False if the database cannot be written. It then takes no more words either.
    """
    try:
        with database.writing(locks.room_of(round_id)) as db:
            round_ = rounds.get(db, round_id)
            if round_ and round_.clock.awaits_closing(now):
                rounds.save(db, replace(round_, clock=round_.clock.close(now)))
                rooms.announce(db, round_.room_id, to_pupils=True)
    except StoreError:
        return False
    return True
