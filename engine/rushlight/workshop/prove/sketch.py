"""A puzzle that follows only what some win has been seen to need.

Much that could help a win, such as a purse or a second way in, is never needed for one. A sketch
leaves it untold. Any move that waits on it may then be made, so the sketch takes in every real
hero. A win that uses no such move is a real one, and where none is left even with them, the hero is
really lost. A position that falls between the two shows what the next sketch must follow too.
"""

from itertools import product
from math import inf

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.ops import Leg
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import outcomes
from rushlight.workshop.prove.terms import (
    AMBITION,
    PILES,
    Key,
    Position,
    Test,
    checks,
    reads,
    untold,
)

_WORTH_IT = 0.85


class TooRoughError(Exception):
    """The sketch must follow these keys too."""

    def __init__(self, keys: set[Key]) -> None:
        self.keys = keys


class Sketch:
    def __init__(self, full: Judge, start: Position, keys: set[Key], budget: Budget) -> None:
        self._full, self._start, self._budget = full, start, budget
        self.puzzle = whole = full.puzzle.whole
        self.judge = full
        self.keys = {family(key) for key in keys}
        if not self.keys.issuperset(family(k) for m in whole.moves for k, _ in reads(m.guard)):
            budget.spend(3 * len(whole.moves))
            rough = whole.sketch(self.keys)
            # With no count of what is held, there would be no end to what could be put by.
            while piled := {family(key) for key in rough.wants if key[0] in PILES} - self.keys:
                self.keys |= piled
                rough = whole.sketch(self.keys)
            self.keys.update(map(family, rough.wants))
            # Each way of strewing the hero's gear about would be a position of its own.
            strewn = any(move.trifling and untold(move.guard) for move in rough.moves)
            if strewn or len(rough.wants) < _WORTH_IT * len(whole.wants):
                self.puzzle = rough
                self.judge = _Between(self) if self._untold() else Judge(rough)
        self.start = self.puzzle.project(start)

    def _untold(self) -> set[Key]:
        return {key for move in self.puzzle.moves for key in untold(move.guard)}

    def vouch(self) -> None:
        """All else rests on there being a win at the start that needs nothing untold."""
        whole, budget = self._full.puzzle.whole, self._budget
        if (
            self.puzzle is not whole
            and self.judge.verdict(self.start, budget, budget.limit / 40) == Verdict.UNKNOWN
        ):
            raise TooRoughError(set(whole.wants))

    def lacking(self, position: Position, hopeful: Judge) -> set[Key]:
        """What a win from there would need: a real one if possible, or else a hoped-for one.

        Where one lesser win has not been enough, the next seldom is, so a full win comes first.
        """
        rest = {key: n for key, n in self._start.items() if not self.puzzle.relevance.ways(key)}
        aims: tuple[Position, ...] = (
            ({AMBITION: True}, {}) if AMBITION in hopeful.puzzle.wants else ({},)
        )
        for judge, aim in product((self._full, hopeful), aims):
            there = judge.puzzle.project(rest | position | aim)
            tests = judge.estimator.tests_for(there, self._budget)
            if keys := keys_of(tests) - self.keys:
                return keys
        deeds = hopeful.search(hopeful.puzzle.project(position), self._budget, inf)[1]
        return {key for deed in deeds for key in untold(deed.move.guard)} or self._untold()

    def in_full(self, legs: list[Leg]) -> list[Leg]:
        """The same route in the whole puzzle."""
        whole, position, made = self._full.puzzle.whole, self._start, list[Leg]()
        if self.puzzle is whole:
            return legs
        for room, move, how, after in legs:
            alike = (m for m in whole.moves_at(position) if m.order == move.order)
            ends = (
                Leg(room, m, end.how, end.position)
                for m in alike
                for end in outcomes(whole, position, m, self._budget)
                if end.how.doubtful <= how.doubtful and self.puzzle.project(end.position) == after
            )
            if not (leg := next(ends, None)):
                raise TooRoughError(untold(move.guard) or set(whole.wants))
            made.append(leg)
            position = leg.position
        return made


class _Between(Judge):
    """It counts on nothing untold, and gives only verdicts that would stand if it did."""

    def __init__(self, sketch: Sketch) -> None:
        super().__init__(sketch.puzzle, wary=True)
        self._sketch, self._hopeful = sketch, Judge(sketch.puzzle)

    def verdict(self, position: Position, budget: Budget, patience: float = inf) -> Verdict:
        if (sure := super().verdict(position, budget, patience)) in (Verdict.SURE, Verdict.UNKNOWN):
            return sure
        hoped = self._hopeful.verdict(position, budget, patience)
        if hoped not in (sure, Verdict.UNKNOWN):
            raise TooRoughError(self._sketch.lacking(position, self._hopeful))
        return hoped


def keys_of(tests: list[Test]) -> set[Key]:
    leaves = (check for test in tests for check in checks(test))
    return {family(key) for leaf in leaves for key in (*untold(leaf), *dict(leaf.reads))}
