"""Finding real routes into dead ends: from a suspect, or by trying everything, nearest first."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import heappop, heappush
from itertools import count

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.judge import Judge, Trail, Verdict
from rushlight.workshop.prove.ops import Deed, Leg, Move, add
from rushlight.workshop.prove.puzzle import Mark
from rushlight.workshop.prove.scene import Outcome, follow, outcomes
from rushlight.workshop.prove.suspects import Suspect
from rushlight.workshop.prove.terms import ROOM, WON, Check, Position

_PATIENCE = 4_000


@cache
def _drop(id: str, room: str) -> Move:
    held = "items", id
    return Move(room, ("drop", id), Check(held), (add(held, -1), add(("floor", id, room))))


def perform(
    gains: Gains, start: Position, deeds: Sequence[Deed], budget: Budget, *, strict: bool = True
) -> list[Leg] | None:
    """The deeds in order, with the walks between them. One that must wait for a later one does."""
    legs, waiting, position = list[Leg](), list(deeds), start
    while waiting and WON not in position:
        # The last is the point of them all, so it never jumps the queue.
        tries = (
            (n, _walk_and_do(gains, position, deed, budget))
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


def _walk_and_do(gains: Gains, position: Position, deed: Deed, budget: Budget) -> list[Leg] | None:
    puzzle, goal = gains.puzzle, deed.room or position[ROOM]
    if not follow(puzzle, position | {ROOM: goal}, deed.move, deed.how, budget):
        return None
    came: dict[str, Move | None] = {position[ROOM]: None}
    frontier = deque(came)
    while frontier and goal not in came:
        there = position | {ROOM: frontier.popleft()}
        for step in puzzle.steps_from[there[ROOM]]:
            if step.to not in came and gains.is_free(step, there, budget):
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
        self._start, self._budget, self._order = start, budget, count()
        self._patience: float = _PATIENCE
        mark = self._puzzle.mark(start)
        self._queue: list[tuple[int, int, Mark]] = [(0, 0, mark)]
        self._trails: dict[Mark, Trail] = {mark: Trail()}
        self.doubtful = False
        self.sound = True

    def verdict(self, position: Position) -> Verdict:
        verdict = self._judge.verdict(position, self._budget, self._patience)
        if verdict == Verdict.UNKNOWN:
            self._patience *= 0.7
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

    def route_to(self, suspect: Suspect) -> list[Leg] | None:
        """The route of a hero who does as the suspect's lapses say."""
        deeds = list(suspect.trail)
        skipped = {lapse.move for lapse in suspect.lapses if not lapse.left}
        drops = [
            Deed(each.move.room, _drop(each.move.order[1], each.move.room))
            for each in suspect.lapses
            if each.left
        ]
        kept, taken = (
            [deed for deed in deeds if deed.move not in skipped],
            {("take", d.move.order[1]) for d in drops},
        )
        # It may be simpler never to pick a thing up, or to leave it just where the move is made.
        plans = [[deed for deed in kept if deed.move.order not in taken]]
        if drops:
            here = [
                Deed(suspect.deed.room, _drop(d.move.order[1], suspect.deed.room)) for d in drops
            ]
            risks = [n for n, deed in enumerate(kept) if deed in suspect.trail.risks()]
            plans += [
                kept + here,
                *(kept[:n] + drops + kept[n:] for n in (len(kept), *reversed(risks))),
            ]
        shorten = partial(
            shortened, self._gains, self._start, budget=self._budget, good=self._forfeits
        )
        return next(filter(None, (shorten(deeds=[*plan, suspect.deed]) for plan in plans)), None)

    # Trying everything

    @property
    def depth(self) -> float:
        """Every dead end within fewer commands than this has been met."""
        return self._queue[0][0] + 1 if self._queue else float("inf")

    def nearest(
        self, until: int, depth: float, may_forfeit: Callable[[Move], bool]
    ) -> Iterator[list[Leg]]:
        while self.depth <= depth and self._queue and self._budget.used < until:
            commands, _, mark = heappop(self._queue)
            position, trail = self._puzzle.position(mark), self._trails[mark]
            for move in self._moves(position):
                for group in self._choices(position, move):
                    verdicts = [
                        self.verdict(each.position)
                        if may_forfeit(move) or len(group) > 1 or move.luck
                        else Verdict.SURE
                        for each in group
                    ]
                    self.doubtful |= min(verdicts) == Verdict.DOUBTFUL
                    self.sound &= Verdict.UNKNOWN not in verdicts
                    deeds = [Deed(position[ROOM], move, each.how) for each in group]
                    for each, deed, verdict in zip(group, deeds, verdicts, strict=True):
                        if verdict != Verdict.LOST and WON not in each.position:
                            self._file(
                                each.position,
                                commands + 1 + len(move.lead_in) + len(each.how.aside),
                                Trail((deed,), trail),
                            )
                    if min(verdicts) == Verdict.LOST and not (move.luck or group[0].how.doubtful):
                        yield (
                            perform(self._gains, self._start, [*trail, deeds[0]], self._budget)
                            or []
                        )

    def _moves(self, position: Position) -> Iterable[Move]:
        puzzle, room = self._puzzle, position[ROOM]
        drops = [_drop(key[1], room) for key in position if key in puzzle.loose]
        special = {move.order for move in puzzle.moves_in[room]} if drops else ()
        drops = [drop for drop in drops if drop.order not in special]
        return (
            *puzzle.moves_in[room],
            *puzzle.takes_in(position)[room],
            *puzzle.moves_in[""],
            *drops,
        )

    def _choices(self, position: Position, move: Move) -> Iterable[list[Outcome]]:
        """Events and odd rolls are tried only from where there is no win without them."""
        groups: dict[object, list[Outcome]] = {}
        if not move.luck or self.verdict(position) != Verdict.SURE:
            for outcome in outcomes(self._puzzle, position, move, self._budget):
                if not outcome.how.doubtful or self.verdict(position) == Verdict.DOUBTFUL:
                    groups.setdefault(outcome.how[:3], []).append(outcome)
        return groups.values()

    def _file(self, position: Position, commands: int, trail: Trail) -> None:
        if (mark := self._puzzle.mark(position)) not in self._trails:
            self._budget.keep(position, len(mark) + 8)
            self._trails[mark] = trail
            heappush(self._queue, (commands, next(self._order), mark))
