"""Finding the way from room to room."""

from heapq import heappop, heappush

from rushlight.content import effects
from rushlight.content.passages import Way
from rushlight.game import foes, rooms, travel
from rushlight.game.crawl import Crawl
from rushlight.game.story import ending


def first_step(crawl: Crawl, goal: str) -> Way | None:
    """Of the cheapest way there that is open now, going round enemies where that is not far."""
    start = crawl.state.room
    first: dict[str, Way | None] = {}
    frontier: list[tuple[float, int, str, Way | None]] = [(0, 0, start, None)]
    pushed = 0
    while frontier and goal not in first:
        cost, _, room, step = heappop(frontier)
        if room in first:
            continue
        first[room] = step
        for way in rooms.known_ways(crawl, room):
            if way.to not in first and rooms.is_passable(crawl, way) and not _ends(crawl, way):
                pushed += 1
                heappush(frontier, (cost + _toll(crawl, way), pushed, way.to, step or way))
    return first.get(goal)


def _toll(crawl: Crawl, way: Way) -> float:
    """In rounds."""
    minutes = travel.minutes_along(crawl, way) or 0
    lurking = sum(foes.is_hostile(crawl, foe) for foe in foes.here(crawl, way.to))
    return 1 + minutes / 30 + 4 * lurking + 3 * bool(way.exit.trap) + 3 * way.exit.one_way


def _ends(crawl: Crawl, way: Way) -> bool:
    done = (*way.exit.do, *crawl.adventure.rooms[way.to].enter)
    return any(
        isinstance(effect, effects.End)
        and not ending(crawl, effect.end).win
        and crawl.holds(effect.when)
        for effect in done
    )
