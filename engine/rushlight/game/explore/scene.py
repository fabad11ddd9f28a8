"""What the hero can see and has explored, as data. It holds nothing that is still hidden."""

from collections import Counter

from msgspec import Struct, structs

from rushlight.game.encounter import foes, intents
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Exit, MapRoom, Meter, Sheet
from rushlight.game.kernel.state import Foe
from rushlight.game.kernel.whereabouts import people_here
from rushlight.game.time import light


class Seen(Struct, frozen=True):
    id: str
    name: str


class Pile(Seen, frozen=True):
    count: int


class SeenFoe(Seen, frozen=True, omit_defaults=True):
    health: int
    max: int
    intent: str | None
    """The words that foretell its next move."""
    clock: Meter | None = None


class Scene(Struct, frozen=True):
    exits: tuple[Exit, ...] = ()
    foes: tuple[SeenFoe, ...] = ()
    items: tuple[Pile, ...] = ()
    people: tuple[Seen, ...] = ()
    features: tuple[Seen, ...] = ()


def scene(crawl: Crawl) -> Scene:
    if not crawl.state.room:
        return Scene()
    dark, items = light.is_dark(crawl), crawl.world.items
    # In the dark, a foe is known only once it has been met.
    known = () if dark and not crawl.state.stance else foes.here(crawl)
    return Scene(
        _exits(crawl, crawl.state.room),
        tuple(_seen_foe(crawl, foe) for foe in known),
        tuple(Pile(id, items[id].title, n) for id, n in Counter(rooms.within_reach(crawl)).items()),
        () if dark else tuple(Seen(each.id, each.title) for each in people_here(crawl)),
        tuple(Seen(each.id, each.title) for each in rooms.features(crawl)),
    )


def _seen_foe(crawl: Crawl, foe: Foe) -> SeenFoe:
    return SeenFoe(
        foe.key,
        foes.title(crawl, foe),
        foe.stamina,
        foes.max_stamina(crawl, foe),
        intents.words(crawl, foe),
        crawl.rules.wording.foe_clock(crawl, foe),
    )


def _exits(crawl: Crawl, room: str) -> tuple[Exit, ...]:
    visited = crawl.state.visits
    return tuple(
        Exit(
            way.direction,
            way.name,
            rooms.is_locked(crawl, way),
            way.to if way.to in visited else None,
        )
        for way in rooms.known_ways(crawl, room)
    )


def explored(crawl: Crawl) -> tuple[MapRoom, ...]:
    state, written = crawl.state, crawl.adventure.rooms
    return tuple(
        MapRoom(
            id, written[id].title if id in state.seen else None, id == state.room, _exits(crawl, id)
        )
        for id in sorted(state.visits)
    )


def sheet(crawl: Crawl) -> Sheet:
    return structs.replace(
        crawl.rules.heroes.sheet(crawl), vitals=tuple(crawl.rules.heroes.vitals(crawl))
    )
