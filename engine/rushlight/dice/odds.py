"""Exact odds, as fractions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, lcm, prod
from typing import TypeVar

from rushlight.dice.notation import MAX_EXPLOSIONS, Dice, DiceError, Term

K = TypeVar("K", bound=Hashable)
_Ways = dict[int, int]
"""How many equally likely throws give each total."""

MAX_TOTALS = 10_000
MAX_STEPS = 2_000_000
MAX_HANDS = 200_000


def totals(dice: Dice) -> dict[int, Fraction]:
    """The chance of each total that can come up, in rising order."""
    budget = _Budget(dice)
    ways = {dice.bonus: 1}
    for term in dice.terms:
        ways = _convolve(ways, _ways(term, budget), budget)
    outcomes = sum(ways.values())
    return {total: Fraction(ways[total], outcomes) for total in sorted(ways)}


def results(dice: Dice) -> Sequence[int]:
    """The totals that can come up, in rising order. Past the limits, all between the ends."""
    if any(term.explodes or abs(term.times) != 1 for term in dice.terms):
        with suppress(DiceError):
            return list(totals(dice))
    low, high = dice.limits
    return range(low, high + 1)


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


@lru_cache(maxsize=1024)
def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    return _worded(chance, round(chance * 100))


def percents(chances: Iterable[Fraction]) -> list[str]:
    """Whole percentages of outcomes that exclude each other, which add up as the chances do.

    The largest remainders round up. "<1%" counts as 0, and ">99%" as 100.
    """
    given = list(chances)
    # Whole numbers over one denominator are far quicker to work with than fractions.
    unit = lcm(*[chance.denominator for chance in given])
    exact = [100 * chance.numerator * (unit // chance.denominator) for chance in given]
    whole = [share // unit for share in exact]
    by_remainder = sorted(range(len(exact)), key=lambda n: (-(exact[n] % unit), -exact[n]))
    for n in by_remainder[: round(Fraction(sum(exact), unit)) - sum(whole)]:
        whole[n] += 1
    return [_worded(chance, rounded) for chance, rounded in zip(given, whole, strict=True)]


def _worded(chance: Fraction, rounded: int) -> str:
    if rounded in (0, 100) and 0 < chance < 1:
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


class _Budget:
    """Work is paid for before it is done, so a roll that is too big is refused at once."""

    def __init__(self, dice: Dice) -> None:
        self._text = dice.text
        self._steps = 0

    def spend(self, steps: int, totals: int) -> None:
        self._steps += steps
        if totals > MAX_TOTALS or self._steps > MAX_STEPS:
            raise DiceError(
                f"Exact odds have a limit of {MAX_TOTALS:,} different totals and {MAX_STEPS:,} "
                f"steps of arithmetic, and {self._text[:40]} passes it. Try fewer or smaller dice."
            )


def _ways(term: Term, budget: _Budget) -> _Ways:
    die = _die(term)
    span = term.keep * (max(die) - 1) + 1
    if term.keep < term.count:
        budget.spend(len(die) * term.keep * (term.keep**2 * max(die) // 4 + span), span)
        ways = _kept(term, die)
    elif term.explodes:
        budget.spend(0, span)
        ways = {0: 1}
        for _ in range(term.count):
            ways = _convolve(ways, die, budget)
    else:
        budget.spend(term.count * span, span)
        rising = [1]
        for _ in range(term.count):
            rising = _add_die(rising, term.sides)
        ways = dict(enumerate(rising, term.count))
    if not term.times:
        return {0: 1}
    return {term.times * (total + term.shift * term.keep): n for total, n in ways.items()}


def _die(term: Term) -> _Ways:
    """One die, with its explosions."""
    last, sides = MAX_EXPLOSIONS if term.explodes else 0, term.sides
    return {
        explosions * sides + face: sides ** (last - explosions)
        for explosions in range(last + 1)
        for face in range(1, sides + (explosions == last))
    }


def _add_die(ways: list[int], sides: int) -> list[int]:
    running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
    return [high - low for high, low in zip(running[sides:], running, strict=False)]


def _convolve(left: _Ways, right: _Ways, budget: _Budget) -> _Ways:
    budget.spend(len(left) * len(right) if len(left) > 1 else 0, 0)
    ways: defaultdict[int, int] = defaultdict(int)
    for i, a in left.items():
        for j, b in right.items():
            ways[i + j] += a * b
        budget.spend(0, len(ways))
    return ways


def _kept(term: Term, die: _Ways) -> _Ways:
    """Ways to each total of the kept dice, dealing out faces from the most wanted on."""
    done: Counter[int] = Counter()
    partial = Counter({(0, 0): 1})
    rest = sum(die.values())
    for face in sorted(die, reverse=not term.lowest):
        weight = die[face]
        rest -= weight
        following: Counter[tuple[int, int]] = Counter()
        for (dealt, total), ways in partial.items():
            left, wanted = term.count - dealt, term.keep - dealt
            enough = (rest + weight) ** left
            for n in range(wanted):
                showing = comb(left, n) * weight**n
                following[dealt + n, total + n * face] += ways * showing
                enough -= showing * rest ** (left - n)
            done[total + wanted * face] += ways * enough
        partial = following
    return +done
