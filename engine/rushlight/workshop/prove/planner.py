"""Finding a way to win that a sensible player would take."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.costs import DOUBT, LUCK
from rushlight.workshop.prove.outlook import Outlook
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Move, Position

# Above 1, the search settles for a good route sooner than prove that it has the best.
_HASTE = 2
# What is added to the score of a move that seems to lead nowhere.
_DETOUR = 25
# After this much work, the search stops comparing routes and takes whatever gets a deed done.
_FOR_THE_BEST = 10_000
_GREED = 1_000


class Leg(NamedTuple):
    """One move of a route, and how it must turn out."""

    room: str
    move: Move
    outcome: Outcome


class _Trail(NamedTuple):
    position: Position
    cost: float = 0
    leg: Leg | None = None
    before: "_Trail | None" = None


class Planner:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.outlook = Outlook(puzzle)
        self._exits = {room: [m for m in ms if m.to] for room, ms in puzzle.moves_in.items()}
        self.made: set[Move] = set()
        """Every move that a search has managed to make."""
        self.entered: set[str] = set()
        """Every room that a search has tried a move in."""

    def route(
        self, start: Position, budget: Budget, barred: Collection[Move] = ()
    ) -> list[Leg] | None:
        """None if there is none. Raises SpentError if the budget runs out first."""
        with suppress(SpentError):
            return self._search(start, Budget(_FOR_THE_BEST, budget), barred, 0)
        return self._search(start, budget, barred, _GREED)

    def _search(
        self, start: Position, budget: Budget, barred: Collection[Move], greed: int
    ) -> list[Leg] | None:
        order, seen = count(), dict[object, float]()
        queue: list[tuple[float, int, _Trail, tuple[Move, ...], frozenset[Move] | None]]
        queue = [(0, 0, _Trail(start), (), None)]
        while queue:
            score, _, trail, moves, useful = heappop(queue)
            if useful is not None:
                for detour, cost, path in self._errands(trail.position, useful, barred):
                    budget.spend()
                    guess = score + cost + _DETOUR + 2 * greed if detour else 0
                    heappush(queue, (guess, next(order), trail, path, None))
                continue
            for end in self._follow(trail, moves, budget):
                # A position is worth a second look if this way to it asks less of the dice.
                if end.cost + LUCK / 2 > seen.get(mark := frozenset(end.position.items()), inf):
                    continue
                if end.position.get(WON) == 1:
                    if not moves:
                        return _legs(end)
                    heappush(queue, (end.cost, next(order), end, (), None))
                    continue
                seen[mark] = end.cost
                if WON not in end.position and (ahead := self.outlook.of(end.position, budget)):
                    deeds = sum(not move.to for move in ahead.moves)
                    guess = end.cost + _HASTE * ahead.cost + greed * deeds
                    heappush(queue, (guess, next(order), end, (), ahead.moves))
        return None

    def _follow(self, trail: _Trail, moves: tuple[Move, ...], budget: Budget) -> Iterator[_Trail]:
        """The steps on the way go as well as they can; the last move, every way it can."""
        if not moves:
            yield trail
        for n, move in enumerate(moves, 1):
            room = str(trail.position[ROOM])
            if WON in trail.position or move.room not in ("", room):
                break
            self.entered.add(room)
            found = outcomes(self.puzzle, trail.position, move, budget)
            if n == len(moves):
                if every := list(found):
                    self.made.add(move)
                ends = [(trail.cost + move.cost + _gamble(each, every), each) for each in every]
                for cost, each in sorted(ends, key=lambda end: end[0]):
                    yield _Trail(each.position, cost, Leg(room, move, each), trail)
                return
            if (first := next(found, None)) is None:
                return
            self.made.add(move)
            cost = trail.cost + move.cost + DOUBT * first.doubtful
            trail = _Trail(first.position, cost, Leg(room, move, first), trail)
        if moves:
            yield trail

    def _errands(
        self, position: Position, useful: frozenset[Move], barred: Collection[Move]
    ) -> Iterator[tuple[bool, float, tuple[Move, ...]]]:
        """Every move at hand, and every useful one that is only a walk away."""
        here = str(position[ROOM])
        lying: dict[str, list[Move]] = {}
        for key in position:
            if take := self.puzzle.taking(key):
                lying.setdefault(key[2], []).append(take)
        for room, (cost, path) in self.walks(position, barred).items():
            scene = Scene(self.puzzle, position | {ROOM: room}, [])
            for move in (
                *self.puzzle.moves_in[room],
                *lying.get(room, ()),
                *self.puzzle.moves_in[""],
            ):
                if move in barred:
                    continue
                if room == here:
                    yield move not in useful or self._idle(move), move.cost, (move,)
                elif (
                    move in useful
                    and not self._idle(move)
                    and scene.holds(move.guard)
                    and (move.room or self.puzzle.is_local(move))
                ):
                    yield False, cost + move.cost, (*path, move)

    def _idle(self, move: Move) -> bool:
        """A step that does nothing but get the hero to the next room."""
        return bool(move.to) and self.puzzle.is_mere_step(move)

    def walks(
        self, position: Position, barred: Collection[Move] = ()
    ) -> dict[str, tuple[float, tuple[Move, ...]]]:
        """The cheapest walk to each room, by the exits that are open now."""
        found: dict[str, tuple[float, tuple[Move, ...]]] = {}
        order, there = count(), dict(position)
        queue: list[tuple[float, int, str, tuple[Move, ...]]] = [(0, 0, str(position[ROOM]), ())]
        while queue:
            cost, _, room, path = heappop(queue)
            if room in found:
                continue
            found[room], there[ROOM] = (cost, path), room
            scene = Scene(self.puzzle, there, [])
            for move in self._exits[room]:
                if move.to not in found and move not in barred and scene.holds(move.guard):
                    heappush(queue, (cost + move.cost, next(order), move.to, (*path, move)))
        return found


def _gamble(outcome: Outcome, every: list[Outcome]) -> float:
    """The price of counting on this outcome."""
    if outcome.doubtful:
        return DOUBT
    rivals = [e for e in every if e.lit == outcome.lit and not e.doubtful]
    share = sum(each.position == outcome.position for each in rivals) / len(rivals)
    return LUCK * (1 - share) + 0.5 * (outcome.lit is False)


def _legs(trail: _Trail) -> list[Leg]:
    legs = []
    while trail.leg and trail.before:
        legs.append(trail.leg)
        trail = trail.before
    return legs[::-1]
