"""Finding a way to win that a sensible player would take."""

from collections.abc import Collection, Iterator
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.costs import DOUBT, LUCK
from rushlight.workshop.prove.dead_ends import shortened
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.ops import Leg, Move
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Position
from rushlight.workshop.prove.tidying import replayed
from rushlight.workshop.prove.timing import Timing

# Above 1, the search settles for a good route sooner than prove that it has the best.
_HASTE = 2
# What is added to the score of a move that seems to lead nowhere.
_DETOUR = 25
_GREED = 1_000
# The work after which a route is sought with no regard to deadlines.
_PATIENCE = 15_000
Path = tuple[Move, ...]


class _Trail(NamedTuple):
    position: Position
    cost: float = 0
    leg: Leg | None = None
    before: "_Trail | None" = None


class Planner:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.puzzle = judge, judge.puzzle

    def route(
        self, start: Position, budget: Budget, care: int, barred: Collection[Move] = ()
    ) -> list[Leg] | None:
        """After `care` work it stops comparing routes, and takes whatever gets a deed done."""
        if WON in start:
            return []
        legs = self._search(start, budget, budget.used + care, barred, 0)
        if not legs and self._unhurried:
            legs = self._search(start, budget, _soon(budget), barred, _GREED)
            legs = legs or self._as_if_unhurried(self._unhurried, start, budget, care, barred)
        return legs or self._search(start, budget, budget.mark(0.3), barred, _GREED)

    @cached_property
    def _unhurried(self) -> "Planner | None":
        timing = Timing(self.puzzle)
        return Planner(Judge(timing.without_deadlines())) if timing.deadline_names else None

    def _as_if_unhurried(
        self, easy: "Planner", start: Position, budget: Budget, care: int, barred: Collection[Move]
    ) -> list[Leg]:
        """Where time counts every position is new, though most wins have time to spare."""
        shut = {(move.room, move.order) for move in barred}
        shut_too = {move for move in easy.puzzle.moves if (move.room, move.order) in shut}
        legs = easy._search(start, budget, budget.used + care, shut_too, 0)
        legs = legs or easy._search(start, budget, _soon(budget), shut_too, _GREED)
        if not (legs or barred):
            # The judge's routes wander, but it is not led astray by what only seems useful.
            with budget.at_most(2 * _PATIENCE):
                legs = easy.any_route(start, budget)
        legs = legs or easy._search(start, budget, budget.mark(0.3), shut_too, _GREED)
        return replayed(self.puzzle, start, legs or [], budget)

    def detour(self, start: Position, budget: Budget, barred: Collection[Move]) -> list[Leg] | None:
        """A route with none of those moves, if one is soon found."""
        with budget.at_most(2 * _PATIENCE):
            return self.route(start, budget, _PATIENCE // 10, barred)
        return None

    def any_route(self, start: Position, budget: Budget) -> list[Leg] | None:
        """None if there is none."""
        verdict, trail = self.judge.search(start, budget, inf)
        if verdict == Verdict.LOST:
            return None
        return (
            shortened(
                self.judge.gains, start, list(trail), budget, lambda legs: WON in legs[-1].position
            )
            or []
        )

    def _search(
        self, start: Position, budget: Budget, until: int, barred: Collection[Move], greed: int
    ) -> list[Leg] | None:
        order, seen, kept = count(), dict[object, float](), budget.kept
        queue: list[tuple[float, int, _Trail, Path, frozenset[Move] | None]]
        queue = [(0, 0, _Trail(start), (), None)]
        while queue and budget.used < until:
            score, _, trail, moves, useful = heappop(queue)
            if useful is not None:
                if greed and (far := self._rush(trail, useful, barred, budget)) is not trail:
                    heappush(queue, (-1, next(order), far, (), None))
                    if WON in far.position:
                        continue
                for detour, cost, path in self._errands(trail.position, useful, barred):
                    budget.spend()
                    guess = score + cost + _DETOUR + 2 * greed if detour else 0
                    heappush(queue, (guess, next(order), trail, path, None))
                continue
            for end in self._follow(trail, moves, budget):
                if WON in end.position and not moves:
                    budget.kept = kept
                    return _legs(end)
                # A position is worth a second look if this way to it asks less of the dice.
                if WON in end.position:
                    heappush(queue, (end.cost, next(order), end, (), None))
                elif end.cost + LUCK / 2 <= seen.get(mark := self.puzzle.mark(end.position), inf):
                    seen[mark] = end.cost
                    budget.keep(end.position, len(end.position))
                    if ahead := self.judge.estimator.of(end.position, budget):
                        deeds = sum(not move.to for move in ahead.moves)
                        guess = end.cost + _HASTE * ahead.cost + greed * deeds
                        heappush(queue, (guess, next(order), end, (), ahead.moves))
        budget.kept = kept
        return None

    def _rush(
        self, trail: _Trail, useful: frozenset[Move], barred: Collection[Move], budget: Budget
    ) -> _Trail:
        """Makes the nearest of the useful moves, again and again, for as long as that works."""
        left = set(useful)
        while WON not in trail.position:
            errands = (
                path
                for detour, _, path in self._errands(trail.position, left, barred)
                if not detour
            )
            ends = (
                (path[-1], end) for path in errands for end in self._follow(trail, path, budget)
            )
            move, end = next(
                ((move, end) for move, end in ends if end.leg and not end.leg.how.doubtful),
                (None, trail),
            )
            if move is None:
                break
            left.discard(move)
            trail = end
        return trail

    def _follow(self, trail: _Trail, moves: Path, budget: Budget) -> Iterator[_Trail]:
        """The steps on the way go as well as they can; the last move, every way it can."""
        for n, move in enumerate(moves, 1):
            room = trail.position[ROOM]
            if WON in trail.position or move.room not in ("", room):
                break
            found = outcomes(self.puzzle, trail.position, move, budget)
            if n == len(moves):
                every = list(found)
                ends = [(trail.cost + move.cost + _gamble(each, every), each) for each in every]
                for cost, each in sorted(ends, key=lambda end: end[0]):
                    yield _Trail(
                        each.position, cost, Leg(room, move, each.how, each.position), trail
                    )
                return
            if (first := next(found, None)) is None:
                return
            cost = trail.cost + move.cost + DOUBT * first.how.doubtful
            trail = _Trail(first.position, cost, Leg(room, move, first.how, first.position), trail)
        yield trail

    def _errands(
        self, position: Position, useful: Collection[Move], barred: Collection[Move]
    ) -> Iterator[tuple[bool, float, Path]]:
        """Every move at hand, and every useful one that is only a walk away, the nearest first."""
        puzzle, lying, scene = (
            self.puzzle,
            self.puzzle.takes_in(position),
            Scene(self.puzzle, position),
        )
        queue: list[tuple[float, int, str, Path]] = [(0, 0, position[ROOM], ())]
        order, walked = count(), set[str]()
        while queue:
            cost, _, room, path = heappop(queue)
            if room in walked:
                continue
            walked.add(room)
            for move in (
                *puzzle.moves_in[room],
                *lying.get(room, ()),
                *(() if path else puzzle.moves_in[""]),
            ):
                if move in barred:
                    continue
                shape = puzzle.shape(move)
                wanted, onward = (
                    move in useful and not shape.mere,
                    move.to and move.to not in walked,
                )
                possible = (wanted or onward) and move.guard.holds(scene)
                if onward and possible:
                    heappush(queue, (cost + move.cost, next(order), move.to, (*path, move)))
                if (
                    not path
                    or (wanted and possible)
                    or (move in useful and (shape.minds or not shape.plain))
                ):
                    yield (
                        not (
                            wanted
                            or (
                                move in useful and not possible and (shape.minds or not shape.plain)
                            )
                        ),
                        cost + move.cost,
                        (*path, move),
                    )


def _soon(budget: Budget) -> int:
    return min(budget.mark(0.3), budget.used + _PATIENCE)


def _gamble(outcome: Outcome, every: list[Outcome]) -> float:
    """The price of counting on this outcome."""
    how = outcome.how
    if how.doubtful:
        return DOUBT
    rivals = [each for each in every if each.how[:3] == how[:3] and not each.how.doubtful]
    share = sum(each.position == outcome.position for each in rivals) / len(rivals)
    return LUCK * (1 - share) + 0.5 * (how.lit is False) + len(how.aside)


def _legs(trail: _Trail) -> list[Leg]:
    legs = []
    while trail.leg and trail.before:
        legs.append(trail.leg)
        trail = trail.before
    return legs[::-1]
