"""The generator's choices, made with the game's hashed dice."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from rushlight.dice.streams import faces

T = TypeVar("T")

_SIDES = 2**48
_ROUND = 60
"""Any number of things up to six has been gone through whole after so many turns."""
_DEPTHS_APART = 104_729 * _ROUND
"""So many turns, so that two depths take different things for any seeds that are typed."""


class Draws:
    """Each choice has a purpose, so no choice shifts another."""

    def __init__(self, theme: str, seed: str, depth: int) -> None:
        self._theme = theme
        self._seed = f"{theme}/{seed}/{depth}"
        counts = seed.isascii() and seed.isdigit() and len(seed) < 100
        first = int(seed) if counts else _roll(seed, "turn")
        self._turn = first - 1 - depth * _DEPTHS_APART

    def between(self, purpose: str, low: int, high: int) -> int:
        return low + _roll(self._seed, purpose) % (high - low + 1)

    def shuffled(self, purpose: str, things: Iterable[T]) -> list[T]:
        return _shuffled(self._seed, purpose, list(things))

    def in_turn(self, purpose: str, things: Sequence[T]) -> T:
        """Seeds that follow one another go through all of the things before they are reshuffled."""
        shuffle, place = divmod(self._turn, len(things))
        return _shuffled(f"{self._theme}/{shuffle}", purpose, things)[place]


def first_seed(number: int, depth: int) -> int:
    """One from which `seed_after` goes longest without taking anything twice."""
    return 1 + number * _ROUND % _DEPTHS_APART + depth * _DEPTHS_APART


def seed_after(seed: int, depth: int, next_depth: int) -> int:
    """At the next depth, it takes the things whose turn comes after this seed's."""
    return seed + 1 + (next_depth - depth) * _DEPTHS_APART


def _roll(seed: str, purpose: str) -> int:
    return faces(seed, purpose, 0, 1, _SIDES)[0]


def _shuffled(seed: str, purpose: str, things: Sequence[T]) -> list[T]:
    order = faces(seed, purpose, 0, len(things), _SIDES)
    return [things[n] for n in sorted(range(len(things)), key=order.__getitem__)]
