"""Clearing moves of the charge that they could forfeit the win, without trying every order.

The best hero of a case tells which risks can be taken next. If the worst can still win after one,
so can they all. Where that hero cannot, the move is a suspect, and a real route is sought.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.cases import Case, Cases
from rushlight.workshop.prove.dealings import Dealing, Dealings
from rushlight.workshop.prove.drift import Drift
from rushlight.workshop.prove.gains import Gains, Haul
from rushlight.workshop.prove.inquest import Inquest
from rushlight.workshop.prove.judge import Judge, Trail, Verdict
from rushlight.workshop.prove.lapses import (
    Lapse,
    Lapses,
    undone,
    varying,
)
from rushlight.workshop.prove.ops import Deed, Move
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.remaining import Remaining
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.spoiling import can_be_undone, costs_nothing, is_lucky_dip
from rushlight.workshop.prove.terms import (
    ROOM,
    WON,
    Position,
)


class Suspect(NamedTuple):
    trail: Trail
    """Up to the move, with every gain made."""
    deed: Deed
    lapses: tuple[Lapse, ...]
    """What seems to make it fatal."""
    dealings: list[Dealing]


class Suspects:
    def __init__(
        self,
        gains: Gains,
        drift: Drift,
        judge: Judge,
        start: Position,
        budget: Budget,
        *,
        pooled: bool,
    ) -> None:
        self._gains, self._puzzle, self._judge, self._budget = gains, gains.puzzle, judge, budget
        self._drift = drift if pooled and drift.piles else None
        self.dealings = Dealings(gains, budget, pooled=pooled)
        self.inquest = Inquest(gains, judge, budget)
        self._for_a_win = Remaining(judge.puzzle, budget)
        self._cases = cases = Cases(gains, self.dealings, budget)
        cases.file(*cases.find(start, {}, Trail()))

    @property
    def finished(self) -> bool:
        return not self._cases.queue

    @property
    def is_well_on(self) -> bool:
        return 2 * len(self._cases.queue) < len(self._cases)

    def search(self, is_open: Callable[[Move], bool]) -> Iterator[Suspect | None]:
        """A move is examined only while it `is_open`. None is a pause, after each."""
        while self._cases.queue:
            # It stays in the queue meanwhile, so that the search does not seem finished.
            yield from self._next_case(self._cases.queue[0], is_open)
            self._cases.queue.popleft()

    def _next_case(self, case: Case, is_open: Callable[[Move], bool]) -> Iterator[Suspect | None]:
        case.waiting = False
        haul = self._gains.gather(case.start, self._budget)
        verdict = self.inquest.verdict(haul.position)
        self.inquest.doubtful |= verdict == Verdict.DOUBTFUL
        back = self._gains.ways_back
        worst = undone(self._puzzle, haul.position, case.lapses)
        crossings = [
            s for s in haul.steps if not (back.is_two_way(s, haul, worst) or back.returns(s))
        ]
        lucky = verdict in (Verdict.LUCKY, Verdict.DOUBTFUL)
        risks = self._cases.in_play(case, (*crossings, *haul.risks))
        for move in (each for risk in risks for each in self._cases.placed(risk, haul)):
            if lucky or not move.luck:
                yield from self._examine(
                    case, haul, move, lucky, is_open(move) and self._is_suspect(move)
                )
                yield None

    def _is_suspect(self, move: Move) -> bool:
        helpful = self._judge.puzzle.relevance.kept.get(move)
        return self._judge.may_forfeit(move) and not (
            helpful and is_lucky_dip(self._judge.gains, helpful)
        )

    def _examine(
        self, case: Case, haul: Haul, move: Move, lucky: bool, charged: bool
    ) -> Iterator[Suspect]:
        room, position = haul.offers(move)
        choices: dict[object, dict[Mark, Outcome]] = defaultdict(dict)
        for outcome in outcomes(self._puzzle, position, move, self._budget):
            if lucky or not outcome.how.doubtful:
                choices[outcome.how[:3]].setdefault(self._puzzle.mark(outcome.position), outcome)
        # The dice pick among the outcomes of one choice, in the hero's favour.
        for group in choices.values():
            suspects: list[Suspect | None] = []
            for outcome in group.values():
                deed, core = Deed(room, move, outcome.how), None
                changes = outcome.position != position or (self._drift and outcome.looked_at)
                if changes and WON not in outcome.position:
                    core = self._follow(
                        case, haul, outcome, deed, charged and not outcome.how.doubtful
                    )
                suspects.append(
                    None if core is None else Suspect(case.trail, deed, core, case.dealings)
                )
            if suspects[0] and all(suspects):
                yield suspects[0]

    def _follow(
        self, case: Case, haul: Haul, outcome: Outcome, deed: Deed, charged: bool
    ) -> tuple[Lapse, ...] | None:
        """Files what comes of it. Gives the lapses with which it seems fatal, if there are any."""
        cases, inquest, trail = self._cases, self.inquest, Trail((deed,), case.trail, risky=True)
        anchor, left = cases.confinement(haul, case.lapses, outcome, deed)
        after = outcome.position | {ROOM: anchor}
        left |= self._drift.carried_off(outcome, case.lapses | left) if self._drift else {}
        needed = inquest.plainly_needed(haul, deed.move, case.lapses)

        def onward() -> tuple[Case, Lapses]:
            open_ones = (each for each in case.lapses if not (each in case.vital or each in needed))
            lapses = dict.fromkeys(open_ones) | left
            if not self._drift:
                return cases.find(after, lapses, trail)
            best, lying, takes = self._drift.picked_up(outcome)
            return cases.find(best | {ROOM: anchor}, lapses | lying, Trail(tuple(takes), trail))

        dealing, core = self.dealings.of(deed.room, deed.move, outcome), None
        if charged and not self._is_harmless(case, haul, outcome, deed, left):
            if not dealing and self._is_borne(*(found := onward())):
                cases.file(*found)
                return None
            core = inquest.fatal_lapses(case, haul, after, left, deed.move, needed)
        cleared = (charged and core is None) or not self._judge.may_forfeit(deed.move)
        if not dealing and (cleared or inquest.verdict(after) != Verdict.LOST):
            cases.file(*onward())
        return core

    def _is_borne(self, case: Case, lapses: Lapses) -> bool:
        """Many moves lead to one case, and one win for its worst hero clears them all."""
        if case.borne is not None and not (case.borne and lapses.keys() <= case.borne.keys()):
            every = case.borne | case.lapses | lapses
            lives = all(self.inquest.lives(case.start, some) for some in ({}, every))
            case.borne = every if lives else None
        return case.borne is not None

    def _is_harmless(
        self, case: Case, haul: Haul, outcome: Outcome, deed: Deed, left: Lapses
    ) -> bool:
        """Whether that is plain with no search for a win."""
        if not left and costs_nothing(self._for_a_win, varying(case.lapses, case.vital), outcome):
            return True
        ends = haul.offers(deed.move)[1], outcome.position
        worst = [undone(self._puzzle, end, case.lapses) for end in ends]
        return not (outcome.steered or outcome.minded) and all(
            can_be_undone(self._puzzle, before, after, self._budget)
            for before, after in (ends, worst)
        )
