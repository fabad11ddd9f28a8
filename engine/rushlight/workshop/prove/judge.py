"""Whether a position still has a win."""

from collections.abc import Callable, Collection, Iterator
from enum import IntEnum
from functools import cache
from heapq import heappop, heappush
from itertools import count

from msgspec import Struct

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.estimate import Estimator
from rushlight.workshop.prove.gains import Gains, Haul
from rushlight.workshop.prove.ops import Deed, Move
from rushlight.workshop.prove.puzzle import Mark, Puzzle
from rushlight.workshop.prove.scene import outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Key, Position

_GLANCE, _LEAST_PATIENCE = 500, 200
_GRACE = 5_000
_FETCHING = 100


class Verdict(IntEnum):
    SURE = 0
    LUCKY = 1
    """The hero must wait for an event."""
    DOUBTFUL = 2
    """The win needs something that not every hero can bring about."""
    UNKNOWN = 3
    LOST = 4


class Trail(Struct, frozen=True):
    """Deeds in order, with the walks between them left out."""

    deeds: tuple[Deed, ...] = ()
    before: "Trail | None" = None
    risky: bool = False
    mark: Mark | None = None
    """Of where these deeds led, if the judge has been there."""

    def __iter__(self) -> Iterator[Deed]:
        return (deed for part in self._parts() for deed in part.deeds)

    def risks(self) -> list[Deed]:
        return [deed for part in self._parts() if part.risky for deed in part.deeds]

    def marks(self) -> list[Mark]:
        return [part.mark for part in self._parts() if part.mark is not None]

    def _parts(self) -> list["Trail"]:
        parts = [self]
        while before := parts[-1].before:
            parts.append(before)
        return parts[::-1]


class Judge:
    """It takes every gain, and tries the risks, the most promising first."""

    def __init__(self, whole: Puzzle, blurred: Collection[Key] = (), *, wary: bool = False) -> None:
        self.puzzle = puzzle = whole.helpful(blurred, wary=wary)
        self._easier: Judge | None = None
        self._may_blur = not blurred
        self.gains, self.estimator = Gains(puzzle), Estimator(puzzle)
        self._known: dict[Mark, Verdict] = {}
        self.made: set[Move] = set()
        """Every move that has been possible in some search."""
        self.entered: set[str] = set()
        self.may_forfeit = cache(self._may_forfeit)

    def _may_forfeit(self, move: Move) -> bool:
        """False only if that move of the whole puzzle plainly cannot."""
        whole = self.puzzle.whole
        if move.luck or move.to:
            return not move.luck
        if (helpful := self.puzzle.relevance.kept.get(move)) and self.gains.is_safe(helpful):
            return bool(whole.shape(move).minds)
        writes = whole.footprints.writes(move.ops)
        return any(self.gains.hurts(*trend) or trend[0] == ROOM for trend in writes)

    def verdict(
        self, position: Position, budget: Budget, patience: float = float("inf")
    ) -> Verdict:
        """UNKNOWN once it has done `patience` work."""
        return self._recall(position, budget, patience, self._work_out)

    def _recall(
        self,
        position: Position,
        budget: Budget,
        patience: float,
        find: Callable[[Position, Budget, float], Verdict],
    ) -> Verdict:
        if WON in position:
            return Verdict.SURE
        mark = self.puzzle.mark(position := self.puzzle.project(position))
        if (known := self._known.get(mark)) is None:
            known = find(position, budget, patience)
            if known != Verdict.UNKNOWN:
                budget.keep(position, len(mark))
                self._known[mark] = known
        return known

    def sees_a_win(self, position: Position, budget: Budget, patience: float) -> bool:
        """If not, there may still be one."""
        return self._recall(position, budget, patience, self._try) <= Verdict.LUCKY

    def glance(self, position: Position, budget: Budget) -> Verdict:
        """A quick verdict, which once searches have proved long is only ever LOST or UNKNOWN."""
        if not self._easier:
            return self.verdict(position, budget, _GLANCE)
        hopeless = self._easier.verdict(position, budget, _GLANCE) == Verdict.LOST
        return Verdict.LOST if hopeless else self.estimate(position, budget)

    def estimate(self, position: Position, budget: Budget) -> Verdict:
        """The quickest verdict of all, from no search: LOST or UNKNOWN."""
        alive = WON in position or self.estimator.of(self.puzzle.project(position), budget)
        return Verdict.UNKNOWN if alive else Verdict.LOST

    def _work_out(self, position: Position, budget: Budget, patience: float) -> Verdict:
        """Once a search has proved too long, it asks first with all that is restless blurred."""
        if self._easier and self._easier.verdict(position, budget, _GLANCE) == Verdict.LOST:
            return Verdict.LOST
        if 0 < patience < _LEAST_PATIENCE and self._easier:
            return Verdict.UNKNOWN
        verdict, whole = self._try(position, budget, patience), self.puzzle.whole
        if verdict == Verdict.UNKNOWN and patience and self._may_blur and whole.restless:
            self._easier, self._may_blur = Judge(whole, whole.restless), False
            return self._work_out(position, budget, 1)
        return verdict

    def _try(self, position: Position, budget: Budget, patience: float) -> Verdict:
        with budget.at_most(patience + _GRACE):
            return self.search(position, budget, patience, recall=True)[0]
        return Verdict.UNKNOWN

    def search(
        self, start: Position, budget: Budget, patience: float, *, recall: bool = False
    ) -> tuple[Verdict, Trail]:
        """With the deeds of a win, unless it may `recall` one from an earlier search."""
        puzzle, order, until, kept = self.puzzle, count(), budget.used + patience, budget.kept
        queue: list[tuple[Verdict, float, int, Position | None, Trail]] = [
            (Verdict.SURE, 0, 0, start, Trail())
        ]
        seen: dict[Mark, None] = {}
        while queue:
            level, _, _, position, trail = heappop(queue)
            if position is None or WON in position:
                # Other searches soon join the same road.
                for mark in trail.marks() if level == Verdict.SURE else ():
                    kept += len(mark) * (mark not in self._known)
                    self._known[mark] = level
                return self._close(level, seen, budget, kept), trail
            if seen and budget.used > until:
                return self._close(Verdict.UNKNOWN, seen, budget, kept), trail
            haul = self.gains.gather(position, budget, to_win=True)
            mark = puzzle.mark(haul.position | {ROOM: min(haul.rooms)})
            deeds = *(gain.deed for gain in haul.gains), *filter(None, [haul.win])
            trail = Trail(deeds, trail, mark=mark)
            self.made.update((*haul.steps, *(deed.move for deed in trail.deeds)))
            self.entered.update(haul.rooms)
            known = Verdict.SURE if haul.win else self._known.get(mark)
            if known is not None and known != Verdict.LOST and (recall or haul.win):
                heappush(queue, (max(level, known), -1, next(order), None, trail))
            elif mark not in seen and known != Verdict.LOST:
                seen[mark] = None
                budget.keep(haul.position, len(mark))
                for toll, guess, after, deed in self._risks(haul, budget):
                    budget.keep(after, len(after) // 4)
                    heappush(
                        queue, (max(level, toll), guess, -next(order), after, Trail((deed,), trail))
                    )
        self._known |= dict.fromkeys(seen, Verdict.LOST)
        budget.kept = kept + sum(map(len, seen))
        return Verdict.LOST, Trail()

    def _close(
        self, verdict: Verdict, seen: dict[Mark, None], budget: Budget, kept: int
    ) -> Verdict:
        budget.kept = kept
        if seen and verdict != Verdict.UNKNOWN:
            self._known[first := next(iter(seen))] = verdict
            budget.kept += len(first)
        return verdict

    def _risks(self, haul: Haul, budget: Budget) -> Iterator[tuple[Verdict, float, Position, Deed]]:
        if not haul.risks or not (ahead := self.estimator.of(haul.position, budget)):
            return
        # A hero who stands for many has left one thing in several places, and must fetch it from
        # each. The estimate sees only the nearest.
        owed = -sum(min(0, n) for key, n in haul.position.items() if key[0] == "items")
        for move in haul.risks:
            room, position = haul.offers(move)
            for outcome in outcomes(self.puzzle, position, move, budget):
                self.made.add(move)
                after, how = outcome.position, outcome.how
                if not self.gains.brings_nothing(outcome):
                    toll = Verdict.DOUBTFUL if how.doubtful else Verdict(move.luck)
                    guess = ahead.cost * (1 if move in ahead.moves else 2) + 1 + _FETCHING * owed
                    yield toll, 0 if WON in after else guess, after, Deed(room, move, how)
