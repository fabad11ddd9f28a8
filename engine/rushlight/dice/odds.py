"""Exact odds, as fractions."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, floor, prod
from typing import TypeVar

from rushlight.dice.notation import Dice, DiceError, Term

K = TypeVar("K", bound=Hashable)

MAX_TOTALS = 10_000
MAX_STEPS = 2_000_000
MAX_HANDS = 200_000


def totals(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total, in rising order."""
    _check_size(dice)
    ways = [1]
    for term in dice.terms:
        if term.keep == term.count:
            for _ in range(term.count):
                ways = _add_die(ways, term.sides)
        else:
            ways = _convolve(ways, _kept(term))
    outcomes = sum(ways)
    return {dice.lowest + n: Fraction(count, outcomes) for n, count in enumerate(ways)}


def hands(count: int, sides: int = 6) -> Iterator[tuple[tuple[int, ...], Fraction]]:
    """Each distinct throw, highest die first, with its chance."""
    if comb(count + sides - 1, count) > MAX_HANDS:
        raise DiceError(f"Exact odds of a pool stop at {MAX_HANDS:,} distinct throws.")
    for hand in combinations_with_replacement(range(sides, 0, -1), count):
        orders = factorial(count) // prod(map(factorial, Counter(hand).values()))
        yield hand, Fraction(orders, sides**count)


def judged(count: int, sides: int, judge: Callable[[tuple[int, ...]], K]) -> dict[K, Fraction]:
    """The chance of each verdict that `judge` gives on a throw, highest die first."""
    odds: dict[K, Fraction] = {}
    for hand, chance in hands(count, sides):
        verdict = judge(hand)
        odds[verdict] = odds.get(verdict, Fraction(0)) + chance
    return odds


def at_least(successes: int, count: int, chance: Fraction) -> Fraction:
    """The chance of so many successes or more among `count` dice."""
    hits, misses = chance.numerator, chance.denominator - chance.numerator
    ways = sum(
        comb(count, n) * hits**n * misses ** (count - n) for n in range(successes, count + 1)
    )
    return Fraction(ways, chance.denominator**count)


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    return _worded(chance * 100, round(chance * 100))


def percents(chances: Iterable[Fraction]) -> list[str]:
    """Whole percentages of outcomes that exclude each other, which add up as the chances do.

    The largest remainders round up. "<1%" counts as 0, and ">99%" as 100.
    """
    exact = [chance * 100 for chance in chances]
    whole = [floor(share) for share in exact]
    by_remainder = sorted(range(len(exact)), key=lambda n: (whole[n] - exact[n], -exact[n]))
    for n in by_remainder[: round(sum(exact)) - sum(whole)]:
        whole[n] += 1
    return [_worded(share, rounded) for share, rounded in zip(exact, whole, strict=True)]


def _worded(share: Fraction, rounded: int) -> str:
    if 0 < share < 100 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


def _check_size(dice: Dice) -> None:
    span = dice.highest - dice.lowest + 1
    steps = sum(
        t.count * span
        if t.keep == t.count
        else t.sides * t.keep * (t.keep**2 * t.sides // 4 + span)
        for t in dice.terms
    )
    if span > MAX_TOTALS or steps > MAX_STEPS:
        raise DiceError(
            f"Exact odds have a limit of {MAX_TOTALS:,} different totals and {MAX_STEPS:,} steps "
            f"of arithmetic, and {dice.text[:40]} passes it. Try fewer or smaller dice."
        )


def _add_die(ways: list[int], sides: int) -> list[int]:
    running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for high, low in zip(running[sides:], running, strict=False)]


def _convolve(left: list[int], right: list[int]) -> list[int]:
    ways = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right):
            ways[i + j] += a * b
    return ways


def _kept(term: Term) -> list[int]:
    """Ways to each total of the kept dice, dealing out faces from the highest down."""
    done: Counter[int] = Counter()
    partial = Counter({(0, 0): 1})
    for face in range(term.sides, 0, -1):
        following: Counter[tuple[int, int]] = Counter()
        for (dealt, total), ways in partial.items():
            left, wanted = term.count - dealt, term.keep - dealt
            enough = face**left
            for n in range(wanted):
                following[dealt + n, total + n * face] += ways * comb(left, n)
                enough -= comb(left, n) * (face - 1) ** (left - n)
            done[total + wanted * face] += ways * enough
        partial = following
    rising = [done[total] for total in range(term.keep, term.keep * term.sides + 1)]
    # Keeping the lowest, or subtracting, mirrors the distribution.
    return rising[::-1] if term.lowest != (term.sign < 0) else rising
