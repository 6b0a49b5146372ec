"""Take orders from the queue: boards to make, word lists to read, and the lab's questions."""

import logging
from collections.abc import Callable
from random import Random

from solver.errors import WordListError
from webapp.game.options import OptionError, RoundOptions
from webapp.game.puzzles import make_plan
from webapp.jobs.lab import Lab
from webapp.jobs.shelf import Shelf, store_list
from webapp.store import Database, StoreError, orders, plans, word_lists
from webapp.store.jobs import Lane
from webapp.store.orders import Message, Order


class Maker:
    def __init__(self, database: Database, lane: Lane, now: Callable[[], float]) -> None:
        self._database = database
        self._lane = lane
        self._now = now
        self._shelf = Shelf(database)
        lab = Lab(database, self._shelf)
        tasks = (
            self.make_boards,
            self.read_list,
            lab.roll,
            lab.steps,
            lab.combinations,
            lab.look_up,
        )
        self._tasks: dict[str, Callable[..., Message]] = {task.__name__: task for task in tasks}

    def do_next_job(self) -> bool:
        """Return False if there was none."""
        with self._database.reading() as db:  # An idle runner should not take the write lock.
            if not orders.next_free(db, self._lane, self._now()):
                return False
        with self._database.writing() as db:
            order = orders.claim(db, self._lane, self._now())
        if order:
            reply = self._reply_to(order)
            with self._database.writing() as db:
                orders.save_reply(db, order.id, reply)
        return True

    def _reply_to(self, order: Order) -> Message:
        try:
            files = [] if order.upload is None else [order.upload]
            return self._tasks[order.request["task"]](*files, **order.request["arguments"])
        except OptionError as error:
            return {"field": error.field, "error": str(error)}
        except WordListError as error:
            return {"field": "words", "error": f"{error}."}
        except StoreError:
            raise
        except Exception:  # One bad order must not hold up those behind it.
            logging.exception("An order failed")
            return {
                "field": "words",
                "error": "That failed on the server. Its log has the details.",
            }

    def make_boards(self, fields: dict[str, str], seed: int) -> Message:
        options = RoundOptions.from_fields(fields)
        vocabulary, folding = self._shelf.for_options(options)
        plan = make_plan(options, vocabulary, folding, Random(seed))
        with self._database.writing() as db:
            word_lists.note_use(db, options.words, self._now())
        return {"plan": plans.encode(plan)}

    def read_list(self, file: bytes, name: str) -> Message:
        notes: list[str] = []
        word_list = store_list(self._database, file, name, self._now(), notes.append)
        return {"key": word_list.key, "notes": notes}
