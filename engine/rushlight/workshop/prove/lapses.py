"""The ways in which one hero of a case can be worse off than the best of them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rushlight.workshop.prove.ops import Move
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import UP, Key, Position

_PLACES = ("items", "floor", "stowed", "loot")


class Lapse(NamedTuple):
    """A gain that some hero of a case has not made."""

    move: Move | None
    """None for one of a count that the hero has wasted."""
    nth: int
    undo: tuple[tuple[Key, bool, Any], ...]
    """Each key, whether it rose, and the difference for a count or else the value before."""
    left: bool = False
    """It is the fetching of something that the hero had, and put down."""

    @property
    def key(self) -> Key:
        """What was wasted, or where something was left."""
        return self.undo[0][0]


Lapses = dict[Lapse, None]


def wasted(key: Key, count: int) -> Lapses:
    return {Lapse(None, n, ((key, True, 1),)): None for n in range(count)}


def in_all(position: Position, key: Key) -> int:
    """With those that lie about, if it is an item."""
    if key[0] != "items":
        return int(position.get(key, 0))
    return sum(n for each, n in position.items() if each[0] in _PLACES and each[1] == key[1])


def is_count(puzzle: Puzzle, key: Key) -> bool:
    return key[0] in ("floor", "items", "clock") or (
        key in puzzle.counted and (key, UP) not in puzzle.overwritten
    )


def undone(puzzle: Puzzle, position: Position, lapses: Iterable[Lapse]) -> Position:
    """Where a hero with those lapses stands."""
    worst, counts = dict(position), Counter((x.move, x.undo, x.left) for x in lapses)
    gone = {undo[0][0]: n for (move, undo, _), n in counts.items() if move is None}
    for (_, undo, left), n in counts.items():
        # What has been wasted cannot be left behind as well.
        spared = left and (held := undo[1][0]) in gone
        times = min(n, max(0, in_all(position, held) - gone[held])) if spared else n
        for key, rose, value in undo:
            now = worst.get(key, 0)
            if is_count(puzzle, key):
                worst[key] = now - value * times
            else:
                worst[key] = min(now, value) if rose else max(now, value)
    return {key: value for key, value in worst.items() if value}


def alike(lapses: Iterable[Lapse]) -> dict[object, list[Lapse]]:
    groups: dict[object, list[Lapse]] = defaultdict(list)
    for lapse in lapses:
        groups[lapse[::2]].append(lapse)
    return groups


def least(lapses: list[Lapse], bad: Callable[[list[Lapse]], bool]) -> list[Lapse]:
    """Some of them that are bad together, and of which none can be spared. All together are."""
    lapses = [lapse for group in alike(lapses).values() for lapse in group]
    few: list[Lapse] = []
    while lapses and not (few and bad(few)):
        last = bisect_left(range(len(lapses) - 1), True, key=lambda n: bad(few + lapses[: n + 1]))
        first = next(n for n, each in enumerate(lapses) if each[::2] == lapses[last][::2])
        few, lapses = few + lapses[first : last + 1], lapses[:first]
    return few
