"""Seeing that a move spoils nothing which is still of use."""

from collections.abc import Collection
from itertools import islice

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.gains import Gains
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
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.remaining import Remaining
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.terms import ROOM, Key, Position, untold, way_of, ways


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


def costs_nothing(remaining: Remaining, varying: Collection[Key], outcome: Outcome) -> bool:
    """Whether all that it spoils is of no more use, now that it has been made."""
    after = outcome.position
    changed = {
        k: way_of(old, new) for k, old in outcome.before.items() if (new := after.get(k, 0)) != old
    }
    if outcome.minded or ROOM in changed:
        return False
    # What it has just ruled out may have been of use.
    settled = remaining.settled(after, set(varying) - _thrown(outcome))
    wanted = remaining.left(frozenset(x for x in settled if x[1] or x[0].key not in changed)).wanted
    return not any(
        (family(key), -each) in wanted for key, way in changed.items() for each in ways(way)
    )


def _thrown(outcome: Outcome) -> set[Key]:
    """The switches that are on after it, whether or not they were before."""
    return {key for key in outcome.before if outcome.position.get(key) is True}


def can_be_undone(puzzle: Puzzle, before: Position, after: Position, budget: Budget) -> bool:
    """Whether one sure move puts everything back."""
    keys = {key for key, _ in before.items() ^ after.items()}
    for move in puzzle.moves_at(after) if ROOM not in keys else ():
        shape = puzzle.shape(move)
        if (
            shape.plain
            and not (move.luck or move.to or untold(move.guard))
            and keys.intersection(shape.reads)
        ):
            ends = list(islice(outcomes(puzzle, after, move, budget), 2))
            if len(ends) == 1 and not ends[0].steered and ends[0].position == before:
                return True
    return False
