"""Working a thing out once, for as long as what it comes from stands still."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_UNKNOWN = object()
_MOST_KEPT = 1024


def remembered(work: F) -> F:
    """For a function of a crawl and hashable values, whose answer nobody changes.

    It must not read the fields that `State.unwatched` names.
    """

    @wraps(work)
    def recall(crawl: Any, *inputs: object) -> object:
        memo, key = crawl.memo, (work, inputs)
        answer = memo.get(key, _UNKNOWN)
        if answer is _UNKNOWN:
            memo[key] = _UNKNOWN
            answer = work(crawl, *inputs)
            if key in memo:  # or else the work itself has changed the state
                memo[key] = answer
        return answer

    return cast(F, recall)


def kept_with_pack(work: F) -> F:
    """For a function of a pack and hashable values, such as the odds of one of its rolls."""
    # A pack cannot be hashed. Each entry holds its own, so that no other can take the same id.
    known: dict[object, tuple[object, object]] = {}

    @wraps(work)
    def recall(pack: object, *inputs: object) -> object:
        key = (id(pack), inputs)
        if key not in known:
            if len(known) >= _MOST_KEPT:
                known.clear()
            known[key] = pack, work(pack, *inputs)
        return known[key][1]

    return cast(F, recall)
