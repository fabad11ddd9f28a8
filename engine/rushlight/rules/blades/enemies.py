"""Enemies as clocks. A foe's Stamina is kept in step, so that its forms see the clock's share."""

from collections.abc import Collection

from rushlight.content.text import capital, counted
from rushlight.game.encounter import foes, wounds
from rushlight.game.items import arms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import TRAITS, kept_with, remembered
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import GREAT, LEVELS, Challenge, Foe
from rushlight.game.rolls import attempts, rulebook
from rushlight.game.rolls.attempts import Reasons


def segments(crawl: Crawl, foe: Foe) -> int:
    return _segments(crawl, foe.enemy)


@kept_with(*TRAITS)
def _segments(crawl: Crawl, id: str) -> int:
    own = crawl.world.enemies[id].rules.get("blades", {}).get("clock")
    if isinstance(own, int) and own > 0 and crawl.adventure.adventure.format > 1:
        return own
    stamina = crawl.world.enemies[id].stamina
    for size in ("small", "medium"):
        if stamina <= crawl.number(f"{size}_clock_stamina"):
            return max(1, crawl.number(f"{size}_clock"))
    return max(1, crawl.number("large_clock"))


def _stamina_at(crawl: Crawl, foe: Foe, ticks: int) -> int:
    size = segments(crawl, foe)
    return max(1, foes.max_stamina(crawl, foe) * (size - ticks) // size)


def _key(crawl: Crawl, foe: Foe) -> str:
    return f"clock.{crawl.state.room}.{foe.key}"


def filled(crawl: Crawl, foe: Foe) -> int:
    """Read from its Stamina. Where that is too coarse to tell, the count has been noted."""
    noted = int(crawl.state.rulings.get(_key(crawl, foe), 0))
    if _stamina_at(crawl, foe, noted) == foe.stamina:
        return noted
    last = segments(crawl, foe) - 1
    return next((n for n in range(last) if _stamina_at(crawl, foe, n) <= foe.stamina), last)


def clock_words(crawl: Crawl, foe: Foe) -> str:
    return f"clock {filled(crawl, foe)} of {segments(crawl, foe)}"


def potency(crawl: Crawl, foe: Foe, table: str, tags: Collection[str], name: str = "") -> Reasons:
    """What the weapon and the foe's armour do to the effect."""
    armour = foes.armour_against(crawl, foe, tags)
    return [
        (name, crawl.lookup("weapon_effect", table, 0)),
        (f"{armour} armour", crawl.lookup("armour_effect", armour, 0)),
    ]


@remembered
def attack_potency(crawl: Crawl, challenge: Challenge) -> Reasons:
    foe = foes.get(crawl, challenge.about[0]) if challenge.kind == "attack" else None
    if foe is None:
        return []
    weapon = crawl.world.items.get(challenge.about[1])
    name = (weapon or arms.weapons(crawl, challenge.who)[-1]).title
    return potency(crawl, foe, challenge.weapon, arms.tags(crawl, weapon) if weapon else (), name)


def strike(
    crawl: Crawl,
    foe: Foe,
    tables: tuple[str, ...],
    effect: int,
    tags: tuple[str, ...],
    critical: bool = False,
    blow: Blow | None = None,
) -> None:
    shift = attempts.total(potency(crawl, foe, tables[0], tags))
    effect = attempts.level(effect + shift)
    ticks = crawl.formula("ticks", level=effect)
    if critical:
        most = max(ticks, crawl.formula("ticks", level=GREAT))
        ticks = crawl.formula("critical_damage", rolled=ticks, again=ticks, maximum=most)
    ticks = max(0, ticks)
    crawl.tell(f"{capital(LEVELS[effect])} effect: {counted(ticks, 'tick')}.", "good")
    total, size = filled(crawl, foe) + ticks, segments(crawl, foe)
    crawl.state.rulings.discard(_key(crawl, foe))
    if total < size and foes.max_stamina(crawl, foe) <= size:
        crawl.state.rulings[_key(crawl, foe)] = total
    left = _stamina_at(crawl, foe, total) if total < size else 0
    wounds.wound(crawl, foe, foe.stamina - left, blow)
    rulebook.perform(crawl, "deal-damage", crawl.state.actor, foe.key, amount=ticks, level=effect)


def figures(crawl: Crawl, foe: Foe) -> str:
    profile = crawl.world.profile(foe)
    parts = [f"Tier {profile.tier}", clock_words(crawl, foe)]
    if shift := crawl.lookup("armour_effect", profile.armour, 0):
        parts.append(f"{profile.armour} armour ({shift:+} effect)")
    position = crawl.lookup("position", f"tier{profile.tier}", "risky")
    parts.append(f"{position} to fight" if profile.attacks else "cannot attack")
    return "; ".join(parts) + "."


def bare_effect(crawl: Crawl, challenge: Challenge, effect: int) -> int:
    """The stakes show weapon and armour in the effect, and `strike` counts them for every blow."""
    return effect - attempts.total(attack_potency(crawl, challenge))
