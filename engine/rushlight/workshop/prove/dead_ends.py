"""Turning deeds into routes, and a suspect into a real route to a dead end."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import product

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.judge import Judge, Verdict
from rushlight.workshop.prove.ops import Deed, Leg, Move
from rushlight.workshop.prove.puzzle import drop
from rushlight.workshop.prove.scene import follow, outcomes
from rushlight.workshop.prove.suspects import Suspect
from rushlight.workshop.prove.terms import ALWAYS, ROOM, WON, Position

_PATIENCE = 4_000
_MOST_WASTES = 200
_NOTHING = Move("", ("look",), ALWAYS, ())


def perform(
    gains: Gains, start: Position, deeds: Sequence[Deed], budget: Budget, *, strict: bool = True
) -> list[Leg] | None:
    """The deeds in order, with the walks between them. One that must wait for a later one does.

    Unless it is `strict`, those that cannot be done are left out.
    """
    legs = _perform(gains, start, deeds, budget, strict=strict, wary=False)
    if legs is None and not strict:
        # A walk to some needless deed may have taken a way with no way back.
        return _perform(gains, start, deeds, budget, strict=False, wary=True)
    return legs


def _perform(
    gains: Gains,
    start: Position,
    deeds: Sequence[Deed],
    budget: Budget,
    *,
    strict: bool,
    wary: bool,
) -> list[Leg] | None:
    legs, waiting, position = list[Leg](), list(deeds), start
    while waiting and WON not in position:
        known = {start[ROOM], *(leg.position[ROOM] for leg in legs)} if wary else None
        # The last is the point of them all, so it never jumps the queue.
        tries = (
            (n, _walk_and_do(gains, position, deed, budget, known))
            for n, deed in enumerate(waiting[:-1] or waiting)
        )
        n, more = next(((n, more) for n, more in tries if more), (0, None))
        if more:
            legs, position = legs + more, more[-1].position
            del waiting[n]
        elif strict or len(waiting) == 1:
            return None
        else:
            del waiting[:-1]
    return legs


def _walk_and_do(
    gains: Gains, position: Position, deed: Deed, budget: Budget, known: set[str] | None = None
) -> list[Leg] | None:
    """Given the `known` rooms, it enters no other unless there is a way back."""
    puzzle, goal = gains.puzzle, deed.room or position[ROOM]
    if not follow(puzzle, position | {ROOM: goal}, deed.move, deed.how, budget):
        return None
    came: dict[str, Move | None] = {position[ROOM]: None}
    frontier = deque(came)
    while frontier and goal not in came:
        there = position | {ROOM: frontier.popleft()}
        for step in puzzle.steps_from[there[ROOM]]:
            if step.to in came or not gains.is_free(step, there, budget):
                continue
            if known is None or step.to in known or gains.has_way_back(step, there, budget):
                came[step.to] = step
                frontier.append(step.to)
    budget.spend(len(came) // 8)
    if goal not in came:
        return None
    path, legs = [deed], []
    while back := came[goal]:
        path.append(Deed(goal := back.room, back))
    for _, move, how in reversed(path):
        if not (leg := follow(puzzle, position, move, how, budget)):
            return None
        legs.append(leg)
        position = leg.position
    return legs


def shortened(
    gains: Gains,
    start: Position,
    deeds: list[Deed],
    budget: Budget,
    good: Callable[[list[Leg]], bool],
) -> list[Leg] | None:
    """The legs of as few of the deeds as will still do. The last deed stays."""
    best = perform(gains, start, deeds, budget, strict=False)
    if not (best and good(best)):
        return None
    done = {leg.move for leg in best}
    deeds = [deed for deed in deeds if deed.move in done]
    for n in reversed(range(len(deeds) - 1)):
        fewer = deeds[:n] + deeds[n + 1 :]
        if (legs := perform(gains, start, fewer, budget)) and good(legs):
            deeds, best = fewer, legs
    return best


class DeadEnds:
    def __init__(self, gains: Gains, judge: Judge, start: Position, budget: Budget) -> None:
        self._gains, self._puzzle, self._judge = gains, gains.puzzle, judge
        self._start, self._budget = start, budget
        self._patience: float = _PATIENCE

    def verdict(self, position: Position) -> Verdict:
        verdict = self._judge.verdict(position, self._budget, self._patience)
        if verdict == Verdict.UNKNOWN:
            self._patience = max(1, self._patience / 2)
        return verdict

    def _forfeits(self, legs: list[Leg]) -> bool:
        """Whether the last leg loses a game that could still be won, whatever the dice."""
        *_, last = legs
        before = legs[-2].position if len(legs) > 1 else self._start
        ends = outcomes(self._puzzle, before, last.move, self._budget)
        alike = [
            end.position for end in ends if end.how[:3] == last.how[:3] and not end.how.doubtful
        ]
        return (
            all(self.verdict(end) == Verdict.LOST for end in (last.position, *alike))
            and self.verdict(before) != Verdict.LOST
        )

    def forfeit_in(self, legs: list[Leg]) -> list[Leg] | None:
        """A route that ends with no win left, as far as the move that lost it."""
        while legs[1:] and self.verdict(legs[-2].position) == Verdict.LOST:
            legs = legs[:-1]
        return legs if self._forfeits(legs) else None

    def route_to(self, suspect: Suspect) -> list[Leg] | None:
        """The route of a hero who does as the suspect's lapses say."""
        skipped = {lapse.move for lapse in suspect.lapses if not lapse.left}
        kept = [deed for deed in suspect.trail if deed.move not in skipped]
        left = [lapse.key for lapse in suspect.lapses if lapse.left]
        # It may be simpler never to pick a thing up, or to leave it just where the move is made.
        taken = {("take", id) for _, id, _ in left}
        plans = [[deed for deed in kept if deed.move.order not in taken]]
        if left:
            drops = [Deed(room, drop(id, room)) for _, id, room in left]
            here = [Deed(suspect.deed.room, drop(id, suspect.deed.room)) for _, id, _ in left]
            risky = suspect.trail.risks()
            risks = [n for n, deed in enumerate(kept) if deed in risky]
            plans.append(kept + here)
            plans += (kept[:n] + drops + kept[n:] for n in (len(kept), *reversed(risks)))
        trades = [dealing.deed for dealing in suspect.dealings]
        if any(deed in trades for deed in kept):
            plans[:0] = ([deed for deed in plan if deed not in trades] for plan in plans[:3])
        for plan in plans:
            deeds = [*plan, *self._squandering(plan, suspect), suspect.deed]
            if legs := shortened(self._gains, self._start, deeds, self._budget, self._forfeits):
                return legs
        return None

    def _squandering(self, plan: list[Deed], suspect: Suspect) -> list[Deed]:
        """Wastes what the suspect has wasted, for as long as a win and its own move are left."""
        keys = {lapse.key for lapse in suspect.lapses if lapse.move is None}
        ways = [each for each in suspect.dealings if keys.intersection(each.lost)]
        ways.sort(key=lambda each: each.deed.move is suspect.deed.move)
        done = [*plan, Deed("", _NOTHING)]
        legs = perform(self._gains, self._start, done, self._budget, strict=False) if ways else []
        position, deeds = legs[-1].position if legs else self._start, list[Deed]()
        room, move, how = suspect.deed
        # What cannot be wasted outright may be traded for something that can.
        for trading, way in product((False, True, False), ways):
            while len(deeds) < _MOST_WASTES and (
                more := _walk_and_do(self._gains, position, way.deed, self._budget)
            ):
                after = more[-1].position
                if not trading and any(after.get(key, 0) > position.get(key, 0) for key in keys):
                    break
                possible = follow(self._puzzle, after | {ROOM: room}, move, how, self._budget)
                if not possible or WON in after or self.verdict(after) > Verdict.LUCKY:
                    break
                position = after
                deeds.append(way.deed)
        return deeds
