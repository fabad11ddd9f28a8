"""What the hero knows of an exit: its name, its label, how long it takes, and why it is shut."""

from rushlight.content.directions import SHORT
from rushlight.content.passages import Way
from rushlight.content.text import capital, listing
from rushlight.game.explore import rooms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_world
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.game.time import light, rounds

Known = tuple[bool, bool, bool, bool]
"""Whether a way leads somewhere visited, is locked, shows what is beyond, and takes a roll."""
_ABBREVIATIONS = {long: short for short, long in reversed(SHORT.items())}


def way_nouns(crawl: Crawl) -> list[Noun]:
    found = []
    for way in rooms.known_ways(crawl):
        beyond = crawl.world.place(way.to).room.title if _knows_beyond(crawl, way) else ""
        back = "back" if way.to == crawl.state.came_from else ""
        aliases = (_ABBREVIATIONS.get(way.direction, ""), way.name, beyond, back)
        found.append(Noun(way.direction, way.direction, aliases))
    return found


def _knows_beyond(crawl: Crawl, way: Way) -> bool:
    return way.to in crawl.state.seen or not (light.is_dark(crawl) or rooms.is_locked(crawl, way))


def way_label(crawl: Crawl, way: Way, title: str = "", joint: str = ": ") -> str:
    """`North: Weighing Hall (unexplored)`."""
    name, notes = _way_words(crawl, way.room, way.direction, as_known(crawl, way))
    return f"{title or capital(way.direction)}{name and joint + name}{notes}"


def as_known(crawl: Crawl, way: Way) -> Known:
    state = crawl.state
    locked = state.locks.get(way.passage, way.locked)
    named = way.to in state.seen or not (locked or light.is_dark(crawl))
    return way.to in state.visits, locked, named, rooms.takes_a_roll(crawl, way)


@kept_with_world
def _way_words(crawl: Crawl, room: str, heading: str, known: Known) -> tuple[str, str]:
    """Where it leads, and the notes on it."""
    way, (visited, locked, named, rolls) = crawl.world.ways[room][heading], known
    notes = [] if visited else ["unexplored"]
    if locked:
        notes.append("you have the key")
    if rolls:
        notes.append("a roll to pass")
    if way.exit.one_way:
        notes.append("one way")
    if minutes := minutes_along(crawl.world, way):
        notes.append(rounds.duration(minutes))
    return crawl.adventure.rooms[way.to].title * named, f" ({', '.join(notes)})" if notes else ""


def is_a_step(world: World, minutes: int | None) -> bool:
    """Whether a way's stated time passes in the room beyond, as an unstated round does."""
    short = (minutes or 0) <= world.pack.numbers.get("round_minutes", 6)
    return short and world.adventure.adventure.format > 1


def minutes_along(world: World, way: Way) -> int | None:
    """None for an ordinary round."""
    if way.minutes is not None:
        return way.minutes
    here = world.place(way.room).area
    if here.minutes is None and not here.wild:
        return None
    there = world.place(way.to).area
    times = [area.minutes or (60 if area.wild else None) for area in (here, there)]
    return None if None in times else min(time or 0 for time in times)


def usable_way(crawl: Crawl, heading: str) -> Way:
    """Refuses in the same words whether an exit is hidden or absent."""
    way = crawl.place.ways.get(heading)
    if way and (not way.exit.hidden or way.passage in crawl.state.found):
        if not rooms.is_passable(crawl, way):
            raise Refused(_why_not(crawl, way))
        return way
    exits = listing([way.direction for way in rooms.known_ways(crawl)], "or")
    raise Refused(f"You find no way {heading}." + (f" You can go {exits}." if exits else ""))


def _why_not(crawl: Crawl, way: Way) -> str:
    what = f"The {way.name}" if way.name else f"The way {way.direction}"
    if not rooms.is_locked(crawl, way) or not crawl.holds(way.exit.when):
        return crawl.fill(way.exit.blocked) or f"{what} is blocked."
    why = (
        crawl.fill(way.exit.blocked)
        or f"{what} is locked{', and you lack the key' * bool(way.keys)}."
    )
    if way.improvise and crawl.adventure.adventure.improvise:
        why += f" You could 'try force {way.direction}' or 'try pick {way.direction}'."
    return why
