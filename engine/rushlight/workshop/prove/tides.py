"""Clocks that come round for ever, whatever the hero does, and only open and shut ways.

A hero who loses nothing by waiting can make a move at whichever point of the round suits it. So
the clock need not be followed: a move is possible if it is at any point.
"""

from itertools import islice
from typing import NamedTuple

from rushlight.content.adventure import Clock
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import (
    Call,
    Elapse,
    How,
    Later,
    Move,
    Op,
    Ops,
    Tick,
    When,
    Write,
    own_writes,
    walk,
)
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Scene, outcomes
from rushlight.workshop.prove.terms import (
    ALWAYS,
    MINUTE,
    NEVER,
    ROUND,
    UP,
    Join,
    Key,
    Position,
    Question,
    Test,
    all_of,
    any_of,
    checks,
    reads,
)

_LONGEST_ROUND = 1440
# It always holds, but the real hero may have to wait for it.
_AWAITED = Question(lambda scene: not scene.bides("tide", 1), free=True)


class Tide(NamedTuple):
    clock: Clock
    keys: frozenset[Key]
    """The clock and all that it changes."""
    points: list[Scene]
    """How those stand at each point of its round."""

    def awaited(self, guard: Test) -> Test:
        """The guard for a hero who waits. It is left as it is if that cannot be worked out."""
        asked = [check for check in checks(guard) if not self.keys.isdisjoint(dict(check.reads))]
        # Two things that must each be waited for may never come together.
        if not asked or any(isinstance(c, Question) and c.free for c in checks(guard)):
            return guard
        if not all(self._decides(check) for check in asked):
            return guard
        each = dict.fromkeys(self._at(point, guard) for point in self.points)
        return all_of(any_of(*each), _AWAITED)

    def _decides(self, test: Test) -> bool:
        loose = any(isinstance(check, Question) and check.loose for check in checks(test))
        return bool(reads(test)) and self.keys.issuperset(dict(reads(test))) and not loose

    def _at(self, point: Scene, test: Test) -> Test:
        if not isinstance(test, Join):
            return (ALWAYS if test.holds(point) else NEVER) if self._decides(test) else test
        parts = tuple(self._at(point, part) for part in test.parts)
        if test.about:
            return Join(test.every, parts, test.about)
        return all_of(*parts) if test.every else any_of(*parts)


def tide_of(exact: Puzzle, clock: Clock) -> Tide | None:
    """None unless it goes round by itself, back to how it began."""
    if not clock.repeats or clock.when:
        return None
    tick = Move("", ("wait",), ALWAYS, exact.relevance.slice((exact.translator.tick(clock.id, 1),)))
    own = exact.footprints.unfolded(tick.ops)
    keys = frozenset(key for op in own for key, _ in own_writes(op))
    if exact.footprints.keys(tick) != keys or not all(
        isinstance(op, Write | Tick | When) for op in own
    ):
        return None
    if _is_meddled_with(exact, clock, keys):
        return None
    points: list[Position] = [exact.laid_out]
    while len(points) * clock.every <= _LONGEST_ROUND:
        # Dice, or anything else that could go two ways, would make it no fixed round.
        legs = list(islice(outcomes(exact, points[-1], tick, Budget(10**9)), 2))
        if len(legs) != 1 or legs[0].how != How():
            return None
        if legs[0].position == points[0]:
            return Tide(clock, keys, [Scene(exact, point) for point in points])
        points.append(legs[0].position)
    return None


def _is_meddled_with(exact: Puzzle, clock: Clock, keys: frozenset[Key]) -> bool:
    """Whatever winds it on only brings it to another point of the same round."""
    full = exact.translator.tick(clock.id, 1).full

    def meddles(op: Op) -> bool:
        winds = isinstance(op, Tick) and op.full is full and op.write.trend == UP
        return not winds and not keys.isdisjoint(dict(own_writes(op)))

    routines = (ops for routine, ops in exact.routines.items() if routine is not full)
    every = (*(move.ops for move in exact.relevance.moves), *routines)
    return any(meddles(op) for ops in every for op in walk(ops))


def can_be_awaited(puzzle: Puzzle, tides: list[Tide]) -> bool:
    """Whether a puzzle made without them has no more need of them, and waiting is free."""
    if any(key in puzzle.wants for tide in tides for key in tide.keys):
        return False
    step, world = puzzle.translator.round, puzzle.world
    if puzzle.bounds.most_asked.get(MINUTE) or ROUND in puzzle.wants:
        return False
    if puzzle.timed and step % puzzle.bounds.period:
        return False
    rooms = {move.room for move in puzzle.moves if _AWAITED in checks(move.guard)}
    for room in puzzle.translator.rooms if "" in rooms else rooms:
        # A longer wait could skip the very point that is wanted.
        if (60 if world.place(room).area.wild else step) > min(t.clock.every for t in tides):
            return False
        waits = (move for move in puzzle.moves_in[room] if move.order == ("wait",))
        if not all(_is_idle(puzzle, move.ops, room) for move in waits):
            return False
    return True


def _is_idle(puzzle: Puzzle, ops: Ops, room: str) -> bool:
    def is_idle(op: Op) -> bool:
        match op:
            case Later():
                return _is_idle(puzzle, op.then, room)
            case Elapse():
                return all(_is_idle(puzzle, puzzle.routines[each], room) for _, each in op.timers)
            case Call() if "" not in op.routines:
                return not puzzle.routines[op.routines[room]]
        return False

    return all(map(is_idle, ops))
