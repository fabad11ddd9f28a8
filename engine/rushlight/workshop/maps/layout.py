"""Giving each room a cell on a grid, with its neighbours where the compass says if they can be."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice

from rushlight.workshop.maps.links import Link

Cell = tuple[int, int]
Cells = dict[str, Cell]

COMPASS: dict[str, Cell] = {
    "north": (0, -1),
    "south": (0, 1),
    "east": (1, 0),
    "west": (-1, 0),
    "northeast": (1, -1),
    "northwest": (-1, -1),
    "southeast": (1, 1),
    "southwest": (-1, 1),
}
# Making room moves every room placed so far, so a huge map takes the nearest free cell instead.
_STRETCH_LIMIT = 300
_FITTING_TRIES = 120


def heading(start: Cell, end: Cell) -> Cell:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def lay_out(rooms: Sequence[str], links: Sequence[Link], pinned: Mapping[str, Cell]) -> Cells:
    """Cells from (0, 0), with no empty row or column. The first room anchors the rest."""
    beside: dict[str, list[tuple[str, Cell]]] = {room: [] for room in rooms}
    beyond: dict[str, list[tuple[str, int]]] = {room: [] for room in rooms}
    for link in links:
        if not link.to or link.to == link.room:
            continue
        if step := _step(link):
            beside[link.room].append((link.to, step))
            beside[link.to].append((link.room, (-step[0], -step[1])))
        else:
            drop = -1 if link.direction == "up" else 1
            beyond[link.room].append((link.to, drop))
            beyond[link.to].append((link.room, -drop))

    whole = _Block(beside)
    whole.grow(_closed_up(pinned), whole)
    placed = list(whole.cells)
    unplaced = (room for room in rooms if room not in whole.cells)
    for done in range(len(rooms)):
        if done == len(placed):
            placed += whole.join(next(unplaced), None)
        for other, drop in beyond[placed[done]]:
            if other not in whole.cells:
                x, y = whole.cells[placed[done]]
                placed += whole.join(other, (x, y + drop))
    return _closed_up(whole.cells)


def _step(link: Link) -> Cell | None:
    if link.direction not in COMPASS and link.back in COMPASS:
        x, y = COMPASS[link.back]
        return -x, -y
    return COMPASS.get(link.direction)


def _closed_up(cells: Mapping[str, Cell]) -> Cells:
    columns = {x: n for n, x in enumerate(sorted({x for x, _ in cells.values()}))}
    rows = {y: n for n, y in enumerate(sorted({y for _, y in cells.values()}))}
    return {room: (columns[x], rows[y]) for room, (x, y) in cells.items()}


def _around(cell: Cell) -> Iterator[Cell]:
    """The cell, then the others, nearest first."""
    x, y = cell
    yield cell
    for reach in count(1):
        for across in range(reach + 1):
            down = reach - across
            steps = ((across, down), (-across, down), (across, -down), (-across, -down))
            yield from ((x + dx, y + dy) for dx, dy in dict.fromkeys(steps))


class _Block:
    """Rooms that hold their places relative to one another."""

    def __init__(self, beside: Mapping[str, list[tuple[str, Cell]]]) -> None:
        self.beside = beside
        self.cells: Cells = {}
        self.taken: set[Cell] = set()
        """Cells under a room, or under a straight passage."""
        self.bottom = -1

    def grow(self, seeds: Mapping[str, Cell], others: "_Block") -> None:
        """Place the seeds, then every room that compass exits join to them and `others` lacks."""
        for room, cell in seeds.items():
            self.cells[room] = cell = self._free_near(cell)
            self.taken.add(cell)
        self._mark(list(seeds))
        queue = list(seeds)
        for room in queue:
            for other, step in self.beside[room]:
                if other not in self.cells and other not in others.cells:
                    cell = self._closing_loop(other) or self._next_to(room, step)
                    self.cells[other] = cell
                    self._mark([other])
                    queue.append(other)

    def join(self, room: str, near: Cell | None) -> list[str]:
        """Add this room's own block where it fits near a cell, or else below everything."""
        block = _Block(self.beside)
        block.grow({room: (0, 0)}, self)
        x, y = block.cells[room]
        for spot in islice(_around(near), _FITTING_TRIES) if near else ():
            dx, dy = spot[0] - x, spot[1] - y
            if not any((cx + dx, cy + dy) in self.taken for cx, cy in block.taken):
                break
        else:
            dx = (near[0] if near else 0) - x
            dy = self.bottom + 1 - min(cy for _, cy in block.taken)
        self.cells |= {other: (cx + dx, cy + dy) for other, (cx, cy) in block.cells.items()}
        self._mark(list(block.cells))
        return list(block.cells)

    def _mark(self, rooms: list[str]) -> None:
        for room in rooms:
            cell = self.cells[room]
            self.taken.add(cell)
            self.bottom = max(self.bottom, cell[1])
            for other, step in self.beside[room]:
                if other in self.cells:
                    self.taken.update(_between(cell, self.cells[other], step))

    def _closing_loop(self, room: str) -> Cell | None:
        """The free cell in line with two placed neighbours, so that both passages run straight."""
        placed = [(self.cells[o], step) for o, step in self.beside[room] if o in self.cells]
        in_column = next((p for p in placed if p[1][0] == 0), None)
        in_row = next((p for p in placed if p[1][1] == 0), None)
        if not in_column or not in_row:
            return None
        cell = in_column[0][0], in_row[0][1]
        for end, step in (in_column, in_row):
            crossed = [cell, *_between(cell, end, step)]
            if heading(cell, end) != step or not self.taken.isdisjoint(crossed):
                return None
        return cell

    def _next_to(self, room: str, step: Cell) -> Cell:
        x, y = self.cells[room]
        wanted = x + step[0], y + step[1]
        if wanted in self.taken and len(self.cells) < _STRETCH_LIMIT:
            # Open a new row or column there. A row is better, since a terminal scrolls.
            axis = 1 if step[1] else 0
            dx, dy = (0, step[1]) if axis else step
            for other, cell in self.cells.items():
                if (cell[axis] - wanted[axis]) * step[axis] >= 0:
                    self.cells[other] = cell[0] + dx, cell[1] + dy
            self.taken.clear()
            self._mark(list(self.cells))
        return self._free_near(wanted)

    def _free_near(self, cell: Cell) -> Cell:
        free = (spot for spot in islice(_around(cell), _FITTING_TRIES) if spot not in self.taken)
        spot = next(free, (cell[0], self.bottom + 1))
        self.bottom = max(self.bottom, spot[1])
        return spot


def _between(start: Cell, end: Cell, step: Cell) -> list[Cell]:
    """The cells that a passage crosses, if it runs straight along a row or column."""
    if all(step) or heading(start, end) != step:
        return []
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    return [(start[0] + step[0] * n, start[1] + step[1] * n) for n in range(1, length)]
