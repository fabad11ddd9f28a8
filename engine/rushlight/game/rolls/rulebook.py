"""Playing a pack's actions: their dice, outcome bands and effects."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from rushlight.content.pack import Outcome, Pack, Rule
from rushlight.content.text import capital, spaced
from rushlight.dice.notation import MAX_DICE
from rushlight.dice.odds import at_least
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with_pack
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.throws import shown
from rushlight.game.time import resting, rounds

registry = Registry()


class Verdict(Struct, frozen=True):
    outcome: str = ""
    """The id of the band. Empty if the action has none, or a save or check stopped it."""
    result: int = 0
    faces: tuple[int, ...] = ()
    stopped: bool = False


def pool_result(
    rule: Rule, faces: Sequence[int], zero: bool, bonus: int = 0
) -> tuple[int, Outcome | None]:
    """Keep the highest; with a pool of zero, the lowest of two, and never a critical."""
    result = (min(faces) if zero else max(faces)) + bonus
    if not zero and faces.count(rule.sides) > 1 and "critical" in rule.outcomes:
        return result, rule.outcomes["critical"]
    return result, rule.band(result)


def perform(
    crawl: Crawl, id: str, who: str = HERO, target: str = "", *, purpose: str = "", **inputs: int
) -> Verdict:
    """Plays the action, showing its dice. `inputs` are for its expressions."""
    rule, scope = crawl.pack.actions[id], Scope(crawl, who, target, id, **inputs)
    if not (rule.when is None or rule.when.evaluate(scope)) or is_stopped(crawl, rule, who):
        return Verdict(stopped=True)
    crawl.run(rule.do, scope)
    if not (rule.dice or rule.pool):
        return Verdict()
    purpose = purpose or id
    bonus = rule.bonus.evaluate(scope) if rule.bonus else 0
    if rule.pool:
        pool = min(MAX_DICE, rule.pool.evaluate(scope))
        faces = crawl.roll(purpose, pool if pool > 0 else 2, rule.sides)
        result, outcome = pool_result(rule, faces, pool <= 0, bonus)
        how = " (no dice, so the lower of two)" if pool <= 0 else ""
    elif rule.dice:
        total, faces = rule.dice.roll(lambda count, sides: crawl.roll(purpose, count, sides))
        result, outcome = total + bonus, rule.band(total + bonus)
        how = f" = {result}" if len(faces) > 1 or result != sum(faces) else ""
    said = f"{capital(rule.title)}: {shown(faces)}{how}"
    crawl.tell(f"{said} {outcome.text if outcome else ''}".strip(), "roll", about=id)
    if outcome:
        crawl.state.why = f"{said}, which is '{spaced(outcome.id)}' ({_bands(crawl.pack, id)})."
        scope.inputs["result"] = result
        crawl.run(outcome.do, scope)
    return Verdict(outcome.id if outcome else "", result, faces)


@kept_with_pack
def _bands(pack: Pack, action: str) -> str:
    return ", ".join(f"{_span(o)} {spaced(o.id)}" for o in pack.actions[action].outcomes.values())


def _span(outcome: Outcome) -> str:
    span = outcome.roll
    if span is None:
        return "two top faces"
    if span.high > 10_000 or span.low < -10_000:
        return f"{span.low}+" if span.high > 10_000 else f"up to {span.high}"
    return f"{span.low}" + (f"-{span.high}" if span.high > span.low else "")


def is_stopped(crawl: Crawl, rule: Rule, who: str = HERO) -> bool:
    """Rolls the action's save or check, if it has one."""
    save = rule.save
    if save is None:
        return False
    passed = crawl.rules.heroes.saving_roll(crawl, rule, save, who)
    return passed == (save.kind == "save")


def _offered(crawl: Crawl) -> Sequence[Rule]:
    return crawl.world.offered_rules.get(crawl.state.phase, ())


@registry.offer("pack_actions", "crawl", "fight", "resting", "town", rank=35, where=_offered)
def rule_choices(crawl: Crawl) -> list[Choice]:
    choices: list[Choice] = []
    for rule in _offered(crawl):
        if crawl.holds(rule.when):
            say = rule.say or (spaced(rule.id),)
            text = crawl.prose(rule.text)
            label = f"{rule.title}: {text}" if text else rule.title
            first = crawl.state.phase == "resting" and not choices
            choices.append(Choice(say[0], label, UseRule(rule.id), default=first, phrases=say))
    return choices


@registry.verb("rule", (*HERO_TURN, "resting", "town"))
class UseRule(Command, frozen=True):
    action: str

    def run(self, crawl: Crawl) -> None:
        if crawl.state.phase == "resting":
            crawl.then(resting.Sleep(self.action))
            return
        crawl.tell(f"{crawl.pack.actions[self.action].title}.", "hint")
        perform(crawl, self.action, crawl.state.actor)
        if crawl.state.room:
            rounds.spend(crawl, crawl.pack.actions[self.action].minutes)


@lru_cache(maxsize=256)
def _kept_dice(pool: int, sides: int) -> Mapping[tuple[int, ...], Fraction]:
    """The die that is kept, or both top faces of a critical, with its chance."""
    if pool <= 0:
        return {(f,): Fraction(2 * (sides - f) + 1, sides**2) for f in range(1, sides + 1)}
    kept: dict[tuple[int, ...], Fraction] = {
        (f,): Fraction(f**pool - (f - 1) ** pool, sides**pool) for f in range(1, sides + 1)
    }
    if pool > 1:
        kept[sides, sides] = at_least(2, pool, Fraction(1, sides))
        kept[sides,] -= kept[sides, sides]
    return kept


def pool_odds(rule: Rule, pool: int, bonus: int) -> list[tuple[int, Outcome | None, Fraction]]:
    """Each result of a pool, worst first, with its band and its chance."""
    return [
        (*pool_result(rule, faces, pool <= 0, bonus), chance)
        for faces, chance in _kept_dice(pool, rule.sides).items()
    ]
