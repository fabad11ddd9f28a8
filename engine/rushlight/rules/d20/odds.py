"""The d20 itself: throwing it, judging it, and its exact odds."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial

from msgspec import Struct

from rushlight.content.pack import Outcome, Pack, Rule
from rushlight.dice import notation
from rushlight.dice.notation import Dice
from rushlight.dice.odds import totals
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_pack
from rushlight.game.kernel.scope import Blank
from rushlight.game.kernel.throws import shown

CRITICAL, SUCCESS, FAILURE, FUMBLE = _VERDICTS = ("critical", "success", "failure", "fumble")
_D20 = notation.parse("d20")


class Natural(Struct, frozen=True, order=True):
    """What the dice came to before anything was added."""

    total: int
    shown: str


def dice_of(rule: Rule) -> Dice:
    return rule.dice or _D20


def edge_of(advantages: Iterable[str], disadvantages: Iterable[str]) -> int:
    """1 for advantage and -1 for disadvantage. Any of one cancels all of the other."""
    return any(advantages) - any(disadvantages)


def edge_words(edge: int) -> str:
    return ("", "advantage", "disadvantage")[edge]


def throw(crawl: Crawl, rule: Rule, purpose: str, edge: int = 0, against: bool = False) -> Natural:
    dice, times = dice_of(rule), 2 if edge else 1
    thrown = [crawl.roll(purpose, term.count * times, term.sides, against) for term in dice.terms]
    again, tries = partial(crawl.roll, purpose, against=against), []
    for n in range(times):
        total, seen = dice.bonus, []
        for term, faces in zip(dice.terms, thrown, strict=True):
            worth, faces_read = term.settle(faces[n::times], again)
            total += worth
            seen += faces_read
        tries.append(Natural(total, shown(seen)))
    if not edge:
        return tries[0]
    kept = min(tries) if edge < 0 else max(tries)
    both = " ".join(each.shown for each in tries)
    return Natural(kept.total, f"{both} {edge_words(edge)}, {kept.total}")


def working(natural: Natural, bonus: int) -> str:
    """`[14] +3 = 17`."""
    return f"{natural.shown} {bonus:+} = {natural.total + bonus}"


def band(rule: Rule, natural: int) -> Outcome | None:
    """A critical with no band of its own is the highest that the dice can show."""
    critical = rule.outcomes.get(CRITICAL)
    if critical and critical.roll is None and natural == dice_of(rule).highest:
        return critical
    holding = [each for each in rule.outcomes.values() if each.roll and natural in each.roll]
    return max(holding, key=lambda each: each.id in (CRITICAL, FUMBLE), default=None)


def verdict(rule: Rule, natural: int, needed: int) -> str:
    """`needed` is the natural roll that meets the target."""
    outcome = band(rule, natural)
    if outcome and outcome.id in _VERDICTS:
        return outcome.id
    return SUCCESS if natural >= needed else FAILURE


def passes(verdict: str) -> bool:
    return verdict in (CRITICAL, SUCCESS)


@lru_cache(maxsize=64)
def naturals(dice: Dice, edge: int) -> dict[int, Fraction]:
    """The chance of each natural roll."""
    chances, below = {}, Fraction(0)
    for total, chance in totals(dice).items():
        upto = below + chance
        both = upto**2 - below**2 if edge > 0 else (1 - below) ** 2 - (1 - upto) ** 2
        chances[total] = both if edge else chance
        below = upto
    return chances


def verdicts(rule: Rule, needed: int, edge: int) -> dict[str, Fraction]:
    chances = dict.fromkeys(_VERDICTS, Fraction(0))
    for natural, chance in naturals(dice_of(rule), edge).items():
        chances[verdict(rule, natural, needed)] += chance
    return chances


@kept_with_pack
def success(pack: Pack, action: str, needed: int, edge: int) -> Fraction:
    rule = pack.actions[action]
    return _success(dice_of(rule), _fixed(pack, action), needed, edge)


@kept_with_pack
def _fixed(pack: Pack, action: str) -> tuple[tuple[int, bool], ...]:
    """The natural rolls that pass or fail whatever the target."""
    rule = pack.actions[action]
    bands = ((natural, band(rule, natural)) for natural in naturals(dice_of(rule), 0))
    return tuple((n, passes(each.id)) for n, each in bands if each and each.id in _VERDICTS)


@lru_cache(maxsize=512)
def _success(dice: Dice, fixed: tuple[tuple[int, bool], ...], needed: int, edge: int) -> Fraction:
    passing, chances = dict(fixed), naturals(dice, edge).items()
    return sum((p for n, p in chances if passing.get(n, n >= needed)), Fraction())


def standard(pack: Pack, dice: int) -> dict[str, Fraction]:
    """An unmodified check at the normal DC: 0 dice is disadvantage, and 2 or more advantage."""
    rule = pack.actions["check"]
    bonus = rule.bonus.evaluate(Blank(pack)) if rule.bonus else 0
    return verdicts(rule, pack.numbers["normal_dc"] - bonus, max(-1, min(1, dice - 1)))
