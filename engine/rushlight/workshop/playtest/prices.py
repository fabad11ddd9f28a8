"""What threats and effects cost a hero, in points, apart from what they do to enemies."""

from rushlight.content import effects
from rushlight.content.things import Item
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.state import LEVELS, LIMITED, Peril
from rushlight.game.time import clocks, light
from rushlight.workshop.playtest import forecasts, judgement

FLASK = 2.0
_ROUND = 0.5
_CONDITION, _SERIOUS, _DARKNESS, _DOOM = 2.0, 6.0, 4.0, 30.0
_HEALTH = ("stamina", "hp")
_FORTUNE = {"luck": 1, "stress": -1}


@remembered
def of_peril(crawl: Crawl, who: str, peril: Peril, level: int) -> float:
    """Failure is left out, since what that costs depends on what was tried."""
    if not level:
        return 0
    who = peril.victim or who
    cost = forecasts.wound(crawl, who, peril.harm, level) if peril.harm else 0.0
    if peril.condition:
        cost += _of_condition(crawl, who, peril.condition) * (0.1 if level == LIMITED else 1)
    if peril.tick:
        cost += _of_ticks(crawl, peril.tick, crawl.formula("ticks", level=level))
    if written := peril.source and crawl.world.find(peril.source):
        done = judgement.likely(crawl, written.reduced if level == LIMITED else written.do)
        cost += max(0.5, -sum(of_effect(crawl, who, effect) for effect in done))
    return cost


def _of_condition(crawl: Crawl, who: str, id: str) -> float:
    condition = crawl.world.conditions[id]
    if f"{who}.{id}" in crawl.state.conditions:
        return 0
    in_a_fight = not condition.approaches or "fight" in condition.approaches
    return _SERIOUS if condition.serious else _CONDITION * (1.5 if in_a_fight else 0.6)


def _of_ticks(crawl: Crawl, id: str, ticks: int) -> float:
    clock = crawl.adventure.clocks[id]
    if clocks.is_secret(crawl, clock) or not judgement.is_fatal(clock):
        return ticks * clock.danger
    room = clock.segments - clocks.filled(crawl, id)
    return judgement.DECISIVE if ticks >= room else _DOOM * ticks / max(1, room)


def of_round(crawl: Crawl) -> float:
    """Light burns, and timed clocks run."""
    timed = (c for c in crawl.world.timed_clocks if judgement.is_fatal(c) and crawl.holds(c.when))
    ticks = sum(min(_DOOM, _of_ticks(crawl, clock.id, 1)) / (clock.every or 1) for clock in timed)
    return _ROUND + ticks * crawl.number("round_minutes")


def of_effect(crawl: Crawl, who: str, effect: effects.Effect) -> float:
    """What the hero gains by it."""
    rules = forecasts.under(crawl)
    match effect:
        case effects.Harm(harm=table, level=level):
            return -forecasts.wound(crawl, who, table, LEVELS.index(level))
        case effects.Heal(heal=amount):
            return rules.healing(crawl, who, judgement.amount(crawl, amount))
        case effects.Add(add=var, by=amount) if var in _HEALTH and var in crawl.pack.vars:
            return rules.healing(crawl, who, judgement.amount(crawl, amount))
        case effects.Add(add=var, by=amount) if var in _FORTUNE and var in crawl.pack.vars:
            return (
                _FORTUNE[var] * judgement.amount(crawl, amount) * min(6, rules.fortune(crawl, who))
            )
        case effects.Afflict(condition=id):
            return -_of_condition(crawl, who, id) if crawl.world.conditions[id].hinders else 0
        case effects.Tick(tick=id, by=amount):
            return -_of_ticks(crawl, id, judgement.amount(crawl, amount))
        case effects.Steal(steal=id) if id in crawl.adventure.items and id in crawl.state.items:
            return -_DOOM / 2
        case effects.Burn(burn=amount):
            return -judgement.amount(crawl, amount) / 15
        case effects.Douse():
            return -_DARKNESS * (not light.is_dark(crawl) and not light.is_lit(crawl))
    return judgement.own_gain(crawl, effect)


def of_using(crawl: Crawl, item: Item) -> float:
    """What it would have been worth later. A remedy then takes no turn, and none is wasted."""
    healed = sum(judgement.amount(crawl, e.heal) for e in item.use if isinstance(e, effects.Heal))
    return 0 if item.kept else max(2 * FLASK, 0.9 * healed)
