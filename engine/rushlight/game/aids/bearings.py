"""Taking one's bearings: what lies beyond an exit, and what can be done."""

from collections import Counter

from rushlight.content.passages import Way
from rushlight.content.text import capital, listing
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, rooms
from rushlight.game.kernel import whereabouts
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import UNDER_WAY
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.time import light, rounds

registry = Registry()

_OUT_OF_EARSHOT = 30  # minutes away


@registry.verb("peek", UNDER_WAY, aside=True, vouched=True)
class Peek(Command, frozen=True):
    """Looking, listening or smelling toward an exit, or with no heading toward them all."""

    sense: str
    heading: str = ""

    def run(self, crawl: Crawl) -> None:
        ways = rooms.known_ways(crawl)
        if not self.heading:
            heard = [(way, _sound(crawl, way)) for way in ways if not _is_far(crawl, way)]
            told = [f"{capital(way.direction)}: {sound}" for way, sound in heard if sound]
            crawl.tell(" ".join(told) or "You hold still and listen, and hear nothing new.")
            return
        way = next((way for way in ways if way.direction == self.heading), None)
        if way is None:
            raise Refused(f"You find no way {self.heading}.")
        if _is_far(crawl, way):
            distance = rounds.duration(exits.minutes_along(crawl.world, way) or 0)
            crawl.tell(f"The way {way.direction} runs on for {distance}: too far to tell.")
        elif self.sense == "look":
            crawl.tell(_sight(crawl, way))
        elif self.sense == "smell":
            alive = foes.here(crawl, way.to)
            air = "carries the reek of some creature" if alive else "tells you nothing"
            crawl.tell(f"The air from that way {air}.")
        else:
            sound = _sound(crawl, way) or "You hear nothing moving."
            crawl.tell(f"You listen at the way {way.direction}. {sound}")
        if rooms.is_passable(crawl, way):
            crawl.tell(exits.way_label(crawl, way), "exits")


def _is_far(crawl: Crawl, way: Way) -> bool:
    return (exits.minutes_along(crawl.world, way) or 0) >= _OUT_OF_EARSHOT


def _mood(crawl: Crawl, way: Way) -> str:
    """How the enemies beyond are waiting, if the hero has not yet met them."""
    lurking = foes.here(crawl, way.to)
    if not lurking or way.to in crawl.state.visits:
        return ""
    room = crawl.adventure.rooms[way.to]
    return room.mood or crawl.world.enemies[lurking[0].enemy].mood or ""


def _sound(crawl: Crawl, way: Way) -> str:
    if lurking := foes.here(crawl, way.to):
        if _mood(crawl, way) == "ambush":
            return "It is very still there, in the way of something keeping still."
        if _mood(crawl, way) == "asleep":
            return "You hear the slow sounds of something asleep."
        return f"{'Something' if len(lurking) == 1 else 'More than one thing'} is moving there."
    return "You hear somebody there." if whereabouts.people_in(crawl, way.to) else ""


def _sight(crawl: Crawl, way: Way) -> str:
    """An ambush is never seen, and in an unlit room nothing is seen well enough to name."""
    if not rooms.is_passable(crawl, way):
        state = "locked" if rooms.is_locked(crawl, way) else "blocked"
        return f"The {way.name or f'way {way.direction}'} is {state}, and you cannot see beyond."
    if rooms.is_locked(crawl, way):
        return "You would have to unlock the way to see beyond it."
    beyond = crawl.world.place(way.to)
    seen = () if _mood(crawl, way) == "ambush" else foes.here(crawl, way.to)
    if not (light.is_lit(crawl, way.to) or (beyond.area.wild and not light.is_dark(crawl))):
        shape = seen and not light.is_dark(crawl)
        return "It is dark that way." + (" There is a shape at the edge of sight." if shape else "")
    kinds = Counter((foe.enemy, foe.form) for foe in seen)
    profiles = {(foe.enemy, foe.form): crawl.world.profile(foe) for foe in seen}
    names = [profiles[kind].some(count) for kind, count in kinds.items()]
    names += ["somebody"] if whereabouts.people_in(crawl, way.to) else []
    return f"There is light that way, and you see {listing(names) or 'nothing moving'}."


@registry.verb(
    "exits",
    UNDER_WAY,
    words=("exits",),
    aside=True,
)
class Exits(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        ways = [
            exits.way_label(crawl, way)
            if rooms.is_passable(crawl, way)
            else capital(rooms.exit_words(crawl, way))
            for way in rooms.known_ways(crawl)
        ]
        crawl.tell(f"{'. '.join(ways)}." if ways else "You see no way out.", "exits")


@registry.verb(
    "options",
    words=("options",),
    aside=True,
)
class Options(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        known = [each for each in crawl.choices() if each.listed or each.group]
        labels = [each.label for each in known if each.order.tag != "unfold"]
        crawl.tell(f"On offer: {'; '.join(labels)}." if labels else "Nothing is on offer.")
        crawl.tell("Your own words will do as well. 'help commands' lists the rest.", "hint")
