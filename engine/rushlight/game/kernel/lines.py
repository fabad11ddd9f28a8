"""What the GM tells: lines of words, each with the data that a front end may draw instead."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct, structs

from rushlight.game.kernel.throws import Thrown, shown

Tone = Literal[
    "text",
    "title",  # an adventure's or an ending's name
    "room",  # a room's name
    "things",  # what lies in it
    "exits",
    "foe",
    "speech",
    "roll",
    "clock",
    "good",
    "bad",
    "omen",
    "light",
    "hint",
    "sheet",
    "map",
]


class Meter(Struct, frozen=True, omit_defaults=True):
    """A vital number, or a clock."""

    name: str
    value: int
    max: int | None = -1
    """None if it has no limit. With that as its default, JSON would leave the key out."""
    fills: bool = False
    """It counts up toward trouble, as stress does."""

    def __post_init__(self) -> None:
        if self.max == -1:
            structs.force_setattr(self, "max", None)

    @property
    def alarming(self) -> bool:
        if not self.max:
            return False
        return (self.max - self.value if self.fills else self.value) * 4 <= self.max

    def __str__(self) -> str:
        return f"{self.name} {self.value}" + ("" if self.max is None else f"/{self.max}")


class Sheet(Struct, frozen=True):
    title: str
    rows: tuple[tuple[str, str], ...]
    vitals: tuple[Meter, ...] = ()
    """Each is also among the rows, under its name."""


class Exit(Struct, frozen=True):
    direction: str
    name: str
    locked: bool
    to: str | None
    """None until the hero has been there."""


class MapRoom(Struct, frozen=True):
    id: str
    name: str | None
    """None for a room only ever entered in the dark."""
    here: bool
    exits: tuple[Exit, ...]


class Die(Struct, frozen=True):
    face: int
    sides: int
    at: int
    """Where the line's text shows it."""

    @property
    def end(self) -> int:
        return self.at + len(f"[{self.face}]")


class Line(Struct, frozen=True, omit_defaults=True):
    tone: Tone
    text: str
    dice: tuple[Die, ...] = ()
    clock: Meter | None = None
    sheet: Sheet | None = None
    map: tuple[MapRoom, ...] = ()

    def parts(self) -> Iterator[tuple[str, Die | None]]:
        """The text in runs, each with its die if it is one."""
        start = 0
        for die in self.dice:
            yield self.text[start : die.at], None
            yield self.text[die.at : die.end], die
            start = die.end
        yield self.text[start:], None


def clock_line(name: str, filled: int, segments: int) -> Line:
    return Line("clock", f"{name}: {filled} of {segments}", clock=Meter(name, filled, segments))


def placed(thrown: Iterable[Thrown], text: str) -> tuple[Die, ...]:
    """Those of the dice just thrown that the text shows."""
    dice, start = [], 0
    for throw in thrown:
        if (at := text.find(shown(throw.faces), start)) >= 0:
            for face in throw.faces:
                dice.append(Die(face, throw.sides, at))
                start = text.index("]", at) + 1
                at = start + 1
    return tuple(dice)


def run_together(earlier: Line, later: Line) -> Line:
    """Two rolls as one line: every die, and what the later ones meant."""
    end, start = earlier.dice[-1].end, later.dice[0].at
    moved = (Die(die.face, die.sides, die.at - start + end + 1) for die in later.dice)
    return Line("roll", f"{earlier.text[:end]} {later.text[start:]}", (*earlier.dice, *moved))
