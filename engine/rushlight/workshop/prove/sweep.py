"""Trying every move in every position, the near ones first."""

from collections.abc import Callable, Collection, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dead_ends import perform
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.judge import Trail, Verdict
from rushlight.workshop.prove.ops import Cause, Deed, Leg, Move, cause_of, commands_for
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Position


class Sweep:
    def __init__(
        self,
        gains: Gains,
        verdict: Callable[[Position], Verdict],
        start: Position,
        budget: Budget,
    ) -> None:
        self._gains, self._puzzle, self._verdict = gains, gains.puzzle, verdict
        self._start, self._budget, self._order = start, budget, count()
        self._queue: list[tuple[int, int, Mark]] = []
        self._trails: dict[Mark, tuple[int, Trail]] = {}
        self._unsure = self._doubted = self._busy = inf
        """The commands before the nearest move that is not judged, is doubtful, or is in hand."""
        self._forfeiting: dict[Cause, int] = {}
        self._file(start, 0, Trail())

    @property
    def doubtful(self) -> bool:
        return self._doubted < inf

    @property
    def reach(self) -> float:
        """Every route of up to this many commands has been judged."""
        return min(self._unsure, self._busy, self._queue[0][0] if self._queue else inf)

    def complete_within(self, shown: Collection[Cause]) -> float:
        """In up to this many commands, only those causes can forfeit the win."""
        others = (n for cause, n in self._forfeiting.items() if cause not in shown)
        return min(self.reach, self._doubted, *others)

    def search(
        self, until: int, may_forfeit: Callable[[Move], bool], within: float = inf
    ) -> Iterator[list[Leg]]:
        while self._queue and self._budget.used < until and self._queue[0][0] < within:
            commands, _, mark = heappop(self._queue)
            position, (fewest, trail) = self._puzzle.position(mark), self._trails[mark]
            self._busy = commands
            for move in self._puzzle.moves_at(position) if commands == fewest else ():
                for group in self._choices(position, move):
                    risky = len(group) > 1 or move.luck or may_forfeit(move)
                    if self._forfeits(position[ROOM], move, group, commands, trail, risky=risky):
                        self._forfeiting.setdefault(cause_of(move), commands)
                        deeds = [*trail, Deed(position[ROOM], move, group[0].how)]
                        yield perform(self._gains, self._start, deeds, self._budget) or []
            self._busy = inf

    def _forfeits(
        self,
        room: str,
        move: Move,
        group: list[Outcome],
        commands: int,
        trail: Trail,
        *,
        risky: bool,
    ) -> bool:
        """Files each outcome that leaves a win, and says whether there was none."""
        judged = risky and not self._can_step_back(move, group[0])
        verdicts = [self._verdict(each.position) if judged else Verdict.SURE for each in group]
        if min(verdicts) == Verdict.DOUBTFUL:
            self._doubted = min(self._doubted, commands)
        if Verdict.UNKNOWN in verdicts:
            self._unsure = min(self._unsure, commands)
        for (position, how, *_), verdict in zip(group, verdicts, strict=True):
            if verdict != Verdict.LOST and WON not in position:
                typed = commands_for(move, how)
                self._file(position, commands + typed, Trail((Deed(room, move, how),), trail))
        return min(verdicts) == Verdict.LOST and not (move.luck or group[0].how.doubtful)

    def _can_step_back(self, move: Move, outcome: Outcome) -> bool:
        puzzle = self._puzzle
        if puzzle.timed or outcome.how.aside or not puzzle.shape(move).mere:
            return False
        scene = Scene(puzzle, outcome.position)
        shapes = ((b, puzzle.shape(b)) for b in puzzle.steps_back(move))
        return any(shape.mere and shape.plain and back.guard.holds(scene) for back, shape in shapes)

    def _choices(self, position: Position, move: Move) -> Iterable[list[Outcome]]:
        """Events and odd rolls are tried only from where there is no win without them."""
        groups: dict[object, list[Outcome]] = {}
        if not move.luck or self._verdict(position) != Verdict.SURE:
            for outcome in outcomes(self._puzzle, position, move, self._budget):
                if not outcome.how.doubtful or self._verdict(position) == Verdict.DOUBTFUL:
                    groups.setdefault(outcome.how[:3], []).append(outcome)
        return groups.values()

    def _file(self, position: Position, commands: int, trail: Trail) -> None:
        mark = self._puzzle.mark(position)
        if mark not in self._trails or commands < self._trails[mark][0]:
            self._budget.keep(position, len(mark) + 8)
            self._trails[mark] = commands, trail
            heappush(self._queue, (commands, next(self._order), mark))
