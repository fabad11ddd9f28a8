"""What a campaign can add to a delve from the runs before it."""

from msgspec import Struct

from rushlight.delves.tables import Table


class Foe(Struct, frozen=True):
    """An enemy that got away. It waits on the way through the last floor."""

    enemy: str
    name: str
    """As it reads in a sentence: `the Silver Porter`."""
    entries: dict[str, dict[str, Table]] = {}
    """TOML tables by section and id, for the enemy and whatever else the standard library lacks."""


class Bones(Struct, frozen=True):
    """A dead hero, who lies off the way on the first floor."""

    name: str
    items: tuple[str, ...] = ()
    epitaph: str = ""
    """A sentence or two."""
    entries: dict[str, dict[str, Table]] = {}
    """TOML tables by section and id, for the items that the standard library lacks."""
