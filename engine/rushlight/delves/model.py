"""What a theme's files may hold. Most of it is parts of an adventure, written in the usual way."""

from typing import Annotated, Literal

from msgspec import field

from rushlight.content.adventure import Area, Clock, Ending, Exit, Person, Room
from rushlight.content.effects import Effects
from rushlight.content.fields import (
    Between,
    ClockId,
    Direction,
    Entry,
    Model,
    Name,
    Span,
    Test,
    Text,
)
from rushlight.content.grammar import Value
from rushlight.content.memory import Deed
from rushlight.content.source import format_fault
from rushlight.content.things import Library
from rushlight.content.trials import Action, Event, Prose, Trap
from rushlight.content.triggers import Triggers

HISTORY = ("builders", "troubles", "masters")
DOOM = "doom"
"""The id that the trouble's clock has in every delve."""

ROOM_NAMES = ("here", "near", "far", "key", "start", "lair")
"""The `$` words that stand for a room's id."""


class Furnishing(Room, frozen=True, kw_only=True):
    """A room, or what is added to one."""

    def fault(self) -> tuple[str, str] | None:
        if self.exits or self.area or self.at:
            return "The generator gives a room its exits, area and place.", "Leave them out."
        return None


class Door(Exit, frozen=True, kw_only=True):
    to: Name = ""

    def fault(self) -> tuple[str, str] | None:
        if self.to or self.one_way:
            return "The generator says where a door leads.", "Leave out `to` and `one_way`."
        return None


class Piece(Furnishing, frozen=True, kw_only=True):
    """A room, or something found in one."""

    history: tuple[Name, ...] = field(name="with", default=())
    """Builders, troubles and masters. For each of those that it names, one must be the delve's."""
    depths: Span | None = None
    half: Literal["upper", "lower"] | None = None
    """The floors that suit it best."""
    known: Test | None = None
    """While this holds, the journal has the `note`."""
    note: Text = ""
    wonder: Text = ""
    """A question that follows the `note` in the journal, until `settled` holds."""
    settled: Test | None = None
    glimpse: Text = ""
    """How a lair looks from afar."""
    near: Furnishing | None = None
    """Added to the room before a lair."""
    lair: Furnishing | None = None
    """Added to the last chamber."""
    versions: tuple["Piece", ...] = ()
    """One of these is joined to the rest."""


class Passage(Entry, frozen=True, kw_only=True):
    """A way between two rooms, and what it adds to each."""

    history: tuple[Name, ...] = field(name="with", default=())
    depths: Span | None = None
    half: Literal["upper", "lower"] | None = None
    known: Test | None = None
    note: Text = ""
    door: Door | None = None
    back: Door | None = None
    near: Furnishing | None = None
    far: Furnishing | None = None
    key: Furnishing | None = None
    """Added to a room that can be reached without passing the door."""
    lair: Furnishing | None = None
    rich: bool = False
    """A detour that is worth the dark."""
    glimpse: Text = ""
    """How a stair looks from afar."""
    leave: Action | None = None
    """How the hero turns back at a stair."""
    versions: tuple["Passage", ...] = ()


class Happening(Event, frozen=True, kw_only=True):
    history: tuple[Name, ...] = field(name="with", default=())
    depths: Span | None = None
    versions: tuple["Happening", ...] = ()


class Part(Model, frozen=True, kw_only=True):
    """What holds throughout a delve."""

    history: tuple[Name, ...] = field(name="with", default=())
    depths: Span | None = None
    intro: Text = ""
    hour: Annotated[int, Between(0, 23)] = 8
    begin: Effects = ()
    rest: Effects = ()
    on: Triggers = {}
    actions: dict[str, Action] = {}
    clocks: tuple[ClockId, ...] = ()
    """Clocks that run although nothing else names them."""
    area: Area | None = None
    """Added to every floor."""
    lair: Furnishing | None = None


class Builder(Part, frozen=True, kw_only=True):
    place: Name = ""
    floors: tuple[Name, ...] = ()
    versions: tuple["Builder", ...] = ()


class Trouble(Part, frozen=True, kw_only=True):
    clock: Clock | None = None
    versions: tuple["Trouble", ...] = ()


class Master(Part, frozen=True, kw_only=True):
    title: Name = ""
    rumour: Name = ""
    danger: Name = ""
    prize: Name = ""
    goal: Text = ""
    retreat: Prose = ()
    """The ending for a hero who turns back."""
    versions: tuple["Master", ...] = ()


class Heading(Part, frozen=True, kw_only=True):
    format: int = 1
    id: Name
    title: Name = ""
    blurb: Name = ""
    author: Name = ""
    version: Name = ""
    licence: Name = ""
    onward: Direction = "down"
    """The way from each floor to the next."""
    pace: Annotated[int, Between(1, 1_440)] = 6
    """The minutes that a move takes, from which the trouble's clock gets its speed."""

    def fault(self) -> tuple[str, str] | None:
        if self.format == 1:
            return "A theme needs format 2.", "Write format = 2."
        return format_fault(self.format)


class ThemeModel(Library, frozen=True, kw_only=True):
    theme: Heading
    builders: dict[str, Builder] = {}
    troubles: dict[str, Trouble] = {}
    masters: dict[str, Master] = {}

    rooms: dict[str, Piece] = {}
    entrances: dict[str, Piece] = {}
    set_pieces: dict[str, Piece] = {}
    lairs: dict[str, Piece] = {}

    traces: dict[str, Piece] = {}
    clues: dict[str, Piece] = {}
    meetings: dict[str, Piece] = {}
    encounters: dict[str, Piece] = {}
    supplies: dict[str, Piece] = {}
    returns: dict[str, Piece] = {}
    remains: dict[str, Piece] = {}

    locks: dict[str, Passage] = {}
    hazards: dict[str, Passage] = {}
    glimpses: dict[str, Passage] = {}
    secrets: dict[str, Passage] = {}
    detours: dict[str, Passage] = {}
    stairs: dict[str, Passage] = {}

    events: dict[str, Happening] = {}

    vars: dict[str, Value] = {}
    traps: dict[str, Trap] = {}
    clocks: dict[str, Clock] = {}
    people: dict[str, Person] = {}
    deeds: dict[str, Deed] = {}
    endings: dict[str, Ending] = {}
