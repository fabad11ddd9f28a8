"""Giving each room a cell on a grid, with its neighbours where the compass says if they can be."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from math import dist

from rushlight.workshop.maps.lining import Beside, Cell, Cells, between, line_up
from rushlight.workshop.maps.links import Link

Beyond = Mapping[str, Sequence[tuple[str, int]]]
"""Each room's neighbours by other ways, and whether each is best drawn above (-1) or below."""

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
# Lining up costs the square of the rooms, so past this each room just steps off from the last.
_LINING_LIMIT = 300
_FITTING_TRIES = 120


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
    whole.grow(_closed_up(pinned))
    placed = list(whole.cells)
    unplaced = (room for room in rooms if room not in whole.cells)
    for done in range(len(rooms)):
        if done == len(placed):
            placed += whole.join(next(unplaced), None, beyond)
        for other, drop in beyond[placed[done]]:
            if other not in whole.cells:
                x, y = whole.cells[placed[done]]
                placed += whole.join(other, (x, y + drop), beyond)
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

    def __init__(self, beside: Beside) -> None:
        self.beside = beside
        self.cells: Cells = {}
        self.taken: set[Cell] = set()
        """Cells under a room, or under a straight passage."""
        self.bottom = -1

    def grow(self, seeds: Mapping[str, Cell]) -> None:
        """Place the seeds, then every room that compass exits join to them."""
        queue = list(seeds)
        for room, cell in seeds.items():
            self._put(room, self._free_near(cell))
        for room in queue:
            x, y = self.cells[room]
            for other, (dx, dy) in self.beside[room]:
                if other not in self.cells:
                    self._put(other, self._free_near((x + dx, y + dy)))
                    queue.append(other)
        self._take_passages(queue)

    def join(self, room: str, near: Cell | None, beyond: Beyond) -> list[str]:
        """Add this room's own block where its stairs are shortest, or else below everything."""
        block = _Block(self.beside)
        block.grow({room: (0, 0)})
        if 1 < len(block.cells) <= _LINING_LIMIT:
            lined = line_up(list(block.cells), self.beside)
            block = _Block(self.beside)
            block.grow(lined)
        # Each stair to a placed room would like the block shifted by this much.
        wishes = [
            (self.cells[other][0] - x, self.cells[other][1] - drop - y)
            for mine, (x, y) in block.cells.items()
            for other, drop in beyond[mine]
            if other in self.cells
        ]
        x, y = block.cells[room]
        spots = islice(_around(near), _FITTING_TRIES) if near else ()
        shifts = ((spot[0] - x, spot[1] - y) for spot in spots)
        fitting = (
            (dx, dy)
            for dx, dy in shifts
            if not any((cx + dx, cy + dy) in self.taken for cx, cy in block.taken)
        )
        below = (near[0] if near else 0) - x, self.bottom + 1 - min(cy for _, cy in block.taken)
        dx, dy = min(
            islice(fitting, None if len(wishes) > 1 else 1),
            key=lambda shift: sum(dist(shift, wish) for wish in wishes),
            default=below,
        )
        for other, (cx, cy) in block.cells.items():
            self._put(other, (cx + dx, cy + dy))
        self._take_passages(list(block.cells))
        return list(block.cells)

    def _put(self, room: str, cell: Cell) -> None:
        self.cells[room] = cell
        self.taken.add(cell)
        self.bottom = max(self.bottom, cell[1])

    def _take_passages(self, rooms: list[str]) -> None:
        for room in rooms:
            for other, step in self.beside[room]:
                self.taken.update(between(self.cells[room], self.cells[other], step))

    def _free_near(self, cell: Cell) -> Cell:
        free = (spot for spot in islice(_around(cell), _FITTING_TRIES) if spot not in self.taken)
        return next(free, (cell[0], self.bottom + 1))
