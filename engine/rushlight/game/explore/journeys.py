"""`go to`: the rooms that the hero can name, and the way back to one."""

from collections import Counter, deque

from rushlight.content.directions import OPPOSITE
from rushlight.content.passages import Way
from rushlight.game.explore import rooms
from rushlight.game.explore.travel import Walk
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.registry import Refused, Registry

registry = Registry()


def _known_rooms(crawl: Crawl) -> list[Noun]:
    """Rooms of one name are told apart by where they are, and failing that by a number."""
    seen = [crawl.adventure.rooms[id] for id in sorted({*crawl.state.seen, *read_of(crawl)})]
    titles, names, found = Counter(room.title for room in seen), Counter[str](), []
    for room in seen:
        name = room.title if titles[room.title] == 1 else _placed(crawl, room.id, titles)
        names[name] += 1
        numbered = f"{name} {names[name]}" if names[name] > 1 else name
        found.append(Noun(room.id, numbered, (room.title,)))
    return found


def read_of(crawl: Crawl) -> set[str]:
    """The unexplored rooms that an exit elsewhere has named."""
    state = crawl.state
    ways = (way for id in state.seen for way in rooms.known_ways(crawl, id))
    named = {way.to for way in ways if not rooms.is_locked(crawl, way)}
    return named.difference(state.visits, crawl.place.beyond)


def _placed(crawl: Crawl, room: str, titles: Counter[str]) -> str:
    """`Tunnel south of Cellar`, by a neighbour with a name of its own if there is one."""
    everywhere = crawl.adventure.rooms
    beside = [
        (OPPOSITE[way.direction], everywhere[way.to].title)
        for way in rooms.known_ways(crawl, room)
        if way.to in crawl.state.seen and way.direction in OPPOSITE
    ]
    if not beside:
        return everywhere[room].title
    side, neighbour = min(beside, key=lambda pair: titles[pair[1]])
    where = {"up": "above", "down": "below", "in": "inside", "out": "outside"}
    return f"{everywhere[room].title} {where.get(side, f'{side} of')} {neighbour}"


@registry.verb(
    "travel",
    AT_LEISURE,
    words=("go to", "goto", "travel to", "return to", "walk to", "go back to"),
    nouns=_known_rooms,
    missing="You have been nowhere called '{}'.",
    help="walk to a room you know of, stopping if anything happens",
)
class Travel(Command, frozen=True):
    room: str

    def run(self, crawl: Crawl) -> None:
        if self.room == crawl.state.room:
            raise Refused("You are there already.")
        route = _route(crawl, self.room, rolls=False) or _route(crawl, self.room, rolls=True)
        if not route:
            raise Refused(
                f"You know no open way to {crawl.adventure.rooms[self.room].title} from here."
            )
        crawl.then(Walk(tuple(route)))


def _route(crawl: Crawl, goal: str, *, rolls: bool) -> list[str]:
    """The fewest moves through visited rooms."""
    came: dict[str, Way | None] = {crawl.state.room: None}
    frontier = deque(came)
    while frontier and goal not in came:
        for way in rooms.known_ways(crawl, frontier.popleft()):
            if (
                way.to not in came
                and (way.to in crawl.state.visits or way.to == goal)
                and rooms.is_passable(crawl, way)
                and (rolls or not rooms.takes_a_roll(crawl, way))
            ):
                came[way.to] = way
                frontier.append(way.to)
    route = []
    while step := came.get(goal):
        route.append(step.direction)
        goal = step.room
    return route[::-1]
