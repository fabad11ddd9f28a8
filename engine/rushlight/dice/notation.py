"""Dice notation: `2d6+1`, `4d6kh3`, `d%`, `d66`, `(2d6+6)x5`, `3d6!`, `4dF`.

Whatever is written comes down to a sum of terms and a bonus: `d66` is `d6*10 + d6`.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rushlight.errors import RushlightError

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_EXPLOSIONS = 10
"""For each die. With a limit every roll ends, and has exact odds."""
MAX_NUMBER = 999_999_999
_MAX_BRACKETS = 16

Thrower = Callable[[int, int], Sequence[int]]
"""Gives the faces of so many dice of so many sides."""

_ATOM = re.compile(
    r"(?P<count>\d*)d(?P<sides>\d+|%|f)(?P<explodes>!?)"
    r"(?:(?P<mode>kh|kl|k|dh|dl|d(?=\d))(?P<n>\d*))?(?P<late>!?)|(?P<flat>\d+)",
    re.ASCII,
)
_SIGNS = str.maketrans("×−–", "*--")
_IN_WORDS = (
    (r",?(?:and)?(k|d)(?:eep|rop)(?:the)?(\d*)(?:highest|best)(\d*)", r"\1h\2\3"),
    (r",?(?:and)?(k|d)(?:eep|rop)(?:the)?(\d*)(?:lowest|worst)(\d*)", r"\1l\2\3"),
    (r",?keep(?=\d)", "kh"),
    (r",?drop(?=\d)", "dl"),
    (r"-([lh])\b", r"d\g<1>1"),
    (r"^1?(d\d+)([+-]\d+)?(?:with)?adv(?:antage)?", r"2\1kh1\2"),
    (r"^1?(d\d+)([+-]\d+)?(?:with)?dis(?:adv(?:antage)?)?", r"2\1kl1\2"),
)
_DIGIT_DICE = ("66", "666")


class DiceError(RushlightError):
    """Notation that cannot be read, or that passes a limit."""


class Term(Struct, frozen=True):
    """Some dice of one size, of which the highest or lowest `keep` count, so many `times` over."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1
    explodes: bool = False
    """A die that shows its top face is thrown again, and is worth the sum."""
    shift: int = 0
    """Added to each face: a Fate die is a d3 less 2."""

    def total(self, values: Sequence[int]) -> int:
        kept = values
        if self.keep < len(values):
            kept = sorted(values, reverse=not self.lowest)[: self.keep]
        return self.times * (sum(kept) + self.shift * self.keep)

    def settle(self, faces: Sequence[int], throw: Thrower) -> tuple[int, list[int]]:
        """The total of a first throw and of any explosions, and every face as it is read."""
        if not (self.explodes or self.shift):
            return self.total(faces), list(faces)
        values, shown = list(faces), list(faces)
        live = [n for n, face in enumerate(faces) if self.explodes and face == self.sides]
        for _ in range(MAX_EXPLOSIONS):
            if not live:
                break
            again = throw(len(live), self.sides)
            shown += again
            for n, face in zip(live, again, strict=True):
                values[n] += face
            live = [n for n, face in zip(live, again, strict=True) if face == self.sides]
        return self.total(values), [face + self.shift for face in shown]

    def ends(self, explosions: int = 0) -> list[int]:
        """The least total and the greatest."""
        top = self.sides * (1 + explosions if self.explodes else 1)
        return sorted(self.times * self.keep * (face + self.shift) for face in (1, top))


class Dice(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        return self.text

    @property
    @lru_cache(maxsize=256)  # noqa: B019 (dice are a small value)
    def lowest(self) -> int:
        """With no die exploding, as is `highest`."""
        return self.bonus + sum(term.ends()[0] for term in self.terms)

    @property
    @lru_cache(maxsize=256)  # noqa: B019
    def highest(self) -> int:
        return self.bonus + sum(term.ends()[1] for term in self.terms)

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the greatest total, explosions and all."""
        ends = [term.ends(MAX_EXPLOSIONS) for term in self.terms]
        return self.bonus + sum(e[0] for e in ends), self.bonus + sum(e[1] for e in ends)

    def roll(self, throw: Thrower) -> tuple[int, tuple[int, ...]]:
        """The total and every face shown."""
        total = self.bonus
        shown: list[int] = []
        for term in self.terms:
            worth, faces = term.settle(throw(term.count, term.sides), throw)
            shown += faces
            total += worth
        return total, tuple(shown)


def parse(text: str) -> Dice:
    if re.search(r"\d\s+\d", text):
        raise _unreadable(text)
    packed = "".join(text.lower().translate(_SIGNS).split())
    if re.search(r"\d{10}", packed):
        raise _too_big()
    if re.search(r"[a-z]{3}|-[lh]", packed):
        for pattern, short in _IN_WORDS:
            packed = re.sub(pattern, short, packed)
    terms, bonus = _Reader(text, packed).whole()
    if sum(term.count for term in terms) > MAX_DICE:
        raise _too_many()
    return Dice(packed.replace("df", "dF"), tuple(terms), bonus)


def flattened(text: str) -> str:
    """Notation in which `d66` and `d666` meant one die each, written so that they still do."""
    return re.sub(r"(?i)(d\s*)(?=666?(?!\d))", r"\g<1>0", text)


_Sum = tuple[list[Term], int]


class _Reader:
    def __init__(self, written: str, packed: str) -> None:
        self._written = written
        self._text = packed
        self._at = 0
        self._dice = 0

    def whole(self) -> _Sum:
        found = self._sum(0)
        if self._at < len(self._text):
            raise _unreadable(self._written)
        return found

    def _take(self, signs: str) -> str:
        sign = self._text[self._at : self._at + 1]
        if not sign or sign not in signs:
            return ""
        self._at += 1
        return sign

    def _sum(self, depth: int) -> _Sum:
        terms: list[Term] = []
        bonus = 0
        sign = self._take("+-") or "+"
        while sign:
            more, added = _scaled(self._product(depth), -1 if sign == "-" else 1)
            terms += more
            bonus += added
            sign = self._take("+-")
        return terms, bonus

    def _product(self, depth: int) -> _Sum:
        left = self._atom(depth)
        while self._take("*x"):
            right = self._atom(depth)
            if left[0] and right[0]:
                raise DiceError("Multiply dice by a number, as in 2d6*10, and not by other dice.")
            left = _scaled(right, left[1]) if right[0] else _scaled(left, right[1])
        return left

    def _atom(self, depth: int) -> _Sum:
        if depth < _MAX_BRACKETS and self._take("("):
            inner = self._sum(depth + 1)
            if not self._take(")"):
                raise _unreadable(self._written)
            return inner
        if not (found := _ATOM.match(self._text, self._at)):
            raise _unreadable(self._written)
        self._at = found.end()
        if found["flat"]:
            return [], int(found["flat"])
        self._dice += (count := int(found["count"] or 1))
        if self._dice > MAX_DICE:
            raise _too_many()
        if count < 1:
            raise DiceError("Roll at least one die. For a pool of zero dice, write 2d6kl1.")
        return _digits(found, count) if found["sides"] in _DIGIT_DICE else [_term(found, count)], 0


def _scaled(found: _Sum, times: int) -> _Sum:
    terms = [replace(term, times=term.times * times) for term in found[0]]
    bonus = found[1] * times
    if times not in (1, -1) and max([abs(bonus), *(abs(t.times) for t in terms)]) > MAX_NUMBER:
        raise _too_big()
    return terms, bonus


def _digits(found: re.Match[str], count: int) -> list[Term]:
    if found["explodes"] or found["late"]:
        raise DiceError(f"A d{found['sides']} is read as digits, so it cannot explode.")
    if found["mode"]:  # Digits cannot be kept or dropped, so these are single dice.
        return [_term(found, count)]
    places = range(len(found["sides"]))
    return [Term(1, 6, 1, times=10**place) for place in reversed(places)] * count


def _term(found: re.Match[str], count: int) -> Term:
    named = {"%": 100, "00": 100, "f": 3}
    sides = named.get(found["sides"]) or int(found["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    explodes, fate = bool(found["explodes"] or found["late"]), found["sides"] == "f"
    if explodes and (fate or sides == 1):
        raise DiceError("Only a numbered die of two sides or more can explode.")
    keep, mode = count, found["mode"]
    if mode:
        keep = int(found["n"] or 1) if mode[0] == "k" else count - int(found["n"] or 1)
        if not 1 <= keep <= count:
            raise DiceError(f"'{found[0]}' must keep from 1 to {count} of its dice.")
    return Term(count, sides, keep, mode in ("kl", "dh"), 1, explodes, -2 if fate else 0)


def _unreadable(text: str) -> DiceError:
    return DiceError(
        f"'{text[:40]}' is not dice notation. "
        "Write it like 2d6, d20+3, 4d6kh3, 2d6*10, d66, 3d6! or 4dF."
    )


def _too_big() -> DiceError:
    return DiceError(f"That number is too big: at most {MAX_DICE:,} dice of {MAX_SIDES:,} sides.")


def _too_many() -> DiceError:
    return DiceError(f"One roll may have at most {MAX_DICE:,} dice.")
