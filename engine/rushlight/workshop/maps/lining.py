"""Lining up rooms so that compass passages run straight, stretching them as loops require.

`north` says that two rooms share a column and that one's row comes first. Each axis keeps every
such statement that agrees with those before it, so a map that cannot be true still gets drawn.
"""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from statistics import fmean

Cell = tuple[int, int]
Cells = dict[str, Cell]
Beside = Mapping[str, Sequence[tuple[str, Cell]]]
"""Each room's neighbours by compass exits, and the step towards each."""


def heading(start: Cell, end: Cell) -> Cell:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def between(start: Cell, end: Cell, step: Cell) -> list[Cell]:
    """The cells that a passage crosses, if it runs straight along a row or column."""
    if all(step) or heading(start, end) != step:
        return []
    length = abs(end[0] - start[0]) + abs(end[1] - start[1])
    return [(start[0] + step[0] * n, start[1] + step[1] * n) for n in range(1, length)]


def line_up(rooms: Sequence[str], beside: Beside) -> Cells:
    """`rooms` must hold all their own neighbours. In a hopeless tangle two may share a cell."""
    axes = _Axis(rooms), _Axis(rooms)
    for room in rooms:
        for other, step in beside[room]:
            for axis, sign in zip(axes, step, strict=True):
                axis.hold(room, other, sign)
    for _ in range(2 * len(rooms)):
        columns, rows = (axis.ranks() for axis in axes)
        cells = {room: (columns[room], rows[room]) for room in rooms}
        if not any(axes[axis].hold(a, b, sign) for axis, a, b, sign in _remedies(cells, beside)):
            break
    return cells


def _remedies(cells: Cells, beside: Beside) -> Iterator[tuple[int, str, str, int]]:
    """Ways to part two rooms on one cell, or a room from a passage that runs through it."""

    def leaning(room: str, axis: int) -> float:
        return fmean(cells[other][axis] for other, _ in beside[room])

    owners: dict[Cell, str] = {}
    for room, cell in cells.items():
        other = owners.setdefault(cell, room)
        if other != room:
            gaps = [leaning(other, axis) - leaning(room, axis) for axis in (0, 1)]
            for axis in sorted((1, 0), key=lambda axis: -abs(gaps[axis])):
                sign = 1 if gaps[axis] > 0 else -1
                yield from ((axis, room, other, sign), (axis, room, other, -sign))
    for room, cell in cells.items():
        for other, step in beside[room]:
            across = 1 if step[0] else 0
            for crossed in between(cell, cells[other], step):
                if blocker := owners.get(crossed):
                    sign = 1 if leaning(blocker, across) > cell[across] else -1
                    yield from ((across, room, blocker, sign), (across, room, blocker, -sign))


class _Axis:
    """Rooms gathered into lines (columns or rows), and which lines come before which."""

    def __init__(self, rooms: Sequence[str]) -> None:
        self.line = {room: n for n, room in enumerate(rooms)}
        self.later: dict[int, set[int]] = {n: set() for n in self.line.values()}

    def hold(self, room: str, other: str, sign: int) -> bool:
        """Keep `other` before (-1), level with (0) or after (1) `room`, if that can still be."""
        a, b = self.line[room], self.line[other]
        if sign < 0:
            a, b = b, a
        if a == b or self._reaches(b, a) or (sign == 0 and self._reaches(a, b)):
            return False
        if sign:
            self.later[a].add(b)
            return True
        self.line = {room: a if line == b else line for room, line in self.line.items()}
        self.later[a] |= self.later.pop(b)
        for lines in self.later.values():
            if b in lines:
                lines ^= {b} if a in lines else {a, b}
        return True

    def ranks(self) -> dict[str, int]:
        backwards = list(TopologicalSorter(self.later).static_order())
        rank = dict.fromkeys(backwards, 0)
        pulled_back = dict.fromkeys(backwards, 0)
        for line in reversed(backwards):
            for later in self.later[line]:
                rank[later] = max(rank[later], rank[line] + 1)
                pulled_back[later] += 1
        # Every line is now as early as it can be. Take up the slack in side branches.
        for line in backwards:
            if self.later[line] and len(self.later[line]) >= pulled_back[line]:
                rank[line] = min(rank[later] for later in self.later[line]) - 1
        return {room: rank[line] for room, line in self.line.items()}

    def _reaches(self, start: int, end: int) -> bool:
        seen, waiting = {start}, [start]
        while waiting and end not in seen:
            onward = self.later[waiting.pop()] - seen
            seen |= onward
            waiting += onward
        return end in seen
