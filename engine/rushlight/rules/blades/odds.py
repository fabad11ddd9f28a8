"""Exact odds of the pack's actions, and what they would cost, worked out without rolling."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from rushlight.content import effects
from rushlight.content.expressions import Expression
from rushlight.content.pack import Outcome, Pack, Rule
from rushlight.dice.notation import Dice
from rushlight.dice.odds import percent, percents, totals
from rushlight.game.kernel import registry
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_pack, kept_with_world, remembered
from rushlight.game.kernel.registry import BAD, CLEAN, Odds
from rushlight.game.kernel.scope import Blank, Scope
from rushlight.game.rolls import rulebook

CRITICAL, SUCCESS, PARTIAL, FAILURE = OUTCOMES = ("critical", "success", "partial", "failure")
MAX_POOL = 30
Spread = dict[int, float]
"""The chance of each amount."""


class Forecast(Scope):
    """Looks ahead without rolling: any dice show their middle result."""

    def roll(self, dice: Dice) -> int:
        return (dice.lowest + dice.highest) // 2


def pool_of(rule: Rule, scope: Scope | Blank) -> tuple[int, int]:
    """The dice of an action, and what is added to the one that is kept."""
    pool = rule.pool.evaluate(scope) if rule.pool else scope.value("input", "rating")
    return min(MAX_POOL, int(pool)), rule.bonus.evaluate(scope) if rule.bonus else 0


def pool_for(crawl: Crawl, rule: Rule, who: str, inputs: dict[str, int]) -> tuple[int, int]:
    """The same in a game, where the usual case is kept."""
    if rule.pool and "dice" not in rule.pool.reads and not rule.bonus:
        return min(MAX_POOL, crawl.figure(rule.pool, who, inputs)), 0
    return pool_of(rule, Forecast(crawl, who, "", "", **inputs))


def verdict(outcome: Outcome | None) -> str:
    """A band of the action roll that the procedure does not know counts as a failure."""
    return outcome.id if outcome and outcome.id in OUTCOMES else FAILURE


class Chances(NamedTuple):
    exact: Mapping[str, Fraction]
    odds: Odds
    in_brief: str
    in_full: str


@kept_with_pack
def chances(pack: Pack, pool: int, bonus: int) -> Chances:
    """Of the action roll."""
    rule = pack.actions["action-roll"]
    results = rulebook.pool_odds(rule, pool, bonus)
    return _summed(tuple((verdict(band), p.as_integer_ratio()) for _, band, p in results))


@lru_cache(maxsize=256)
def _summed(verdicts: tuple[tuple[str, tuple[int, int]], ...]) -> Chances:
    exact = dict.fromkeys(OUTCOMES, Fraction(0))
    for name, chance in verdicts:
        exact[name] += Fraction(*chance)
    odds = {
        CLEAN: float(exact[CRITICAL] + exact[SUCCESS]),
        registry.PARTIAL: float(exact[PARTIAL]),
        BAD: float(exact[FAILURE]),
    }
    return Chances(exact, odds, _in_brief(exact), _in_full(exact))


def standard(pack: Pack, dice: int) -> dict[str, Fraction]:
    rule = pack.actions["action-roll"]
    scope = Blank(pack, rating=dice)
    pool = rule.pool.evaluate(scope) if rule.pool else dice
    return dict(chances(pack, pool, pool_of(rule, scope)[1]).exact)


def _in_brief(odds: Mapping[str, Fraction]) -> str:
    """`31% success, 44% partial, 25% bad`. A critical is a success."""
    shares = (odds[CRITICAL] + odds[SUCCESS], odds[PARTIAL], odds[FAILURE])
    shown = zip(shares, percents(shares), ("success", "partial", "bad"), strict=True)
    return ", ".join(f"{share} {name}" for p, share, name in shown if p)


def _in_full(odds: Mapping[str, Fraction]) -> str:
    return ", ".join(
        f"{name} {share}" + (f" ({p})" if 1 < p.denominator < 10_000 else "")
        for (name, p), share in zip(odds.items(), percents(odds.values()), strict=True)
        if p
    )


def best_of(team: Sequence[Chances]) -> Chances:
    """Of a group action, in which the best outcome counts."""
    verdicts, below = [], Fraction(0)
    for n in reversed(range(len(OUTCOMES))):
        no_better = (sum((each.exact[id] for id in OUTCOMES[n:]), Fraction()) for each in team)
        upto = prod(no_better, start=Fraction(1))
        verdicts.append((OUTCOMES[n], (upto - below).as_integer_ratio()))
        below = upto
    return _summed(tuple(verdicts))


def _marking(does: Iterable[effects.Effect]) -> list[effects.Add]:
    return [each for each in does if isinstance(each, effects.Add) and each.add == "stress"]


def _stress_in(does: effects.Effects, scope: Scope) -> int:
    marks = (each for each in _marking(does) if each.when is None or each.when.evaluate(scope))
    return sum(each.by.evaluate(scope) for each in marks)


@remembered
def price(crawl: Crawl, action: str, who: str) -> int:
    """The stress that an action costs before any dice of its own."""
    return _stress_in(crawl.pack.actions[action].do, Forecast(crawl, who))


@remembered
def stress_spread(crawl: Crawl, action: str, who: str) -> Spread:
    """The stress that an action may cost, dice and all."""
    rule, scope = crawl.pack.actions[action], Forecast(crawl, who)
    paid = price(crawl, action, who)
    if not (rule.pool or rule.dice):
        return {paid: 1.0}
    read = [value for each in _stress_terms(crawl.pack, action) for value in scope.read_by(each)]
    return _spread(crawl, (action, who), (paid, *pool_of(rule, scope)), tuple(read))


@kept_with_pack
def _stress_terms(pack: Pack, action: str) -> list[Expression]:
    """All that settles what its outcomes cost."""
    does = [effect for outcome in pack.actions[action].outcomes.values() for effect in outcome.do]
    return [term for each in _marking(does) for term in (each.by, each.when) if term]


@kept_with_world
def _spread(
    crawl: Crawl, deed: tuple[str, str], terms: tuple[int, int, int], _read: object
) -> Spread:
    (action, who), (paid, pool, bonus) = deed, terms
    scope = Forecast(crawl, who)
    spread: Spread = defaultdict(float)
    for result, does, chance in _results(crawl.pack, action, pool, bonus):
        scope.inputs["result"] = result
        spread[paid + _stress_in(does, scope)] += chance
    return spread


@kept_with_pack
def _results(
    pack: Pack, action: str, pool: int, bonus: int
) -> list[tuple[int, effects.Effects, float]]:
    """Each that the action's dice can give, with what it does and its chance."""
    rule = pack.actions[action]
    if rule.pool or not rule.dice:
        results = rulebook.pool_odds(rule, pool, bonus)
    else:
        results = [(n + bonus, rule.band(n + bonus), p) for n, p in totals(rule.dice).items()]
    return [(result, band.do if band else (), float(p)) for result, band, p in results]


def added(one: Spread, other: Spread) -> Spread:
    both: Spread = defaultdict(float)
    for a, p in one.items():
        for b, q in other.items():
            both[a + b] += p * q
    return both


@lru_cache(maxsize=256)
def roughly(chance: float) -> str:
    return percent(Fraction(round(chance, 12)))


def dice_words(crawl: Crawl, action: str, who: str, **inputs: int) -> str:
    """`2d`, for the label of a choice."""
    rule = crawl.pack.actions[action]
    if rule.pool:
        return f"{max(0, pool_for(crawl, rule, who, inputs)[0])}d"
    return str(rule.dice or "no roll")
