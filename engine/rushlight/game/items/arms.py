"""Weapons: which one is in hand, and what kind of damage it does."""

from collections.abc import Collection

from rushlight.content.standard import IDS
from rushlight.content.things import Item
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.time import light

FISTS = Item(id="", name="bare hands", damage=IDS.unarmed)


def is_missile(item: Item) -> bool:
    return "ranged" in item.tags or "thrown" in item.tags


@kept_with_kit
def weapons(crawl: Crawl, who: str = HERO) -> list[Item]:
    if who != HERO:
        damage = crawl.world.companions[who].damage
        like = crawl.world.items.get(damage) or (FISTS if damage == FISTS.damage else None)
        name = like.title if like else "natural weapons"
        return [Item(id="", name=name, damage=damage, tags=("ranged",) * (damage == IDS.bow))]
    burning = light.in_hand(crawl)
    carried = gear.carried(crawl)
    return [*(i for i in carried if i.damage and (not i.burns or i.id in burning)), FISTS]


def named(crawl: Crawl, id: str, who: str = HERO) -> Item:
    for weapon in weapons(crawl, who):
        if weapon.id == id:
            return weapon
    if who != HERO:
        raise Refused("A companion fights with their own weapon.")
    raise Refused(f"You cannot fight with {crawl.world.items[id].the} as it is.")


def used(crawl: Crawl, who: str, id: str) -> list[Item]:
    """The weapon of a blow, and any second one. With no id it is whatever they fight with."""
    main = crawl.world.items[id] if id else weapons(crawl, who)[-1]
    second = off_hand(crawl, main, who)
    return [main, second] if second else [main]


def mean_damage(crawl: Crawl, item: Item) -> float:
    table = crawl.world.damage[item.damage]
    return sum(table) / len(table)


def tags(crawl: Crawl, item: Item) -> tuple[str, ...]:
    return (*item.tags, "fire") if item.burns and item.id in light.in_hand(crawl) else item.tags


def weaknesses(crawl: Crawl, foe: Foe) -> Collection[str]:
    """The tags that get past its armour."""
    enemy = crawl.world.enemies[foe.enemy]
    return enemy.armour_ignored_by + (enemy.forms[foe.form].armour_ignored_by if foe.form else ())


def off_hand(crawl: Crawl, main: Item, who: str = HERO) -> Item | None:
    """A second weapon, if the other hand is free of shield and light."""
    holding_light = light.in_hand(crawl) and not crawl.state.party
    if who != HERO or main.large or is_missile(main) or main.burns or not main.id:
        return None
    if holding_light or gear.has_shield(crawl):
        return None
    others = [
        item
        for item in weapons(crawl)
        if item.id and not (item.large or item.burns or is_missile(item))
        if crawl.state.items[item.id] > (item.id == main.id)
    ]
    return max(others, key=lambda item: mean_damage(crawl, item), default=None)
