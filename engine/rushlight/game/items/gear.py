"""What the hero carries, what it weighs, and what lies on the floor."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import get_args

from rushlight.content.fields import Armour
from rushlight.content.standard import IDS
from rushlight.content.text import listing
from rushlight.content.things import Item
from rushlight.game.hero import party
from rushlight.game.items import hands
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, kept_with_kit
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.state import HERO

registry = Registry()

SUPPLY = IDS.supply
_SHIELD = attrgetter("shield")
ARMOURS: tuple[Armour, ...] = get_args(Armour)


def carried(crawl: Crawl) -> list[Item]:
    return crawl.traits.carried()


def carried_nouns(crawl: Crawl) -> list[Noun]:
    return [noun(item) for item in carried(crawl)]


@kept_with("items")
def with_tag(crawl: Crawl, tag: str) -> Item | None:
    return next((item for item in carried(crawl) if tag in item.tags), None)


def slots(item: Item, count: int = 1) -> int:
    each = item.slots
    if each is None:
        each = ARMOURS.index(item.armour) if item.armour else 2 if item.large else 1
    return each * -(-count // item.stack)


@kept_with("items")
def load(crawl: Crawl) -> int:
    return sum(slots(crawl.world.items[id], count) for id, count in crawl.state.items.items())


def gain(crawl: Crawl, id: str, count: int = 1) -> None:
    crawl.state.items.add(id, count)
    crawl.emit(events.Gained(id, count))
    crawl.then(WeighPack())


def lose(crawl: Crawl, id: str, count: int = 1) -> int:
    """Returns how many the hero had to lose."""
    items = crawl.state.items
    count = min(count, items.get(id, 0))
    if count:
        if not items.add(id, -count):
            items.discard(id)
        crawl.emit(events.Lost(id, count))
        crawl.then(WeighPack())
    return count


@registry.step("weigh_pack")
class WeighPack(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        weigh_pack(crawl)


def capacity(crawl: Crawl) -> int:
    return crawl.formula("slots")


def weigh_pack(crawl: Crawl) -> None:
    if load(crawl) > capacity(crawl):
        party.afflict(crawl, IDS.encumbered)
    else:
        party.cure(crawl, IDS.encumbered)


@kept_with("company")
def kit(crawl: Crawl, who: str) -> list[Item]:
    """One of each thing that a companion has been given."""
    return [crawl.world.items[id] for id in dict.fromkeys(party.member(crawl, who).kit)]


@kept_with("items", "company")
def armour(crawl: Crawl, who: str = HERO) -> Armour:
    own = ARMOURS[0] if who == HERO else crawl.world.companions[who].armour
    worn = [i.armour for i in (carried(crawl) if who == HERO else kit(crawl, who)) if i.armour]
    return max((own, *worn), key=ARMOURS.index)


@kept_with_kit
def has_shield(crawl: Crawl, who: str = HERO) -> bool:
    """It counts only on an arm."""
    if who != HERO:
        return any(item.shield for item in kit(crawl, who)) and _has_a_free_arm(crawl, who)
    return any(map(_SHIELD, carried(crawl))) and any(map(_SHIELD, hands.held(crawl)))


def _has_a_free_arm(crawl: Crawl, who: str) -> bool:
    """A companion who has the light, or only a two-handed weapon, has none."""
    own = crawl.world.items.get(crawl.world.companions[who].damage)
    given = [item for item in kit(crawl, who) if item.damage and not item.burns]
    lit = hands.bearer(crawl) == who and any(not flame.room for flame in crawl.state.flames)
    return not lit and not (own and own.large and all(item.large for item in given))


def floor(crawl: Crawl, room: str = "") -> tuple[str, ...]:
    written = (crawl.world.place(room) if room else crawl.place).room
    return crawl.state.floors.get(written.id, written.items)


def put_down(crawl: Crawl, ids: Iterable[str], room: str = "") -> None:
    room = room or crawl.state.room
    crawl.state.floors[room] = (*floor(crawl, room), *ids)


def without(ids: tuple[str, ...], id: str, count: int = 1) -> tuple[str, ...]:
    """Less the first so many copies of the id, as far as there are any."""
    gone = set([at for at, each in enumerate(ids) if each == id][:count])
    return tuple(each for at, each in enumerate(ids) if at not in gone)


def named(crawl: Crawl, ids: Iterable[str]) -> str:
    """`the torch and 2 candles`."""
    items = [(crawl.world.items[id], count) for id, count in Counter(ids).items()]
    return listing([item.the if count == 1 else item.some(count) for item, count in items])


def listed(crawl: Crawl, ids: Iterable[str]) -> str:
    """`a torch and 2 candles`."""
    return listing([crawl.world.items[id].some(count) for id, count in Counter(ids).items()])


def oddments(crawl: Crawl) -> tuple[str, ...]:
    """What the oddments that are carried are."""
    count = crawl.state.items.get(IDS.oddment, 0)
    return crawl.state.oddments[-count:] if count else ()
