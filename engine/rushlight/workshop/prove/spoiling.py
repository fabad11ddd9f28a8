"""Seeing that a move spoils nothing which is still of use."""

from collections.abc import Iterable

from rushlight.workshop.prove.gains import Gains
from rushlight.workshop.prove.lapses import Lapse
from rushlight.workshop.prove.ops import (
    Amount,
    Arrive,
    Elapse,
    Move,
    Once,
    Tick,
    When,
    Write,
    own_writes,
)
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import Outcome
from rushlight.workshop.prove.terms import DOWN, ROOM, WON, Check, Key, Position, conjuncts, way_of

# These count only where a test asks after them. Others also change what their writers do.
_PLAIN = ("var", "items", "ivory", "sent", "follows", "suffers", "joined")


def is_lucky_dip(gains: Gains, move: Move) -> bool:
    """Whether it can be made only once, and the dice pick among things as good now as later.

    Whichever of them a win would have needed can come up now, so it cannot forfeit that win.
    """
    puzzle = gains.puzzle
    if move.to or puzzle.shape(move).minds:
        return False
    for op in puzzle.footprints.unfolded(move.ops):
        amount = op.amount if isinstance(op, Write) else None
        if isinstance(op, When | Tick | Arrive | Elapse) or (
            isinstance(amount, Amount) and amount.reads
        ):
            return False
        for key, way in own_writes(op):
            if key[0] == "done" and isinstance(op, Once):
                fine = key not in puzzle.relevance.steering and len(puzzle.writers[key, way]) == 1
            elif key[0] == "done":
                fine = gains.is_own(move, key, way)
            else:
                fine = not gains.hurts(key, way) and (key, -way) not in puzzle.overwritten
            if not fine:
                return False
    return True


def costs_nothing(gains: Gains, best: Position, lapses: Iterable[Lapse], outcome: Outcome) -> bool:
    """Whether all that it spoils leads only to moves that every hero has made, once and for all."""
    puzzle, varying = gains.puzzle, {key for lapse in lapses for key, _, _ in lapse.undo}
    changes = ((key, old, outcome.position.get(key, 0)) for key, old in outcome.before.items())
    spoilt = {
        family(key)
        for key, old, new in changes
        if new != old and (key == ROOM or gains.hurts(key, way_of(old, new)))
    }

    # A switch that this move has thrown, or found thrown, needs no other move to throw it.
    settled = {
        key
        for key in outcome.before
        if outcome.position.get(key) is True
        and not (outcome.steered or key in spoilt or (key, DOWN) in puzzle.writers)
    }

    def is_over(move: Move) -> bool:
        once = (t.key for t in conjuncts(move.guard) if isinstance(t, Check) and not t.truth)
        return any(key[0] == "done" and key in best and key not in varying for key in once)

    def writes(move: Move) -> set[Key]:
        return {family(key) for key, _ in puzzle.footprints.writes(move.ops)} - settled

    left = {move: writes(move) for move in puzzle.moves if not (move.to or is_over(move))}
    steps = (move for move in puzzle.moves if move.to)
    grave = {ROOM, WON, *map(family, puzzle.relevance.steering)}
    for step in steps:
        grave.update(map(family, puzzle.shape(step).reads))
        grave.update(key for key in writes(step) if key[0] not in _PLAIN)
    while not outcome.minded and spoilt.isdisjoint(grave):
        hit = [
            move
            for move, written in left.items()
            if not spoilt.isdisjoint(map(family, puzzle.shape(move).reads))
            or any(key[0] not in _PLAIN for key in spoilt & written)
        ]
        if not hit:
            return True
        spoilt.update(*map(left.pop, hit))
    return False
