"""The order in which dead ends are sought, and how the budget is shared out."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from math import inf

from rushlight.workshop.prove.budget import Budget, SpentError
from rushlight.workshop.prove.dead_ends import DeadEnds
from rushlight.workshop.prove.drift import Drift
from rushlight.workshop.prove.errands import NEAR
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.harms import Harms
from rushlight.workshop.prove.judge import Judge
from rushlight.workshop.prove.ops import Cause, Leg, Move, cause_of
from rushlight.workshop.prove.sketch import Sketch, TooRoughError, keys_of
from rushlight.workshop.prove.suspects import Suspects
from rushlight.workshop.prove.sweep import Sweep
from rushlight.workshop.prove.terms import Position

Routes = Iterator[list[Leg]]


class Search:
    def __init__(
        self,
        judge: Judge,
        start: Position,
        budget: Budget,
        is_open: Callable[[Cause], bool],
        shown: Collection[Cause],
    ) -> None:
        """A cause `is_open` until it has been `shown` in the real game, or given up on."""
        self._judge, self._start, self._budget = judge, start, budget
        self._is_open, self._shown, self._within = is_open, shown, 0.0
        needed = keys_of(judge.estimator.tests_for(judge.puzzle.project(start), budget))
        self._pass = _Pass(Sketch(judge, start, needed, budget), budget, is_open)

    @property
    def doubtful(self) -> bool:
        return self._pass.doubtful

    @property
    def complete_within(self) -> int:
        return int(min(NEAR, max(self._within, self._pass.sweep.complete_within(self._shown))))

    def routes(self) -> Routes:
        """Clearing the suspects settles most adventures. Trying everything settles the rest."""
        stages = (
            self._in_sketch(_Pass.clear, 0.03),
            self._work_back(0.06),
            self._in_sketch(partial(_Pass.try_all, within=NEAR), 0.01),
            self._in_sketch(partial(_Pass.clear, while_sound=True), 0.7),
            self._in_sketch(_Pass.finish_clearing, 0.8),
            self._in_sketch(partial(_Pass.clear_exactly, if_finished=True), 0.15),
            self._work_back(0.5),
            self._in_sketch(partial(_Pass.try_all, within=NEAR), 0.3),
            self._in_sketch(_Pass.clear, 0.4),
            self._in_sketch(_Pass.clear_exactly, 0.7),
            self._in_sketch(_Pass.try_all, 1),
        )
        for stage in stages:
            for legs in stage:
                yield legs
                if self._pass.is_settled():
                    return
            if self._pass.is_settled():
                return
        raise SpentError

    def _in_sketch(self, stage: Callable[["_Pass", int], Routes], share: float) -> Routes:
        """It begins again with a fuller sketch whenever one proves too rough."""
        budget, until = self._budget, self._budget.mark(share)
        while budget.used < until and not self._pass.is_settled():
            sketch, kept = self._pass.sketch, budget.kept
            try:
                sketch.vouch()
                yield from map(sketch.in_full, stage(self._pass, until))
            except TooRoughError as error:
                self._within, budget.kept = self.complete_within, kept - self._pass.kept
                fuller = Sketch(self._judge, self._start, sketch.keys | error.keys, budget)
                self._pass = _Pass(fuller, budget, self._is_open)
            else:
                self._pass.kept += budget.kept - kept
                return

    @cached_property
    def _harms(self) -> Harms:
        return Harms(self._judge, self._start, self._budget)

    def _work_back(self, share: float) -> Routes:
        routes = DeadEnds(Gains(self._judge.puzzle.whole), self._judge, self._start, self._budget)
        for lost in self._harms.search(self._budget.mark(share)):
            legs = routes.forfeit_in(list(lost))
            if legs and self._is_open(cause_of(legs[-1].move)):
                yield legs


class _Pass:
    """The searches that could show the list to be complete, in one sketch."""

    def __init__(self, sketch: Sketch, budget: Budget, is_open: Callable[[Cause], bool]) -> None:
        self.sketch, self._budget, self._is_open = sketch, budget, is_open
        self._drift = Drift(sketch.puzzle)
        self._gains = gains = Gains(sketch.puzzle, self._drift.piles)
        self._routes = DeadEnds(gains, sketch.judge, sketch.start, budget)
        self.sweep = Sweep(gains, self._routes.verdict, sketch.start, budget)
        self._only: set[Cause] | None = None
        """Once every other cause has been cleared."""
        self.kept, self._exact = 0, False
        self._suspect()

    def _suspect(self) -> None:
        judge, start = self.sketch.judge, self.sketch.start
        self._suspects = Suspects(
            self._gains, self._drift, judge, start, self._budget, pooled=not self._exact
        )
        self._clearing, self._charged = self._suspects.search(self._is_sought), set[Cause]()

    @property
    def doubtful(self) -> bool:
        return self._suspects.inquest.doubtful or self.sweep.doubtful

    def is_settled(self) -> bool:
        uncleared = self._charged | self._suspects.inquest.passed_over
        return (
            self.sweep.reach == inf
            or (self._only is not None and not any(map(self._is_open, self._only)))
            or (self._suspects.finished and not any(map(self._is_open, uncleared)))
        )

    def _is_sought(self, move: Move) -> bool:
        cause = cause_of(move)
        return self._is_open(cause) and (self._only is None or cause in self._only)

    def clear(self, until: int, *, while_sound: bool = False) -> Routes:
        for suspect in self._clearing:
            if suspect:
                self._charged.add(cause_of(move := suspect.deed.move))
                if self._is_sought(move) and (legs := self._routes.route_to(suspect)):
                    yield legs
            if self._budget.used > until or (
                while_sound and any(map(self._is_open, self._suspects.inquest.passed_over))
            ):
                return

    def finish_clearing(self, until: int) -> Routes:
        """Most of its cases are done and none is in doubt, so it is likeliest to settle all."""
        doubts = self._charged | self._suspects.inquest.passed_over
        if self._suspects.is_well_on and not any(map(self._is_open, doubts)):
            yield from self.clear(until, while_sound=True)

    def clear_exactly(self, until: int, *, if_finished: bool = False) -> Routes:
        """Pooled dealings take in heroes that cannot be, who may be all that keeps a cause open."""
        pooled = self._suspects
        if if_finished and not pooled.finished:
            return
        if not self._exact and (pooled.dealings.any_made or self._drift.piles):
            if pooled.finished and not pooled.inquest.doubtful:
                self._only = self._charged | pooled.inquest.passed_over
            self._exact = True
            self._suspect()
        yield from self.clear(until)

    def try_all(self, until: int, within: float = inf) -> Routes:
        for legs in self.sweep.search(until, self.sketch.judge.may_forfeit, within):
            if legs and self._is_open(cause_of(legs[-1].move)):
                yield legs
