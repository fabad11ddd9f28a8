"""Looking at things: the room, what is in it, and what the hero carries."""

from collections.abc import Mapping

from msgspec import structs

from rushlight.content.adventure import Feature
from rushlight.content.standard import IDS
from rushlight.content.text import capital, counted, listing
from rushlight.content.things import Item
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, rooms, scene
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.machine import HERO_TURN, UNDER_WAY
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.whereabouts import people_here
from rushlight.game.time import bearing, light

registry = Registry()


@registry.verb(
    "look",
    (*UNDER_WAY, "town"),
    words=("look", "l", "look around", "look round", "where am i"),
    aside=True,
    help="describe the room again",
)
class Look(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if crawl.state.room:
            rooms.describe(crawl)
        else:
            crawl.tell(crawl.pack.town.name, "room")
            crawl.tell(crawl.pack.town.text)


def in_sight(crawl: Crawl) -> list[Noun]:
    """Each id starts with the kind of thing that it is."""
    world, state = crawl.world, crawl.state
    items = dict.fromkeys((*rooms.within_reach(crawl), *sorted(state.items)))
    found = [noun(feature, f"feature:{feature.id}") for feature in rooms.features(crawl)]
    found += [noun(world.items[id], f"item:{id}") for id in items]
    found += [noun(world.companions[id], f"companion:{id}") for id in state.party]
    found.append(Noun(f"companion:{HERO}", state.name, ("me", "myself", "self")))
    if not light.is_dark(crawl):
        found += [noun(person, f"person:{person.id}") for person in people_here(crawl)]
        found += [Noun(f"foe:{n.id}", n.name, n.aliases, n.kin) for n in foes.nouns(crawl)]
        # Being kin to the enemy itself, and after it, its voice is meant only where talk is.
        for person in rooms.voices(crawl) if world.voices else ():
            found.append(structs.replace(noun(person, f"person:{person.id}"), kin=person.id))
        taken = {each.name for each in found}
        found += [noun(s, f"scenery:{s.id}") for s in rooms.scenery(crawl) if s.title not in taken]
        found += [
            Noun(f"way:{way.direction}", way.name or way.direction, (way.direction,))
            for way in rooms.known_ways(crawl)
            if all(each.name != way.name for each in found)
        ]
    return found


@registry.verb(
    "examine",
    (*UNDER_WAY, "town"),
    words=(
        "examine",
        "x",
        "look at",
        "look in",
        "look under",
        "look behind",
        "inspect",
        "read",
        "study",
    ),
    nouns=in_sight,
    aside=True,
    help="look closely at something",
)
class Examine(Command, frozen=True):
    what: str

    def run(self, crawl: Crawl) -> None:
        kind, _, id = self.what.partition(":")
        feature = crawl.place.room.features[id] if kind == "feature" else None
        eventful = feature and feature.do and feature.origin.key not in crawl.state.done
        self._describe(crawl)
        if crawl.state.phase in HERO_TURN and (eventful or "examine" in crawl.world.heard):
            triggers.fire(crawl, "examine", self._occasion(crawl))
            crawl.carry_on()

    def _occasion(self, crawl: Crawl) -> triggers.Occasion:
        kind, _, id = self.what.partition(":")
        owners: dict[str, Mapping[str, triggers.Owner]] = {
            "feature": crawl.place.room.features,
            "person": crawl.adventure.people,
        }
        return triggers.Occasion(
            foe=foes.get(crawl, id) if kind == "foe" else None,
            item=id if kind == "item" else "",
            thing=owners[kind].get(id) if kind in owners else None,
        )

    def _describe(self, crawl: Crawl) -> None:
        kind, _, id = self.what.partition(":")
        if kind == "scenery":
            seen = (crawl.place.area.scenery | crawl.place.room.scenery)[id]
            crawl.tell(crawl.prose(seen.text) or f"You see nothing special about {seen.the}.")
        elif kind == "feature":
            _examine_feature(crawl, crawl.place.room.features[id])
        elif kind == "item":
            item = crawl.world.items[id]
            text = "It is too dark to see it." if light.is_dark(crawl) else crawl.prose(item.text)
            crawl.tell(f"{capital(item.title)}. {text}".strip())
            crawl.tell(figures(crawl, item), "hint")
        elif kind == "foe" and (foe := foes.get(crawl, id)):
            profile = crawl.world.profile(foe)
            text = crawl.prose(profile.forms[foe.form].text if foe.form else profile.text)
            crawl.tell(f"{capital(foes.title(crawl, foe))}. {text}".strip())
            if foe.loot:
                crawl.tell(f"It has {gear.listed(crawl, foe.loot)} of yours.")
            crawl.tell(crawl.rules.wording.foe_figures(crawl, foe), "hint")
        elif kind == "way":
            way = crawl.place.ways[id]
            crawl.tell(f"{capital(rooms.exit_words(crawl, way))}.")
            crawl.tell(
                exits.way_label(crawl, way) if rooms.is_passable(crawl, way) else way.exit.blocked
            )
        elif id == HERO:
            ShowSheet().run(crawl)
        else:
            someone = crawl.adventure.people[id] if kind == "person" else crawl.world.companions[id]
            crawl.tell(f"{capital(someone.title)}. {crawl.prose(someone.text)}".strip())
            if kind != "person":
                crawl.tell(capital(roles.words(crawl, id)), "hint")


def _examine_feature(crawl: Crawl, feature: Feature) -> None:
    state, key = crawl.state, feature.origin.key
    first = key not in state.done
    if first and feature.do and state.phase not in HERO_TURN:
        raise Refused("There is no time for a close look just now.")
    crawl.tell(crawl.prose(feature.text) or f"You see nothing special about {feature.the}.")
    if rooms.is_shut(crawl, feature) and rooms.is_fast(crawl, feature):
        crawl.tell("It is locked.")
    elif (feature.holds or feature.container) and not rooms.is_shut(crawl, feature):
        rooms.tell_contents(crawl, feature)
    if first:
        state.done[key] = True
        crawl.emit(events.Acted(key))
        crawl.run(feature.do)


def figures(crawl: Crawl, item: Item) -> str:
    parts = [counted(gear.slots(item), "slot") + (f" for {item.stack}" if item.stack > 1 else "")]
    if item.damage:
        parts.append(f"damage {crawl.rules.wording.damage_figures(crawl, item.damage)}")
    if item.armour:
        parts.append(f"{item.armour} armour")
    if item.helps:
        parts.append(f"masterwork: helps you {listing(item.helps)}")
    if item.tags:
        parts.append(", ".join(item.tags))
    if item.value:
        parts.append(f"worth {item.value} ivory")
    return capital("; ".join(parts)) + "."


@registry.offer("examine", "crawl", rank=32, where=rooms.has_features)
def examine_choices(crawl: Crawl) -> list[Choice]:
    return [
        Choice(f"examine {each.id}", f"Examine {each.the}", Examine(f"feature:{each.id}"))
        for each in rooms.features(crawl)
        if each.origin.key not in crawl.state.done and (each.text or each.do)
    ]


def _burning(alight: int, carried: int) -> str:
    return "" if not alight else " (burning)" if alight == carried else f" ({alight} burning)"


def pack_contents(crawl: Crawl) -> list[str]:
    state, burning, odd = crawl.state, light.in_hand(crawl), gear.oddments(crawl)
    return [
        item.some(state.items[item.id])
        + _burning(burning.count(item.id), state.items[item.id])
        + (f" ({', '.join(odd)})" if item.id == IDS.oddment and odd else "")
        for item in gear.carried(crawl)
    ]


def _by_slots(crawl: Crawl) -> str:
    """What a full pack would gain by each thing dropped."""
    taking: dict[int, list[str]] = {}
    for item in gear.carried(crawl):
        count = crawl.state.items[item.id]
        taking.setdefault(gear.slots(item, count), []).append(item.some(count))
    return " ".join(
        f"{f'Taking {size} each' if size else 'Taking none'}: {listing(taking[size])}."
        for size in sorted(taking, reverse=True)
    )


@registry.verb("inventory", words=("inventory", "i", "inv"), aside=True, help="list what you carry")
class Inventory(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"You carry {listing(pack_contents(crawl)) or 'nothing'}.")
        crawl.tell(f"In your hands: {bearing.words(crawl)}.")
        slots = f"{gear.load(crawl)} of {gear.capacity(crawl)}"
        crawl.tell(f"Slots: {slots}. Ivory: {crawl.state.ivory}.", "hint")
        if gear.load(crawl) >= gear.capacity(crawl):
            crawl.tell(_by_slots(crawl), "hint")


@registry.verb(
    "sheet",
    words=("sheet", "stats", "status", "character", "party"),
    aside=True,
    help="show your character sheet",
)
class ShowSheet(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        drawn = scene.sheet(crawl)
        rows = [f"{label}: {value}" for label, value in drawn.rows]
        crawl.show(Line("sheet", "\n".join([drawn.title, *rows]), sheet=drawn))


def common_rows(crawl: Crawl) -> list[tuple[str, str]]:
    """The lower half of every ruleset's sheet."""
    state = crawl.state
    rows = [
        (
            "Ability" if trait.id in state.abilities else "Condition",
            f"{trait.title}. {text}".strip(),
        )
        for trait in crawl.traits.innate()
        for text in [
            f"{crawl.prose(trait.text)} {crawl.rules.wording.trait_figures(crawl, trait)}".strip()
        ]
    ]
    rows.append(("Hands", bearing.words(crawl)))
    rows.append(("Gear", ", ".join(pack_contents(crawl)) or "none"))
    rows.append(("Slots", f"{gear.load(crawl)} of {gear.capacity(crawl)}"))
    rows.append(("Ivory", str(state.ivory)))
    return [*rows, *roles.rows(crawl)]


@registry.verb(
    "map",
    (*UNDER_WAY, "ended"),
    words=("map", "m"),
    aside=True,
    help="show what you have explored",
)
class ShowMap(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        state, lines = crawl.state, []

        def called(room: str) -> str:
            if room in state.seen:
                return crawl.adventure.rooms[room].title
            return "a dark place" if room in state.visits else "somewhere unexplored"

        for room in sorted(state.visits, key=lambda room: (room != state.room, called(room), room)):
            ways = [
                f"{rooms.exit_words(crawl, way)} to {called(way.to)}"
                for way in rooms.known_ways(crawl, room)
            ]
            here = " (you are here)" if room == state.room else ""
            lines.append(f"{capital(called(room))}{here}: {'; '.join(ways) or 'no known way out'}.")
        crawl.show(Line("map", "\n".join(lines), map=scene.explored(crawl)))


@registry.verb("why", words=("why",), aside=True, help="explain the last roll")
class Why(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(crawl.state.why or "Nothing has been rolled yet.", "roll")
