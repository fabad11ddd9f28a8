"""Dice notation: `2d6+1`, `4d6kh3`, `2d6kl1`, `d%`."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from rushlight.errors import RushlightError

MAX_DICE = 1_000
MAX_SIDES = 10_000

_TERM = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:(?P<mode>kh|kl|k|dh|dl)(?P<n>\d*))?"
    r"|(?P<flat>\d+))",
    re.ASCII,
)


class DiceError(RushlightError):
    """Notation that cannot be read, or that passes a limit."""


class Term(Struct, frozen=True):
    """Some dice of one size, of which the highest or lowest `keep` count."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    sign: int = 1

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=not self.lowest)[: self.keep])


class Dice(Struct, frozen=True):
    text: str
    terms: tuple[Term, ...]
    bonus: int = 0

    def __str__(self) -> str:
        return self.text

    @property
    def lowest(self) -> int:
        return self.bonus + sum(t.keep if t.sign > 0 else -t.keep * t.sides for t in self.terms)

    @property
    def highest(self) -> int:
        return self.bonus + sum(t.keep * t.sides if t.sign > 0 else -t.keep for t in self.terms)

    def roll(self, throw: Callable[[int, int], Sequence[int]]) -> tuple[int, tuple[int, ...]]:
        """The total and every face shown, given a way to `throw(count, sides)`."""
        total = self.bonus
        shown: list[int] = []
        for term in self.terms:
            faces = throw(term.count, term.sides)
            shown.extend(faces)
            total += term.total(faces)
        return total, tuple(shown)


def parse(text: str) -> Dice:
    if re.search(r"\d\s+\d", text):
        raise _unreadable(text)
    packed = "".join(text.lower().split())
    if re.search(r"\d{10}", packed):
        raise DiceError(
            f"That number is too big: at most {MAX_DICE:,} dice of {MAX_SIDES:,} sides."
        )
    terms: list[Term] = []
    bonus = at = 0
    while at < len(packed) or not packed:
        found = _TERM.match(packed, at)
        if not found or (at and not found["sign"]):
            raise _unreadable(text)
        sign = -1 if found["sign"] == "-" else 1
        if found["flat"]:
            bonus += sign * int(found["flat"])
        else:
            terms.append(_term(found, sign))
        at = found.end()
    if sum(term.count for term in terms) > MAX_DICE:
        raise DiceError(f"One roll may have at most {MAX_DICE:,} dice.")
    return Dice(packed, tuple(terms), bonus)


def _unreadable(text: str) -> DiceError:
    return DiceError(f"'{text[:40]}' is not dice notation. Write it like 2d6, d20+3 or 4d6kh3.")


def _term(found: re.Match[str], sign: int) -> Term:
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if count < 1:
        raise DiceError("Roll at least one die. For a pool of zero dice, write 2d6kl1.")
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.")
    mode = found["mode"]
    if not mode:
        return Term(count, sides, count, sign=sign)
    named = int(found["n"] or 1)
    keep = named if mode[0] == "k" else count - named
    if not 1 <= keep <= count:
        raise DiceError(f"'{found[0]}' must keep from 1 to {count} of its dice.")
    return Term(count, sides, keep, lowest=mode in ("kl", "dh"), sign=sign)
