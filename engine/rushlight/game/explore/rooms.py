"""What the hero can see and reach in a room, and how it is told."""

from collections import Counter

from rushlight.content.adventure import Feature, Person, Scenery
from rushlight.content.passages import Way
from rushlight.content.text import capital, listing
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.items import gear
from rushlight.game.kernel import triggers, whereabouts
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.state import Foe
from rushlight.game.time import light


def known_ways(crawl: Crawl, room: str = "") -> list[Way]:
    place, found = crawl.world.place(room) if room else crawl.place, crawl.state.found
    if place.plain:
        return list(place.ways.values())
    return [way for way in place.ways.values() if not way.exit.hidden or way.passage in found]


def is_locked(crawl: Crawl, way: Way) -> bool:
    return crawl.state.locks.get(way.passage, way.locked)


def has_keys(crawl: Crawl, keys: tuple[str, ...]) -> bool:
    """A key named twice needs two of it."""
    held = crawl.state.items
    return bool(keys) and all(held.get(key, 0) >= keys.count(key) for key in keys)


def is_passable(crawl: Crawl, way: Way) -> bool:
    if crawl.state.locks.get(way.passage, way.locked) and not has_keys(crawl, way.keys):
        return False
    return way.exit.when is None or crawl.holds(way.exit.when)


def takes_a_roll(crawl: Crawl, way: Way) -> bool:
    return bool(way.exit.threats) and any(crawl.holds(each.when) for each in way.exit.threats)


def open_ways(crawl: Crawl) -> list[Way]:
    if crawl.place.plain and not crawl.state.locks:
        return list(crawl.place.ways.values())
    return [way for way in known_ways(crawl) if is_passable(crawl, way)]


def has_features(crawl: Crawl) -> bool:
    """Whether or not they can be seen."""
    return bool(crawl.place.room.features)


def features(crawl: Crawl) -> list[Feature]:
    written = crawl.place.room.features
    if not written or light.is_dark(crawl):
        return []
    return [
        feature
        for feature in written.values()
        if (not feature.hidden or feature.origin.key in crawl.state.found)
        and (feature.when is None or crawl.holds(feature.when))
    ]


def scenery(crawl: Crawl) -> list[Scenery]:
    written = crawl.place.scenery
    if not written or light.is_dark(crawl):
        return []
    return [each for each in written if each.when is None or crawl.holds(each.when)]


def contents(crawl: Crawl) -> dict[str, tuple[str, ...]]:
    """What is in each feature here that `holds`. It counts among the room's items too."""
    stowed = crawl.state.stowed
    if not stowed:
        return {}
    held = {id: stowed.get(each.origin.key, ()) for id, each in crawl.place.room.features.items()}
    return {id: items for id, items in held.items() if items}


def loose(crawl: Crawl, items: tuple[str, ...]) -> tuple[str, ...]:
    """Those of the room's items that are in nothing."""
    for inside in contents(crawl).values():
        for id, count in Counter(inside).items():
            items = gear.without(items, id, count)
    return items


def is_shut(crawl: Crawl, feature: Feature) -> bool:
    return feature.container and f"{feature.origin.key}.opened" not in crawl.state.done


def is_fast(crawl: Crawl, feature: Feature) -> bool:
    """Whether a container is locked."""
    return crawl.state.locks.get(feature.origin.key, bool(feature.key) or feature.locked)


def people(crawl: Crawl) -> list[Person]:
    """Whoever can be talked to."""
    met = whereabouts.people_here(crawl)
    return [*met, *voices(crawl)] if crawl.world.voices else met


def voices(crawl: Crawl) -> list[Person]:
    """The enemies here that have something to say, and are not out to fight."""
    spoken = crawl.world.voices
    kinds = dict.fromkeys(foe.enemy for foe in foes.here(crawl) if foe.enemy in spoken)
    return [spoken[id] for id in kinds if all(foe.enemy != id for foe in foes.fighters(crawl))]


def within_reach(crawl: Crawl) -> tuple[str, ...]:
    """The items on the floor; in the dark, only those that the hero dropped."""
    if not (lying := gear.floor(crawl)):
        return lying
    for id, inside in contents(crawl).items():
        if not crawl.holds(crawl.place.room.features[id].when):
            for item in inside:
                lying = gear.without(lying, item)
    if lying and light.is_dark(crawl):
        return tuple(id for id in crawl.state.dropped.get(crawl.state.room, ()) if id in lying)
    return lying


def pick_up(crawl: Crawl, id: str, count: int = 1) -> None:
    state, item = crawl.state, crawl.world.items[id]
    holder = _take_out(crawl, id, count) if state.stowed else None
    state.floors[state.room] = gear.without(gear.floor(crawl), id, count)
    if id in state.dropped.get(state.room, ()):
        state.dropped[state.room] = gear.without(state.dropped[state.room], id, count)
    for _ in range(count):
        light.carry_flame(crawl, id, state.room, "")
        gear.gain(crawl, id)
    tell_handled(crawl, "take", item, count)
    if item.taken and item.origin.key not in state.done:
        state.done[item.origin.key] = True
        crawl.run(item.taken)
    triggers.fire(crawl, "take", triggers.Occasion(item=id, amount=count, thing=holder))


def _take_out(crawl: Crawl, id: str, count: int) -> Feature | None:
    """Loose ones go first. Gives the last container that any came out of."""
    wanted, holder = count - loose(crawl, gear.floor(crawl)).count(id), None
    for name, inside in contents(crawl).items():
        feature = crawl.place.room.features[name]
        if wanted > 0 and id in inside and crawl.holds(feature.when):
            crawl.state.stowed[feature.origin.key] = gear.without(inside, id, wanted)
            wanted, holder = wanted - inside.count(id), feature
    return holder


def stowed_in(crawl: Crawl, room: str) -> list[str]:
    holders = crawl.world.place(room).room.features.values()
    return [id for each in holders for id in crawl.state.stowed.get(each.origin.key, ())]


def lying_in(crawl: Crawl, room: str) -> list[str]:
    """What is on its floor, and in nothing."""
    return list((Counter(gear.floor(crawl, room)) - Counter(stowed_in(crawl, room))).elements())


def sweep_away(crawl: Crawl, id: str, room: str) -> None:
    """All of it that lies loose there is gone, alight or not."""
    state, lying, kept = crawl.state, gear.floor(crawl, room), stowed_in(crawl, room).count(id)
    if gone := lying.count(id) - kept:
        state.floors[room] = gear.without(lying, id, gone)
        if id in state.dropped.get(room, ()):
            state.dropped[room] = gear.without(state.dropped[room], id, gone)
        alight = [flame for flame in state.flames if (flame.item, flame.room) == (id, room)]
        others = [flame for flame in state.flames if flame not in alight]
        if alight[kept:]:
            state.flames = (*others, *alight[:kept])
            state.light *= bool(state.flames)


def tell_handled(crawl: Crawl, verb: str, item: Item, count: int = 1) -> None:
    crawl.tell(f"You {verb} {item.the if count == 1 else item.some(count)}.")


def describe(crawl: Crawl) -> None:
    state, room = crawl.state, crawl.place.room
    if crawl.place.lit_while:
        _note_lighting(crawl)
    if light.is_dark(crawl):
        crawl.tell(room.title if state.room in state.seen else "Darkness", "room")
        crawl.tell("It is too dark to see. You can feel your way, or make a light.", "light")
        if foes.here(crawl):
            crawl.tell("Something is here with you.", "foe")
    else:
        if state.room not in state.seen:
            state.seen[state.room] = True
        crawl.tell(room.title, "room")
        text = crawl.prose(room.text)
        if room.details:
            text = " ".join(filter(None, (text, *(crawl.prose((d,)) for d in room.details))))
        crawl.tell(text)
        if room.features and (seen := features(crawl)):
            crawl.tell(f"You notice: {listing([each.the for each in seen])}.", "things")
        if crawl.adventure.people and (met := whereabouts.people_here(crawl)):
            names = capital(listing([person.some() for person in met]))
            crawl.tell(f"{names} {'is' if len(met) == 1 else 'are'} here.", "things")
        if gear.floor(crawl) or state.stowed:
            tell_items(crawl)
        if foes.here(crawl):
            _tell_foes(crawl)
    fixed = crawl.place.plain and not state.locks
    crawl.tell(_fixed_exits(crawl, state.room) if fixed else _exits(crawl), "exits")


def _note_lighting(crawl: Crawl) -> bool:
    """Says whether the room's own light has come or gone since it was last noted."""
    key, lit, done = f"{crawl.place.room.origin.key}.lit", light.is_lit(crawl), crawl.state.done
    if changed := lit != (key in done):
        if lit:
            done[key] = True
        else:
            done.discard(key)
    return changed


def tell_lighting(crawl: Crawl) -> None:
    """A hero with no other light sees the room appear, or loses sight of it."""
    if _note_lighting(crawl) and light.has_no_other(crawl):
        if light.is_dark(crawl):
            crawl.tell("The dark closes in.", "light")
        else:
            describe(crawl)


def _exits(crawl: Crawl) -> str:
    ways = [exit_words(crawl, way) for way in known_ways(crawl)]
    return f"Exits: {', '.join(ways)}." if ways else "You see no way out."


@kept_with_world
def _fixed_exits(crawl: Crawl, _room: str) -> str:
    return _exits(crawl)


def tell_items(crawl: Crawl) -> None:
    held = {} if not crawl.state.stowed or light.is_dark(crawl) else contents(crawl)
    if lying := loose(crawl, gear.floor(crawl)) if held else within_reach(crawl):
        crawl.tell(f"You see {gear.listed(crawl, lying)}.", "things")
    for feature in features(crawl) if held else ():
        if feature.id in held:
            tell_contents(crawl, feature)


def inside(crawl: Crawl, feature: Feature) -> list[str]:
    """What has been put in an open container, and whatever came in it that has not been taken."""
    lying = Counter(loose(crawl, gear.floor(crawl)))
    lying.subtract(crawl.state.dropped.get(crawl.state.room, ()))
    own = () if feature.holds else (Counter(feature.items) & +lying).elements()
    return [*own, *contents(crawl).get(feature.id, ())]


def tell_contents(crawl: Crawl, feature: Feature) -> None:
    held = gear.listed(crawl, inside(crawl, feature)) or "nothing"
    crawl.tell(f"In {feature.the}: {held}.", "things")


def exit_words(crawl: Crawl, way: Way) -> str:
    notes = [way.name] if way.name else []
    if crawl.state.locks.get(way.passage, way.locked):
        notes.append("locked")
    elif way.exit.when and not crawl.holds(way.exit.when):
        notes.append("blocked")
    elif takes_a_roll(crawl, way):
        notes.append("a roll")
    if way.exit.one_way:
        notes.append("one way")
    return f"{way.direction} ({', '.join(notes)})" if notes else way.direction


def _tell_foes(crawl: Crawl) -> None:
    kinds: dict[tuple[str, str], Foe] = {(foe.enemy, foe.form): foe for foe in foes.here(crawl)}
    counts = Counter((foe.enemy, foe.form) for foe in foes.here(crawl))
    for kind, foe in kinds.items():
        profile, count = crawl.world.profile(foe), counts[kind]
        peace = "" if foes.is_hostile(crawl, foe) else ", leaving you be"
        said = f"{capital(profile.some(count))} {'is' if count == 1 else 'are'} here{peace}."
        if not foe.form and crawl.state.visits.get(crawl.state.room, 0) < 2:
            said += f" {crawl.prose(profile.text)}"
        crawl.tell(said.strip(), "foe")
