"""Working a thing out once, for as long as what it comes from stands still.

These decorate a function of a crawl (or a pack) and up to three hashable values, passed by
position. Its answer is shared, so nobody may change it.
"""

from collections.abc import Callable
from functools import update_wrapper, wraps
from operator import attrgetter
from typing import Any, TypeVar, cast

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

PROMPT = ("phase", "agenda", "why", "it", "last", "challenge", "roll")
KIT = (
    "items",
    "conditions",
    "abilities",
    "skills",
    "party",
    "company",
    "flames",
    "hands",
    "drawn",
    "bearer",
)
SHEET = (*KIT, "stats", "actor")

_UNKNOWN = object()
_MOST_KEPT = 1024


def _kept_in(name: str, work: F) -> F:
    """Python calls a function much faster if it has no `*inputs`, so each count has its own."""
    memo_of = attrgetter(name)

    def work_out(crawl: Any, key: object, inputs: tuple[object, ...]) -> object:
        memo = memo_of(crawl)
        memo[work] = _UNKNOWN
        answer = work(crawl, *inputs)
        if work in memo:  # or else the work itself has changed the state
            memo[key] = answer
        return answer

    def of_none(crawl: Any) -> object:
        answer = memo_of(crawl).get(work, _UNKNOWN)
        return work_out(crawl, work, ()) if answer is _UNKNOWN else answer

    def of_one(crawl: Any, a: object) -> object:
        answer = memo_of(crawl).get(key := (work, a), _UNKNOWN)
        return work_out(crawl, key, (a,)) if answer is _UNKNOWN else answer

    def of_two(crawl: Any, a: object, b: object) -> object:
        answer = memo_of(crawl).get(key := (work, a, b), _UNKNOWN)
        return work_out(crawl, key, (a, b)) if answer is _UNKNOWN else answer

    def of_three(crawl: Any, a: object, b: object, c: object) -> object:
        answer = memo_of(crawl).get(key := (work, a, b, c), _UNKNOWN)
        return work_out(crawl, key, (a, b, c)) if answer is _UNKNOWN else answer

    recall: Any = (of_none, of_one, of_two, of_three)[work.__code__.co_argcount - 1]
    recall.__defaults__ = work.__defaults__
    return cast(F, update_wrapper(recall, work))


def remembered(work: F) -> F:
    """It may read any of the state but the `PROMPT`."""
    return _kept_in("memo", work)


def kept_with_kit(work: F) -> F:
    """It may read only the `KIT`."""
    return _kept_in("kit_memo", work)


def kept_with_sheet(work: F) -> F:
    """It may read only the `SHEET`."""
    return _kept_in("sheet_memo", work)


def kept_with_world(work: F) -> F:
    """Its inputs say all that it needs to know of the state, so every run can share it."""
    return _kept_in("world.worded", work)


def kept_with_pack(work: F) -> F:
    """It reads only the pack, as do the odds of one of its rolls."""
    # A pack cannot be hashed. Each entry holds its own, so that no other can take the same id.
    known: dict[object, tuple[object, object]] = {}

    @wraps(work)
    def recall(pack: object, *inputs: object) -> object:
        key = (id(pack), inputs)
        if (entry := known.get(key)) is None:
            if len(known) >= _MOST_KEPT:
                known.clear()
            entry = known[key] = pack, work(pack, *inputs)
        return entry[1]

    return cast(F, recall)


class Worked(dict[K, V]):
    """Answers by their one input. It is far cheaper to make than a `functools.cache`."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self._work = work

    def __missing__(self, key: K) -> V:
        answer = self[key] = self._work(key)
        return answer
