"""How few of a thing a hero can have with them, beyond a way that wants some of them put by.

With two of three weights in the pan that lifts a shutter, only one can be left behind the shutter.
"""

from collections.abc import Collection
from functools import cache
from math import inf

from rushlight.workshop.prove.lapses import in_all
from rushlight.workshop.prove.ops import Move, Op, Write, amount_of, own_writes
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family, needs
from rushlight.workshop.prove.terms import DOWN, PILES, UP, Key, conjuncts, unset


class Stowage:
    def __init__(self, puzzle: Puzzle, landings: Collection[str]) -> None:
        """The hero can come to one of the `landings` without taking a step."""
        self._puzzle, self._landings = puzzle, landings
        self._wanted = {
            (pile, least)
            for step in puzzle.moves
            if step.to
            for pile, least in needs(step.guard).items()
            if pile[0] in PILES
        }
        self._beyond, self._most_ever = cache(self._find_beyond), cache(self._find_most_ever)

    def most_left(self, held: Key, room: str) -> float:
        put_by = (
            least
            for pile, least in self._wanted
            if family(pile) == held and room in self._beyond(pile, least)
        )
        least = max(put_by, default=0)
        return self._most_ever(held) - least if least else inf

    def _find_beyond(self, pile: Key, least: int) -> set[str]:
        """The rooms in which the hero can be only while so many lie in the pile."""
        puzzle, reached = self._puzzle, set(self._landings)
        for room in (rooms := list(reached)):
            for step in puzzle.steps_from[room]:
                if step.to not in reached and needs(step.guard).get(pile, 0) < least:
                    reached.add(step.to)
                    rooms.append(step.to)
        for move in puzzle.moves:
            lowers = any(
                key == pile and way != UP for key, way in puzzle.footprints.writes(move.ops)
            )
            if lowers and (move.to or move.room not in reached):
                return set()
        return set(puzzle.steps_from) - reached

    def _find_most_ever(self, held: Key) -> float:
        puzzle = self._puzzle
        made: dict[object, float] = {puzzle.opening: 0}
        for move in (*puzzle.moves, *filter(None, [puzzle.opening])):
            if more := self._made_by(move, held):
                done = (op.key for op in move.ops if isinstance(op, Write) and op.amount is True)
                once = (
                    key for key in done if key[0] == "done" and unset(key) in conjuncts(move.guard)
                )
                if (only := move if move is puzzle.opening else next(once, None)) is None:
                    return inf
                made[only] = max(made.get(only, 0), more)
        return in_all(puzzle.laid_out, held) + sum(made.values())

    def _made_by(self, move: Move, held: Key) -> float:
        """The most that it could add to all that there are, wherever they are."""
        more: float = 0
        for op in self._puzzle.footprints.unfolded(move.ops):
            rises = any(family(key) == held and way != DOWN for key, way in own_writes(op))
            if rises and not ((amount := amount_of(op)) and amount.moved):
                more += _added(op) if any(op is each for each in move.ops) else inf
        # A loss counts only if the move could not be made without that many to lose.
        sure = needs(move.guard)
        for op in move.ops:
            if isinstance(op, Write) and op.adds and family(op.key) == held and op.amount == -1:
                more -= sure.pop(op.key, 0) > 0
        return max(0, more)


def _added(op: Op) -> float:
    return op.amount if isinstance(op, Write) and op.adds and isinstance(op.amount, int) else inf
