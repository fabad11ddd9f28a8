"""Finding a line for each link that leaves by the right wall and runs through no room.

Lines run on a lattice three times as fine as the grid. A room stands on (3x, 3y), and the eight
points round it are its ports, so two lanes run between any two rooms.
"""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from msgspec import Struct

from rushlight.workshop.maps.layout import COMPASS
from rushlight.workshop.maps.lining import Cell, heading
from rushlight.workshop.maps.links import Link

PITCH = 3
Point = tuple[int, int]

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))
_BEND, _CROSSING = 2, 4
# Past these a line is more trouble to follow than a note, and a tangle must not take minutes.
_DEAREST_PASSAGE, _DEAREST_STAIR = 60, 24
_TRIES_FOR_ONE, _TRIES_FOR_ALL = 3_000, 300_000


class Route(Struct):
    link: Link
    start: Point | None = None
    """Its port at `link.room`. None if all eight are in use."""
    end: Point | None = None
    points: Sequence[Point] = ()
    """From port to port. Empty for a stub, and if no clear line was found."""

    @property
    def broken(self) -> bool:
        return bool(self.link.to) and not self.points


def centre(cell: Cell) -> Point:
    return cell[0] * PITCH, cell[1] * PITCH


def route(cells: Mapping[str, Cell], links: Sequence[Link]) -> list[Route]:
    lattice = _Lattice(cells)
    routes = [Route(link) for link in links]
    joined = {frozenset((link.room, link.to)) for link in links if link.direction}
    for line in routes:
        line.start = lattice.compass_port(line.link.room, line.link.direction)
        line.end = lattice.compass_port(line.link.to, line.link.back)
    # Straight lines go first, so that spare ports and detours keep out of their way.
    for line in routes:
        lattice.run_straight(line)
    for line in sorted(routes, key=lambda line: line.link.direction not in COMPASS):
        link = line.link
        # An effect that only doubles an exit, such as a risky way over a ford, is left to a note.
        if not line.points and (link.direction or frozenset((link.room, link.to)) not in joined):
            lattice.give_spare_ports(line)
            lattice.run_straight(line)
    for line in sorted((line for line in routes if line.broken), key=_span):
        lattice.run_round(line)
    return routes


def _span(line: Route) -> int:
    return _distance(line.start, line.end) if line.start and line.end else 0


def _distance(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class _Lattice:
    def __init__(self, cells: Mapping[str, Cell]) -> None:
        self.centres = {room: centre(cell) for room, cell in cells.items()}
        self.closed = set(self.centres.values())
        """Rooms, ports and bends."""
        self.runs: dict[Point, bool] = {}
        """Points that another line may cross, and whether the one there is upright."""
        self.tries = _TRIES_FOR_ALL
        self.across, self.down = (
            range(1 - PITCH, max((point[axis] for point in self.closed), default=0) + PITCH)
            for axis in (0, 1)
        )

    def compass_port(self, room: str, direction: str) -> Point | None:
        return self._claim(room, [COMPASS[direction]]) if direction in COMPASS else None

    def give_spare_ports(self, line: Route) -> None:
        link = line.link
        if link.to:
            line.start = line.start or self._port_towards(link.room, self.centres[link.to])
            line.end = line.end or self._port_towards(link.to, self.centres[link.room])
        elif not line.start:
            # Corners first, so that a stair is not taken for a door in the wall.
            dy = -1 if link.direction == "up" else 1
            line.start = self._claim(link.room, [(1, dy), (-1, dy), *COMPASS.values()])

    def run_straight(self, line: Route) -> None:
        if not line.start or not line.end:
            return
        here, there = self.centres[line.link.room], self.centres[line.link.to]
        step = heading(here, line.start)
        if heading(here, there) != step or heading(line.end, there) != step:
            return
        if all(step):
            if _distance(line.start, line.end) == 2 and heading(line.start, line.end) == step:
                line.points = [line.start, line.end]
            return
        points = [line.start]
        while points[-1] != line.end:
            point = points[-1][0] + step[0], points[-1][1] + step[1]
            if point != line.end and not self._passable(point, step):
                return
            points.append(point)
        self._lay(line, points)
        link = line.link
        if link.back in COMPASS and not (link.locked or link.secret or link.conditional):
            # No sign stands on its ports, so it need not wall other lines in.
            for port in (line.start, line.end):
                self.closed.remove(port)
                self.runs[port] = bool(step[1])

    def run_round(self, line: Route) -> None:
        """A* over points and headings, with a price on bends and crossings."""
        start, end = line.start, line.end
        if not start or not end:
            return
        dearest = _DEAREST_PASSAGE if line.link.direction in COMPASS else _DEAREST_STAIR
        first = heading(self.centres[line.link.room], start)
        queue: list[tuple[int, int, Point, tuple[Point, ...]]] = [(0, 0, first, (start,))]
        seen: set[tuple[Point, Point]] = set()
        while queue and self.tries > 0 and len(seen) < _TRIES_FOR_ONE:
            _, cost, came, points = heappop(queue)
            if points[-1] == end:
                self._lay(line, points)
                return
            if (points[-1], came) in seen:
                continue
            seen.add((points[-1], came))
            self.tries -= 1
            for step, point in self._onward(points, came, end):
                price = cost + 1 + _BEND * (step != came) + _CROSSING * (point in self.runs)
                if (at_best := price + _distance(point, end)) <= dearest:
                    heappush(queue, (at_best, price, step, (*points, point)))

    def _onward(
        self, points: Sequence[Point], came: Point, end: Point
    ) -> Iterator[tuple[Point, Point]]:
        x, y = points[-1]
        for step in (came,) if points[-1] in self.runs else _STEPS:
            point = x + step[0], y + step[1]
            if point not in points[-2:] and (point == end or self._passable(point, step)):
                yield step, point

    def _passable(self, point: Point, step: Point) -> bool:
        inside = point[0] in self.across and point[1] in self.down
        return inside and point not in self.closed and self.runs.get(point) != bool(step[1])

    def _lay(self, line: Route, points: Sequence[Point]) -> None:
        line.points = points
        for (before, point), after in zip(pairwise(points), points[2:], strict=False):
            if heading(before, point) == heading(point, after) and point not in self.runs:
                self.runs[point] = before[0] == point[0]
            else:
                self.closed.add(point)

    def _port_towards(self, room: str, target: Point) -> Point | None:
        x, y = self.centres[room]
        steps = sorted(COMPASS.values(), key=lambda s: _distance((x + s[0], y + s[1]), target))
        return self._claim(room, steps)

    def _claim(self, room: str, steps: Sequence[Point]) -> Point | None:
        x, y = self.centres[room]
        for dx, dy in steps:
            port = x + dx, y + dy
            if port not in self.closed and port not in self.runs:
                self.closed.add(port)
                return port
        return None
