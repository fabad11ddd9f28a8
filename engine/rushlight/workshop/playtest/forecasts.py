"""What a roll, a blow or a wound is likely to come to under each ruleset. No die is thrown.

Costs are in points, of which one is about a point of a fresh hero's Stamina.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from math import exp
from statistics import fmean
from typing import NamedTuple, Protocol

from rushlight.dice.notation import Dice
from rushlight.dice.odds import totals
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL
from rushlight.game.kernel.state import HERO, LEVELS, STANDARD, Challenge, Foe, Peril, Roll
from rushlight.rules.blades import enemies as blades_enemies
from rushlight.rules.blades import harm as blades_harm
from rushlight.rules.blades import load, stress
from rushlight.rules.blades import stakes as blades_stakes
from rushlight.rules.core import harm as core_harm
from rushlight.rules.core import odds as core_odds
from rushlight.rules.core import stakes as core_stakes
from rushlight.rules.d20 import attacks, figures, ground, scores

Spread = Sequence[tuple[int, float]]
"""Each amount, with its chance."""
Weigh = Callable[[Peril, int], float]
"""What a threat costs if it lands at a level."""

_FALLING = 14.0
_FRIEND = 0.6  # a companion's wound, beside the hero's own


class Forecast(NamedTuple):
    success: float
    cost: float
    """Of the threats, and of whatever is spent on the roll."""
    effect: int = STANDARD
    opening: float = 0
    """The chance that it hands the enemy the spotlight."""


class Forecaster(Protocol):
    def roll(self, crawl: Crawl, challenge: Challenge, roll: Roll, weigh: Weigh) -> Forecast: ...

    def wound(self, crawl: Crawl, who: str, table: str, level: int) -> float: ...

    def healing(self, crawl: Crawl, who: str, amount: int) -> float:
        """What so much healing is worth with enemies at hand. If negative, what losing it is."""

    def blow(self, crawl: Crawl, foe: Foe, table: str, level: int, tags: Collection[str]) -> Spread:
        """The Stamina that it takes from the foe."""

    def attack(
        self, crawl: Crawl, foe: Foe, challenge: Challenge, level: int, tags: Collection[str]
    ) -> Spread:
        """Likewise for an attack that succeeds, whose effect is as its stakes show it."""

    def menace(self, crawl: Crawl, foe: Foe, edge: int = 0) -> float:
        """One attack of its own. `edge` is 1 against the reckless, and -1 against the careful."""

    def fortune(self, crawl: Crawl, who: str) -> float:
        """A point of Luck, a box of stress or a luck token, by how few are left."""


def _standing(left: float) -> float:
    """The last points of health are worth the most."""
    return left + 12 * (1 - exp(-left / 5)) if left > 0 else -_FALLING


def _loss(left: int, spread: Spread, who: str) -> float:
    cost = _standing(left) - sum(chance * _standing(left - amount) for amount, chance in spread)
    return cost if who == HERO else cost * _FRIEND


def _healing(left: int, most: int, amount: int) -> float:
    exposed = left - 3 * (amount > 0)  # as it will stand after the next blow
    return _standing(exposed + min(amount, most - left)) - _standing(exposed)


def _evenly(amounts: Sequence[int]) -> Spread:
    return [(amount, 1 / len(amounts)) for amount in amounts]


class Core:
    def roll(self, crawl: Crawl, challenge: Challenge, roll: Roll, weigh: Weigh) -> Forecast:
        stakes = core_stakes.reckon(crawl, challenge, roll)
        faces = core_odds.bands_now(crawl, stakes.desperate)
        luck = self.fortune(crawl, challenge.who)
        cost = -self.healing(crawl, HERO, -challenge.cost) if challenge.cost else 0.0
        cost += luck * crawl.number("push_cost") * ("push" in roll.options)
        # The best die goes against failing, and the rest against the gravest.
        threats = sorted(
            zip(stakes.perils, stakes.levels, strict=True),
            key=lambda each: (not each[0].fail, -weigh(*each)),
        )
        success = held = 1.0
        for rank, (peril, level) in enumerate(threats, 1):
            _, reduced, full = _chances(faces, stakes.pool, rank)
            worst, less = weigh(peril, level), weigh(peril, level - 1)
            cost += full * min(worst, less + luck)
            cost += reduced * min(less, weigh(peril, max(0, level - 2)) + luck)
            held = 1 - full
            if peril.fail and level >= STANDARD:
                success = 1 - full - reduced * (level > STANDARD)
        return Forecast(success, cost, stakes.effect, 1 - held)

    def wound(self, crawl: Crawl, who: str, table: str, level: int) -> float:
        losses = _evenly(core_harm.possible(crawl, who, table, level))
        return _loss(crawl.stat("stamina", who), losses, who)

    def healing(self, crawl: Crawl, who: str, amount: int) -> float:
        return _healing(crawl.stat("stamina", who), crawl.stat("max_stamina", who), amount)

    def blow(self, crawl: Crawl, foe: Foe, table: str, level: int, tags: Collection[str]) -> Spread:
        shift = crawl.lookup("damage_by_level", LEVELS[level], 0) + crawl.number("damage_dealt")
        shift += crawl.lookup("armour", foes.armour_against(crawl, foe, tags), 0)
        return _evenly([core_harm.from_table(crawl, table, face + shift) for face in range(1, 7)])

    def attack(
        self, crawl: Crawl, foe: Foe, challenge: Challenge, level: int, tags: Collection[str]
    ) -> Spread:
        return self.blow(crawl, foe, challenge.weapon, level, tags)

    def menace(self, crawl: Crawl, foe: Foe, edge: int = 0) -> float:
        profile = crawl.world.profile(foe)
        return (0.45 + 0.1 * profile.tier) * wound(crawl, HERO, profile.damage, STANDARD)

    def fortune(self, crawl: Crawl, who: str) -> float:
        luck = crawl.stat("luck") if who == HERO else 0
        return 1.2 + 6 / luck if luck > 0 else 99


@lru_cache(maxsize=1024)
def _chances(faces: core_odds.Bands, pool: int, rank: int) -> tuple[float, ...]:
    return tuple(map(float, core_odds.chances(faces, pool, rank)))


class Blades:
    _ROWS = (0.0, 2.2, 5.0, 12.0, 45.0)

    def roll(self, crawl: Crawl, challenge: Challenge, roll: Roll, weigh: Weigh) -> Forecast:
        preview = crawl.rules.judge.preview(crawl, challenge, roll)
        odds, who = preview.odds, challenge.who
        softer = crawl.number("parry_levels") * (challenge.kind == "react")
        paid = len(blades_stakes.pushes(crawl, challenge, roll)) * crawl.number("push_cost")
        cost = paid * self.fortune(crawl, who) + 20 * (paid >= stress.left(crawl, who) > 0)
        if blades_stakes.BARGAIN in roll.options and (price := blades_stakes.bargain(crawl)):
            cost += weigh(price, price.level or STANDARD)
        for peril, level in zip(preview.threats, preview.levels, strict=True):
            cost += odds[BAD] * weigh(peril, level)
            cost += 0 if peril.fail else odds[PARTIAL] * weigh(peril, max(0, level - softer))
        success = 1 - odds[BAD] * any(peril.fail for peril in preview.threats)
        hurts = any(peril.harm for peril in preview.threats)
        return Forecast(success, cost, preview.effect, 0.5 * odds[BAD] * hurts)

    def wound(self, crawl: Crawl, who: str, table: str, level: int) -> float:
        """Taken, armoured or resisted, whichever is the least."""
        marked, room = blades_harm.track(crawl, who), blades_harm.slots(crawl)

        def taken(level: int) -> float:
            return self._ROWS[blades_harm.row_for(marked, room, level)] if level > 0 else 0

        dice = crawl.stat("prowess", who)
        resisting = 4.4 / (1 + 0.6 * dice) * self.fortune(crawl, who)
        resisting += 12 * max(0, 6 - stress.left(crawl, who)) / (6 + 3 * dice)
        if load.armour_boxes(crawl, who):
            resisting = min(resisting, 3.5)
        cost = min(taken(level), resisting + taken(level - crawl.number("resist_levels")))
        return cost if who == HERO else cost * _FRIEND

    def healing(self, crawl: Crawl, who: str, amount: int) -> float:
        if amount < 0:
            return amount
        rows = zip(self._ROWS[1:], blades_harm.track(crawl, who), strict=False)
        share = min(1, amount / max(1, crawl.number("healing_clock")))
        return 0.6 * share * sum(cost * boxes for cost, boxes in rows)

    def blow(self, crawl: Crawl, foe: Foe, table: str, level: int, tags: Collection[str]) -> Spread:
        shift = sum(by for _, by in blades_enemies.potency(crawl, foe, table, tags))
        return self._ticking(crawl, foe, max(1, min(4, level + shift)))

    def attack(
        self, crawl: Crawl, foe: Foe, challenge: Challenge, level: int, tags: Collection[str]
    ) -> Spread:
        return self._ticking(crawl, foe, level)

    def _ticking(self, crawl: Crawl, foe: Foe, level: int) -> Spread:
        size = blades_enemies.segments(crawl, foe)
        left = size - blades_enemies.filled(crawl, foe) - crawl.formula("ticks", level=level)
        after = max(1, foes.max_stamina(crawl, foe) * left // size) if left > 0 else 0
        return [(foe.stamina - after, 1.0)]

    def menace(self, crawl: Crawl, foe: Foe, edge: int = 0) -> float:
        profile = crawl.world.profile(foe)
        position = crawl.lookup("position", f"tier{profile.tier}", "risky")
        return 0.6 * wound(crawl, HERO, profile.damage, crawl.lookup("severity", position, 2))

    def fortune(self, crawl: Crawl, who: str) -> float:
        return 0.9 + 4 / max(1, stress.left(crawl, who))


class D20:
    def roll(self, crawl: Crawl, challenge: Challenge, roll: Roll, weigh: Weigh) -> Forecast:
        preview = crawl.rules.judge.preview(crawl, challenge, roll)
        passes = preview.odds[CLEAN]
        cost = sum(weigh(peril, peril.level or STANDARD) for peril in preview.threats)
        cost += 2 * (challenge.kind == "spell")  # it is lost until a rest
        may_fail = any(peril.fail for peril in preview.threats)
        return Forecast(passes if may_fail else 1, (1 - passes) * cost)

    def wound(self, crawl: Crawl, who: str, table: str, level: int) -> float:
        shift = crawl.lookup("damage_by_level", LEVELS[level], 0)
        return _loss(crawl.stat("hp", who), _thrown(figures.damage_dice(crawl, table), shift), who)

    def healing(self, crawl: Crawl, who: str, amount: int) -> float:
        return _healing(crawl.stat("hp", who), crawl.stat("max_hp", who), amount)

    def blow(self, crawl: Crawl, foe: Foe, table: str, level: int, tags: Collection[str]) -> Spread:
        return self._hit(crawl, foe, table, crawl.lookup("damage_by_level", LEVELS[level], 0), tags)

    def attack(
        self, crawl: Crawl, foe: Foe, challenge: Challenge, level: int, tags: Collection[str]
    ) -> Spread:
        bonus = attacks.damage_bonus(crawl, foe, challenge.who)
        return self._hit(crawl, foe, challenge.weapon, bonus, tags)

    def _hit(self, crawl: Crawl, foe: Foe, table: str, bonus: int, tags: Collection[str]) -> Spread:
        spread = _thrown(figures.damage_dice(crawl, table), bonus)
        if figures.shrugs_off(crawl, foe, tags):
            return [(crawl.formula("shrugged_damage", amount=n), chance) for n, chance in spread]
        return spread

    def menace(self, crawl: Crawl, foe: Foe, edge: int = 0) -> float:
        who = ground.closed_with(crawl, foe) or HERO
        needed = scores.armour_class(crawl, who) - figures.attack_bonus(crawl, foe)
        hits = max(0.05, min(0.95, (21 - needed) / 20))
        if edge and who == crawl.state.actor:
            hits = 1 - (1 - hits) ** 2 if edge > 0 else hits**2
        loss = _loss(crawl.stat("hp", who), _thrown(figures.damage(crawl, foe), 0), who)
        return figures.attacks(crawl, foe) * hits * loss

    def fortune(self, crawl: Crawl, who: str) -> float:
        return 4.5


@lru_cache(maxsize=256)
def _thrown(dice: Dice, bonus: int) -> Spread:
    return [(max(1, total + bonus), float(chance)) for total, chance in totals(dice).items()]


class AnyRules:
    """For a ruleset that has no forecaster: its odds, and the damage tables at face value."""

    def roll(self, crawl: Crawl, challenge: Challenge, roll: Roll, weigh: Weigh) -> Forecast:
        preview = crawl.rules.judge.preview(crawl, challenge, roll)
        bad, partial = preview.odds.get(BAD, 0), preview.odds.get(PARTIAL, 0)
        levels = preview.levels or [peril.level or STANDARD for peril in preview.threats]
        pairs = zip(preview.threats, levels, strict=True)
        cost = sum(bad * weigh(peril, n) + partial * weigh(peril, n - 1) for peril, n in pairs)
        may_fail = any(peril.fail for peril in preview.threats)
        return Forecast(1 - bad * may_fail, cost, preview.effect or STANDARD, bad)

    def wound(self, crawl: Crawl, who: str, table: str, level: int) -> float:
        return fmean(crawl.world.damage[table]) * level / STANDARD

    def healing(self, crawl: Crawl, who: str, amount: int) -> float:
        return amount if amount < 0 or crawl.rules.harm.is_hurt(crawl, who) else 0

    def blow(self, crawl: Crawl, foe: Foe, table: str, level: int, tags: Collection[str]) -> Spread:
        return _evenly([amount * level // STANDARD for amount in crawl.world.damage[table]])

    def attack(
        self, crawl: Crawl, foe: Foe, challenge: Challenge, level: int, tags: Collection[str]
    ) -> Spread:
        return self.blow(crawl, foe, challenge.weapon, level, tags)

    def menace(self, crawl: Crawl, foe: Foe, edge: int = 0) -> float:
        return wound(crawl, HERO, crawl.world.profile(foe).damage, STANDARD) / 2

    def fortune(self, crawl: Crawl, who: str) -> float:
        return 3


_FORECASTERS: dict[str, Forecaster] = {"core": Core(), "blades": Blades(), "d20": D20()}


def under(crawl: Crawl) -> Forecaster:
    return _FORECASTERS.get(crawl.pack.pack.procedure) or AnyRules()


@remembered
def wound(crawl: Crawl, who: str, table: str, level: int) -> float:
    return under(crawl).wound(crawl, who, table, level) if level else 0
