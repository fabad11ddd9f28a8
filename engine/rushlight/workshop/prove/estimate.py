"""How far off a win would be if nothing gained were ever lost and no door ever shut.

That errs towards yes. So it guides the search, and where it sees no win there is certainly none.
"""

from collections import defaultdict
from heapq import heapify, heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.costs import DOUBT, LUCK
from rushlight.workshop.prove.ops import (
    Arrive,
    Call,
    Draw,
    Elapse,
    Later,
    Mishap,
    Move,
    Once,
    Op,
    Ops,
    Tick,
    When,
    add,
    branches,
    calls,
    own_writes,
)
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Scene
from rushlight.workshop.prove.terms import (
    DOWN,
    PILES,
    ROOM,
    UP,
    WON,
    Check,
    Join,
    Key,
    Position,
    Question,
    Test,
    checks,
    negate,
    reads,
    unset,
    untold,
    ways,
)

_FREE = 0


class Estimate(NamedTuple):
    cost: float
    moves: frozenset[Move]
    """The moves of that easier game's cheapest win."""


class Estimator:
    """A graph of facts. Each comes true with any one of its causes, or else with all of them."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._causes: list[list[int]] = []
        self._follows: list[list[int]] = []
        self._needed: list[int] = []
        self._cost: list[float] = []
        self._named: dict[object, int] = {}
        self._checks: list[tuple[Check | Question, int]] = []
        self._tests: dict[int, Test] = {}
        self._moves: dict[int, Move] = {}
        self._added: set[Move] = set()
        self._takes: dict[Key, list[int]] = defaultdict(list)
        self._counts: dict[Check, int] = {}
        """For each test of how many are held, the fact that enough piles have been picked up."""
        self._segments: dict[Key, tuple[int, int]] = {}
        self._node([])
        self._won = self._fact((WON, UP))
        for key in sorted(puzzle.loose):
            self._link(_FREE, self._fact((key, DOWN)))
        for move in puzzle.moves:
            self._add_move(move)
        for routine, ops in puzzle.routines.items():
            self._add_ops(ops, self._fact(routine))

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
        if isinstance(test, Question) and (
            test.free or test.loose or any(k == ROOM or k == ("minute",) for k, _ in test.reads)
        ):
            return _FREE
        if isinstance(test, Join):
            if test.every and not test.parts:
                return _FREE
            node = self._node([self._test(part) for part in test.parts], every=test.every)
            self._tests |= {} if test.every else {node: test}
            return node
        if test not in self._named:
            changes = [self._fact((key, each)) for key, way in test.reads for each in ways(way)]
            if isinstance(test, Check) and test.truth and test.key[0] == "items":
                self._counts[test] = self._node([], every=False)
                changes = [self._fact((test.key, "given")), self._counts[test]]
                for take in self._takes[test.key]:
                    self._link(take, self._counts[test])
            self._named[test] = node = self._node(changes, every=False)
            self._checks.append((test, node))
            self._tests[node] = test
            if untold(test):
                self._named[test] = self._node([node], cost=DOUBT)
        return self._named[test]

    def _add_move(self, move: Move) -> None:
        place = self._fact(("at", move.room)) if move.room else _FREE
        node = self._node([place, self._test(move.guard)], cost=move.cost)
        self._moves[node] = move
        self._added.add(move)
        read = reads(move.guard)
        single = any((key, -way) in read for op in move.ops for key, way in own_writes(op) if way)
        for op in move.ops:
            if single and isinstance(op, Tick) and op.write.amount == 1:
                self._add_segment(op, node)
            elif move.order[0] == "take" and op == add(("items", move.order[1])):
                self._add_take(move, node)
            else:
                self._add_op(op, node)

    def _add_take(self, take: Move, node: int) -> None:
        """It gives no more than lies there, unless more can come to."""
        held = "items", take.order[1]
        self._link(node, self._fact((held, UP)))
        self._takes[held].append(node)
        for test, enough in self._counts.items():
            if test.key == held:
                self._link(node, enough)
        for pile in (key for key, _ in reads(take.guard) if key[0] in PILES):
            self._link(self._node([node, self._fact((pile, UP))]), self._fact((held, "given")))

    def _add_segment(self, tick: Tick, cause: int) -> None:
        """A tick that can be had only once fills its clock with the help of others like it."""
        full, key = self._fact(tick.full), tick.write.key
        if key not in self._segments:
            self._segments[key] = self._node([], every=False), tick.segments
            self._link(self._segments[key][0], full)
        self._link(cause, self._segments[key][0])
        self._link(self._node([cause], cost=DOUBT), full)
        self._add_writes(tick, cause)

    def _needs(self, position: Position) -> list[int]:
        """How many of its causes each fact waits for."""
        needed = list(self._needed)
        for key, (node, segments) in self._segments.items():
            needed[node] = max(1, segments - position.get(key, 0))
        piles = defaultdict(list)
        for key, count in position.items():
            if key[0] in PILES:
                piles[key[1]].append(count)
        for test, node in self._counts.items():
            sums = accumulate(sorted(piles[test.key[1]], reverse=True))
            short = test.least - position.get(test.key, 0)
            needed[node] = 1 + sum(total < short for total in sums)
        return needed

    def _add_ops(self, ops: Ops, cause: int, cost: float = 0) -> None:
        cause = self._node([cause], cost=cost) if cost and ops else cause
        for op in ops:
            self._add_op(op, cause)

    def _add_op(self, op: Op, cause: int) -> None:
        self._add_writes(op, cause)
        match op:
            case Arrive():
                self._link(cause, self._fact(("at", op.room)))
            case When():
                self._add_ops(op.then, self._node([cause, self._test(op.test)]))
                self._add_ops(op.otherwise, self._node([cause, self._test(negate(op.test))]))
            case Once():
                self._add_ops(op.then, self._node([cause, self._test(unset(op.key))]))
            case Later():
                self._add_ops(op.then, cause)
            case Draw() | Mishap():
                for n, branch in enumerate(branches(op)):
                    self._add_ops(
                        branch, cause, LUCK // 2 if isinstance(op, Draw) else DOUBT if n else 0
                    )
            case Call() if "" not in op.routines:
                if op not in self._named:
                    for room, routine in op.routines.items():
                        self._link(
                            self._node([self._fact(op), self._fact(("at", room))]),
                            self._fact(routine),
                        )
                self._link(cause, self._fact(op))
            case _:
                for routine in calls(op):
                    self._link(
                        self._node([cause], cost=LUCK) if isinstance(op, Elapse) else cause,
                        self._fact(routine),
                    )

    def _add_writes(self, op: Op, cause: int) -> None:
        for key, way in own_writes(op):
            for each in ways(way) if key != ROOM else ():
                self._link(cause, self._fact((key, each)))
            if key[0] == "items" and way != DOWN:
                self._link(cause, self._fact((key, "given")))
            if key[0] == "foes":
                for temper in ("angry", "calm"):
                    self._link(cause, self._fact(((temper, *key[1:]), DOWN)))

    def of(self, position: Position, budget: Budget) -> Estimate | None:
        """None if no win is left."""
        if not (used := self._used(position, budget)):
            return None
        moves = frozenset(self._moves[node] for node in used if node in self._moves)
        return Estimate(sum(self._cost[node] for node in sorted(used)), moves)

    def rests_on(self, position: Position, budget: Budget) -> list[Test] | None:
        """The tests that hold now, and that the cheapest win counts on. None if no win is left."""
        if not (used := self._used(position, budget)):
            return None
        scene = Scene(self._puzzle, position)
        held = [test for test in self._tests_among(used) if test.holds(scene)]
        parts = {part for test in held if isinstance(test, Join) for part in checks(test)}
        return [test for test in held if test not in parts]

    def tests_for(self, position: Position, budget: Budget) -> list[Test]:
        """Each plain test that the cheapest win must pass."""
        tests = self._tests_among(self._used(position, budget))
        return [test for test in tests if not isinstance(test, Join)]

    def _tests_among(self, nodes: set[int]) -> list[Test]:
        return [self._tests[node] for node in sorted(nodes) if node in self._tests]

    def _used(self, position: Position, budget: Budget) -> set[int]:
        causes = self._spread(position, budget)
        if self._won not in causes:
            return set()
        used, waiting, needed = {self._won}, [self._won], self._needs(position)
        while waiting:
            node = waiting.pop()
            if causes[node] >= 0:
                why = self._causes[node] if needed[node] > 1 else [causes[node]]
                if len(why) > needed[node]:
                    why = [each for each in causes if each in why][: needed[node]]
                waiting += (each for each in why if each not in used)
                used.update(why)
        return used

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
        for takes in self._puzzle.takes_in(position).values():
            for take in takes:
                if take not in self._added:
                    self._add_move(take)
        scene = Scene(self._puzzle, position)
        queue = [(0.0, node, -1) for check, node in self._checks if check.holds(scene)]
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
        budget.spend(1 + (len(reached) + len(self._checks)) // 24)
        return reached
