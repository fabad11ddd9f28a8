"""Working a thing out once, for as long as what it comes from stands still.

These decorate a function of a crawl (or a pack) and up to three hashable values, passed by
position. Its answer is shared, so nobody may change it.
"""

from collections.abc import Callable
from functools import cache, update_wrapper, wraps
from typing import Any, TypeVar, cast

from rushlight.game.kernel.state import State

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])

Fields = frozenset[str]
"""Of the state. A crawl has a memo for each such set, which a write to any of them empties."""

PROMPT = ("phase", "agenda", "why", "it", "last", "challenge", "roll", "unfolded")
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
INNATE = ("abilities", "conditions")
TRAITS = (*INNATE, "items", "party")
"""All that `Traits` and `Crawl.number` read."""
SHARED: Fields = frozenset()
"""The memo that hangs on no field belongs to the world."""

_ALL_BUT_PROMPT = frozenset(State.shapes.keys() - PROMPT)
_UNKNOWN = object()
_MOST_KEPT = 1024


def _kept(fields: Fields, work: F) -> F:  # noqa: C901 (the four are alike)
    """Python calls a function much faster if it has no `*inputs`, so each count has its own.

    `work` itself is left in the memo as a mark. If that goes, the work has changed the state, and
    its answer is not kept.
    """

    def of_none(crawl: Any) -> object:
        if (answer := (memo := crawl.memos[fields]).get(work, _UNKNOWN)) is _UNKNOWN:
            memo[work] = _UNKNOWN
            answer = work(crawl)
            if work in memo:
                memo[work] = answer
        return answer

    def of_one(crawl: Any, a: object) -> object:
        if (answer := (memo := crawl.memos[fields]).get(key := (work, a), _UNKNOWN)) is _UNKNOWN:
            memo[work] = _UNKNOWN
            answer = work(crawl, a)
            if work in memo:
                memo[key] = answer
        return answer

    def of_two(crawl: Any, a: object, b: object) -> object:
        if (answer := (memo := crawl.memos[fields]).get(key := (work, a, b), _UNKNOWN)) is _UNKNOWN:
            memo[work] = _UNKNOWN
            answer = work(crawl, a, b)
            if work in memo:
                memo[key] = answer
        return answer

    def of_three(crawl: Any, a: object, b: object, c: object) -> object:
        if (
            answer := (memo := crawl.memos[fields]).get(key := (work, a, b, c), _UNKNOWN)
        ) is _UNKNOWN:
            memo[work] = _UNKNOWN
            answer = work(crawl, a, b, c)
            if work in memo:
                memo[key] = answer
        return answer

    recall: Any = (of_none, of_one, of_two, of_three)[work.__code__.co_argcount - 1]
    recall.__defaults__ = work.__defaults__
    return cast(F, update_wrapper(recall, work))


@cache
def _same(fields: Fields) -> Fields:
    """One object for equal sets, which a dict then need not compare."""
    return fields


def kept_with(*fields: str) -> Callable[[F], F]:
    """The function may read only these fields of the state."""
    read = _same(frozenset(fields))
    return lambda work: _kept(read, work)


def remembered(work: F) -> F:
    """It may read any of the state but the `PROMPT`."""
    return _kept(_ALL_BUT_PROMPT, work)


def kept_with_kit(work: F) -> F:
    return kept_with(*KIT)(work)


def kept_with_sheet(work: F) -> F:
    return kept_with(*SHEET)(work)


def kept_with_world(work: F) -> F:
    """Its inputs say all that it needs to know of the state, so every run can share it."""
    return _kept(SHARED, work)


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


def _fields_read(reads: frozenset[str]) -> Fields | None:
    known = {"input": (), "number": TRAITS, "stat": ("stats",)}
    return _same(SHARED.union(*map(known.__getitem__, reads))) if reads <= known.keys() else None


FIELDS_READ = Worked(_fields_read)
"""By an expression's `reads`. None where it could be anything."""
