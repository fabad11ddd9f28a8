"""What a move does to a position, and the moves themselves."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Struct

from rushlight.content.fields import Span
from rushlight.content.grammar import Value
from rushlight.dice.notation import Dice
from rushlight.game.kernel.state import Ids
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    EITHER,
    LIGHT,
    MINUTE,
    NEVER,
    REFUSED,
    ROOM,
    ROUND,
    UP,
    Key,
    Position,
    Test,
    Trend,
    reads,
)

if TYPE_CHECKING:
    from rushlight.workshop.prove.scene import Scene


class Amount(Struct, frozen=True, eq=False):
    """A figure that depends on the position or the dice."""

    get: Callable[["Scene"], Any]
    reads: tuple[Key, ...] = ()
    trend: int = EITHER
    moved: bool = False
    """It is all that was somewhere else, and is there no longer."""


class Routine:
    """Ops that are worked out on first use, so that routines may call each other."""

    def __init__(self, make: Callable[[], "Ops"], *, reentrant: bool = True) -> None:
        self._make = make
        self.reentrant, self.is_being_made = reentrant, False

    @cached_property
    def ops(self) -> "Ops":
        self.is_being_made = True
        ops = self._make()
        self.is_being_made = False
        return ops


class Write(Struct, frozen=True):
    key: Key
    amount: Value | Amount = 1
    adds: bool = False
    best: bool = False
    """More is always better, so only the highest dice are tried."""

    @property
    def trend(self) -> int:
        amount = self.amount
        if isinstance(amount, Amount):
            return amount.trend if self.adds else EITHER
        if self.adds:
            return UP if int(amount) > 0 else DOWN
        if self.key[0] == "var" and not isinstance(amount, bool):
            return EITHER
        return EITHER if isinstance(amount, str) else UP if amount else DOWN


class Tick(Struct, frozen=True):
    write: Write
    segments: int
    repeats: bool
    full: Routine


class When(Struct, frozen=True):
    test: Test
    then: "Ops"
    otherwise: "Ops" = ()


class Once(Struct, frozen=True):
    key: Key
    then: "Ops"


class Draw(Struct, frozen=True):
    """A random table, or the GM's pick from a list."""

    purpose: str
    rows: tuple["Ops", ...]
    dice: Dice | None = None
    spans: tuple[Span | None, ...] = ()


class Mishap(Struct, frozen=True):
    """What good dice bring, and what other dice might. Those count only where they could help."""

    usual: "Ops"
    others: tuple["Ops", ...]


class Call(Struct, frozen=True, eq=False):
    routines: Mapping[str, Routine]
    """One under the empty id, or one for each room that the hero might be in."""


class Arrive(Struct, frozen=True):
    room: str


class Later(Struct, frozen=True):
    """What the GM puts on the agenda."""

    then: "Ops"
    passing: bool = False
    """It is the one round that a move takes."""


class Elapse(Struct, frozen=True):
    minutes: int
    timers: tuple[tuple[int, Routine], ...]
    """How often each timed clock ticks, and what it does then."""
    asleep: bool = False


class Snuff(Struct, frozen=True):
    """The hero's light goes out."""


class Refuse(Struct, frozen=True):
    """The move leads nowhere: the game refuses it, or the run ends in a loss."""


class Unknown(Struct, frozen=True):
    """Something that cannot be followed. If it could bear on a win, the verdict is undecided."""

    what: str
    keys: tuple[Key, ...]


Op = (
    Write
    | Tick
    | When
    | Once
    | Draw
    | Mishap
    | Call
    | Arrive
    | Later
    | Elapse
    | Snuff
    | Refuse
    | Unknown
)
Ops = tuple[Op, ...]


def put(key: Key, value: Value = True) -> Write:
    return Write(key, value)


def add(key: Key, amount: int = 1) -> Write:
    return Write(key, amount, adds=True)


def when(test: Test, then: Ops, otherwise: Ops = ()) -> Ops:
    if test == ALWAYS or then == otherwise:
        return then
    return otherwise if test == NEVER else (When(test, then, otherwise),)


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
        if type(op) is not Write:
            for branch in branches(op):
                yield from walk(branch)


def calls(op: Op) -> tuple[Routine, ...]:
    match op:
        case Call():
            return tuple(op.routines.values())
        case Tick() if op.write.trend != DOWN:
            return (op.full,)
        case Elapse():
            return tuple(routine for _, routine in op.timers)
    return ()


def amount_of(op: Op) -> Amount | None:
    """The figure that it writes, if that depends on the position or the dice."""
    write = op.write if isinstance(op, Tick) else op
    return write.amount if isinstance(write, Write) and isinstance(write.amount, Amount) else None


def own_writes(op: Op) -> tuple[Trend, ...]:
    match op:
        case Write():
            return ((op.key, op.trend),)
        case Tick():
            return ((op.write.key, EITHER if op.repeats else op.write.trend),)
        case Once():
            return ((op.key, UP),)
        case Arrive():
            return ((ROOM, EITHER),)
        case Elapse():
            return (MINUTE, UP), (ROUND, UP)
        case Snuff():
            return ((LIGHT, DOWN),)
        case Refuse():
            return ((REFUSED, UP),)
        case Unknown():
            return tuple((key, EITHER) for key in op.keys)
    return ()


class Footprints:
    """What ops could do, with all the routines that they set off."""

    def __init__(self, body: Callable[[Routine], Ops]) -> None:
        self.body = body
        self._written: dict[Routine, frozenset[Trend]] = {}

    def unfolded(self, ops: Ops) -> list[Op]:
        found, called = list(walk(ops)), set[Routine]()
        for op in found:
            for routine in calls(op):
                if routine not in called:
                    called.add(routine)
                    found += walk(self.body(routine))
        return found

    def writes(self, ops: Ops) -> set[Trend]:
        found: set[Trend] = set()
        for op in walk(ops):
            found.update(own_writes(op))
            for routine in calls(op):
                found |= self.of(routine)
        return found

    def keys(self, move: "Move") -> set[Key]:
        """All that it reads or writes."""
        found = set(dict(reads(move.guard)))
        for op in self.unfolded(move.ops):
            found.update(amount.reads if (amount := amount_of(op)) else (), dict(own_writes(op)))
            found.update(dict(reads(op.test)) if isinstance(op, When) else ())
        return found

    def of(self, routine: Routine) -> frozenset[Trend]:
        if routine not in self._written:
            every = self.unfolded(self.body(routine))
            found = {trend for op in every for trend in own_writes(op)}
            # A clock that fills itself gets the whole command refused.
            if any(isinstance(op, Tick) and op.repeats and routine in calls(op) for op in every):
                found.add((REFUSED, UP))
            self._written[routine] = frozenset(found)
        return self._written[routine]


class Move(Struct, frozen=True, eq=False):
    room: str
    """Empty if it is the same in every room."""
    order: Ids
    guard: Test
    ops: Ops
    cost: float = 1
    """How little a sensible player would like it. A step to the next room is 1."""
    lead_in: tuple[Ids, ...] = ()
    """The talk that must come just before it."""
    sight: bool = False
    """It cannot be done in the dark."""
    luck: bool = False
    """The dice bring it, so it counts only where it could help."""
    to: str = ""
    """Where it leads, if it is a step through an exit."""
    anywhere: bool = False
    """It is one room's form of a move that can be made in all of them."""
    trifling: bool = False
    """It picks up or puts down standard gear, of which the hero may have any amount."""


TRADES = ("buy", "sell", "unpack")
# One finding stands for every way of wasting ivory or Supply, or of resting, in one place.
_ALIKE = (*TRADES, "rest")


Cause = tuple[str, ...]


def cause_of(move: Move) -> Cause:
    """What moves have in common if one finding stands for them all."""
    verb, *about = move.order
    room = "" if move.anywhere or verb in ("act", "guess", "wait") else move.room
    return (
        (room, verb)
        if verb in (*_ALIKE, "wait")
        else (room, "attack" if verb == "wound" else verb, *about)
    )


class How(NamedTuple):
    """What the hero chose, and what the dice showed, for a move to turn out as it did."""

    lit: bool | None = None
    """Whether the hero had a light, if that made any difference."""
    timing: tuple[int, ...] = ()
    """The answers that the hero waited for, such as whether someone on their rounds was here."""
    aside: tuple[str, ...] = ()
    """What the hero put down first."""
    throws: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """The faces that tables and amounts showed, each with the start of its purpose."""
    doubtful: bool = False
    """It needs something that the real game might not allow."""


def commands_for(move: Move, how: How) -> int:
    """The fewest that it could take. A talk may be open already, and `go` uses a key unasked."""
    unlocks = move.order[0] == "open" and move.order[1].startswith("way:")
    return (not unlocks) + len(move.lead_in[1:]) + len(how.aside)


class Deed(NamedTuple):
    room: str
    move: Move
    how: How = How()


class Leg(NamedTuple):
    """One move of a route, and the position after it."""

    room: str
    move: Move
    how: How
    position: Position
