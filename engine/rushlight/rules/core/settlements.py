"""The ways that a thrown pool can be settled: dice to threats, Luck, and spare 6s."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import Worked
from rushlight.game.kernel.state import (
    EXTREME,
    HERO,
    LEVELS,
    LIMITED,
    STANDARD,
    Challenge,
    Peril,
    Roll,
)
from rushlight.game.rolls import challenges
from rushlight.game.rolls.dominance import unbeaten
from rushlight.game.time import clocks
from rushlight.rules.core import harm, odds

MAX_LISTED = 8
# Rough worth in Stamina, used only to pick the default and to order the choices.
_FAILURE, _SLOW, _CONDITION, _TROUBLE = 4.0, 0.5, 2.0, 1.0
_LUCK, _FILLING, _GOING_DOWN = 4.5, 12.0, 30.0


class Settlement(NamedTuple):
    dice: tuple[int, ...]
    """One for each threat. 0 is no die."""
    resisted: tuple[int, ...] = ()
    spares: tuple[str, ...] = ()
    """What each spare 6 buys: `effect`, `riposte` or `next`."""

    @property
    def command(self) -> str:
        resist = " resist " + " ".join("abcdefghijklmnop"[n] for n in self.resisted)
        parts = f"assign {' '.join(map(str, self.dice))}{resist * bool(self.resisted)}"
        return " ".join([parts, *self.spares])


class ThrownPool:
    """A pool on the table, and what each settlement of it would mean."""

    def __init__(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
        self._crawl = crawl
        self.challenge = challenge
        self.roll = roll
        self.faces = odds.bands_now(crawl, challenge.desperate)
        self.luck = (
            crawl.stat("luck") // max(1, crawl.number("resist_cost"))
            if challenge.who == HERO
            else 0
        )
        self._weights: dict[tuple[int, int], float] = {}
        self.levels = Worked(self._levels).__getitem__
        self.weight = Worked(self._weight).__getitem__
        self._bite = Worked(self._biting).__getitem__
        self.label = Worked(self._label).__getitem__

    def _levels(self, settlement: Settlement) -> tuple[int, ...]:
        pairs = enumerate(zip(settlement.dice, self.roll.levels, strict=True))
        return tuple(
            max(0, odds.level_after(self.faces[die], level) - (n in settlement.resisted))
            for n, (die, level) in pairs
        )

    def spare_count(self, dice: tuple[int, ...]) -> int:
        thrown = self.roll.dice
        best = {die for die in thrown if self.faces[die] == odds.AVOIDED}
        return sum(max(0, thrown.count(die) - dice.count(die)) for die in best)

    def is_critical(self, settlement: Settlement) -> bool:
        """A spare 6 is one, unless it was saved for later when it could have been spent now."""
        if self.challenge.graded or self.challenge.kind == "react":
            return any(use != "next" for use in settlement.spares)
        return bool(settlement.spares)

    def spare_uses(self, count: int) -> list[tuple[str, ...]]:
        """The first is the default."""
        later = ("next",) * count
        if count and self.challenge.kind == "react":
            return [("riposte", *later[1:]), later]
        if count and self.challenge.graded and self.roll.effect < EXTREME:
            room = min(count, EXTREME - self.roll.effect)
            return [("effect",) * room + later[room:], later]
        return [later]

    def _weight(self, settlement: Settlement) -> float:
        harms = sum(self._weigh(n, level) for n, level in enumerate(self.levels(settlement)))
        return harms + _LUCK * len(settlement.resisted)

    def _weigh(self, n: int, level: int) -> float:
        if (n, level) not in self._weights:
            self._weights[n, level] = (
                self._weigh_peril(self.challenge.perils[n], level) if level else 0
            )
        return self._weights[n, level]

    def _weigh_peril(self, peril: Peril, level: int) -> float:
        weight = (_SLOW if level == LIMITED else _FAILURE) * peril.fail
        weight += _CONDITION * bool(peril.condition) * (0.2 if level == LIMITED else level / 2)
        weight += _TROUBLE * level * bool(peril.tick or peril.source)
        weight += _FILLING * self._fills(peril.tick, level)
        weight += _FAILURE * (bool(peril.tag) and level >= STANDARD)
        if peril.harm:
            who = peril.victim or self.challenge.who
            losses = harm.possible(self._crawl, who, peril.harm, level)
            stamina = self._crawl.stat("stamina", who)
            weight += sum(loss + _GOING_DOWN * (loss >= stamina) for loss in losses) / len(losses)
        return weight

    def _fills(self, id: str, level: int) -> float:
        """How near a clock that the player can see would come to full, counting the end most."""
        clock = self._crawl.adventure.clocks.get(id)
        if clock is None or not clock.danger or clocks.is_secret(self._crawl, clock):
            return 0
        filled = clocks.filled(self._crawl, id)
        return min(1, (filled + level) / clock.segments) ** 3 - (filled / clock.segments) ** 3

    @cached_property
    def options(self) -> list[Settlement]:
        """The default first, then the other assignments, then what Luck and spare 6s could do."""
        count = len(self.challenge.perils)
        best = (*self.roll.dice, *[0] * count)[:count]
        spares = self.spare_uses(self.spare_count(best))
        by_band = {
            tuple(self.faces[d] for d in dice): dice for dice in reversed([*permutations(best)])
        }
        plain = [Settlement(dice, (), spares[0]) for dice in reversed(by_band.values())]
        if plain[1:]:
            plain.sort(key=self.weight)
        lucky = [each for settlement in plain for each in self._with_luck(settlement)]
        if not (plain[1:] or lucky or spares[1:]):
            return plain
        worthy = unbeaten((*plain, *lucky), self._costs)
        plain = [each for each in worthy if not each.resisted]
        default = min(worthy, key=self.weight)
        ranked = [default, *(default._replace(spares=other) for other in spares[1:]), *plain[:4]]
        ranked += [*(each for each in worthy if each.resisted), *plain[4:]]
        distinct: dict[str, Settlement] = {}
        for settlement in ranked:
            distinct.setdefault(self.label(settlement), settlement)
        return list(distinct.values())[:MAX_LISTED]

    def _costs(self, settlement: Settlement) -> tuple[int, ...]:
        """Its Luck, then how hard each threat bites. Threats that are alike are ranked together."""
        bites = map(self._bite, enumerate(self.levels(settlement)))
        ranked = sorted(zip(self._sorts, bites, strict=True))
        return (len(settlement.resisted), *(bite for _, bite in ranked))

    @cached_property
    def _sorts(self) -> list[int]:
        alike = [
            structs.replace(p, text="", foe=p.foe and "foe", level=0) if p.harm else p
            for p in self.challenge.perils
        ]
        return [alike.index(each) for each in alike]

    def _biting(self, landing: tuple[int, int]) -> int:
        """The lowest level that would cost the same."""
        peril, level = self.challenge.perils[landing[0]], landing[1]
        if not level or peril.source or peril.tick or peril.harm:
            return level
        costs = [challenges.cost(self._crawl, peril, n) if n else "" for n in range(level + 1)]
        return costs.index(costs[-1])

    def _with_luck(self, settlement: Settlement) -> Iterator[Settlement]:
        levels = self.levels(settlement) if self.luck else ()
        landing = [n for n, level in enumerate(levels) if self._weigh(n, level)]
        for size in range(1, min(self.luck, len(landing), 3) + 1):
            for resisted in combinations(landing, size):
                yield Settlement(settlement.dice, resisted, settlement.spares)

    def _label(self, settlement: Settlement) -> str:
        perils, levels = self.challenge.perils, self.levels(settlement)
        costs = Counter(
            challenges.cost(self._crawl, peril, level)
            for peril, level in zip(perils, levels, strict=True)
            if level
        )
        parts = [f"{cost}{f' x{n}' if n > 1 else ''}" for cost, n in sorted(costs.items()) if cost]
        failing = [level for peril, level in zip(perils, levels, strict=True) if peril.fail]
        if failing and max(failing) < STANDARD:
            parts.insert(0, "succeed")
        parts = parts or ["no harm done"]
        if more := settlement.spares.count("effect"):
            parts.append(f"{LEVELS[min(EXTREME, self.roll.effect + more)]} effect")
        if "riposte" in settlement.spares:
            parts.append("riposte")
        if later := settlement.spares.count("next"):
            parts.append(f"+{later}d next roll")
        luck = len(settlement.resisted) * self._crawl.number("resist_cost")
        return (
            f"Spend {luck} Luck: {', '.join(parts)}"
            if settlement.resisted
            else capital(", ".join(parts))
        )
