"""How far a puzzle's counts, and its time, are worth following."""

from collections import defaultdict
from functools import cached_property
from math import inf, lcm
from typing import TYPE_CHECKING

from rushlight.workshop.prove.ops import Elapse, When, Write, add, amount_of, own_writes, walk
from rushlight.workshop.prove.relevance import needs
from rushlight.workshop.prove.terms import DOWN, EITHER, UP, Check, Key, checks, conjuncts, unset

if TYPE_CHECKING:
    from rushlight.workshop.prove.puzzle import Puzzle


class Bounds:
    def __init__(self, puzzle: "Puzzle", source: "Bounds | None") -> None:
        """A puzzle made from another cuts its positions off in the same places."""
        self._puzzle = puzzle
        self.tops: dict[Key, int] = source.tops if source else self._tops()
        self.period: int = source.period if source else self._period()

    @cached_property
    def most_asked(self) -> dict[Key, float]:
        """For each key, the value past which no test can tell one from another."""
        most: dict[Key, float] = defaultdict(int)
        every = [
            op
            for ops in (*(m.ops for m in self._puzzle.moves), *self._puzzle.routines.values())
            for op in walk(ops)
        ]
        tests = [
            *(move.guard for move in self._puzzle.moves),
            *(op.test for op in every if isinstance(op, When)),
        ]
        for check in (check for test in tests for check in checks(test)):
            for key, _ in check.reads:
                most[key] = max(most[key], check.least if isinstance(check, Check) else inf)
        for amount in filter(None, map(amount_of, every)):
            most |= dict.fromkeys(amount.reads, inf)
        return most

    def one_will_do(self, held: Key) -> bool:
        """Whether putting it down could do no more than get the hero a second, of no use."""
        asking = self._puzzle.readers.get((held, DOWN), ())
        return (
            all(move.ops == (add(held),) for move in asking)
            and self.most_lost(held) == 0
            and self.most_asked[held] <= 1
            and held not in self._puzzle.relevance.steering
        )

    def most_lost(self, key: Key) -> float:
        """There is an end to it if each move that spends it can be made only once."""
        lost: dict[Key, int] = {}
        for move in self._puzzle.writers.get((key, DOWN), ()):
            done = [op.key for op in move.ops if isinstance(op, Write) and op.key[0] == "done"]
            need = needs(move.guard).get(key, 0)
            if not (need and done and unset(done[0]) in conjuncts(move.guard)):
                return inf
            lost[done[0]] = max(lost.get(done[0], 0), need)
        return (
            inf
            if lost and (key in self._puzzle.relevance.steering or key[0] == "var")
            else sum(lost.values())
        )

    def _tops(self) -> dict[Key, int]:
        """Counts that only rise, or are set afresh, are cut off where no test could tell."""
        spare = {
            key
            for key in self._puzzle.loose
            if self._puzzle.wants[key] == {UP} and key in self._puzzle.given
        }
        rising = (
            key
            for key in self._puzzle.wants
            if key[0] in ("var", "visits", "slain", "round", "ivory") or key in spare
        )
        most = self.most_asked
        return {
            key: int(most[key])
            for key in rising
            if 0 < most[key] < inf and not self._is_drawn_on(key)
        }

    def _is_drawn_on(self, key: Key) -> bool:
        """Whether what is left after a fall could tell how high it had been."""
        falls = self._puzzle.writers.get((key, DOWN), ())
        ops = (op for move in falls for op in self._puzzle.footprints.unfolded(move.ops))
        return any(
            (key, DOWN) in own_writes(op) or (key, EITHER) in own_writes(op)
            for op in ops
            if not (key[0] == "var" and isinstance(op, Write) and not op.adds)
        )

    def wrap(self, minute: int) -> int:
        """The earliest minute that no test or clock could tell from this one."""
        last = self._puzzle.translator.conditions.last_minute
        return minute if minute <= last else int(last + (minute - last) % self.period)

    def _period(self) -> int:
        every = (
            op
            for move in self._puzzle.moves
            if self._puzzle.timed
            for op in walk(move.ops)
            if isinstance(op, Elapse)
        )
        hourly = self._puzzle.translator.conditions.hourly or any(
            a.wild for a in self._puzzle.world.adventure.areas.values()
        )
        return lcm(*{minutes for op in every for minutes, _ in op.timers}, 1440 if hourly else 1)
