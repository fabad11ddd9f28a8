"""The stakes of a d20 roll: its target, what is added, and any advantage, each with its reason."""

from fractions import Fraction
from operator import attrgetter

from msgspec import Struct

from rushlight.content.pack import Rule, Save
from rushlight.content.things import Condition
from rushlight.dice.odds import percent
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import TRAITS, kept_with, kept_with_world, remembered
from rushlight.game.kernel.registry import Odds
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Roll
from rushlight.game.rolls import attempts
from rushlight.game.rolls.attempts import Reasons
from rushlight.game.time import light
from rushlight.rules.d20 import figures, odds, scores

_FAILS = attrgetter("fail")
_RULES = {"attack": "attack", "spell": "spell-check"}
# The kinds of challenge whose DC is one of the pack's numbers.
_SET_DCS = {
    "first-aid": "first_aid_dc",
    "last-chance": "last_chance_dc",
    "broken-sleep": "broken_sleep_dc",
}


class Stakes(Struct, frozen=True):
    rule: Rule
    target: int
    called: str  # "DC" or "AC"
    bonuses: Reasons
    advantages: list[str]
    disadvantages: list[str]
    bonus: int
    edge: int
    needed: int  # the natural roll that meets the target


@kept_with(*TRAITS)
def difficulty(crawl: Crawl, tier: int | None) -> int:
    row = "none" if tier is None else f"tier{max(0, min(5, tier))}"
    return crawl.number(f"{crawl.lookup('difficulty', row, 'normal')}_dc")


def weapon_tags(crawl: Crawl, challenge: Challenge) -> tuple[str, ...]:
    id = challenge.about[1]
    return arms.tags(crawl, crawl.world.items[id]) if id else ()


def _target(crawl: Crawl, challenge: Challenge) -> tuple[int, str]:
    if challenge.kind == "attack" and (foe := foes.get(crawl, challenge.about[0])):
        return figures.armour_class(crawl, foe, weapon_tags(crawl, challenge)), "AC"
    if challenge.kind == "spell":
        tier = crawl.pack.spells[challenge.about[0]].magnitude
        return crawl.formula("spell_dc", magnitude=tier), "DC"
    if challenge.kind in _SET_DCS:
        return crawl.number(_SET_DCS[challenge.kind]), "DC"
    return difficulty(crawl, challenge.tier), "DC"


def rule_for(crawl: Crawl, challenge: Challenge) -> Rule:
    return crawl.pack.actions[_RULES.get(challenge.kind, "check")]


@remembered
def reckon(crawl: Crawl, challenge: Challenge, assisted: bool) -> Stakes:
    rule, state = rule_for(crawl, challenge), crawl.state
    who, approach = challenge.who, challenge.approach
    target, called = _target(crawl, challenge)
    own = _aptitude(crawl, who, (approach, challenge.skill), challenge.weapon)
    rating = scores.modifier(crawl, own.score, who)
    bonuses = [(own.called, rating), *own.bonuses, *attempts.masterwork(crawl, challenge)]
    if who != HERO:
        bonuses.insert(1, ("training", attempts.companion_rating(crawl, challenge)))
    advantages, disadvantages = [*own.advantages], [*own.disadvantages]
    if state.party and challenge.kind != "spell" and (hired := party.hireling_for(crawl, approach)):
        bonuses.append((hired.title, crawl.number("hireling_bonus")))
    if rule.bonus:
        scope = Scope(crawl, who, rating=rating, tier=challenge.tier or 0)
        bonuses.append((rule.title, rule.bonus.evaluate(scope)))
    edges = [*challenge.edges]
    if state.boons:
        edges.append(("a boon", state.boons.get("dice", 0)))
    if assisted:
        edges.append(("a companion's help", 1))
    if challenge.desperate:
        edges.append(("desperate", -1))
    if own.needs_light and light.is_dark(crawl):
        edges.append(("darkness", -1))
    for why, dice in edges:
        if dice:
            (advantages if dice > 0 else disadvantages).append(why)
    bonus, edge = attempts.total(bonuses), odds.edge_of(advantages, disadvantages)
    return Stakes(
        rule, target, called, bonuses, advantages, disadvantages, bonus, edge, target - bonus
    )


class _Aptitude(Struct, frozen=True):
    """What someone brings to a sort of roll, wherever it is made."""

    score: str
    called: str
    bonuses: Reasons
    advantages: list[str]
    disadvantages: list[str]
    needs_light: bool


@kept_with(*TRAITS, "stats", "skills", "company")
def _aptitude(crawl: Crawl, who: str, use: tuple[str, str], weapon: str) -> _Aptitude:
    """For an approach, and any Skill that it needs."""
    approach, needed = use
    score = scores.score_for(crawl, needed or approach, who, weapon)
    bonuses, hindrances = [], []
    skill = crawl.pack.skills.get(needed) or scores.training(crawl, approach, weapon)
    if skill and who == HERO:
        bonuses.append((skill.title, crawl.state.skills.get(skill.id, 0)))
    for condition in crawl.traits.conditions(who):
        if condition.hinders and (not condition.approaches or approach in condition.approaches):
            if isinstance(cost := hindrance(crawl, condition), int):
                bonuses.append((condition.title, cost))
            else:
                hindrances.append(condition.title)
    if who == HERO and approach == "sneak" and gear.armour(crawl) == "heavy":
        hindrances.append("heavy armour")
    return _Aptitude(
        score,
        crawl.pack.vars[score].title if score in crawl.pack.vars else score,
        bonuses,
        [trait.title for trait in crawl.traits.helping(who, approach)],
        hindrances,
        not crawl.lookup("needs_no_light", needed or approach, 0),
    )


def hindrance(crawl: Crawl, condition: Condition) -> int | str:
    """A number to add, or `disadvantage`."""
    return crawl.pack.lookups["hindrance"].get(condition.hinders or "", 0)


def save_needs(crawl: Crawl, save: Save, who: str) -> int:
    return save.against - scores.modifier(crawl, save.var, who)


def is_spared(rule: Rule) -> bool:
    """Whether being stopped by the action's own save is a mercy: it is, from a check."""
    return rule.id == "check" and rule.save is not None and rule.save.kind == "save"


def chance(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> Fraction:
    """Of success, counting any save that a house rule has put before the roll."""
    plain, save = (
        odds.success(crawl.pack, stakes.rule.id, stakes.needed, stakes.edge),
        stakes.rule.save,
    )
    if save is None:
        return plain
    passed = odds.success(crawl.pack, "check", save_needs(crawl, save, challenge.who), 0)
    stopped = passed if save.kind == "save" else 1 - passed
    return stopped * is_spared(stakes.rule) + (1 - stopped) * plain


@remembered
def preview(crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview:
    """`65% succeed (+4 against DC 12)`."""
    stakes = reckon(crawl, challenge, "assist" in roll.options)
    may_fail = any(map(_FAILS, challenge.perils))
    aim = "hit" if challenge.kind == "attack" else "succeed" if may_fail else "avoid trouble"
    edge = f", {odds.edge_words(stakes.edge)}" if stakes.edge else ""
    figures = f"{stakes.bonus:+} against {stakes.called} {stakes.target}{edge}"
    share, outcomes = likelihood(crawl, challenge, stakes)
    return Preview(f"{share} {aim} ({figures})", outcomes, challenge.perils)


def likelihood(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> tuple[str, Odds]:
    """The `chance`, as a percentage and as odds. Fractions are slow, so the usual are kept."""
    if stakes.rule.save:
        return _worded(chance(crawl, challenge, stakes))
    return _plain_likelihood(crawl, stakes.rule.id, stakes.needed, stakes.edge)


@kept_with_world
def _plain_likelihood(crawl: Crawl, action: str, needed: int, edge: int) -> tuple[str, Odds]:
    return _worded(odds.success(crawl.pack, action, needed, edge))


def _worded(chance: Fraction) -> tuple[str, Odds]:
    return percent(chance), attempts.pass_or_fail(chance)
