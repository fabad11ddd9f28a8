"""Putting a floor on a grid, so that its directions make a map that can be drawn."""

from rushlight.content.directions import OPPOSITE
from rushlight.delves.draws import Draws
from rushlight.delves.plans import Floor, Spot

Cell = tuple[int, int]

_SQUARE = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
_SLANT = {"northeast": (1, -1), "southeast": (1, 1), "southwest": (-1, 1), "northwest": (-1, -1)}
_STEPS = _SQUARE | _SLANT
_WAYS = {step: way for way, step in _STEPS.items()}


def lay_out(floor: Floor, onward: str, draws: Draws) -> None:
    """Give each link its direction. `onward` stays free at the goal, as does the way in."""
    grid = _Grid(floor, onward, draws)
    if not grid.place(1):
        raise AssertionError(f"No grid holds {floor.loop}")
    for link in floor.links:
        (x, y), (to_x, to_y) = grid.cells[link.near], grid.cells[link.far]
        link.way = _WAYS[to_x - x, to_y - y]


class _Grid:
    def __init__(self, floor: Floor, onward: str, draws: Draws) -> None:
        self.cells: dict[Spot, Cell] = {floor.arrival: (0, 0)}
        self._joined: dict[Spot, list[Spot]] = {spot: [] for spot in floor.spots}
        for link in floor.links:
            self._joined[link.near].append(link.far)
            self._joined[link.far].append(link.near)
        self._order = list(self._distances(floor.arrival))
        self._apart = {spot: self._distances(spot) for spot in floor.spots}
        self._clear = {}
        if onward in _STEPS:
            self._clear = {floor.goal: _STEPS[onward], floor.arrival: _STEPS[OPPOSITE[onward]]}
        self._steps = [
            [
                *draws.shuffled(f"square {floor.number} {n}", _SQUARE.values()),
                *draws.shuffled(f"slant {floor.number} {n}", _SLANT.values()),
            ]
            for n in range(len(floor.spots))
        ]

    def _distances(self, start: Spot) -> dict[Spot, int]:
        found, queue = {start: 0}, [start]
        for spot in queue:
            for other in self._joined[spot]:
                if other not in found:
                    found[other] = found[spot] + 1
                    queue.append(other)
        return found

    def place(self, n: int) -> bool:
        if n == len(self._order):
            return True
        spot = self._order[n]
        x, y = next(self.cells[other] for other in self._joined[spot] if other in self.cells)
        for east, south in self._steps[n]:
            self.cells[spot] = (x + east, y + south)
            if self._is_sound(spot) and self.place(n + 1):
                return True
            del self.cells[spot]
        return False

    def _is_sound(self, spot: Spot) -> bool:
        x, y = self.cells[spot]
        at = {cell: other for other, cell in self.cells.items()}
        if len(at) < len(self.cells):
            return False
        for other, (to_x, to_y) in self.cells.items():
            if max(abs(to_x - x), abs(to_y - y)) > self._apart[spot][other]:
                return False
            if other in self._clear:
                east, south = self._clear[other]
                if (to_x + east, to_y + south) in at:
                    return False
            if other in self._joined[spot] and to_x != x and to_y != y:
                corner = at.get((x, to_y))
                if corner and at.get((to_x, y)) in self._joined[corner]:
                    return False  # two slanting ways would cross
        return True
