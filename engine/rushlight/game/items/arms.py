"""Weapons: which one is in hand, and what kind of damage it does."""

from collections.abc import Collection

from rushlight.content.standard import IDS
from rushlight.content.text import listing
from rushlight.content.things import Item
from rushlight.game.items import gear, hands
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, kept_with_kit
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.time import light

FISTS = Item(id="", name="bare hands", damage=IDS.unarmed)


def is_missile(item: Item) -> bool:
    return "ranged" in item.tags or "thrown" in item.tags


@kept_with("items", "flames", "party", "company", "bearer")
def weapons(crawl: Crawl, who: str = HERO) -> list[Item]:
    if who != HERO:
        return _companions_weapons(crawl, who)
    burning = light.in_hand(crawl)
    carried = gear.carried(crawl)
    return [i for i in carried if i.damage and (not i.burns or i.id in burning)] + [FISTS]


def _companions_weapons(crawl: Crawl, who: str) -> list[Item]:
    """What they have been given and have the hands for, then their own."""
    own = _companions_weapon(crawl, who)
    if not hands.has_hands(crawl, crawl.world.companions[who]):
        return [own]
    one_handed = gear.has_shield(crawl, who) or (
        hands.bearer(crawl) == who and bool(light.in_hand(crawl))
    )
    given = [i for i in gear.kit(crawl, who) if i.damage and not (i.burns or "thrown" in i.tags)]
    return [*(item for item in given if not (item.large and one_handed)), own]


def outfit(crawl: Crawl, who: str) -> str:
    """What a companion fights with and wears: `sword, spear, shield and light armour`."""
    armour = gear.armour(crawl, who)
    worn = [f"{armour} armour"] if armour != gear.ARMOURS[0] else []
    shield = ["shield"] * gear.has_shield(crawl, who)
    return listing([*dict.fromkeys(item.title for item in weapons(crawl, who)), *shield, *worn])


def _companions_weapon(crawl: Crawl, who: str) -> Item:
    """A companion has only a damage table, so it is named for the item that goes with that."""
    companion = crawl.world.companions[who]
    like, damage = crawl.world.items.get(companion.damage), companion.damage
    bearing = light.in_hand(crawl) and hands.bearer(crawl) == who
    if damage == IDS.unarmed or (like and like.large and (bearing or gear.has_shield(crawl, who))):
        return FISTS
    unnamed = "own weapon" if hands.has_hands(crawl, companion) else "natural weapons"
    tags = ("ranged",) if damage == IDS.bow else ()
    return Item(id="", name=like.title if like else unnamed, damage=damage, tags=tags)


@kept_with_kit
def preferred(crawl: Crawl, who: str = HERO) -> list[Item]:
    """What a bare `attack` picks from: all that goes with what the player has chosen to hold."""
    every, chosen = weapons(crawl, who), hands.chosen(crawl) if who == HERO else []
    if not chosen:
        return every
    if wielded := [item for item in chosen if item.damage and not item.burns]:
        return wielded
    return [item for item in every if not item.large]


def in_hand(crawl: Crawl, who: str = HERO) -> Item:
    """What a parry or a riposte is made with, there being no time to reach for another."""
    if who != HERO:
        close = [item for item in weapons(crawl, who) if not is_missile(item)]
        return max(close, key=lambda item: mean_damage(crawl, item), default=weapons(crawl, who)[0])
    close = [item for item in hands.held(crawl) if item.damage and not is_missile(item)]
    return min(close, key=lambda item: bool(item.burns), default=FISTS)


def called(crawl: Crawl, weapon: Item) -> str:
    """Its name in the label of an attack, with the price of using it."""
    down = ", light set down" if hands.crowds_out_light(crawl, weapon) else ""
    return weapon.title + down


def named(crawl: Crawl, id: str, who: str = HERO) -> Item:
    for weapon in weapons(crawl, who):
        if weapon.id == id:
            return weapon
    if who != HERO:
        raise Refused("A companion fights with their own weapon, or one that you have given them.")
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


def bites(crawl: Crawl, item: Item, weak_to: Collection[str]) -> bool:
    return not set(weak_to).isdisjoint(tags(crawl, item))


def weaknesses(crawl: Crawl, foe: Foe) -> Collection[str]:
    """The tags that get past its armour."""
    enemy = crawl.world.enemies[foe.enemy]
    return enemy.armour_ignored_by + (enemy.forms[foe.form].armour_ignored_by if foe.form else ())


def off_hand(crawl: Crawl, main: Item, who: str = HERO) -> Item | None:
    """The weapon in the other hand, if there is one."""
    held = hands.held(crawl) if who == HERO else ()
    if len(held) < hands.HANDS or any(not i.damage or i.burns or is_missile(i) for i in held):
        return None
    return held[1] if held[0] is main else held[0] if held[1] is main else None
