"""The odds that a pack gives, as lines that can be set side by side before and after a change."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from rushlight.content.expressions import Expression
from rushlight.content.pack import Pack, Rule, Save
from rushlight.content.text import spaced
from rushlight.dice import notation
from rushlight.dice.notation import Dice, DiceError
from rushlight.dice.odds import hands, judged, percent, percents, totals
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.throws import Throw
from rushlight.game.rolls import rulebook
from rushlight.rules import procedure
from rushlight.workshop.packs.edits import Keys
from rushlight.workshop.packs.enforcement import reads
from rushlight.workshop.packs.procedures import habits
from rushlight.workshop.packs.sample import sample_hero

Odds = dict[str, str]
"""What is rolled, and its odds in words."""

_MAX_POOL = 12
_MAX_WAYS = 20_000
_WEAPON = notation.parse("d6")


def odds(pack: Pack, changed: Iterable[Keys]) -> Odds:
    """Those of the standard roll, and of whatever else the change touches."""
    crawl = sample_hero(pack)
    # A special ability would bend the very numbers that are being compared.
    crawl.state.abilities.empty()
    crawl.state.commit()
    wanted: dict[str, Callable[[], str]] = {
        f"Standard roll, --dice {dice}": partial(_standard, pack, dice) for dice in (1, 2, 3)
    }
    entries = dict.fromkeys(path[:2] for path in changed)
    for rule in pack.actions.values():
        inputs = (each.names for each in (rule.pool, rule.bonus) if each)
        fed = any(("numbers", name) in entries for names in inputs for _, name in names)
        if fed or ("actions", rule.id) in entries:
            wanted |= _of_action(crawl, rule)
    for var in pack.vars.values():
        if ("vars", var.id) in entries and var.start:
            wanted[f"Starting {var.title}"] = partial(_spread, crawl, var.start)
    if ("formulas", "critical_damage") in entries:
        wanted["A critical with a blow of 1d6"] = partial(_critical, crawl)
    found = {}
    for label, reckon in wanted.items():
        found[label] = "too many ways to count"
        with suppress(DiceError):
            found[label] = reckon()
    return found


def _shares(chances: Mapping[str, Fraction]) -> str:
    shares = zip(chances, percents(chances.values()), strict=True)
    return ", ".join(f"{spaced(id)} {share}" for id, share in shares)


def _standard(pack: Pack, dice: int) -> str:
    return _shares(procedure(pack).judge.standard_odds(pack, dice))


def _of_action(crawl: Crawl, rule: Rule) -> Iterator[tuple[str, Callable[[], str]]]:
    if rule.save:
        yield f"{rule.title}, stopped", partial(_stopped, crawl, rule, rule.save)
    own_pool = "die" in habits(crawl.pack).partly.get(rule.id, ())
    if (rule.dice or rule.pool) and not own_pool:
        yield rule.title, partial(_rolled, crawl, rule)
    for effect in rule.do:
        for key in ("heal", "ivory", "by"):
            if amount := getattr(effect, key, None):
                what = getattr(effect, "add", key)
                yield f"{rule.title}, {spaced(what)}", partial(_spread, crawl, amount)


def _rolled(crawl: Crawl, rule: Rule) -> str:
    added = rule.bonus if reads(crawl.pack, rule, "bonus") else None
    bonus = added.evaluate(crawl.scope) if added else 0
    chances = dict.fromkeys(rule.outcomes, Fraction(0))
    if rule.pool:
        pool = rule.pool.evaluate(crawl.scope)
        if pool > _MAX_POOL:
            raise DiceError

        def verdict(hand: tuple[int, ...]) -> str:
            result, outcome = rulebook.pool_result(rule, hand, pool <= 0, bonus)
            return outcome.id if outcome else str(result)

        chances |= judged(pool if pool > 0 else 2, rule.sides, verdict)
        return f"{_shares(chances)} (with {max(0, pool)}d)"
    spread = {total + bonus: p for total, p in totals(rule.dice or _WEAPON).items()}
    natural = rule.id in habits(crawl.pack).natural
    for total, chance in spread.items():
        if outcome := rule.band(total - bonus * natural):
            chances[outcome.id] += chance
    return "; ".join(filter(None, (_shares(chances), _summed(spread))))


def _stopped(crawl: Crawl, rule: Rule, save: Save) -> str:
    """Has the ruleset itself judge every throw that the sample hero could make."""
    throws: list[Throw] = []
    whose = f"with {crawl.pack.vars[save.var].title} {crawl.stat(save.var, HERO)}"
    if rule.id in habits(crawl.pack).enemy_saves:
        crawl, whose = sample_hero(crawl.pack, foe=True), "for an enemy of Tier 1"

    def stopped(faces: Sequence[int] | None) -> bool:
        def hand(throw: Throw) -> Sequence[int] | None:
            throws.append(throw)
            return faces if throw == throws[0] else None

        crawl.roller.source = hand
        verdict = rulebook.is_stopped(crawl, rule)
        crawl.state.rollback()
        crawl.clear()
        return verdict

    chance = Fraction(stopped(None))
    if throws:
        if throws[0].number > 2 * _MAX_POOL:
            raise DiceError
        every = hands(throws[0].number, throws[0].sides)
        chance = sum((p for faces, p in every if stopped(faces)), Fraction(0))
    return f"{percent(chance)} ({whose})"


class _Told(Scope):
    """Gives an expression's dice the totals it is told to, and notes the first it has none for."""

    def __init__(self, crawl: Crawl, told: tuple[int, ...], inputs: Mapping[str, int]) -> None:
        super().__init__(crawl, HERO, "", "", **inputs)
        self._told = list(told)
        self.wanted: Dice | None = None

    def roll(self, dice: Dice) -> int:
        if self._told:
            return self._told.pop(0)
        self.wanted = self.wanted or dice
        return 0


def _results(crawl: Crawl, amount: Expression, **inputs: int) -> dict[int, Fraction]:
    found: dict[int, Fraction] = {}
    waiting: list[tuple[tuple[int, ...], Fraction]] = [((), Fraction(1))]
    for _ in range(_MAX_WAYS):
        if not waiting:
            return found
        told, chance = waiting.pop()
        scope = _Told(crawl, told, inputs)
        result = amount.evaluate(scope)
        if scope.wanted:
            waiting += [((*told, n), chance * p) for n, p in totals(scope.wanted).items()]
        else:
            found[result] = found.get(result, Fraction(0)) + chance
    raise DiceError


def _summed(spread: Mapping[int, Fraction]) -> str:
    if len(spread) == 1:
        return str(min(spread))
    mean = sum(total * chance for total, chance in spread.items())
    return f"{min(spread)} to {max(spread)}, on average {float(mean):.1f}"


def _spread(crawl: Crawl, amount: Expression) -> str:
    return _summed(_results(crawl, amount))


def _critical(crawl: Crawl) -> str:
    formula, blows = crawl.pack.formulas["critical_damage"], totals(_WEAPON)
    spread: dict[int, Fraction] = {}
    for rolled, first in blows.items():
        for again, second in blows.items():
            inputs = {"rolled": rolled, "again": again, "maximum": _WEAPON.highest}
            for total, chance in _results(crawl, formula, **inputs).items():
                dealt = max(0, total)
                spread[dealt] = spread.get(dealt, Fraction(0)) + first * second * chance
    return _summed(spread)
