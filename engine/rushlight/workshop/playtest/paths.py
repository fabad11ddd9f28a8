"""Finding the way from room to room."""

from heapq import heappop, heappush

from rushlight.content.passages import Way
from rushlight.game.encounter import foes
from rushlight.game.explore import exits, rooms
from rushlight.game.items import containers
from rushlight.game.kernel.crawl import Crawl
from rushlight.workshop.playtest import judgement

# In rounds, as all tolls are.
_ENEMY, _TRAP, _NO_WAY_BACK, _OBSTACLE, _LOCK = 4, 3, 3, 6, 15


def first_step(crawl: Crawl, goal: str) -> Way | None:
    """Of the cheapest way there. It may be one that an action or a forced lock must open first."""
    first: dict[str, Way | None] = {}
    frontier: list[tuple[float, int, str, Way | None]] = [(0, 0, crawl.state.room, None)]
    pushed = 0
    while frontier and goal not in first:
        cost, _, room, step = heappop(frontier)
        if room in first:
            continue
        first[room] = step
        for way in rooms.known_ways(crawl, room):
            if way.to not in first and (toll := _toll(crawl, way)):
                pushed += 1
                heappush(frontier, (cost + toll, pushed, way.to, step or way))
    return first.get(goal)


def _toll(crawl: Crawl, way: Way) -> float | None:
    """None if there is no getting through, or it would lose the adventure."""
    done = (*way.exit.do, *crawl.adventure.rooms[way.to].enter)
    if done and judgement.is_ruinous(crawl, done):
        return None
    toll = 1 + (exits.minutes_along(crawl.world, way) or 0) / 30
    toll += _ENEMY * sum(foes.is_hostile(crawl, foe) for foe in foes.here(crawl, way.to))
    toll += (
        _TRAP * bool(way.exit.trap or rooms.takes_a_roll(crawl, way))
        + _NO_WAY_BACK * way.exit.one_way
    )
    if rooms.is_passable(crawl, way):
        return toll
    wanted = judgement.way_past(way)
    for action in crawl.adventure.rooms[way.room].actions.values():
        if action.origin.key not in crawl.state.done and wanted & judgement.outcomes(crawl, action):
            return toll + _OBSTACLE
    forceable = rooms.is_locked(crawl, way) and containers.may_tamper(crawl, way)
    return toll + _LOCK if forceable and crawl.holds(way.exit.when) else None
