"""What the hero's two hands hold. Only what is in them counts."""

from rushlight.content.things import Companion, Item
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with
from rushlight.game.kernel.state import HERO

HANDS = 2
FIELDS = ("items", "skills", "flames", "hands", "drawn", "party", "bearer")
"""All of the state that bears on them."""


def needed(item: Item) -> int:
    return HANDS if item.large else 1


def has_hands(crawl: Crawl, companion: Companion) -> bool:
    return "beast" not in companion.damage and "beast" not in companion.tags


def bearer(crawl: Crawl) -> str:
    """Who carries the light: whoever was asked to, or else a hireling, or else the hero."""
    state = crawl.state
    if not state.party or state.bearer == HERO:
        return HERO
    if state.bearer in state.party:
        return state.bearer
    company = (crawl.world.companions[id] for id in state.party)
    return next((each.id for each in company if each.hireling and has_hands(crawl, each)), HERO)


def own_light(crawl: Crawl) -> Item | None:
    """The burning light in the hero's hand. Several share one hand, as they share one timer."""
    for flame in crawl.state.flames:
        if not flame.room and (bearer(crawl) == HERO or flame.item == crawl.state.drawn):
            return crawl.world.items[flame.item]
    return None


def chosen(crawl: Crawl) -> list[Item]:
    """What the player has asked to hold and still has, the latest first."""
    return [crawl.world.items[id] for id in crawl.state.hands if id in crawl.state.items]


@kept_with("skills")
def _worth(crawl: Crawl, damage: str) -> float:
    table, ratings = crawl.world.damage[damage], crawl.state.skills
    trained = [ratings[id] for id in ratings if damage in crawl.pack.skills[id].weapons]
    return sum(table) / len(table) + 2 * max(trained, default=0)


@kept_with("items", "skills")
def _arms(crawl: Crawl) -> tuple[list[Item], list[Item]]:
    """The weapons that would be held unasked, the best first, and the shields."""
    carried = crawl.traits.carried()
    weapons = [i for i in carried if i.damage and not i.burns and "thrown" not in i.tags]
    if weapons[1:]:
        weapons.sort(key=lambda item: ("ranged" in item.tags, -_worth(crawl, item.damage)))
    return weapons, [item for item in carried if item.shield]


@kept_with(*FIELDS)
def held(crawl: Crawl) -> tuple[Item, ...]:
    """The light, the weapon last used in this fight, what was asked for, then whatever is best."""
    state, light, (weapons, shields) = crawl.state, own_light(crawl), _arms(crawl)
    grip = [light] if light else []
    free, armed, shielded = HANDS - (needed(light) if light else 0), False, light and light.shield

    def take(item: Item, most: int = 1) -> None:
        nonlocal free, armed, shielded
        if needed(item) <= free and not item.burns and grip.count(item) < most:
            grip.append(item)
            free -= needed(item)
            armed, shielded = armed or bool(item.damage), shielded or item.shield

    for id in (state.drawn, *state.hands):
        if id in state.items:
            take(crawl.world.items[id])
    for item in weapons:
        if not armed:
            take(item)
    for item in shields:
        if not shielded:
            take(item)
    for item in weapons:
        if free and not any("ranged" in each.tags for each in (item, *grip)):
            take(item, state.items[item.id])
    return tuple(grip)


def names(crawl: Crawl) -> tuple[str, ...]:
    return tuple([item.title for item in held(crawl)])


def crowds_out_light(crawl: Crawl, weapon: Item) -> bool:
    """Whether the light must be set down to fight with this."""
    if not weapon.id or weapon.burns or "thrown" in weapon.tags:
        return False
    if bearer(crawl) != HERO or not own_light(crawl):
        return False
    return weapon.large or any(item.shield and item is not weapon for item in chosen(crawl))
