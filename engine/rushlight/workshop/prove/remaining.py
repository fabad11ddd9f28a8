"""What still bears on winning, once some things have been settled for good."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import Move, Once, Tick, own_writes
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    MINUTE,
    NEVER,
    ROOM,
    ROUND,
    UP,
    WON,
    Check,
    Join,
    Key,
    Position,
    Test,
    Trend,
    checks,
    join,
    reads,
    ways,
)

# Nothing changes these but a move that says so.
_SETTLING = ("var", "done", "ran", "open", "found", "foes", "slain", "visits", "clock", "stock")
Settled = frozenset[tuple[Check, bool]]


class Rest(NamedTuple):
    wanted: set[Trend]
    """The changes that could help; or in a whole puzzle, that could make any difference."""
    keys: set[Key]
    guards: frozenset[tuple[Move, Test]]
    """What is left of the guard of each move that could bring one."""


class Remaining:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle, self._budget = puzzle, budget
        self._written: set[Trend] = set()
        self._writers: dict[Trend, list[Move]] = defaultdict(list)
        self.writes: dict[Move, set[Key]] = {}
        for move in puzzle.moves:
            trends = {(k, w) for k, way in puzzle.footprints.writes(move.ops) for w in ways(way)}
            self._written |= trends
            self.writes[move] = {family(key) for key, _ in trends}
            for key, way in {(family(key), way) for key, way in trends}:
                self._writers[key, way].append(move)
        every = (check for move in puzzle.moves for check in checks(move.guard))
        self._checks = {c for c in every if isinstance(c, Check) and c.key[0] in _SETTLING}
        self.left = cache(self._left)

    def settled(self, position: Position, varying: Collection[Key]) -> Settled:
        """The tests that can never come out otherwise again, each with how it comes out."""
        reached = ((check, position.get(check.key, 0) >= check.least) for check in self._checks)
        return frozenset(
            (check, high == check.truth)
            for check, high in reached
            if check.key not in varying and (check.key, DOWN if high else UP) not in self._written
        )

    def after(self, position: Position, varying: Collection[Key]) -> Rest:
        return self.left(self.settled(position, varying))

    def _left(self, settled: Settled) -> Rest:
        puzzle, known, guards = self._puzzle, dict(settled), dict[Move, Test]()
        sure = (WON, ROOM, MINUTE, ROUND, *puzzle.relevance.steering)
        waiting = [(key, way) for key in sure for way in (UP, DOWN)]
        wanted: set[Trend] = set()
        while waiting:
            key, way = waiting.pop()
            for trend in (
                (family(key), w) for w in ((UP, DOWN) if puzzle.whole is puzzle else ways(way))
            ):
                if trend not in wanted:
                    wanted.add(trend)
                    for move in (each for each in self._writers[trend] if each not in guards):
                        guards[move] = guard = _folded(move.guard, known)
                        waiting += (*reads(guard), *self._counts(move)) if guard != NEVER else ()
        self._budget.spend(1 + len(guards) // 8)
        return Rest(wanted, {key for key, _ in wanted}, frozenset(guards.items()))

    def _counts(self, move: Move) -> list[Trend]:
        """What it does rests on its own clocks, and on whether it has been done before."""
        every = self._puzzle.footprints.unfolded(move.ops)
        keys = (key for op in every if isinstance(op, Once | Tick) for key, _ in own_writes(op))
        return [(key, way) for key in keys for way in self._puzzle.relevance.ways(key)]


def _folded(test: Test, known: dict[Check, bool]) -> Test:
    if isinstance(test, Join):
        return join(test.every, *(_folded(part, known) for part in test.parts))
    if isinstance(test, Check) and test in known:
        return ALWAYS if known[test] else NEVER
    return test
