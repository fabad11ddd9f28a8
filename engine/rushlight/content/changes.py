"""The terms in which an effect says what it does. `check`, `prove` and `playtest` read only these.

An effect reads what its expressions read. It writes with Sets, Adds, Steals, Flees, Gathers,
Sweeps and Alters, and leads to other effects with SetsOff and Branches.
"""

from typing import TYPE_CHECKING, Literal, get_args

from msgspec import Struct

from rushlight.content.expressions import Expression
from rushlight.content.grammar import Value

if TYPE_CHECKING:
    from rushlight.content.effects import Effects

Chance = Literal[
    "health",  # the party's; with an id, by that damage table
    "fortune",  # Luck and its like
    "dice",  # bonus dice and other edges in a roll or a fight
    "daze",  # the enemies' lost turns and other handicaps
    "fuel",  # minutes left on the light
    "shown",  # what is on the table or in the journal
    "campaign",  # what outlives the run, and cannot be tested within it
]
"""The parts that bear on the odds or the telling, and never on the way to an ending."""
CHANCES = frozenset(get_args(Chance))

Part = Literal[
    "vars",
    "items",  # how many the hero carries
    "floor",  # how many lie in a room
    "ivory",
    "locks",  # whether an exit, written `room.direction`, is locked
    "found",  # whether a hidden exit has been found
    "clocks",
    "enemies",  # how many are in a room
    "calm",  # whether they have been calmed; false angers them
    "wounds",  # the damage that they have taken, by damage table
    "conditions",  # true, false, or for how many minutes
    "abilities",
    "companions",
    "people",  # the room that they stay in; false is wherever they would have been
    "followers",
    "light",  # whether the hero's light burns
    "minutes",
    Chance,
]
"""A part of a run that an effect can change. Where it is also a section, its ids are that one's."""


class Whichever(Struct, frozen=True):
    """In place of an id: those that the game picks where the hero stands."""

    up_to: Expression | None = None
    """The highest Tier that it picks."""
    tag: str = ""
    """Of the carried items that have this tag, it picks the most valuable."""


class Write(Struct, frozen=True):
    part: Part
    id: str | Whichever = ""


class Sets(Write, frozen=True):
    to: Value | Expression = True
    room: str = ""
    """For what lies or stands in a room. Left out: the hero's."""


class Adds(Write, frozen=True):
    by: int | Expression = 1
    room: str = ""


class Steals(Write, frozen=True):
    """An enemy here takes them from the hero, and drops them when it is defeated."""

    count: int = 1


class Flees(Write, frozen=True):
    """An enemy here goes to that room, with what it has stolen."""

    room: str = ""


class Gathers(Write, frozen=True):
    """Every enemy of that kind goes to that room, with what it has stolen."""

    room: str = ""


class Sweeps(Write, frozen=True):
    """All that lies loose in a room goes `to` another."""

    to: str = ""
    room: str = ""


class Alters(Write, frozen=True):
    """Changes it in a way that these terms cannot state. What rests on it is undecided."""


class SetsOff(Struct, frozen=True):
    """The hero arrives in a room, a table is rolled, a trap springs or the run ends.

    An item is one that the dice may put in the hero's hands, or have them use.
    """

    section: Literal["rooms", "tables", "traps", "endings", "items"]
    id: str


class Branches(Struct, frozen=True):
    test: Expression | None
    """None leaves it to the hero's dice, with `then` the good result."""
    then: "Effects"
    otherwise: "Effects" = ()
    once: bool = False
    """It is left to no dice: `then` runs the first time, and never again."""


class Refuses(Struct, frozen=True):
    """The whole command is undone."""


Change = Sets | Adds | Steals | Flees | Gathers | Sweeps | Alters | SetsOff | Branches | Refuses
Changes = tuple[Change, ...]
