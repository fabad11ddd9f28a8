"""The shape of a floor: one loop with a purpose, and detours off it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rushlight.delves.draws import Draws

Role = Literal["arrival", "goal", "on the way", "safe", "dangerous", "aside", "detour"]
Kind = Literal["", "locks", "hazards", "glimpses", "secrets", "detours", "stairs"]
"""The section of the theme that a link is drawn from. An open way has none."""


@dataclass(eq=False)
class Spot:
    """Where a room will be."""

    role: Role
    floor: int
    id: str = ""


@dataclass(eq=False)
class Link:
    near: Spot
    far: Spot
    kind: Kind = ""
    key: Spot | None = None
    way: str = ""
    """From `near`."""


@dataclass(eq=False)
class Floor:
    number: int
    loop: str
    spots: list[Spot] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    vault: Spot | None = None
    """Behind a lock that need not be opened."""

    def __post_init__(self) -> None:
        self.arrival, self.goal = self.add("arrival"), self.add("goal")

    def add(self, role: Role) -> Spot:
        self.spots.append(Spot(role, self.number))
        return self.spots[-1]

    def join(self, near: Spot, far: Spot, kind: Kind = "", key: Spot | None = None) -> None:
        self.links.append(Link(near, far, kind, key))

    def spur(self, near: Spot, role: Role, kind: Kind = "") -> Spot:
        self.join(near, far := self.add(role), kind)
        return far

    def path(self, start: Spot, role: Role, length: int) -> list[Spot]:
        spots = [self.add(role) for _ in range(length)]
        for near, far in pairwise([start, *spots]):
            self.join(near, far)
        return spots


def _lock_before_key(floor: Floor, spare: int) -> None:
    """The key is a long walk from its lock, with a hidden way back."""
    gate = floor.spur(floor.arrival, "on the way")
    *_, guard, key = floor.path(gate, "on the way", 3 + spare)
    guard.role = "dangerous"
    floor.join(gate, floor.goal, "locks", key)
    floor.join(floor.arrival, key, "secrets")


def _short_and_long(floor: Floor, spare: int) -> None:
    """A short dangerous way beside a long safe one, which passes the key to a vault."""
    short = floor.spur(floor.arrival, "dangerous", "hazards")
    meeting = floor.spur(short, "on the way")
    long = floor.path(floor.arrival, "safe", 3 + spare)
    floor.join(long[-1], meeting)
    floor.join(meeting, floor.goal)
    floor.vault = floor.add("detour")
    floor.join(meeting, floor.vault, "locks", long[-2])


def _glimpsed_goal(floor: Floor, spare: int) -> None:
    """The goal is in sight from the start, and is reached the long way round."""
    floor.join(floor.arrival, floor.goal, "glimpses")
    *_, gate = floor.path(floor.arrival, "on the way", 2 + spare)
    guard = floor.add("dangerous")
    floor.join(gate, guard, "locks", floor.spur(gate, "aside"))
    floor.join(guard, floor.goal)


def _there_and_back(floor: Floor, spare: int) -> None:
    """The lock is met on arrival. Its key is across a ring, one side of which is dangerous."""
    short = floor.spur(floor.arrival, "dangerous", "hazards")
    key = floor.spur(short, "on the way")
    floor.join(floor.path(floor.arrival, "safe", 3 + spare)[-1], key)
    floor.join(floor.arrival, floor.goal, "locks", key)


# Each with the fewest rooms that it needs.
LOOPS: dict[str, tuple[Callable[[Floor, int], None], int]] = {
    "a lock seen before its key, and a hidden way back": (_lock_before_key, 6),
    "a short dangerous way beside a long safe one": (_short_and_long, 8),
    "a goal glimpsed early": (_glimpsed_goal, 6),
    "a key across a ring, with a safe side and a quick one": (_there_and_back, 7),
}
MOST_DETOURS = 2


def plan_floor(number: int, loop: str, rooms: int, draws: Draws) -> Floor:
    floor = Floor(number, loop)
    build, fewest = LOOPS[loop]
    detours = min(MOST_DETOURS, rooms - fewest)
    spare = rooms - fewest - detours
    longer = min(spare, 2)
    build(floor, longer)
    branches = [spot for spot in floor.spots if spot.role in ("on the way", "safe", "dangerous")]
    busy = {spot for link in floor.links if link.kind for spot in (link.near, link.key)}
    branches = sorted(draws.shuffled(f"branches {number}", branches), key=busy.__contains__)
    for n, branch in enumerate(branches[:detours]):
        # Rooms that are left over put a detour further out of the way.
        if n < spare - longer:
            branch = floor.spur(branch, "aside")
        floor.spur(branch, "detour", "detours")
    return floor
