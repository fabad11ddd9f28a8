"""The keys that a position is made of, and the tests on them."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

if TYPE_CHECKING:
    from rushlight.workshop.prove.scene import Scene

Key = tuple[str, ...]
"""One thing that can change, such as `("items", "key")` or `("floor", "key", "hall")`."""
Position = dict[Key, Any]
"""Where a run stands, in all that bears on winning. Whatever is 0, false or empty is left out."""
Trend = tuple[Key, int]
"""A key, and the way it goes: UP, DOWN or EITHER."""

UP, DOWN, EITHER = 1, -1, 0
ROOM: Key = ("room",)
WON: Key = ("won",)
IVORY: Key = ("ivory",)
MINUTE: Key = ("minute",)
ROUND: Key = ("round",)
AMBITION: Key = ("ambition",)
"""While it is set, a lesser win will not do."""
# These two are never in a position. They say what a test reads or an op writes.
LIGHT: Key = ("light",)
REFUSED: Key = ("refused",)
PILES = "floor", "stowed"
"""The kinds of key that count things lying in a room."""


def way_of(old: Any, new: Any) -> int:
    return EITHER if isinstance(old, str) or isinstance(new, str) else UP if new > old else DOWN


def ways(way: int) -> tuple[int, ...]:
    return (way,) if way else (UP, DOWN)


class Check(Struct, frozen=True):
    """That a key is at least this much; or, with a false `truth`, that it is less."""

    key: Key
    least: int = 1
    truth: bool = True

    def holds(self, scene: "Scene") -> bool:
        return bool(scene.position.get(self.key, 0) >= self.least) == self.truth

    @property
    def reads(self) -> tuple[Trend, ...]:
        return ((self.key, UP if self.truth else DOWN),)


class Question(Struct, frozen=True, eq=False):
    """Any other test that is not broken down further."""

    holds: Callable[["Scene"], bool]
    reads: tuple[Trend, ...] = ()
    """The changes that could make it hold."""
    free: bool = False
    """The hero can have it either way, as with a light, or by waiting."""
    loose: bool = False
    """It asks after something that is not followed, such as wounds, so it might go either way."""
    unknown: str = ""
    """A name in it that nothing here accounts for."""
    fleeting: bool = False
    """It asks after a condition that may have worn off."""
    untold: tuple[Key, ...] = ()
    """It stands for a test of these, which a sketch does not follow."""


class Join(Struct, frozen=True):
    every: bool
    parts: tuple["Test", ...]
    about: Key | None = None
    """It is left out unless this key matters for some other reason."""

    def holds(self, scene: "Scene") -> bool:
        for part in self.parts:
            if part.holds(scene) != self.every:
                return not self.every
        return self.every


Test = Check | Question | Join
ALWAYS, NEVER = Join(True, ()), Join(False, ())


def join(every: bool, *parts: Test) -> Test:
    kept: list[Test] = []
    for part in parts:
        if isinstance(part, Join) and not part.about and (part.every == every or not part.parts):
            if part.every != every:
                return part
            kept += part.parts
        else:
            kept.append(part)
    if any(isinstance(part, Join) for part in kept):
        # `a and (a or b)` does not ask after b.
        plain = {part for part in kept if isinstance(part, Check)}
        kept = [p for p in kept if not isinstance(p, Join) or p.about or plain.isdisjoint(p.parts)]
    return (
        (ALWAYS if every else NEVER)
        if not kept
        else kept[0]
        if len(kept) == 1
        else Join(every, tuple(kept))
    )


def all_of(*parts: Test) -> Test:
    return join(True, *parts)


def any_of(*parts: Test) -> Test:
    return join(False, *parts)


def unset(key: Key) -> Check:
    return Check(key, 1, False)


def negate(test: Test) -> Test:
    if isinstance(test, Check):
        return Check(test.key, test.least, not test.truth)
    if isinstance(test, Join):
        return join(not test.every, *map(negate, test.parts))
    reads = tuple((key, -way) for key, way in test.reads)
    return structs.replace(test, holds=lambda scene: not test.holds(scene), reads=reads)


def conjuncts(test: Test) -> tuple[Test, ...]:
    return test.parts if isinstance(test, Join) and test.every and not test.about else (test,)


def checks(test: Test) -> Iterator[Check | Question]:
    if isinstance(test, Join):
        for part in test.parts:
            yield from checks(part)
    else:
        yield test


def untold(test: Test) -> set[Key]:
    return {key for check in checks(test) if isinstance(check, Question) for key in check.untold}


def reads(test: Test) -> tuple[Trend, ...]:
    return tuple(trend for check in checks(test) for trend in check.reads)


def is_in(room: str) -> Question:
    return Question(lambda scene: scene.position[ROOM] == room, ((ROOM, EITHER),))
