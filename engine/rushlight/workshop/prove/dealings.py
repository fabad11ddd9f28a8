"""Spending and trading, taken all at once.

A hero who can buy, sell, unpack and use things up can come to hold almost any mixture of them, and
each mixture would be a case of its own. So one case stands for them all: its best hero has plenty
of whatever a trade could bring, and its worst has wasted all that could be spent.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple

from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.gains import PLENTY, Gain, Gains
from rushlight.workshop.prove.lapses import Lapses, in_all, wasted
from rushlight.workshop.prove.ops import TRADES, Deed, Move, cause_of
from rushlight.workshop.prove.scene import Outcome, outcomes
from rushlight.workshop.prove.terms import DOWN, UP, Key, Position, reads

_GOODS = ("items", "ivory", "stock")


class Dealing(NamedTuple):
    deed: Deed
    lost: list[Key]
    got: list[Key]


class Pool(NamedTuple):
    """The best that gains and dealings can make of a position."""

    position: Position
    gains: list[Gain]
    deeds: list[Deed]
    """The gains, and the trades among them, in order."""
    dealings: list[Dealing]
    granted: Counter[Key]
    """How many of each thing the best hero was given for nothing."""
    most_lost: Callable[[Key], float]

    def wastes(self, earlier: Lapses) -> Lapses:
        """The same lapses, with as many wastes as there is now to waste."""
        counts = Counter(lapse.key for lapse in earlier if lapse.move is None) + self.granted
        lapses = {lapse: None for lapse in earlier if lapse.move}
        for key in (key for dealing in self.dealings for key in dealing.lost):
            counts[key] = max(counts[key], int(min(self.position.get(key, 0), self.most_lost(key))))
        for key, count in counts.items():
            lapses |= wasted(key, min(count, in_all(self.position, key)))
        return lapses


class Dealings:
    def __init__(self, gains: Gains, budget: Budget, *, pooled: bool) -> None:
        """Unless they are `pooled`, no move counts as a dealing."""
        self._gains, self._puzzle, self._budget, self._pooled = gains, gains.puzzle, budget, pooled
        self._plenty = cache(self._find_plenty)
        self.any_made = False

    def pool(self, position: Position) -> Pool:
        pool = Pool(position, [], [], [], Counter(), self._most_lost)
        while True:
            haul = self._gains.gather(position, self._budget)
            pool.gains.extend(haul.gains)
            pool.deeds.extend(gain.deed for gain in haul.gains)
            position, dealings = haul.position, list[Dealing]()
            for move in haul.risks if self._pooled else ():
                room, there = haul.offers(move)
                every = () if move.to else outcomes(self._puzzle, there, move, self._budget)
                dealings += filter(None, (self.of(room, move, each) for each in every))
            for deed, _, got in dealings:
                for key in got:
                    if (short := self._plenty(key) - position.get(key, 0)) > 0:
                        position = position | {key: self._plenty(key)}
                        pool.granted[key] += short
                    pool.deeds.extend([] if deed in pool.deeds else [deed])
            if position is haul.position:
                self.any_made |= bool(dealings)
                return pool._replace(position=position, dealings=dealings)

    def of(self, room: str, move: Move, outcome: Outcome) -> Dealing | None:
        """None unless it only wastes goods, or is a trade of some for others."""
        if not self._pooled or move.to or move.luck or outcome.how.doubtful:
            return None
        if outcome.minded and (outcome.steered or not outcome.how.aside):
            return None
        lost, got, once = list[Key](), list[Key](), False
        for key, old in outcome.before.items():
            if (new := outcome.position.get(key, 0)) == old or self._gains.is_surplus(key, outcome):
                continue
            if key[0] == "done" and self._gains.is_own(move, key, UP):
                once = True
            elif key[0] in _GOODS and self._puzzle.wants.get(key) == {UP}:
                (got if new > old else lost).append(key)
            else:
                return None
        got = [] if self._puzzle.is_bad_bargain(move) else got
        trade = move.order[0] in TRADES and not once and all(map(self._plenty, got))
        return (
            Dealing(Deed(room, move, outcome.how), lost, got)
            if lost and (trade or not got)
            else None
        )

    def _find_plenty(self, key: Key) -> int:
        """More than could be of any use; or 0 if there is no such amount."""
        puzzle = self._puzzle
        spenders, most = puzzle.writers.get((key, DOWN), ()), puzzle.bounds.most_asked[key]
        if most == inf or any(self._gains.is_own(move, key, DOWN) for move in spenders):
            return 0
        uses = {cause_of(m): m for m in spenders if m.order[0] not in TRADES and self._is_of_use(m)}
        once = all(any(each[0] == "done" for each, _ in reads(m.guard)) for m in uses.values())
        return int(most) * (1 + len(uses)) + (0 if once else PLENTY)

    def _most_lost(self, key: Key) -> float:
        """What a trade brings is given for nothing, so a hero may well have none of it."""
        givers = self._puzzle.writers.get((key, UP), ())
        traded = any(move.order[0] in TRADES and len(move.ops) > 1 for move in givers)
        return inf if traded else self._puzzle.bounds.most_lost(key)

    def _is_of_use(self, move: Move) -> bool:
        return self._puzzle.relevance.helps(self._puzzle.footprints.writes(move.ops))
