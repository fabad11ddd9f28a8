"""How far off a win would be if nothing gained were ever lost and no door ever shut.

That errs towards yes. So it guides the search, and where it sees no win there is certainly none.
"""

from heapq import heapify, heappop, heappush
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.costs import DOUBT, LUCK
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Scene
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    ROOM,
    UP,
    WON,
    Arrive,
    Change,
    Check,
    Draw,
    Elapse,
    Mishap,
    Move,
    Once,
    Ops,
    Position,
    Test,
    Tick,
    When,
    branches,
    checks,
    routine_of,
    unset,
)

_FREE = 0


class Prospect(NamedTuple):
    cost: float
    moves: frozenset[Move]
    """The moves of that easier game's cheapest win."""


class Outlook:
    """A graph of facts. Each comes true with any one of its causes, or else with all of them."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._causes: list[list[int]] = []
        self._follows: list[list[int]] = []
        self._needed: list[int] = []
        self._cost: list[float] = []
        self._named: dict[object, int] = {}
        self._checks: list[tuple[Check, int]] = []
        self._moves: dict[int, Move] = {}
        self._added: set[Move] = set()
        self._segments: dict[str, int] = {}
        self._node([])
        self._won = self._fact((WON, UP))
        for move in puzzle.moves:
            if move.order[0] == "drop" and move.order[1] not in puzzle.retaken:
                # What is dropped was in hand, and in this easier game still is.
                self._link(_FREE, self._fact((("items", move.order[1]), DOWN)))
            else:
                self._add_move(move)
        for name, ops in puzzle.routines.items():
            self._add_ops(ops, self._fact(name))

    def _node(self, causes: list[int], *, every: bool = True, cost: float = 0) -> int:
        node = len(self._causes)
        self._causes.append([])
        self._follows.append([])
        self._needed.append(len(causes) if every else 1)
        self._cost.append(cost)
        for cause in causes:
            self._link(cause, node)
        return node

    def _link(self, cause: int, node: int) -> None:
        self._causes[node].append(cause)
        self._follows[cause].append(node)

    def _fact(self, name: object) -> int:
        if name not in self._named:
            self._named[name] = self._node([], every=False)
        return self._named[name]

    def _test(self, test: Test) -> int:
        if test is ALWAYS or (isinstance(test, Check) and test.fickle and not test.room):
            return _FREE
        if isinstance(test, Check) and test.room:
            return self._fact(("at", test.room))
        if test not in self._named:
            if isinstance(test, Check):
                ways = [(k, w) for k, way in test.reads for w in ((way,) if way else (UP, DOWN))]
                node = self._node([self._fact(way) for way in ways], every=False)
                self._checks.append((test, node))
            else:
                node = self._node([self._test(part) for part in test.parts], every=test.every)
            self._named[test] = node
        return self._named[test]

    def _add_move(self, move: Move) -> None:
        place = self._fact(("at", move.room)) if move.room else _FREE
        node = self._node([place, self._test(move.guard)], cost=move.cost)
        self._moves[node] = move
        self._added.add(move)
        reads = {trend for check in checks(move.guard) for trend in check.reads}
        changes = [op for op in move.ops if isinstance(op, Change)]
        single = any((key, -op.trend) in reads for op in changes for key in op.keys)
        for op in move.ops:
            if single and isinstance(op, Tick) and op.amount == 1:
                self._add_segment(op, node)
            else:
                self._add_ops((op,), node)

    def _add_segment(self, tick: Tick, cause: int) -> None:
        """A tick that can be had only once fills its clock with the help of others like it."""
        full = self._fact(("full", tick.clock))
        if tick.clock not in self._segments:
            self._segments[tick.clock] = self._node([], every=False)
            self._link(self._segments[tick.clock], full)
        self._link(cause, self._segments[tick.clock])
        self._link(self._node([cause], cost=DOUBT), full)
        self._add_change(tick, cause)

    def _needs(self, position: Position) -> list[int]:
        """How many of its causes each fact waits for."""
        needed, clocks = list(self._needed), self._puzzle.world.adventure.clocks
        for id, node in self._segments.items():
            needed[node] = max(1, clocks[id].segments - int(position.get(("clock", id), 0)))
        return needed

    def _add_ops(self, ops: Ops, cause: int) -> None:
        for op in ops:
            if name := routine_of(op):
                self._link(cause, self._fact(name))
            match op:
                case Change() | Tick():
                    self._add_change(op, cause)
                case Arrive():
                    self._link(cause, self._fact(("at", op.room)))
                case Elapse():
                    for clock in self._puzzle.timers:
                        self._link(self._node([cause], cost=LUCK), self._fact(("time", clock.id)))
                case When():
                    self._add_ops(op.then, self._node([cause, self._test(op.test)]))
                    self._add_ops(op.otherwise, cause)
                case Once():
                    self._link(cause, self._fact((op.key, UP)))
                    self._add_ops(op.then, self._node([cause, self._test(unset(op.key))]))
                case _:
                    for n, branch in enumerate(branches(op)):
                        cost = DOUBT * (n > 0) if isinstance(op, Mishap) else 0
                        cost = LUCK // 2 if isinstance(op, Draw) else cost
                        self._add_ops(branch, self._node([cause], cost=cost) if cost else cause)

    def _add_change(self, op: Change | Tick, cause: int) -> None:
        wraps = isinstance(op, Tick) and self._puzzle.world.adventure.clocks[op.clock].repeats
        for key in op.keys if isinstance(op, Change) else [("clock", op.clock)]:
            for way in (op.trend,) if op.trend and not wraps else (UP, DOWN):
                if key in self._puzzle.wants:
                    self._link(cause, self._fact((key, way)))

    def of(self, position: Position, budget: Budget) -> Prospect | None:
        """None if no win is left."""
        causes = self._spread(position, budget)
        if self._won not in causes:
            return None
        used, waiting, needed = {self._won}, [self._won], self._needs(position)
        while waiting:
            node = waiting.pop()
            if causes[node] >= 0:
                why = self._causes[node] if needed[node] > 1 else [causes[node]]
                if len(why) > needed[node]:
                    why = [each for each in causes if each in why][: needed[node]]
                waiting += (each for each in why if each not in used)
                used.update(why)
        moves = frozenset(self._moves[node] for node in used if node in self._moves)
        return Prospect(sum(self._cost[node] for node in sorted(used)), moves)

    def within_reach(self, position: Position, budget: Budget) -> tuple[set[str], set[Move]]:
        """The rooms that might yet be entered, and the moves that might yet be made."""
        reached = self._spread(position, budget, to_the_end=True)
        rooms = self._puzzle.world.adventure.rooms
        return (
            {room for room in rooms if self._named.get(("at", room)) in reached},
            {move for node, move in self._moves.items() if node in reached},
        )

    def _spread(
        self, position: Position, budget: Budget, to_the_end: bool = False
    ) -> dict[int, int]:
        """Each fact that comes true, cheapest first, with the cause that tipped it."""
        # What has been dropped somewhere new is added when it is first seen there.
        for key in position:
            if (take := self._puzzle.taking(key)) and take not in self._added:
                self._add_move(take)
        scene = Scene(self._puzzle, position, [])
        queue = [(0.0, node, -1) for check, node in self._checks if check.test(scene)]
        queue += [(0.0, _FREE, -1), (0.0, self._fact(("at", position[ROOM])), -1)]
        heapify(queue)
        needed, sums, follows = self._needs(position), list(self._cost), self._follows
        reached: dict[int, int] = {}
        while queue and (to_the_end or self._won not in reached):
            cost, node, cause = heappop(queue)
            if node in reached:
                continue
            reached[node] = cause
            for after in follows[node]:
                needed[after] -= 1
                sums[after] += cost
                if not needed[after]:
                    heappush(queue, (sums[after], after, node))
        budget.spend(1 + len(reached) // 20)
        return reached
