"""What the hero's two hands hold. Only what is in them counts."""

from rushlight.content.things import Companion, Item
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.state import HERO

HANDS = 2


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


def _worth(crawl: Crawl, weapon: Item) -> float:
    table, ratings = crawl.world.damage[weapon.damage], crawl.state.skills
    skills = (crawl.pack.skills[id] for id in ratings)
    trained = (ratings[skill.id] for skill in skills if weapon.damage in skill.weapons)
    return sum(table) / len(table) + 2 * max(trained, default=0)


@kept_with_kit
def held(crawl: Crawl) -> tuple[Item, ...]:
    """The light, the weapon last used in this fight, what was asked for, then whatever is best."""
    state, light = crawl.state, own_light(crawl)
    carried = [crawl.world.items[id] for id in sorted(state.items)]
    weapons = [i for i in carried if i.damage and not i.burns and "thrown" not in i.tags]
    weapons.sort(key=lambda item: ("ranged" in item.tags, -_worth(crawl, item)))
    grip = [light] if light else []

    def take(item: Item, *, twin: bool = False) -> None:
        fits = sum(map(needed, grip)) + needed(item) <= HANDS
        spare = sum(each is item for each in grip) < (state.items[item.id] if twin else 1)
        if fits and spare and not item.burns:
            grip.append(item)

    for item in (*(i for i in carried if i.id == state.drawn), *chosen(crawl)):
        take(item)
    for item in weapons:
        if not any(each.damage and not each.burns for each in grip):
            take(item)
    for item in carried:
        if item.shield and not any(each.shield for each in grip):
            take(item)
    for item in weapons:
        if not any("ranged" in each.tags for each in (item, *grip)):
            take(item, twin=True)
    return tuple(grip)


@kept_with_kit
def names(crawl: Crawl) -> tuple[str, ...]:
    return tuple(item.title for item in held(crawl))


def crowds_out_light(crawl: Crawl, weapon: Item) -> bool:
    """Whether the light must be set down to fight with this."""
    if not weapon.id or weapon.burns or "thrown" in weapon.tags:
        return False
    if bearer(crawl) != HERO or not own_light(crawl):
        return False
    return weapon.large or any(item.shield and item is not weapon for item in chosen(crawl))
