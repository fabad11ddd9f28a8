"""The ways in which one hero of a case can be worse off than the best of them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from rushlight.workshop.prove.ops import Move
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.terms import UP, Key, Position

_PLACES = ("items", "floor", "stowed", "loot")
_GOODS = ("items", "ivory")
_ASTRAY = "astray"
Undo = tuple[tuple[Key, bool, Any], ...]


class Lapse(NamedTuple):
    """A gain that some hero of a case has not made."""

    move: Move | None
    """None for one of a count that the hero has wasted."""
    nth: int
    undo: Undo
    """Each key, whether it rose, and the difference for a count or else the value before."""
    left: bool = False
    """It is the fetching of something that the hero had, and put down."""
    adrift: bool = False
    """It has been carried to that place, where the hero may never have been."""

    @property
    def is_astray(self) -> bool:
        return self.key[0] == _ASTRAY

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


def undone(
    puzzle: Puzzle, position: Position, lapses: Iterable[Lapse], *, at_best: bool = False
) -> Position:
    """Where a hero with those lapses stands. What is astray is taken at its worst, or `at_best`."""
    worst, counts = dict(position), Counter((x.undo, x.left) for x in lapses)
    unspent, gone = Counter[Key](), Counter[Key]()
    for (undo, left), n in counts.items():
        (key, rose, by), *others = undo
        if rose and key[0] in _GOODS and not others and is_count(puzzle, key):
            gone[key] += by * n
        elif not left:
            _undo(puzzle, worst, undo, n)
            unspent.update({k: -by * n for k, rose, by in undo if not rose and is_count(puzzle, k)})

    def ever_had(key: Key) -> int:
        return max(0, in_all(position, key)) + unspent[key]

    # What a hero never had cannot be wasted as well, nor can either be left behind.
    for key, lost in gone.items():
        worst[key] = worst.get(key, 0) - min(lost, ever_had(key))
    for (undo, left), n in counts.items():
        if left:
            (kind, id, *rooms), held = undo[0][0], undo[1][0]
            spare = max(0, ever_had(held) - gone[held])
            times = min(n, spare) if held in gone or kind == _ASTRAY else n
            # With one to spare, the rest may as well be lost. If not, each place is searched.
            lost = kind == _ASTRAY and not at_best and spare > times
            worst[held] = worst.get(held, 0) - times * (1 if lost or at_best else len(rooms))
            for lying in () if lost else (("floor", id, room) for room in rooms):
                worst[lying] = worst.get(lying, 0) + times
    return {key: value for key, value in worst.items() if value}


def astray(lapses: Iterable[Lapse], places: Mapping[str, tuple[str, ...]]) -> list[Lapse]:
    """The same, but what is left in any of a thing's `places` is just somewhere among them.

    Otherwise each way of sharing out three tapers among four rooms would be a case of its own.
    """
    kept, count = [], Counter[str]()
    for lapse in lapses:
        if lapse.left and lapse.key[2] in places.get(id := lapse.key[1], ()):
            undo = ((_ASTRAY, id, *places[id]), False, -1), lapse.undo[1]
            kept.append(Lapse(None, count[id], undo, left=True))
            count[id] += 1
        else:
            kept.append(lapse)
    return kept


def _undo(puzzle: Puzzle, position: Position, undo: Undo, times: int) -> None:
    for key, rose, value in undo:
        now = position.get(key, 0)
        if is_count(puzzle, key):
            position[key] = now - value * times
        else:
            position[key] = min(now, value) if rose else max(now, value)


def varying(*lapses: Iterable[Lapse]) -> set[Key]:
    return {key for some in lapses for lapse in some for key, _, _ in lapse.undo}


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
