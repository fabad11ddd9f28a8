"""No choice is offered that another beats outright."""

from collections.abc import Callable, Iterable
from operator import le
from typing import TypeVar

T = TypeVar("T")


def unbeaten(options: Iterable[T], costs: Callable[[T], tuple[float, ...]]) -> list[T]:
    """Those that no other matches or betters in every cost. Of equals, the first is kept."""
    distinct: dict[tuple[float, ...], T] = {}
    for option in options:
        distinct.setdefault(costs(option), option)
    # Whatever beats one sorts before it, and so does something unbeaten that beats it.
    best: list[tuple[float, ...]] = []
    for own in sorted(distinct):
        for other in best:
            if all(map(le, other, own)):
                del distinct[own]
                break
        else:
            best.append(own)
    return list(distinct.values())
