"""A direction for each passage. A room has one exit each way, however many doors share a wall."""

from collections import defaultdict
from itertools import count
from math import hypot

from rushlight.content.directions import OPPOSITE
from rushlight.workshop.importer.plan import Passage, Space
from rushlight.workshop.maps.layout import COMPASS

WALLS = {step: name for name, step in COMPASS.items()}


def bearings(passages: list[Passage]) -> dict[Passage, str]:
    """From the near end. Only when ten directions are not enough does one get a plain name."""
    used: defaultdict[Space, set[str]] = defaultdict(set)
    chosen: dict[Passage, str] = {}
    spare = (f"passage-{n}" for n in count(1))
    fits = {passage: {name: _fit(passage, name) for name in COMPASS} for passage in passages}
    for passage in sorted(passages, key=lambda p: -max(fits[p].values())):
        liked = sorted(COMPASS, key=lambda name: -fits[passage][name])
        free = (
            name
            for name in (*liked, "down", "up")
            if name not in used[passage.near] and OPPOSITE[name] not in used[passage.far]
        )
        chosen[passage] = name = next(free, "") or next(spare)
        used[passage.near].add(name)
        used[passage.far].add(way_back(name))
    return chosen


def way_back(direction: str) -> str:
    return OPPOSITE.get(direction, direction)


def _fit(passage: Passage, direction: str) -> float:
    """How well a direction matches the walls that the passage leaves by, and where it leads."""
    (ax, ay), (bx, by) = passage.near.middle, passage.far.middle
    (out_x, out_y), (in_x, in_y) = passage.walls
    x, y = COMPASS[direction]

    def agreement(dx: float, dy: float) -> float:
        return (x * dx + y * dy) / (hypot(x, y) * (hypot(dx, dy) or 1))

    return 1.5 * agreement(out_x - in_x, out_y - in_y) + agreement(bx - ax, by - ay)
