"""The order in which dead ends are sought, and how the budget is shared out."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from math import inf

from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.dead_ends import DeadEnds
from rushlight.workshop.prove.errands import NEAR
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.harms import Harms
from rushlight.workshop.prove.judge import Judge
from rushlight.workshop.prove.ops import Cause, Leg, Move, cause_of
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.suspects import Suspects
from rushlight.workshop.prove.sweep import Sweep
from rushlight.workshop.prove.terms import Position

Routes = Iterator[list[Leg]]


class Search:
    def __init__(
        self,
        puzzle: Puzzle,
        judge: Judge,
        start: Position,
        budget: Budget,
        is_open: Callable[[Cause], bool],
    ) -> None:
        """A cause `is_open` until it has been shown in the real game, or given up on."""
        self._gains, self._judge, self._start, self._budget = Gains(puzzle), judge, start, budget
        self._is_open = is_open
        self._suspects = Suspects(self._gains, judge, start, budget, pooled=True)
        self._clearing = self._suspects.search(self._is_sought)
        self._routes = DeadEnds(self._gains, judge, start, budget)
        self._sweep = Sweep(self._gains, self._routes.verdict, start, budget)
        self._charged: set[Cause] = set()
        self._only: set[Cause] | None = None
        """Once every other cause has been cleared."""

    @property
    def doubtful(self) -> bool:
        return self._suspects.doubtful or self._sweep.doubtful

    def complete_within(self, shown: Collection[Cause]) -> int:
        return int(min(NEAR, self._sweep.complete_within(shown)))

    def routes(self) -> Routes:
        """Clearing the suspects settles most adventures. Trying everything settles the rest."""
        stages = (
            self._clear(0.02),
            self._work_back(0.06),
            self._try_all(0.01, NEAR),
            self._clear(0.55, while_sound=True),
            self._work_back(0.5),
            self._try_all(0.3, NEAR),
            self._clear(0.4),
            self._clear_exactly(0.7),
            self._try_all(1),
        )
        for stage in stages:
            for legs in stage:
                yield legs
                if self._is_settled():
                    return
            if self._is_settled():
                return
        raise SpentError

    def _is_settled(self) -> bool:
        suspects, sweep = self._suspects, self._sweep
        uncleared = self._charged | suspects.passed_over
        return (
            sweep.reach == inf
            or (self._only is not None and not any(map(self._is_open, self._only)))
            or (suspects.finished and not any(map(self._is_open, uncleared)))
        )

    def _is_sought(self, move: Move) -> bool:
        cause = cause_of(move)
        return self._is_open(cause) and (self._only is None or cause in self._only)

    def _clear(self, share: float, *, while_sound: bool = False) -> Routes:
        suspects, until = self._suspects, self._budget.mark(share)
        for suspect in self._clearing:
            if suspect:
                self._charged.add(cause_of(move := suspect.deed.move))
                if self._is_sought(move) and (legs := self._routes.route_to(suspect)):
                    yield legs
            if self._budget.used > until or (
                while_sound and any(map(self._is_open, suspects.passed_over))
            ):
                return

    def _clear_exactly(self, share: float) -> Routes:
        """Pooled dealings take in heroes that cannot be, who may be all that keeps a cause open."""
        pooled = self._suspects
        if pooled.dealings.any_made:
            if pooled.finished and not pooled.doubtful:
                self._only = self._charged | pooled.passed_over
            self._charged = set()
            self._suspects = Suspects(
                self._gains, self._judge, self._start, self._budget, pooled=False
            )
            self._clearing = self._suspects.search(self._is_sought)
        yield from self._clear(share)

    @cached_property
    def _harms(self) -> Harms:
        may_forfeit = self._suspects.may_forfeit
        return Harms(self._gains.puzzle, self._judge, self._start, self._budget, may_forfeit)

    def _work_back(self, share: float) -> Routes:
        for lost in self._harms.search(self._budget.mark(share)):
            legs = self._routes.forfeit_in(list(lost))
            if legs and self._is_open(cause_of(legs[-1].move)):
                yield legs

    def _try_all(self, share: float, within: float = inf) -> Routes:
        until, may_forfeit = self._budget.mark(share), self._suspects.may_forfeit
        for legs in self._sweep.search(until, may_forfeit, within):
            if legs and self._is_open(cause_of(legs[-1].move)):
                yield legs
