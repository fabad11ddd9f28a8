"""Sentences read against the bundled packs, with no folder to fork."""

from functools import cache

from rushlight.workshop.packs.edits import FixError
from rushlight.workshop.packs.matcher import readings
from rushlight.workshop.packs.matcher.glossary import Glossary
from tabletop import bundled_pack


@cache
def glossary(pack):
    return Glossary(bundled_pack(pack))


def exact_change(pack, said):
    """What the sentence is exactly read as. Without such a reading, a FixError."""
    first = next(readings(glossary(pack), said), None)
    if first is None or not (first.exact and first.change):
        raise FixError(first.problem if first else "")
    return first.change
