"""The small language that an adventure is boiled down to before it is searched."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from rushlight.content.expressions import Expression
from rushlight.content.grammar import Value
from rushlight.dice.notation import Dice
from rushlight.game.kernel.state import Ids

Key = tuple[str, ...]
"""One thing that can change, such as `("items", "key")` or `("floor", "key", "hall")`."""
Position = dict[Key, Value]
"""Where a run stands, in all that bears on winning. Whatever is 0, false or empty is left out."""
Trend = tuple[Key, int]
"""A key, and the way it goes: UP, DOWN or EITHER."""

UP, DOWN, EITHER = 1, -1, 0
ROOM: Key = ("room",)
WON: Key = ("won",)  # 1 after a win, -1 after any other ending
IVORY: Key = ("ivory",)
MINUTE: Key = ("minute",)
ROUND: Key = ("round",)


class Term(Struct, frozen=True, eq=False):
    pass


class Check(Term, frozen=True, eq=False):
    """A test that is not broken down further."""

    test: Callable[[Any], object]
    reads: tuple[Trend, ...] = ()
    """The changes that could make it hold."""
    fickle: bool = False
    """Its answer can change by more than `reads`: with the room, the light or the time."""
    loose: bool = False
    """It asks after something that is not followed, such as wounds, so it might go either way."""
    room: str = ""
    """It holds in this room alone."""


class Join(Term, frozen=True, eq=False):
    every: bool
    parts: tuple["Check | Join", ...]


Test = Check | Join
ALWAYS = Join(True, ())


def all_of(*parts: Test) -> Test:
    kept = tuple(part for part in parts if part is not ALWAYS)
    return ALWAYS if not kept else kept[0] if len(kept) == 1 else Join(True, kept)


def at_least(key: Key, amount: int = 1) -> Check:
    return Check(lambda scene: scene.position.get(key, 0) >= amount, ((key, UP),))


def unset(key: Key) -> Check:
    return Check(lambda scene: key not in scene.position, ((key, DOWN),))


def at(room: str) -> Check:
    return Check(lambda scene: scene.room == room, fickle=True, room=room)


def checks(test: Test) -> Iterator[Check]:
    if isinstance(test, Check):
        yield test
    else:
        for part in test.parts:
            yield from checks(part)


class Op(Term, frozen=True, eq=False):
    """What an effect, or a rule of the game, does to a position."""


Ops = tuple[Op, ...]


class Change(Op, frozen=True, eq=False):
    keys: tuple[Key, ...]
    """One key; or, where it depends on the hero's room, one for each room, which comes last."""
    trend: int
    amount: Value | Expression = 1
    adds: bool = False
    reads: tuple[Key, ...] = ()


class Tick(Op, frozen=True, eq=False):
    clock: str
    trend: int
    amount: int | Expression
    reads: tuple[Key, ...] = ()


class When(Op, frozen=True, eq=False):
    test: Test
    then: Ops
    otherwise: Ops = ()


class Once(Op, frozen=True, eq=False):
    key: Key
    then: Ops


class Draw(Op, frozen=True, eq=False):
    """A random table, or the GM's pick from a list."""

    purpose: str
    rows: tuple[Ops, ...]
    dice: Dice | None = None
    spans: tuple[Any, ...] = ()


class Mishap(Op, frozen=True, eq=False):
    """What good dice bring, and what other dice might. Those count only where they could help."""

    usual: Ops
    others: tuple[Ops, ...]


class Call(Op, frozen=True, eq=False):
    """Runs a routine that is written once, such as a table. Routines may call each other."""

    routine: Key


class Arrive(Op, frozen=True, eq=False):
    room: str
    leaving: str = ""
    """Nothing happens unless the hero is still in this room."""


class Later(Op, frozen=True, eq=False):
    """What the GM puts on the agenda."""

    then: Ops


class Elapse(Op, frozen=True, eq=False):
    minutes: int
    skippable: bool = False
    """In the thick of a fight it would take no time."""
    asleep: bool = False


class Snuff(Op, frozen=True, eq=False):
    """The hero's light goes out."""


class Move(Term, frozen=True, eq=False):
    room: str
    """Empty if it can be made anywhere."""
    order: Ids
    guard: Test
    ops: Ops
    cost: float = 1
    """How little a sensible player would like it. A step to the next room is 1."""
    person: str = ""
    """Whom the hero must be talking to."""
    sight: bool = False
    """It cannot be done in the dark."""
    luck: bool = False
    """The dice bring it, so it counts only where it could help."""
    to: str = ""
    """Where it leads, if it is a step through an exit."""


def put(key: Key, value: int = 1) -> Change:
    return Change((key,), UP if value > 0 else DOWN, value)


def add(key: Key, amount: int = 1) -> Change:
    return Change((key,), UP if amount > 0 else DOWN, amount, adds=True)


def when(test: Test, *ops: Op) -> Ops:
    return ops if test is ALWAYS or not ops else (When(test, ops),)


def branches(op: Op) -> tuple[Ops, ...]:
    match op:
        case When():
            return op.then, op.otherwise
        case Once() | Later():
            return (op.then,)
        case Draw():
            return op.rows
        case Mishap():
            return op.usual, *op.others
    return ()


def walk(ops: Ops) -> Iterator[Op]:
    """Every op written here, at any depth, without following calls."""
    for op in ops:
        yield op
        for branch in branches(op):
            yield from walk(branch)


def routine_of(op: Op) -> Key | None:
    """The routine that an op may set off."""
    match op:
        case Call():
            return op.routine
        case Arrive():
            return "enter", op.room
        case Tick() if op.trend != DOWN:
            return "full", op.clock
    return None
