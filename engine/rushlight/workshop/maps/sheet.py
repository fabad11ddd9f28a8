"""One window of a chart, drawn in characters."""

from collections.abc import Iterator, Mapping
from itertools import accumulate, pairwise

from rich.cells import cell_len

from rushlight.workshop.maps.charts import Chart
from rushlight.workshop.maps.layout import COMPASS
from rushlight.workshop.maps.lining import Cell, heading
from rushlight.workshop.maps.routes import PITCH, Point, Route, centre

Labels = Mapping[str, list[str]]

LANES = PITCH - 1
_ARMS = {(0, -1): 1, (1, 0): 2, (0, 1): 4, (-1, 0): 8}
_JOINTS = " │─└││┌├─┘─┴┐┤┬┼"
"""By the sum of their arms."""
_ARROWS = dict(zip(COMPASS.values(), "↑↓→←↗↖↘↙", strict=True))
_WALLS = {(0, -1): "┴", (1, 0): "├", (0, 1): "┬", (-1, 0): "┤"}
_STAIRS = {"up": "▲", "down": "▼", "": "~"}


def box_sizes(chart: Chart, labels: Labels) -> tuple[list[int], list[int]]:
    """The width of the boxes in each column, and their height in each row."""
    columns, rows = chart.size
    widths, heights = [3] * columns, [3] * rows
    for room, lines in labels.items():
        x, y = chart.places[room].cell
        widths[x] = max([widths[x], *(cell_len(line) + 2 for line in lines)])
        heights[y] = max(heights[y], len(lines) + 2)
    return widths, heights


class _Axis:
    """Where the lattice falls on the page, along one side of a window."""

    def __init__(self, sizes: list[int], cells: range) -> None:
        self.first = cells.start * PITCH - LANES
        sizes = [*(n for cell in cells for n in (1, 1, sizes[cell])), 1, 1]
        self.spans = [range(a, b) for a, b in pairwise(accumulate(sizes, initial=0))]

    def __contains__(self, point: int) -> bool:
        return 0 <= point - self.first < len(self.spans)

    def span(self, point: int) -> range:
        return self.spans[point - self.first]

    def at(self, point: int, side: int = 0) -> int:
        span = self.span(point)
        return span[(0, (len(span) - 1) // 2, -1)[side + 1]]


class Sheet:
    def __init__(self, chart: Chart, labels: Labels, columns: range, rows: range) -> None:
        widths, heights = box_sizes(chart, labels)
        self.chart = chart
        self.x, self.y = _Axis(widths, columns), _Axis(heights, rows)
        self.ink: dict[int, dict[int, str]] = {}
        self.marks: set[str] = set()
        """Those that the legend may have to explain."""
        self.rooms = [r for r, place in chart.places.items() if self._shows(centre(place.cell))]
        for room in self.rooms:
            self._box(chart.places[room].cell, labels[room], room == chart.here)
        self._lines()
        for line in chart.routes:
            self._ends(line)

    def lines(self) -> list[str]:
        left = min((x for row in self.ink.values() for x in row), default=0)
        lines: list[str] = []
        for y in range(min(self.ink, default=0), max(self.ink, default=-1) + 1):
            row = self.ink.get(y, {})
            line = "".join(row.get(x, " ") for x in range(left, max(row, default=0) + 1)).rstrip()
            # A second lane that only repeats the first is wasted height.
            if not lines or line != lines[-1] or line.strip("│ "):
                lines.append(line)
        return lines

    def _shows(self, point: Point) -> bool:
        return point[0] in self.x and point[1] in self.y

    def _put(self, x: int, y: int, glyph: str) -> None:
        self.ink.setdefault(y, {})[x] = glyph

    def _mark(self, point: Point | None, glyph: str, side: Point = (0, 0)) -> None:
        if point and glyph and self._shows(point):
            self._put(self.x.at(point[0], side[0]), self.y.at(point[1], side[1]), glyph)
            self.marks.add(glyph)

    def _box(self, cell: Cell, label: list[str], here: bool) -> None:
        xs, ys = self.x.span(cell[0] * PITCH), self.y.span(cell[1] * PITCH)
        top, side, bottom = ("╔═╗", "║ ║", "╚═╝") if here else ("┌─┐", "│ │", "└─┘")
        for y in ys:
            edge = top if y == ys[0] else bottom if y == ys[-1] else side
            for x in xs:
                self._put(x, y, edge[0 if x == xs[0] else 2 if x == xs[-1] else 1])
        for y, line in zip(ys[1:], label, strict=False):
            first = xs[0] + (len(xs) - cell_len(line)) // 2
            for x in range(first, first + cell_len(line)):
                self._put(x, y, line if x == first else "")

    def _lines(self) -> None:
        joints: dict[Point, set[Point]] = {}
        for line in self.chart.routes:
            if line.link.beyond:  # The sign on the wall says it all.
                continue
            for room, _, port in self._ports(line):
                joints.setdefault(port, set()).add(heading(port, room))
            for a, b in pairwise(line.points):
                joints.setdefault(a, set()).add(heading(a, b))
                joints.setdefault(b, set()).add(heading(b, a))
        for point, arms in joints.items():
            if self._shows(point):
                self._joint(point, arms)

    def _joint(self, point: Point, arms: set[Point]) -> None:
        x, y = self.x.at(point[0]), self.y.at(point[1])
        for dx, dy in arms:
            if dy == 0:
                for along in range(x, self.x.at(point[0], dx) + dx, dx):
                    self._put(along, y, "─")
            elif dx == 0:
                for along in range(y, self.y.at(point[1], dy) + dy, dy):
                    self._put(x, along, "│")
        if slant := next((arm for arm in arms if all(arm)), None):
            self._put(x, y, "╲" if slant[0] == slant[1] else "╱")
        else:
            self._put(x, y, _JOINTS[sum(_ARMS[arm] for arm in arms)])

    def _ports(self, line: Route) -> Iterator[tuple[Point, str | None, Point]]:
        """Each end: the room's centre, how one leaves by it (None if one cannot), and the port."""
        link, places = line.link, self.chart.places
        if line.start:
            yield centre(places[link.room].cell), link.direction, line.start
        if line.end:
            yield centre(places[link.to].cell), link.back or None, line.end

    def _ends(self, line: Route) -> None:
        link = line.link
        for room, direction, port in self._ports(line):
            side = heading(room, port)
            if direction is None or direction in COMPASS:
                self._mark(room, _WALLS.get(side, ""), side)
            else:
                self._mark(room, _STAIRS.get(direction, "*"), side)
            if line.broken:
                self._mark(port, "&")
            elif direction is None:
                self._mark(port, _ARROWS[heading(port, room)])
        if link.locked or link.secret:
            self._mark(line.start, "S" if not link.locked else "$" if link.secret else "#")
        elif not (link.to or link.beyond):
            self._mark(line.start, "?")
        elif link.conditional:
            self._mark(line.start, "!")
