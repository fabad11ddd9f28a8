"""Clearing moves of the charge that they could forfeit the win, without trying every order.

The search branches only on risks. One of its cases stands for every hero who took those risks:
from the one who made every gain on the way, to the one who made none and left all that they
carried in the worst place. The first tells which risks can be taken next. If the second can still
win, so can they all. Where that hero cannot, the move is a suspect, and a real route is sought.
"""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.gains import Gain, Gains, Haul
from rushlight.workshop.prove.judge import Judge, Trail, Verdict
from rushlight.workshop.prove.ops import Deed, Move, When
from rushlight.workshop.prove.puzzle import Mark, Puzzle
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.terms import DOWN, EITHER, ROOM, UP, WON, Key, Position, reads, ways

_PATIENCE = 4_000
_MOST_SPLITS = 200


class Lapse(NamedTuple):
    """A gain that some hero of a case has not made."""

    move: Move
    nth: int
    undo: tuple[tuple[Key, bool, Any], ...]
    """Each key, whether it rose, and the difference for a count or else the value before."""
    left: bool = False
    """It is the fetching of something that the hero had, and put down."""


Lapses = dict[Lapse, None]


class Suspect(NamedTuple):
    trail: Trail
    """Up to the move, with every gain made."""
    deed: Deed
    lapses: tuple[Lapse, ...]
    """What seems to make it fatal."""


class _Case:
    def __init__(self, start: Position, lapses: Lapses, trail: Trail) -> None:
        self.start, self.lapses, self.trail = start, lapses, trail
        self.vital: set[Lapse] = set()
        """No hero who has one of these lapses can still win, so none of them counts."""
        self.waiting = False


class Suspects:
    def __init__(self, puzzle: Puzzle, judge: Judge, start: Position, budget: Budget) -> None:
        self._puzzle, self._judge, self._budget = puzzle, judge, budget
        self.gains = Gains(puzzle)
        self._cases: dict[Mark, _Case] = {}
        self._queue: deque[_Case] = deque()
        self._patience: float = _PATIENCE
        self.doubtful = False
        """Some win hangs on what not every hero can bring about."""
        self.sound = True
        """False once a case has had to be passed over."""
        self._steps_on: dict[tuple[Key, int], list[Move]] = defaultdict(list)
        for step in (move for move in puzzle.moves if move.to):
            tests = (op.test for op in puzzle.footprints.unfolded(step.ops) if isinstance(op, When))
            for key, way in (
                *reads(step.guard),
                *((k, EITHER) for test in tests for k, _ in reads(test)),
            ):
                for each in ways(way):
                    self._steps_on[key, -each].append(step)
        self.may_forfeit = cache(self._may_forfeit)
        self._file(start, {}, Trail())

    @property
    def finished(self) -> bool:
        return not self._queue

    def _may_forfeit(self, move: Move) -> bool:
        """False only if it plainly cannot."""
        judge, writes = self._judge, self._puzzle.footprints.writes(move.ops)
        if move.luck or move.to:
            return not move.luck
        if (helpful := judge.puzzle.relevance.kept.get(move)) and judge.gains.is_safe(helpful):
            return bool(self._puzzle.shape(move).minds)
        return any(judge.gains.hurts(*trend) or trend[0] == ROOM for trend in writes)

    def search(self, until: int, is_open: Callable[[Move], bool]) -> Iterator[Suspect]:
        """A move is examined only while its case `is_open`."""
        while self._queue and self._budget.used < until:
            case = self._queue.popleft()
            case.waiting = False
            haul = self.gains.gather(case.start, self._budget)
            verdict = self._verdict(haul.position)
            self.doubtful |= verdict == Verdict.DOUBTFUL
            worst = self._undone(haul.position, case.lapses)
            crossings = [
                s
                for s in haul.steps
                if not (self.gains.is_two_way(s, haul, worst) or self.gains.returns(s))
            ]
            lucky = verdict in (Verdict.LUCKY, Verdict.DOUBTFUL)
            for move in (*crossings, *haul.risks):
                if lucky or not move.luck:
                    yield from self._examine(
                        case, haul, move, lucky, is_open(move) and self.may_forfeit(move)
                    )

    def _verdict(self, position: Position) -> Verdict:
        verdict = self._judge.verdict(position, self._budget, self._patience)
        if verdict == Verdict.UNKNOWN:
            self._patience *= 0.7
        return verdict

    def _lives(self, position: Position, lapses: Iterable[Lapse]) -> bool:
        return self._verdict(self._undone(position, lapses)) <= Verdict.LUCKY

    def _undone(self, position: Position, lapses: Iterable[Lapse]) -> Position:
        worst = dict(position)
        for key, rose, value in (each for lapse in lapses for each in lapse.undo):
            now = worst.get(key, 0)
            worst[key] = (
                now - value if self._is_count(key) else min(now, value) if rose else max(now, value)
            )
        return {key: value for key, value in worst.items() if value}

    def _is_count(self, key: Key) -> bool:
        puzzle = self._puzzle
        return key[0] in ("floor", "items", "clock") or (
            key in puzzle.counted and (key, UP) not in puzzle.overwritten
        )

    # One move from one case

    def _examine(
        self, case: _Case, haul: Haul, move: Move, lucky: bool, charged: bool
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
                if outcome.position != position and WON not in outcome.position:
                    core = self._follow(
                        case, haul, outcome, deed, charged and not outcome.how.doubtful
                    )
                suspects.append(None if core is None else Suspect(case.trail, deed, core))
            if suspects[0] and all(suspects):
                yield suspects[0]

    def _follow(
        self, case: _Case, haul: Haul, outcome: Outcome, deed: Deed, charged: bool
    ) -> tuple[Lapse, ...] | None:
        """Files what comes of it. Gives the lapses with which it seems fatal, if there are any."""
        anchor, left = self._confinement(haul, case.lapses, outcome, deed)
        after, needed = outcome.position | {ROOM: anchor}, set[Lapse]()
        core = self._fatal_lapses(case, haul, after, left, deed.move, needed) if charged else None
        cleared = charged and core is None
        if cleared or not self.may_forfeit(deed.move) or self._verdict(after) != Verdict.LOST:
            lapses = {
                each: None for each in case.lapses if each not in case.vital and each not in needed
            }
            self._file(after, lapses | left, Trail((deed,), case.trail, risky=True))
        return core

    def _fatal_lapses(
        self, case: _Case, haul: Haul, after: Position, left: Lapses, move: Move, needed: set[Lapse]
    ) -> tuple[Lapse, ...] | None:
        """A hero with all of the lapses may have lost already, or be unable to make the move.

        Then some gain among a few must have been made, and each of those is supposed in turn.
        """
        waiting, seen = [frozenset[Lapse]()], set[frozenset[Lapse]]()
        while waiting:
            if (made := waiting.pop() | case.vital | needed) in seen:
                continue
            seen.add(made)
            lapses = [
                *(each for each in case.lapses if each not in made and each not in left),
                *left,
            ]
            if (verdict := self._verdict(self._undone(after, lapses))) <= Verdict.LUCKY:
                continue
            if (best := self._verdict(after)) == Verdict.LOST:
                return ()
            if best > Verdict.LUCKY or verdict == Verdict.UNKNOWN or len(seen) > _MOST_SPLITS:
                self.doubtful |= best == Verdict.DOUBTFUL
                self.sound &= best == Verdict.DOUBTFUL
                return None
            core = _least(lapses, lambda some: not self._lives(after, some))
            before = [each for each in core if each not in left]
            tests: tuple[Callable[[list[Lapse]], bool], ...] = (
                partial(self._rules_out, haul, move),
                lambda some: not self._lives(haul.position, some),
            )
            n = next((n for n, test in enumerate(tests) if before and test(before)), None)
            if n is None:
                return tuple(core)
            few = _least(before, tests[n])
            if len(few) == 1:
                (case.vital if n else needed).update(few)
            # Of several alike, one stands for all.
            waiting += [made | {each} for each in {lapse[::2]: lapse for lapse in few}.values()]
        return None

    def _confinement(
        self, haul: Haul, lapses: Lapses, outcome: Outcome, deed: Deed
    ) -> tuple[str, Lapses]:
        """Where every hero is sure to be able to stand, and what they may have left behind."""
        after, anchor, puzzle = outcome.position, haul.position[ROOM], self._puzzle
        changed = [
            (key, old, after.get(key, 0)) for key, old in outcome.before.items() if key != ROOM
        ]
        trends = [
            (key, way) for key, old, new in changed if old != new for way in ways(_way(old, new))
        ]
        shut = [step for trend in trends for step in self._steps_on.get(trend, ())]
        near = [step.to for step in shut if step in haul.steps]
        held = Counter({key: count for key, count in after.items() if key in puzzle.loose})
        for lapse in lapses:
            held.update(
                {key: -by for key, rose, by in lapse.undo if key in puzzle.loose and not rose}
            )
        left: Lapses = {}
        moved = after[ROOM] != deed.room or bool(near)
        for key, count in held.items():
            gates = [step.to for step in self._steps_on.get((key, DOWN), ()) if step in haul.steps]
            spots = [anchor, *near, *gates] if moved else []
            if any(lapse.left and lapse.move.order[1] == key[1] for lapse in lapses):
                spots += [step.to for step in shut]
            for spot in spots:
                lying = "floor", key[1], spot
                undo, take = ((lying, False, -1), (key, True, 1)), puzzle.taking(lying)
                spare = count - puzzle.shape(deed.move).needs.get(key, 0) * (
                    key not in outcome.before
                )
                left |= {Lapse(take, n, undo, left=True): None for n in range(spare) if take}
        return after[ROOM] if moved else anchor, left

    def _rules_out(self, haul: Haul, move: Move, lapses: list[Lapse]) -> bool:
        """Whether no hero who has made none of those gains could make the move."""
        puzzle, undone, keys = self._puzzle, [], set[Key]()
        for lapse in lapses:
            gained = [
                (key, UP if rose else DOWN) for key, rose, _ in lapse.undo if key[0] != "done"
            ]
            gained = [trend for trend in gained if not self.gains.hurts(*trend)]
            # Another move may have brought the same, and so have seemed to bring nothing.
            shared = {
                key
                for key, way in gained
                if len(puzzle.writers.get((key, way), ())) > 1
                and (key in puzzle.tops or key[0] == "clock" or not self._is_count(key))
            }
            keys |= shared if len(gained) == 1 else set()
            undone.append(
                lapse._replace(
                    undo=tuple(
                        each for each in lapse.undo if len(gained) == 1 or each[0] not in shared
                    )
                )
            )

        def barred(gain: Gain) -> bool:
            return any(gain.deed.move is each.move for each in lapses) or any(
                key in keys for key, _, _ in gain.changes
            )

        without = self.gains.gather(
            self._undone(haul.position, undone), self._budget, barred=barred
        )
        if move.room and move.room not in without.rooms:
            return True
        return next(outcomes(puzzle, without.offers(move)[1], move, self._budget), None) is None

    # Filing

    def _file(self, position: Position, lapses: Lapses, trail: Trail) -> None:
        haul = self.gains.gather(position, self._budget)
        lapses = lapses | self._lapses(haul.gains, lapses)
        if (case := self._cases.get(mark := self._puzzle.mark(haul.position))) is None:
            self._budget.keep(haul.position, len(haul.position) + len(lapses))
            case = self._cases[mark] = _Case(
                haul.position, {}, Trail(tuple(gain.deed for gain in haul.gains), trail)
            )
        elif lapses.keys() <= case.lapses.keys() | case.vital:
            return
        case.lapses = case.lapses | lapses
        if not case.waiting:
            case.waiting = True
            self._queue.append(case)

    def _lapses(self, gains: list[Gain], earlier: Lapses) -> Lapses:
        made, found = Counter[Move](), Lapses()
        before = (
            Counter(lapse.move for lapse in earlier) if any(gain.spends for gain in gains) else made
        )
        for (_, move, _), _, changes, spends in gains:
            undo = tuple(
                (key, new > old, new - old if self._is_count(key) else old)
                for key, old, new in changes
            )
            again = (
                before[move]
                if spends
                and move.order[0] != "take"
                and any(self._is_count(key) for key, _, _ in changes)
                else 0
            )
            found[Lapse(move, made[move] + again, undo)] = None
            made[move] += 1
        return found


def _least(lapses: list[Lapse], bad: Callable[[list[Lapse]], bool]) -> list[Lapse]:
    """Some of them that are bad together, and of which none can be spared. All together are."""
    few: list[Lapse] = []
    while lapses and not (few and bad(few)):
        last = bisect_left(range(len(lapses) - 1), True, key=lambda n: bad(few + lapses[: n + 1]))
        few, lapses = [*few, lapses[last]], lapses[:last]
    return few


def _way(old: Any, new: Any) -> int:
    return EITHER if isinstance(old, str) or isinstance(new, str) else UP if new > old else DOWN
