"""Steps after which any hero, however ill equipped, can find their way back."""

from collections import defaultdict, deque
from functools import cache, cached_property, reduce
from operator import or_
from typing import TYPE_CHECKING

from rushlight.workshop.prove.ops import (
    Arrive,
    Move,
    Once,
    Write,
    own_writes,
)
from rushlight.workshop.prove.relevance import needs
from rushlight.workshop.prove.scene import Scene
from rushlight.workshop.prove.terms import (
    DOWN,
    LIGHT,
    PILES,
    ROOM,
    UP,
    Check,
    Key,
    Position,
    Question,
    Test,
    checks,
    conjuncts,
    ways,
)

if TYPE_CHECKING:
    from rushlight.workshop.prove.gains import Gains, Haul


class WaysBack:
    def __init__(self, gains: "Gains") -> None:
        self._gains = gains
        self.puzzle = puzzle = gains.puzzle
        self.returns, self._lasts = cache(self._returns), cache(self._stays_possible)
        self.needed_for = cache(self._needed_for)
        self._steps_to: dict[str, list[Move]] = defaultdict(list)
        for move in puzzle.moves:
            self._steps_to[move.to].append(move)
        jumps = (
            op.room
            for move in (*puzzle.moves, *filter(None, [puzzle.opening]))
            for op in puzzle.footprints.unfolded(move.ops)
            if isinstance(op, Arrive) and op.room != move.to
        )
        self.landings = {puzzle.laid_out[ROOM], *jumps}

    def is_two_way(self, step: Move, haul: "Haul", worst: Position) -> bool:
        """Whether any hero who takes it can at once step back."""
        scene = Scene(self.puzzle, {key: n for key, n in worst.items() if key[0] != "items"})
        known = {*conjuncts(step.guard), *map(Check, _puts(step))}
        return any(
            back.to == step.room
            and back in haul.steps
            and all(
                part in known
                or _is_choice(part)
                or part.holds(scene)
                or self.was_needed(part, step.room)
                for part in conjuncts(back.guard)
            )
            for back in self.puzzle.steps_from[step.to]
        )

    def _returns(self, step: Move) -> bool:
        """By ways that nothing can shut, to its own room or to one that they must have come by."""
        puzzle, reached = self.puzzle, {step.to}
        if self._came_by(step.room, reached):
            return True
        sure = {
            *(part for part in conjuncts(step.guard) if self._lasts(part)),
            *map(Check, _puts(step)),
        }
        waiting, grew = list(puzzle.moves_in[step.to]), True
        while grew and step.room not in reached:
            grew, trying, waiting = False, waiting, []
            for move in trying:
                if not self._gains.is_safe(move):
                    continue
                if not all(self._is_sure(move, part, sure) for part in conjuncts(move.guard)):
                    waiting.append(move)
                    continue
                grew = True
                sure.update(map(Check, _puts(move)))
                if move.to and move.to not in reached:
                    reached.add(move.to)
                    trying += puzzle.moves_in[move.to]
        return self._came_by(step.room, reached)

    def _is_sure(self, move: Move, part: Test, sure: set[Test]) -> bool:
        if not isinstance(part, Check):
            return _is_choice(part)
        if not part.truth and part.key in _puts(move):
            # If it can no longer be made, it has been, and what it does is done.
            return self._gains.is_own(move, part.key, UP) and all(
                self._lasts(Check(key)) for key in _puts(move)
            )
        return self._lasts(part) and (
            part in sure or part.holds(Scene(self.puzzle, self.puzzle.laid_out))
        )

    def _came_by(self, room: str, reached: set[str]) -> bool:
        """Whether every way to the room leads through those, and can be walked again."""
        seen, waiting = {room}, [] if room in reached else [room]
        while waiting:
            if (each := waiting.pop()) in self.landings:
                return False
            for step in self._steps_to[each]:
                if not (self._lasts(step.guard) and self._gains.is_safe(step)):
                    return False
                if step.room not in seen and step.room not in reached:
                    seen.add(step.room)
                    waiting.append(step.room)
        return True

    def _stays_possible(self, test: Test) -> bool:
        return all(
            not (isinstance(check, Question) and (check.loose or check.fleeting))
            and all(
                key == LIGHT
                or (
                    key[0] != "items"
                    and not any((key, -each) in self.puzzle.writers for each in ways(way))
                )
                for key, way in check.reads
            )
            for check in checks(test)
        )

    def _needed_for(self, room: str) -> list[Check]:
        """What holds for good, once a hero has been there."""
        tests = (test for test in self._musts[0] if isinstance(test, Check))
        return [test for test in tests if self.was_needed(test, room)]

    def was_needed(self, test: Test, room: str) -> bool:
        """Whether it holds for good, and no hero could have come to the room unless it did."""
        bit, musts = self._musts[0].get(test, 0), self._musts[1]
        return bool(bit & musts.get((*ROOM, room), 0))

    @cached_property
    def _musts(self) -> tuple[dict[Test, int], dict[Key, int]]:
        """A bit for each lasting test, and those that hold once a room is reached or a key set."""
        puzzle, bits = self.puzzle, dict[Test, int]()
        musts: dict[Key, int] = dict.fromkeys(puzzle.laid_out, 0)
        users: dict[Key, list[Move]] = defaultdict(list)
        every = [*puzzle.moves, *filter(None, [puzzle.opening])]
        asked = {
            move: [*needs(move.guard), *[(*ROOM, move.room)][: bool(move.room)]] for move in every
        }
        for move, keys in asked.items():
            for key in keys:
                users[key].append(move)
        musts[(*ROOM, puzzle.laid_out[ROOM])] = 0
        # The hero can leave things anywhere.
        musts |= {key: 0 for key in users if key[0] in PILES}
        waiting = deque(every)
        while waiting:
            move = waiting.popleft()
            if not all(key in musts for key in asked[move]):
                continue
            lasting = filter(self._lasts, conjuncts(move.guard))
            must = reduce(or_, (bits.setdefault(test, 1 << len(bits)) for test in lasting), 0)
            must = reduce(or_, (musts[key] for key in asked[move]), must)
            for op in puzzle.footprints.unfolded(move.ops):
                risen = [key for key, way in own_writes(op) if way != DOWN]
                for key in [(*ROOM, op.room)] if isinstance(op, Arrive) else risen:
                    if key not in musts or musts[key] & ~must:
                        musts[key] = musts.get(key, must) & must
                        waiting += users[key]
        return bits, musts


def _is_choice(test: Test) -> bool:
    return isinstance(test, Question) and test.free and all(key == LIGHT for key, _ in test.reads)


def _puts(move: Move) -> list[Key]:
    """The switches that are sure to be on after it."""
    ops = (each for op in move.ops for each in (op.then if isinstance(op, Once) else (op,)))
    return [op.key for op in ops if isinstance(op, Write) and op.amount is True and not op.adds]
