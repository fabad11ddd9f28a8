"""Where in a move each thing is written, and what must hold for it to get that far."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from rushlight.workshop.prove.ops import (
    Arrive,
    Elapse,
    Later,
    Move,
    Once,
    Op,
    Ops,
    Routine,
    Tick,
    When,
    amount_of,
    branches,
    calls,
    own_writes,
)
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import (
    EITHER,
    MINUTE,
    PILES,
    ROOM,
    Check,
    Key,
    Question,
    Test,
    Trend,
    negate,
    reads,
    unset,
    ways,
)

# Routines that call each other could multiply the ways to one write without end.
_MOST_ALIKE = 60
_TIMED = Question(lambda _: True)


class Site(NamedTuple):
    trend: Trend | None
    """None for a branch, whether or not it writes anything."""
    tests: tuple[Test, ...] = ()
    to: str = ""
    """Where it puts the hero."""
    passing: bool = False
    """It comes with the round that the move takes, so waiting would do as well."""

    @property
    def timed(self) -> bool:
        return _TIMED in self.tests


@cache
def _minding(*keys: Key) -> Question:
    return Question(lambda _: True, tuple((key, EITHER) for key in keys))


def _asks(move: Move, tests: tuple[Test, ...]) -> frozenset[Trend]:
    every = tests if move.to else (move.guard, *tests)
    return frozenset(trend for test in every for trend in reads(test))


class Sites:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._asks = cache(_asks)
        self._called: dict[Routine, list[Site]] = {}
        self.of = {
            move: [
                site
                for site in dict.fromkeys(self._in(move.ops))
                if not site.passing or move.order[0] == "wait"
            ]
            for move in puzzle.moves
            if not move.luck
        }
        self._writers: dict[Trend, list[tuple[Move, Site]]] = defaultdict(list)
        for move, sites in self.of.items():
            for site in sites:
                key, way = site.trend or (ROOM, EITHER)
                # Putting a thing down is no way to come by it.
                idle = key[0] in PILES and move.order[0] in ("drop", "hand")
                if key != ROOM and not (idle and not puzzle.is_looked_for(key)):
                    for each in ways(way):
                        self._writers[key, each].append((move, site))

    def writers(self, trend: Trend) -> list[tuple[Move, Site]]:
        key, way = trend
        return [found for each in ways(way) for found in self._writers.get((key, each), ())]

    def behind(self, trends: Iterable[Trend], near: set[str]) -> tuple[set[Trend], set[Move]]:
        """Works back from these changes to the moves that bring them, and to what those need."""
        wanted, moves = set(waiting := list(trends)), set[Move]()
        while waiting:
            for move, site in self.writers(waiting.pop()):
                if move.room in near:
                    moves.add(move)
                    fresh = self._asks(move, site.tests) - wanted
                    wanted |= fresh
                    waiting += fresh
        return wanted, moves

    def _in(self, ops: Ops) -> Iterator[Site]:
        for op in ops:
            read = (_minding(*amount.reads),) if (amount := amount_of(op)) else ()
            for trend in own_writes(op):
                yield Site(trend, read, op.room if isinstance(op, Arrive) else "")
            passing = isinstance(op, Later) and op.passing
            for tests, inner in self._within(op):
                for site in inner:
                    yield Site(site.trend, (*tests, *site.tests), site.to, passing or site.passing)

    def _within(self, op: Op) -> Iterator[tuple[tuple[Test, ...], Iterable[Site]]]:
        tests: tuple[Test, ...] = ()
        match op:
            case When():
                yield (op.test,), (Site(None), *self._in(op.then))
                yield (negate(op.test),), (Site(None), *self._in(op.otherwise))
                return
            case Once():
                tests = (unset(op.key),)
            case Tick(write, segments):
                by = write.amount if isinstance(write.amount, int) else segments
                tests = (Check(write.key, segments - by),)
            case Elapse():
                for every, routine in op.timers:
                    phase = [_minding(MINUTE)] if op.minutes % every else []
                    yield (_TIMED, *phase), self._call(routine)
                return
        for branch in branches(op):
            yield tests, self._in(branch)
        for routine in calls(op):
            yield tests, self._call(routine)

    def _call(self, routine: Routine) -> list[Site]:
        if routine not in self._called:
            self._called[routine] = []
            alike: dict[Trend | None, list[Site]] = defaultdict(list)
            for site in dict.fromkeys(self._in(self._puzzle.routines.get(routine, ()))):
                alike[site.trend].append(site)
            self._called[routine] = [s for each in alike.values() for s in each[:_MOST_ALIKE]]
        return self._called[routine]
