"""Rooms between which any hero can always stroll, so that it is all one which they are in."""

from collections.abc import Callable
from functools import cached_property
from itertools import product

from msgspec import structs

from rushlight.workshop.prove.ops import Arrive, Call, Move, Once, When, Write
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import (
    DOWN,
    ROOM,
    UP,
    Check,
    Join,
    Key,
    Question,
    Test,
    conjuncts,
    reads,
    untold,
)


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
            if move.order[0] == "drop" and move.anywhere and home != move.room:
                here, there = (self._uses(move.order[1], room) for room in (move.room, home))
                return bool(here) and here == there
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

    def _uses(self, id: str, room: str) -> set[object]:
        """What can be done with a thing on that floor. Empty if it matters which floor it is."""
        puzzle, pile = self._puzzle, ("floor", id, room)
        indexes = product((puzzle.readers, puzzle.writers), (UP, DOWN))
        moves = {move for index, way in indexes for move in index.get((pile, way), ())}
        plain = all(move.room == room and self._is_alike_anywhere(move) for move in moves)
        if not plain or pile in puzzle.relevance.steering or pile in self._left_to_luck:
            return set()
        return {_without(pile, (move.order, move.sight, move.guard, move.ops)) for move in moves}

    @cached_property
    def _left_to_luck(self) -> set[Key]:
        lucky = (move for move in self._puzzle.moves if move.luck)
        return {key for move in lucky for key in self._puzzle.footprints.keys(move)}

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


def _without(pile: Key, part: object) -> object:
    """The same tests and ops, with nothing to tell which pile they are about."""
    if part == pile or (isinstance(part, Question) and part.untold):
        return None
    if isinstance(part, Check | Join | Write | When | Once):
        part = type(part), *structs.astuple(part)
    return tuple(_without(pile, each) for each in part) if isinstance(part, tuple) else part
