"""What the form of round options is drawn from, on the home page and on the console."""

from collections.abc import Mapping

from solver.dealing import MIN_LENGTHS, SIZES
from webapp.game.board_text import MAX_CHARACTERS
from webapp.game.options import OptionError, RoundOptions

_LENGTHS = (5, 10, 15, 30, 45, 90, *(60 * m for m in (1, 2, 3, 4, 5, 10, 15, 20, 30, 45, 60)))


def options_form(given: Mapping[str, str], error: OptionError | None = None) -> dict[str, object]:
    """Fill in each field that can be used, so that one bad field loses none of the others."""
    fields = RoundOptions().as_fields()
    for name in fields:
        try:
            fields[name] = RoundOptions.from_fields({name: given.get(name, "")}).as_fields()[name]
        except OptionError as problem:
            error = error or problem
    if error and error.field == "board":
        fields["board"] = given.get("board", "")[:MAX_CHARACTERS]
    chosen_length = [int(fields["seconds"])] if fields["seconds"].isdigit() else []
    return {
        "fields": fields,
        "error": error,
        "sizes": SIZES,
        "min_lengths": MIN_LENGTHS,
        "lengths": sorted({*_LENGTHS, *chosen_length}),
    }
