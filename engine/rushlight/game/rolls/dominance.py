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
    return [
        option
        for own, option in distinct.items()
        if not any(other != own and all(map(le, other, own)) for other in distinct)
    ]
