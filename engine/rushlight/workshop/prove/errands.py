"""Bringing one thing about within a few commands, with no thought for anything else."""

from collections import defaultdict, deque
from collections.abc import Collection, Generator, Iterable, Iterator
from functools import cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.ops import Leg, Move, commands_for
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.sites import Sites
from rushlight.workshop.prove.terms import (
    DOWN,
    EITHER,
    REFUSED,
    ROOM,
    WON,
    Check,
    Join,
    Key,
    Position,
    Test,
    Trend,
    all_of,
    any_of,
    reads,
)

NEAR = 10
"""Dead ends within this many commands are sought before the far ones."""
_DEEPEST, _MOST_MEANS = 2, 4
Legs = tuple[Leg, ...]


class Errand(NamedTuple):
    """To make one of the moves while the tests hold; or with no moves, only to have them hold."""

    tests: tuple[Test, ...]
    moves: tuple[Move, ...] = ()
    rooms: frozenset[str] = frozenset()
    """Where it is done. Anywhere, if there are none."""
    signs: frozenset[Key] = frozenset()
    """What changes if the tests held, as they may have for only a part of the move."""


class Errands:
    """Only moves that lead to what an errand needs are tried, and positions that differ in nothing
    else count as one. A route is left once the walk that remains would make it too long.
    """

    def __init__(self, puzzle: Puzzle, start: Position, budget: Budget) -> None:
        self._puzzle, self._start, self._budget = puzzle, start, budget
        self.sites = Sites(puzzle)
        self._onward: dict[str, set[str]] = defaultdict(set)
        self._back: dict[str, set[str]] = defaultdict(set)
        self._travels: set[Move] = set()
        for move, sites in self.sites.of.items():
            for to in {site.to for site in sites if site.to}:
                self._travels.add(move)
                for room in [move.room] if move.room else puzzle.moves_in:
                    self._onward[room].add(to)
                    self._back[to].add(room)
        self._from_start = _distances([start[ROOM]], self._onward)
        self._walks, self._means = cache(self._walks_to), cache(self._means_to)

    def _walks_to(self, rooms: frozenset[str]) -> dict[str, int]:
        """The fewest steps, were every door open, from each room not too far out of the way."""
        left = _distances(rooms or self._from_start, self._back)
        return {
            r: left[r] for r, n in self._from_start.items() if n + left.get(r, NEAR + 1) <= NEAR
        }

    def run(self, errand: Errand) -> Iterator[Legs | None]:
        """Routes that do it, or seem to. None is a pause, in which to get on with other errands."""
        if self._start[ROOM] not in (walks := self._walks(errand.rooms)):
            return
        near, scene = {"", *walks}, Scene(self._puzzle, self._start)
        guards = [move.guard for move in errand.moves if move.room in near]
        for test in errand.tests if not errand.moves else ():
            writers = (move for trend in reads(test) for move, _ in self.sites.writers(trend))
            loose = any(key in self._puzzle.loose for key, _ in reads(test))
            if not (loose or test.holds(scene) or any(move.room in near for move in writers)):
                return
        trends = {trend for test in (*errand.tests, *guards) for trend in reads(test)}
        # Doors are left alone until it is plain that it cannot be done without them.
        while True:
            wanted, moves = self.sites.behind(trends, near)
            self._budget.spend(1 + len(moves) // 8)
            barred: set[Move] = set()
            if (yield from self._search(errand, wanted, moves, barred)):
                return
            trends = wanted.union(*map(self._bars, barred))
            if trends == wanted:
                return

    def _bars(self, move: Move) -> Iterator[Trend]:
        yield from reads(move.guard)
        for site in self.sites.of.get(move, ()):
            if site.trend and site.trend[0] in (REFUSED, ROOM):
                yield from ((key, EITHER) for test in site.tests for key, _ in reads(test))

    def _search(
        self, errand: Errand, wanted: set[Trend], moves: set[Move], barred: set[Move]
    ) -> Generator[Legs | None, None, bool]:
        """Whether it was done. `barred` gains the moves that could not be made."""
        puzzle, walks, order = self._puzzle, self._walks(errand.rooms), count()
        minded = {ROOM, *(family(key) for key, _ in wanted)}
        asked = (trend for test in errand.tests for trend in reads(test))
        drops = list(dict.fromkeys(k for k, way in asked if way == DOWN and k in puzzle.loose))
        tried = {*moves, *errand.moves, *self._travels}
        guards = [any_of(*(move.guard for move in errand.moves[:_MOST_MEANS]))] * bool(errand.moves)
        aim = all_of(*errand.tests, *guards)
        queue: list[tuple[int, int, int, Legs]] = [(0, 0, 0, ())]
        fewest: dict[object, int] = {}
        hinted, kept = False, 0
        while queue:
            _, _, commands, legs = heappop(queue)
            position = legs[-1].position if legs else self._start
            for move in self._moves(position, tried, minded, drops):
                ends = [
                    end
                    for end in outcomes(puzzle, position, move, self._budget)
                    if not (end.how.doubtful or WON in end.position)
                ]
                if not ends or (move.to and ends[0].position[ROOM] != move.to):
                    barred.add(move)
                for end in ends:
                    after, used = end.position, commands + commands_for(move, end.how)
                    route = (*legs, Leg(position[ROOM], move, end.how, after))
                    if used <= NEAR and self._is_done(errand, position, move, end):
                        yield route
                        self._budget.kept -= kept
                        return True
                    if used <= NEAR and not hinted and _changes(end, errand.signs):
                        hinted = True
                        yield route
                    left = walks.get(after[ROOM], NEAR + 1)
                    mark = frozenset(each for each in after.items() if family(each[0]) in minded)
                    if used + left + bool(errand.moves) <= NEAR and used < fewest.get(mark, NEAR):
                        fewest[mark] = used
                        kept += self._budget.keep(after, len(after) // 4)
                        scene = Scene(puzzle, after)
                        guess = left + self._gap(aim, scene, _DEEPEST)
                        heappush(queue, (used + 2 * guess, next(order), used, route))
            yield None
        self._budget.kept -= kept
        return False

    def _moves(
        self, position: Position, tried: set[Move], minded: set[Key], drops: list[Key]
    ) -> Iterator[Move]:
        puzzle, room = self._puzzle, position[ROOM]
        yield from filter(tried.__contains__, (*puzzle.moves_in[room], *puzzle.moves_in[""]))
        for take in puzzle.takes_in(position)[room]:
            if take in tried or ("items", take.order[1]) in minded:
                yield take
        yield from puzzle.plain_drops(room, (key for key in drops if key in position))

    def _is_done(self, errand: Errand, before: Position, move: Move, end: Outcome) -> bool:
        scenes = [Scene(self._puzzle, end.position)]
        if errand.moves:
            scenes.append(Scene(self._puzzle, before))
            # What waiting brings, so may anything that takes time.
            fits = move in errand.moves or (errand.signs and errand.moves[0].order[0] == "wait")
            # To be carried off is harm enough, whatever else an arrival could have changed.
            moved = move in errand.moves and end.position[ROOM] != before[ROOM]
            there = bool(fits) and (not errand.signs or moved or _changes(end, errand.signs))
        else:
            there = not errand.rooms or end.position[ROOM] in errand.rooms
        return there and all(any(not self._gap(test, s) for s in scenes) for test in errand.tests)

    def _gap(self, test: Test, scene: Scene, depth: int = 0) -> int:
        """A guess at the commands that would meet it, with those that make the first possible."""
        if isinstance(test, Join):
            gaps = (self._gap(part, scene, depth) for part in test.parts)
            return sum(gaps) if test.every else min(gaps, default=NEAR)
        if getattr(test, "free", False) or test.holds(scene):
            return 0
        steps = 1
        if isinstance(test, Check):
            short = test.least - int(scene.position.get(test.key, 0))
            steps = min(NEAR, short if test.truth else 1 - short)
        means = self._means(test) if depth else ()
        return 1 + steps + min((self._gap(each, scene, depth - 1) for each in means), default=0)

    def _means_to(self, test: Test) -> list[Test]:
        """What each way of meeting it needs in turn. Nothing, if there are many."""
        writers = [found for trend in reads(test) for found in self.sites.writers(trend)]
        means = dict.fromkeys(all_of(move.guard, *site.tests) for move, site in writers)
        return list(means) if len(means) <= _MOST_MEANS else []


def _changes(end: Outcome, keys: Collection[Key]) -> bool:
    return any(key in keys and end.position.get(key, 0) != old for key, old in end.before.items())


def _distances(rooms: Iterable[str], links: dict[str, set[str]]) -> dict[str, int]:
    found = dict.fromkeys(rooms, 0)
    waiting = deque(found)
    while waiting and found[room := waiting.popleft()] < NEAR:
        for other in links[room] - found.keys():
            found[other] = found[room] + 1
            waiting.append(other)
    return found
