"""Leaving out of a step what is sure to be so already.

An `on.enter` that empties a flood's clock everywhere but in the sump does something only on the way
out of the sump. Without it the other steps change nothing, and their rooms can be taken as one.
"""

from collections import Counter

from msgspec import structs

from rushlight.workshop.prove.ops import Amount, Arrive, Footprints, Move, Write, own_writes
from rushlight.workshop.prove.terms import ROOM, Position

_LEAST_STEPS = 2


def without_needless_writes(
    moves: list[Move], footprints: Footprints, laid: Position
) -> list[Move]:
    puts = Counter(
        op
        for move in moves
        if move.to
        for op in move.ops
        if isinstance(op, Write) and not op.adds and not isinstance(op.amount, Amount)
    )
    for put in (put for put, steps in puts.items() if steps >= _LEAST_STEPS):
        unsure = _rooms_in_doubt(put, moves, footprints, laid)
        moves = [
            structs.replace(move, ops=tuple(op for op in move.ops if op != put))
            if move.to and put in move.ops and unsure.isdisjoint(("", move.room))
            else move
            for move in moves
        ]
    return moves


def _rooms_in_doubt(
    put: Write, moves: list[Move], footprints: Footprints, laid: Position
) -> set[str]:
    """Where a hero might stand with its key not as it would leave it. The empty id is anywhere."""
    unsure = set() if (laid.get(put.key) or 0) == (put.amount or 0) else {laid[ROOM]}
    for move in moves:
        every = footprints.unfolded(move.ops)
        ends = {op.room for op in every if isinstance(op, Arrive)}
        if any(op != put and put.key in dict(own_writes(op)) for op in every):
            unsure |= {laid[ROOM] if move.order == ("begin",) else move.room, *ends}
        elif put not in move.ops:
            unsure |= ends
    return unsure
