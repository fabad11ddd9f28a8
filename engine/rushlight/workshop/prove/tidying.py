"""Taking the needless deeds and doublings back out of a winning route."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count, takewhile

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.costs import DOUBT
from rushlight.workshop.prove.ops import Leg, Move
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Scene, follow
from rushlight.workshop.prove.terms import MINUTE, ROOM, ROUND, WON, Position

_WORK = 15_000


def tidied(puzzle: Puzzle, start: Position, legs: list[Leg]) -> list[Leg]:
    """Leaves out one deed, or makes it at another point, for as long as that is any better."""
    budget, walker = Budget(10**9), _Walker(puzzle, start)
    timers = {ROOM, MINUTE, ROUND, *(("clock", clock.id) for clock in puzzle.world.timed_clocks)}
    befores = (start, *(leg.position for leg in legs))
    deeds = [
        leg
        for leg, before in zip(legs, befores, strict=False)
        if not leg.move.to or {key for key, _ in leg.position.items() ^ before.items()} - timers
    ]
    improved = True
    while improved and budget.used < _WORK:
        improved = False
        for other in _changes(deeds):
            if (route := walker.route(other, _cost(legs), budget)) is not None:
                deeds, legs, improved = other, route, True
            if improved or budget.used > _WORK:
                break
    return legs


def without_detours(puzzle: Puzzle, start: Position, legs: list[Leg]) -> list[Leg]:
    """Leaves out each walk that only comes back to where it began, if the win does not need it."""
    budget, first = Budget(10**9), 0
    while first < len(legs) and budget.used < _WORK:
        walk = list(takewhile(lambda leg: leg.move.to, legs[first:]))
        backs = [n for n, leg in enumerate(walk, 1) if leg.position[ROOM] == walk[0].room]
        before = legs[first - 1].position if first else start
        rests = (replayed(puzzle, before, legs[first + n :], budget) for n in reversed(backs))
        if rest := next(filter(None, rests), None):
            legs = legs[:first] + rest
        else:
            first += 1
    return legs


def replayed(puzzle: Puzzle, position: Position, legs: list[Leg], budget: Budget) -> list[Leg]:
    """Nothing, unless each comes about as it did, and they still win.

    They may be those of another puzzle of the same adventure.
    """
    made = []
    for room, move, how, _ in legs:
        at_hand = puzzle.moves_at(position) if room == position[ROOM] else []
        twins = [move] if move in at_hand else [m for m in at_hand if m.order == move.order]
        tried = filter(None, (follow(puzzle, position, each, how, budget) for each in twins))
        # Where time counts, whatever luck brings is doubtful.
        same = (how, how._replace(doubtful=how.doubtful or move.luck))
        if not (leg := next((each for each in tried if each.how in same), None)):
            return []
        made.append(leg)
        if WON in (position := leg.position):
            return made
    return []


def _changes(deeds: list[Leg]) -> Iterator[list[Leg]]:
    rests = [deeds[:n] + deeds[n + 1 :] for n in range(len(deeds) - 1)]
    yield deeds
    yield from rests
    for n, rest in enumerate(rests):
        yield from ([*rest[:to], deeds[n], *rest[to:]] for to in range(len(rest)) if to != n)


def _cost(legs: list[Leg]) -> float:
    return sum(leg.move.cost + DOUBT * leg.how.doubtful for leg in legs)


class _Walker:
    def __init__(self, puzzle: Puzzle, start: Position) -> None:
        self._puzzle, self._start = puzzle, start
        self._made: dict[tuple[int, ...], list[Leg] | None] = {(): []}
        """The legs of each run of deeds from the start, since the changes share so many."""

    def route(self, deeds: list[Leg], to_beat: float, budget: Budget) -> list[Leg] | None:
        """None unless it wins, and costs less."""
        legs: list[Leg] | None = []
        for n, deed in enumerate(deeds, 1):
            if (key := tuple(map(id, deeds[:n]))) not in self._made and legs is not None:
                more = self._do(legs[-1].position if legs else self._start, deed, budget)
                self._made[key] = more and legs + more
            if not (legs := self._made[key]) or _cost(legs) > to_beat - 0.01:
                return None
            if WON in legs[-1].position:
                return legs
        return None

    def _do(self, position: Position, deed: Leg, budget: Budget) -> list[Leg] | None:
        puzzle, move, legs = self._puzzle, deed.move, list[Leg]()
        for twin in puzzle.moves_in[position[ROOM]] if move.anywhere else ():
            if twin.order == move.order and (
                leg := follow(puzzle, position, twin, deed.how, budget)
            ):
                return [leg]
        if not follow(puzzle, position | {ROOM: deed.room}, move, deed.how, budget):
            return None
        for each in *self._path(position, move.room or position[ROOM], budget), move:
            if each.room not in ("", position[ROOM]) or WON in position:
                return None
            if not (leg := follow(puzzle, position, each, deed.how, budget)):
                return None
            # A step that turns on the dice, or on something put down, is left to the planner.
            if leg.how[2:] != (deed.how[2:] if each is move else ((), (), False)):
                return None
            legs.append(leg)
            position = leg.position
        return legs

    def _path(self, position: Position, goal: str, budget: Budget) -> tuple[Move, ...]:
        scene, order, walked = Scene(self._puzzle, position), count(), set[str]()
        queue: list[tuple[float, int, str, tuple[Move, ...]]] = [(0, 0, position[ROOM], ())]
        while queue:
            cost, _, room, path = heappop(queue)
            if room == goal:
                budget.spend(len(walked) // 8)
                return path
            for step in () if room in walked else self._puzzle.steps_from[room]:
                if step.to not in walked and step.guard.holds(scene):
                    heappush(queue, (cost + step.cost, next(order), step.to, (*path, step)))
            walked.add(room)
        return ()
