"""Which moves could cost the hero the win. A dead end can only be entered by one of them."""

from collections import defaultdict
from functools import cache

from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import (
    DOWN,
    ROOM,
    UP,
    WON,
    Arrive,
    Change,
    Check,
    Key,
    Move,
    Once,
    Ops,
    Test,
    Tick,
    Trend,
    When,
    checks,
    walk,
)


def risky_moves(puzzle: Puzzle) -> set[Move]:
    """Any other move only gains something for good, or can be taken back."""
    moves = [move for move in puzzle.moves if not move.luck and move.order[0] != "drop"]
    if puzzle.timed:
        return set(moves)
    risks = _Risks(puzzle)
    harmful = {move for move in moves if risks.does_harm(move)}
    steps = [move for move in moves if move.to]
    return harmful | _Paths(puzzle, steps, harmful).without_return()


class _Risks:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._readers: dict[Trend, set[Move]] = defaultdict(set)
        for move in puzzle.moves:
            for check in checks(move.guard) if move.order[0] != "drop" else ():
                for key, way in check.reads:
                    for each in (way,) if way else (UP, DOWN):
                        self._readers[key, each].add(move)

    def does_harm(self, move: Move) -> bool:
        puzzle = self._puzzle
        ops = move.ops
        if move.order[0] == "take":
            ops = tuple(op for op in ops if isinstance(op, Once))
        written = puzzle.unfolded(ops)
        for op in written:
            if isinstance(op, Arrive) and not op.leaving:
                return True
            if isinstance(op, Once) and self._depends(puzzle.unfolded(op.then)):
                return True
            if isinstance(op, Tick) and puzzle.wants["clock", op.clock] - {op.trend}:
                return True
            if isinstance(op, Change) and any(self._hurts(move, op, k, written) for k in op.keys):
                return True
        return False

    def _hurts(self, move: Move, op: Change, key: Key, written: Ops) -> bool:
        puzzle = self._puzzle
        against = puzzle.wants.get(key, set()) - {op.trend}
        if key in (WON, ROOM) or not against:
            return False
        # A move may use up what only it could use, if it does the same whenever it is made.
        others = any(self._readers[key, way] - {move} for way in against)
        owned = any(k == key for check in checks(move.guard) for k, _ in check.reads)
        steers = key in puzzle.relevance.touchy
        return bool(move.to) or others or steers or not owned or self._depends(written)

    def _depends(self, written: Ops) -> bool:
        """Whether what they do depends on when they are done."""
        return any(
            isinstance(op, When)
            or (isinstance(op, Change) and (bool(op.reads) or len(op.keys) > 1))
            or isinstance(op, Tick)
            for op in written
        )


class _Paths:
    """Finds the steps after which the hero might not be able to walk back."""

    def __init__(self, puzzle: Puzzle, steps: list[Move], harmful: set[Move]) -> None:
        self._puzzle = puzzle
        self._steps = steps
        self._harmful = harmful
        self._from: dict[str, list[Move]] = defaultdict(list)
        for step in steps:
            self._from[step.room].append(step)
        self._latches = {step: self._latches_of(step.guard) for step in steps}
        self._reached_without = cache(self._reach_without)

    def _latches_of(self, guard: Test) -> frozenset[Key] | None:
        """The switches that it waits for, if it is no more than that and they stay thrown."""
        if not isinstance(guard, Check):
            parts = [self._latches_of(part) for part in guard.parts]
            return (
                frozenset().union(*filter(None, parts))
                if guard.every and None not in parts
                else None
            )
        if guard.fickle or len(guard.reads) != 1:
            return None
        (key, way), puzzle = guard.reads[0], self._puzzle
        switch = key[0] in ("open", "found") or (
            key[0] == "var" and isinstance(puzzle.world.adventure.vars[key[1]], bool)
        )
        if way != UP or not switch or not puzzle.only_rises(key):
            return None
        return frozenset({key} - puzzle.laid_out.keys())

    def without_return(self) -> set[Move]:
        return {
            step for step in self._steps if step not in self._harmful and not self._returns(step)
        }

    def _returns(self, step: Move) -> bool:
        thrown = set(self._latches[step] or ())
        thrown |= {op.keys[0] for op in step.ops if isinstance(op, Change) and op.amount == 1}

        def is_open(back: Move, know_more: bool) -> bool:
            latches = self._latches[back]
            if latches is None or back in self._harmful:
                return False
            # A door that the hero must have opened to get here at all is open too.
            return all(
                key in thrown or (know_more and step.room not in self._reached_without(key))
                for key in latches
            )

        if any(back.to == step.room and is_open(back, False) for back in self._from[step.to]):
            return True
        seen, waiting = {step.to}, [step.to]
        while waiting and step.room not in seen:
            for back in self._from[waiting.pop()]:
                if back.to not in seen and is_open(back, True):
                    seen.add(back.to)
                    waiting.append(back.to)
        return step.room in seen

    def _reach_without(self, latch: Key) -> set[str]:
        puzzle = self._puzzle
        every = (puzzle.opening.ops, *(m.ops for m in puzzle.moves), *puzzle.routines.values())
        sent = (op for ops in every for op in walk(ops) if isinstance(op, Arrive))
        seen = {str(puzzle.laid_out[ROOM]), *(op.room for op in sent if not op.leaving)}
        waiting = list(seen)
        while waiting:
            for step in self._from[waiting.pop()]:
                if step.to not in seen and latch not in (self._latches[step] or ()):
                    seen.add(step.to)
                    waiting.append(step.to)
        return seen
