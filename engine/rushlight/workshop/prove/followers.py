"""Where a follower could ever be, given the ways that they will not take.

A sketch does not keep track of where someone was told to wait, so it would find them anywhere.
"""

from rushlight.workshop.prove.ops import Arrive, Footprints, Move, own_writes
from rushlight.workshop.prove.terms import (
    DOWN,
    UP,
    WON,
    Check,
    Join,
    Key,
    Test,
    conjuncts,
    reads,
    unset,
)


def without_impossible_company(moves: list[Move], footprints: Footprints) -> list[Move]:
    """A move that wins stays, so that it can be told why it is out of reach."""
    followers = {key for move in moves for key, _ in reads(move.guard) if key[0] == "follows"}
    if not followers:
        return moves
    company = _Company(followers, footprints)
    while any([company.spread(move) for move in moves]):  # noqa: C419 (each must be tried)
        pass
    return [
        move
        for move in moves
        if company.may_hold(move.guard, move.room) or (WON, UP) in footprints.writes(move.ops)
    ]


class _Company:
    def __init__(self, followers: set[Key], footprints: Footprints) -> None:
        self._followers, self._footprints = followers, footprints
        self._possible: set[Key] = set()
        """Each `sent` key, and each `follows` key with a room. The empty id is any room."""

    def may_hold(self, test: Test, room: str) -> bool:
        if isinstance(test, Join):
            return (all if test.every else any)(self.may_hold(part, room) for part in test.parts)
        if not (isinstance(test, Check) and test.truth):
            return True
        if test.key[0] == "follows":
            return not room or not self._possible.isdisjoint(((*test.key, room), (*test.key, "")))
        return test.key[0] != "sent" or test.key in self._possible

    def spread(self, move: Move) -> bool:
        """Says whether it has made anything more possible."""
        if not self.may_hold(move.guard, move.room):
            return False
        every, known = self._footprints.unfolded(move.ops), len(self._possible)
        ends = [op.room for op in every if isinstance(op, Arrive)]
        for key in (key for op in every for key, way in own_writes(op) if way != DOWN):
            if key[0] == "sent":
                self._possible.add(key)
            elif key[0] == "follows":
                self._possible.update((*key, room) for room in (move.room, *ends))
        for key in self._followers if ends else ():
            if self.may_hold(Check(key), move.room) and unset(key) not in conjuncts(move.guard):
                self._possible.update((*key, room) for room in ends)
        return len(self._possible) > known
