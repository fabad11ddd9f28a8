"""In format 1, `d66` and `d666` were single dice. A stored file keeps that meaning."""

from typing import Any

from msgspec import structs

from rushlight.content.things import Table
from rushlight.dice import notation


def kept_flat(model: Any) -> Any:
    """A model that has `dice`, as format 1 meant it.

    A table with no row for the flat die's lowest results was written for digits, and gets them.
    """
    dice = model.dice
    if not isinstance(dice, notation.Dice):
        return model
    flat_text = notation.flattened(dice.text)
    if flat_text == dice.text:
        return model
    flat = notation.parse(flat_text)
    if isinstance(model, Table):
        spans = [row.roll for row in model.rows if row.roll]
        if not any(span.low < dice.lowest and span.high >= flat.lowest for span in spans):
            return model
    return structs.replace(model, dice=flat)
