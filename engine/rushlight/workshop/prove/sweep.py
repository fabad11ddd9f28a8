"""Trying every move in every position, the near ones first."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count
from math import inf

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dead_ends import drop, perform
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.judge import Trail, Verdict
from rushlight.workshop.prove.ops import Deed, Leg, Move
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.scene import Outcome, Scene, outcomes
from rushlight.workshop.prove.terms import ROOM, WON, Position

NEAR = 10
"""Dead ends within this many commands are sought before the far ones."""
_EVER_NEW = ("floor", "minute", "round")


class Sweep:
    """Clocks and dials can make millions of positions within a few commands, nearly all alike.

    So among near positions, those come first that are the nearest to give some one thing a new
    value, such as a lever pulled once more. Then the first with each outline comes before the
    second with any. An outline leaves out whatever is restless, and where things lie.
    """

    def __init__(
        self,
        gains: Gains,
        verdict: Callable[[Position], Verdict],
        start: Position,
        budget: Budget,
        *,
        only_new: bool = False,
    ) -> None:
        """With `only_new`, it passes over each move that gives nothing a new value."""
        self._only_new = only_new
        self._gains, self._puzzle, self._verdict = gains, gains.puzzle, verdict
        self._start, self._budget, self._order = start, budget, count()
        self._queue: list[tuple[float, int, int, Mark]] = []
        self._trails: dict[Mark, tuple[int, Trail]] = {}
        self._outlines: dict[object, tuple[int, int]] = {}
        """For each, the fewest commands that have led to it, and how many positions have had it."""
        self._values: dict[object, int] = {}
        """For each value of each thing, the fewest commands that have led to it."""
        self.doubtful, self.sound = False, True
        self._file(start, 0, Trail())
        self._busy = False

    @property
    def finished(self) -> bool:
        return not (self._queue or self._busy)

    def search(
        self, until: int, may_forfeit: Callable[[Move], bool], *, near: bool
    ) -> Iterator[list[Leg]]:
        while self._queue and self._budget.used < until and not (near and self._queue[0][0] == inf):
            mark, self._busy = heappop(self._queue)[-1], True
            position, (commands, trail) = self._puzzle.position(mark), self._trails[mark]
            for move in self._moves(position):
                for group in self._choices(position, move):
                    marks = (self._puzzle.mark(each.position) for each in group)
                    if self._only_new and not any(self._new(x, commands + 1) for x in marks):
                        continue
                    risky = len(group) > 1 or move.luck or may_forfeit(move)
                    if self._forfeits(position[ROOM], move, group, commands, trail, risky=risky):
                        deeds = [*trail, Deed(position[ROOM], move, group[0].how)]
                        yield perform(self._gains, self._start, deeds, self._budget) or []
            self._busy = False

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
        self.doubtful |= min(verdicts) == Verdict.DOUBTFUL
        self.sound &= Verdict.UNKNOWN not in verdicts
        for (position, how, *_), verdict in zip(group, verdicts, strict=True):
            if verdict != Verdict.LOST and WON not in position:
                typed = 1 + len(move.lead_in) + len(how.aside)
                self._file(position, commands + typed, Trail((Deed(room, move, how),), trail))
        return min(verdicts) == Verdict.LOST and not (move.luck or group[0].how.doubtful)

    def _can_step_back(self, move: Move, outcome: Outcome) -> bool:
        puzzle = self._puzzle
        if puzzle.timed or outcome.how.aside or not puzzle.shape(move).mere:
            return False
        scene = Scene(puzzle, outcome.position)
        shapes = ((b, puzzle.shape(b)) for b in puzzle.steps_from[move.to] if b.to == move.room)
        return any(shape.mere and shape.plain and back.guard.holds(scene) for back, shape in shapes)

    def _moves(self, position: Position) -> Iterable[Move]:
        puzzle, room = self._puzzle, position[ROOM]
        drops = [drop(key[1], room) for key in position if key in puzzle.loose]
        special = {move.order for move in puzzle.moves_in[room]} if drops else ()
        drops = [each for each in drops if each.order not in special]
        return (
            *puzzle.moves_in[room],
            *puzzle.takes_in(position)[room],
            *puzzle.moves_in[""],
            *drops,
        )

    def _choices(self, position: Position, move: Move) -> Iterable[list[Outcome]]:
        """Events and odd rolls are tried only from where there is no win without them."""
        groups: dict[object, list[Outcome]] = {}
        if not move.luck or self._verdict(position) != Verdict.SURE:
            for outcome in outcomes(self._puzzle, position, move, self._budget):
                if not outcome.how.doubtful or self._verdict(position) == Verdict.DOUBTFUL:
                    groups.setdefault(outcome.how[:3], []).append(outcome)
        return groups.values()

    def _new(self, mark: Mark, commands: int) -> list[object]:
        values = (x for x in mark if x[0][0] not in _EVER_NEW)
        return [x for x in values if commands < self._values.get(x, NEAR + 1)]

    def _file(self, position: Position, commands: int, trail: Trail) -> None:
        mark = self._puzzle.mark(position)
        if mark in self._trails and (commands >= NEAR or self._trails[mark][0] <= commands):
            return
        self._budget.keep(position, len(mark) + 8)
        self._trails[mark], rank = (commands, trail), inf
        if commands < NEAR:
            restless = self._puzzle.restless
            outline = frozenset(x for x in mark if not (x[0] in restless or x[0][0] == "floor"))
            fewest, met = self._outlines.get(outline, (NEAR, 0))
            self._outlines[outline] = min(fewest, commands), met + 1
            rank = 0 if commands < fewest else met
            if new := self._new(mark, commands):
                self._values |= dict.fromkeys(new, commands)
                rank = -1
        heappush(self._queue, (rank, commands, next(self._order), mark))
