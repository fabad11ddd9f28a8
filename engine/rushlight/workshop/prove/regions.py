"""Rooms between which any hero can always stroll, so that it is all one which they are in."""

from collections.abc import Callable
from functools import cached_property

from rushlight.workshop.prove.ops import Arrive, Call, Move, When
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import ROOM, Join, Test, conjuncts, reads, untold


class Regions:
    def __init__(self, puzzle: Puzzle, was_needed: Callable[[Test, str], bool]) -> None:
        """A test `was_needed` for a room if it holds for good once a hero has been there."""
        self._puzzle, self._was_needed = puzzle, was_needed

    @cached_property
    def home(self) -> dict[str, str]:
        """For each room, the earliest one that whoever is in it can always stroll to and from."""
        puzzle, found = self._puzzle, dict[str, str]()
        for first in (room for room in self.in_order if room not in found):
            found[first] = first
            for room in (rooms := [first]):
                for step in puzzle.steps_from[room]:
                    backs = puzzle.steps_back(step)
                    if step.to not in found and any(self._is_stroll(step, back) for back in backs):
                        found[step.to] = first
                        rooms.append(step.to)
        return found

    @cached_property
    def moves_in(self) -> dict[str, list[Move]]:
        """Less those that can as well be made at home, such as talk with a follower."""
        every = self._puzzle.moves_in
        at_home = {(room, *_same(move)) for room in set(self.home.values()) for move in every[room]}

        def is_copy(move: Move) -> bool:
            home = self.home[move.room]
            return (
                home != move.room
                and (home, *_same(move)) in at_home
                and self._is_alike_anywhere(move)
            )

        return {
            room: [move for move in moves if not is_copy(move)] for room, moves in every.items()
        }

    @cached_property
    def in_order(self) -> list[str]:
        steps = self._puzzle.steps_from
        seen = {self._puzzle.laid_out[ROOM]: None}
        for room in (rooms := list(seen)):
            rooms += (fresh := {step.to: None for step in steps[room] if step.to not in seen})
            seen |= fresh
        return list(seen | dict.fromkeys(steps))

    def _is_stroll(self, step: Move, back: Move) -> bool:
        return not self._puzzle.timed and all(
            self._puzzle.shape(each).mere
            and all(self._was_needed(part, step.to) for part in conjuncts(each.guard))
            for each in (step, back)
        )

    def _is_alike_anywhere(self, move: Move) -> bool:
        return not (move.to or self._puzzle.shape(move).minds) and not any(
            isinstance(op, Arrive)
            or (isinstance(op, Call) and "" not in op.routines)
            or (isinstance(op, When) and ROOM in dict(reads(op.test)))
            for op in self._puzzle.footprints.unfolded(move.ops)
        )


def _same(move: Move) -> tuple[object, ...]:
    return move.order, _told(move.guard), move.ops


def _told(test: Test) -> object:
    if isinstance(test, Join):
        return test.every, *map(_told, test.parts)
    return None if untold(test) else test
