"""Finding near dead ends by working back from the harm, however much else the hero could do."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.errands import Errand, Errands, Legs
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.lapses import in_all
from rushlight.workshop.prove.ops import Cause, Move, cause_of
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import Scene
from rushlight.workshop.prove.terms import (
    ALWAYS,
    EITHER,
    MINUTE,
    ROOM,
    ROUND,
    Check,
    Join,
    Key,
    Position,
    Question,
    Test,
    conjuncts,
    join,
    negate,
    reads,
)

# How many times less of the work goes to an errand that seems harmless, and to each further one.
_SLIGHT, _FURTHER = 16, 2
_LONGEST_TURN = 10_000
_LOOKING = 0.25
"""The share of the work that goes on searching for a win where the estimate sees one."""


class _Task(NamedTuple):
    errand: Errand
    running: Iterator[Legs | None]
    slowness: int


class Harms:
    """Each branch of each move that may do harm is an errand, and so is spoiling each thing that
    the easiest win rests on. If a win is left after one, the next errands are to do as much harm
    and also spoil something that this win rests on, and so on.

    Errands take turns, so that one which cannot be done holds up no other.
    """

    def __init__(self, judge: Judge, start: Position, budget: Budget) -> None:
        self._puzzle = puzzle = judge.puzzle.whole
        self._judge, self._start, self._budget = judge, start, budget
        self._errands, self._order, self._rank = Errands(puzzle, start, budget), count(), 0
        self._queue: list[tuple[int, int, _Task]] = []
        self._set: set[object] = set()
        self._unsure: list[tuple[bool, int, Legs]] = []
        """Routes after which only a search could tell that no win is left."""
        self._needs: dict[Mark, list[Test] | None] = {}
        self._first = self._rests_on(start) or []
        self._vital = {family(key) for key in _keys(self._first)}
        self._strands = cache(lambda room: self._way_back(start | {ROOM: room}) is None)
        for errand, rooms in self._branches():
            vital = self._vital.intersection(map(family, errand.signs)) - puzzle.restless
            self._add(errand, 1 if vital or any(map(self._strands, rooms)) else _SLIGHT)
        self._go_further(Errand(()), self._first, start, 1)

    def search(self, until: int) -> Iterator[Legs]:
        """Routes that leave no win, though it may have been lost before their last move."""
        budget, began, looking = self._budget, self._budget.used, 0
        while (self._queue or self._unsure) and budget.used < until and not budget.is_crowded:
            since, lost = budget.used, None
            look = self._unsure and (not self._queue or looking < _LOOKING * (since - began))
            with budget.at_most(_LONGEST_TURN):
                lost = self._look_closer() if look else self._take_turn()
            looking += budget.used - since if look else 0
            yield from [lost] if lost else []

    def _take_turn(self) -> Legs | None:
        (self._rank, _, task), since = heappop(self._queue), self._budget.used
        for legs in task.running:
            rank = self._rank + (self._budget.used - since) * task.slowness
            heappush(self._queue, (rank, next(self._order), task))
            return legs if legs and self._is_plainly_lost(task, legs) else None
        return None

    def _look_closer(self) -> Legs | None:
        legs = heappop(self._unsure)[-1]
        return legs if self._judge.glance(legs[-1].position, self._budget) == Verdict.LOST else None

    # Setting errands

    def _add(self, errand: Errand, slowness: int) -> None:
        if (same := (frozenset(errand.tests), *errand[1:])) not in self._set:
            self._set.add(same)
            task = _Task(errand, self._errands.run(errand), slowness)
            heappush(self._queue, (self._rank + slowness, next(self._order), task))

    def _branches(self) -> Iterator[tuple[Errand, set[str]]]:
        """Each with the rooms in which it may leave the hero."""
        hurts = self._judge.gains.hurts
        found: dict[tuple[Cause, tuple[Test, ...]], tuple[dict[Move, None], set[Key], set[str]]]
        found = defaultdict(lambda: ({}, set(), set()))
        for move, sites in self._errands.sites.of.items():
            for site in (
                sites if self._judge.may_forfeit(move) and not self._is_stroll(move) else ()
            ):
                key = site.trend[0] if site.trend and hurts(*site.trend) else None
                if (key or site.to or not site.trend) and (
                    not site.timed or move.order[0] == "wait"
                ):
                    moves, signs, rooms = found[cause_of(move), site.tests]
                    moves[move] = None
                    signs.update([key] if key and key not in (MINUTE, ROUND) else [])
                    rooms.update([site.to] if site.to else [])
        for (_, tests), (moves, signs, rooms) in found.items():
            places = frozenset(move.room for move in moves)
            places = frozenset() if "" in places else places
            yield Errand(tests, tuple(moves), places, frozenset(signs)), rooms

    def _is_stroll(self, move: Move) -> bool:
        shape = self._puzzle.shape
        backs = self._puzzle.steps_back(move)
        return shape(move).mere and any(shape(b).mere and b.guard == ALWAYS for b in backs)

    def _go_further(
        self, done: Errand, needs: Iterable[Test], end: Position, slowness: int
    ) -> None:
        for need in needs:
            # To leave a thing lying about does no harm, unless the hero is then cut off from it.
            for test in dict.fromkeys((self._ruin(need, end), *[negate(need)][: len(done.rooms)])):
                tests = *done.tests, test
                passing = bool(done.tests) and not self._puzzle.restless.isdisjoint(_keys(tests))
                self._add(done._replace(tests=tests), slowness * (_SLIGHT if passing else 1))

    def _ruin(self, need: Test, position: Position) -> Test:
        if isinstance(need, Join):
            return join(not need.every, *(self._ruin(part, position) for part in need.parts))
        if isinstance(need, Check) and need.truth and family(need.key) in self._puzzle.loose:
            return _fewer(family(need.key), max(1, in_all(position, family(need.key))))
        return negate(need)

    # What is left after one

    def _is_plainly_lost(self, task: _Task, legs: Legs) -> bool:
        """If it is not, it sets the next errands."""
        puzzle, errand, (room, move, _, end) = self._puzzle, task.errand, legs[-1]
        scene, mark = Scene(puzzle, end), puzzle.mark(end)
        if fresh := mark not in self._needs:
            unspoilt = all(need.holds(scene) for need in self._first)
            back = self._way_back(end) if unspoilt else None
            self._needs[mark] = self._rests_on(end) if back is None else back
        if (needs := self._needs[mark]) is None:
            return True
        if fresh:
            changed = {family(key) for key, _ in end.items() ^ self._start.items()}
            heappush(self._unsure, (changed.isdisjoint(self._vital), next(self._order), legs))
        if errand.moves:
            moved = end[ROOM] != room and move in errand.moves
            errand = Errand((), (), frozenset([end[ROOM]] if moved else []))
            # The estimate cannot count, so it does not see that the same again may be too much.
            before = legs[-2].position if legs[1:] else self._start
            for key in sorted(task.errand.signs & puzzle.counted):
                if (now := end.get(key, 0)) != (old := before.get(key, 0)):
                    need = Check(key, now + (now > old), now < old)
                    self._go_further(errand, [need], end, task.slowness * _FURTHER)
            self._go_further(errand, needs if moved else (), end, 1)
        else:
            others = (need for need in needs if errand.rooms or need not in self._first)
            self._go_further(errand, others, end, task.slowness * _FURTHER)
        return False

    def _rests_on(self, position: Position) -> list[Test] | None:
        return self._judge.estimator.rests_on(self._judge.puzzle.project(position), self._budget)

    def _way_back(self, position: Position) -> list[Test] | None:
        """What a walk back to the start rests on, if there is one."""
        scene, home = Scene(self._puzzle, position), self._start[ROOM]
        ways: dict[str, list[Test]] = {position[ROOM]: []}
        for room in (rooms := list(ways)):
            for step in () if home in ways else self._puzzle.steps_from[room]:
                if step.to not in ways and step.guard.holds(scene):
                    ways[step.to] = [*ways[room], *conjuncts(step.guard)]
                    rooms.append(step.to)
        self._budget.spend(1 + len(ways) // 8)
        return ways.get(home)


def _keys(tests: Iterable[Test]) -> set[Key]:
    return {key for test in tests for key, _ in reads(test)}


@cache
def _fewer(held: Key, than: int) -> Question:
    return Question(lambda scene: in_all(scene.position, held) < than, ((held, EITHER),))
