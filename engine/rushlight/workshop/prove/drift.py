"""Floors that are looked at only to carry what lies there somewhere else, as a flood does.

Each choice of things to leave on one would be a case of its own. So the best hero of a case picks
them up again, and the worst has left them there, and wherever they could since have been carried.
"""

from collections import defaultdict
from collections.abc import Iterator

from rushlight.workshop.prove.lapses import Lapse, Lapses, in_all, wasted
from rushlight.workshop.prove.ops import Deed, Ops, When, Write, add, amount_of, branches, put
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import family
from rushlight.workshop.prove.scene import Outcome
from rushlight.workshop.prove.terms import ROOM, Check, Key, Position, reads


class Drift:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        carried: dict[Key, list[Write]] = defaultdict(list)
        others = (move for move in puzzle.moves if move.order[0] != "take")
        minded = {key for move in others for key, _ in reads(move.guard)}
        for ops in (*(move.ops for move in puzzle.moves), *puzzle.routines.values()):
            for key, arrival in _uses(ops):
                if arrival:
                    carried[key].append(arrival)
                else:
                    minded.add(key)
        self.piles = {
            key: arrivals
            for key, arrivals in carried.items()
            if key not in minded and family(key) in puzzle.loose and self._is_free_to_take(key)
        }
        """Each with the writes that put it down elsewhere."""

    def _is_free_to_take(self, pile: Key) -> bool:
        take = self._puzzle.taking(pile)
        return bool(
            take and (take.guard, take.ops) == (Check(pile), (add(pile, -1), add(family(pile))))
        )

    def picked_up(self, outcome: Outcome) -> tuple[Position, Lapses, list[Deed]]:
        """The best hero after it, the lapses of those who leave things lying, and what was done."""
        position, left, deeds = dict(outcome.position), Lapses(), list[Deed]()
        for pile in (key for key in self.piles if key[2] == position[ROOM] and key in position):
            held, take = family(pile), self._puzzle.taking(pile)
            assert take
            deeds += [Deed(take.room, take)] * position[pile]
            position[held] = position.get(held, 0) + position.pop(pile)
            left |= self._left(pile, position[held])
        return position, left, deeds

    def carried_off(self, outcome: Outcome, lapses: Lapses) -> Lapses:
        """What becomes of whatever other heroes had left on the floors that it looked at."""
        found = Lapses()
        waiting = [lapse for lapse in lapses if lapse.left]
        for lapse in waiting:
            for arrival in self.piles.get(lapse.key, ()) if lapse.key in outcome.looked_at else ():
                fresh = self._left(arrival.key, lapse.nth + 1, adrift=True)
                waiting += (each for each in fresh if each not in found)
                found |= fresh
                # Where one is put down for all that are taken away, the rest are lost.
                held = family(lapse.key)
                if arrival.amount == 1:
                    found |= wasted(held, in_all(outcome.position, held) - 1)
        return found

    def _left(self, pile: Key, count: int, *, adrift: bool = False) -> Lapses:
        undo, take = ((pile, False, -1), (family(pile), True, 1)), self._puzzle.taking(pile)
        return {Lapse(take, n, undo, left=True, adrift=adrift): None for n in range(count)}


def _uses(ops: Ops) -> Iterator[tuple[Key, Write | None]]:
    """Each key that is read, with the write that carries it off if that is all that comes of it."""
    waiting = list(ops)
    while waiting:
        op = waiting.pop(0)
        match op:
            case When(Check(("floor", id, _) as pile, 1, True), (Write() as arrival, *rest), ()):
                emptied = put(pile, False)
                if not rest and waiting[:1] == [When(op.test, (emptied,))]:
                    rest = [emptied]
                    del waiting[0]
                amount = amount_of(arrival)
                whole = amount.reads == (pile,) if amount else arrival.amount == 1
                elsewhere = arrival.key[:2] == ("floor", id) and arrival.key != pile
                if rest == [emptied] and arrival.adds and whole and elsewhere:
                    yield pile, arrival
                    continue
        yield from ((key, None) for key, _ in (reads(op.test) if isinstance(op, When) else ()))
        if amount := amount_of(op):
            yield from ((key, None) for key in amount.reads)
        for branch in branches(op):
            yield from _uses(branch)
