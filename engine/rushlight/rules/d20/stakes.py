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
from rushlight.game.kernel.memo import INNATE, kept_with, kept_with_world, remembered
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


@remembered
def reckon(crawl: Crawl, challenge: Challenge, assisted: bool) -> Stakes:
    rule = crawl.pack.actions[_RULES.get(challenge.kind, "check")]
    who, approach, state = challenge.who, challenge.approach, crawl.state
    target, called = _target(crawl, challenge)
    score, training = _aptitude(crawl, who, (approach, challenge.skill), challenge.weapon)
    if who != HERO:
        training = [("training", attempts.companion_rating(crawl, challenge))]
    costs, helps, hindrances = _traits(crawl, who, approach)
    bonuses = [score, *training, *costs, *attempts.masterwork(crawl, challenge)]
    advantages, disadvantages = [*helps], [*hindrances]
    if who == HERO and approach == "sneak" and gear.armour(crawl) == "heavy":
        disadvantages.append("heavy armour")
    if state.party and challenge.kind != "spell" and (hired := party.hireling_for(crawl, approach)):
        bonuses.append((hired.title, crawl.number("hireling_bonus")))
    if rule.bonus:
        scope = Scope(crawl, who, rating=score[1], tier=challenge.tier or 0)
        bonuses.append((rule.title, rule.bonus.evaluate(scope)))
    for why, dice in (
        *challenge.edges,
        ("a boon", state.boons.get("dice", 0)),
        ("a companion's help", assisted),
        ("desperate", -challenge.desperate),
    ):
        if dice:
            (advantages if dice > 0 else disadvantages).append(why)
    if light.is_dark(crawl) and not _needs_no_light(crawl, challenge):
        disadvantages.append("darkness")
    bonus, edge = attempts.total(bonuses), odds.edge_of(advantages, disadvantages)
    return Stakes(
        rule, target, called, bonuses, advantages, disadvantages, bonus, edge, target - bonus
    )


def _needs_no_light(crawl: Crawl, challenge: Challenge) -> bool:
    return bool(crawl.lookup("needs_no_light", challenge.skill or challenge.approach, 0))


@remembered
def _aptitude(
    crawl: Crawl, who: str, use: tuple[str, str], weapon: str
) -> tuple[tuple[str, int], Reasons]:
    """For an approach and any Skill that it needs: the score, and any training of the hero's."""
    score = scores.score_for(crawl, use[1] or use[0], who, weapon)
    name = crawl.pack.vars[score].title if score in crawl.pack.vars else score
    return (name, scores.modifier(crawl, score, who)), _training(crawl, use, weapon)


@kept_with("skills")
def _training(crawl: Crawl, use: tuple[str, str], weapon: str) -> Reasons:
    approach, needed = use
    skill = crawl.pack.skills.get(needed) or scores.training(crawl, approach, weapon)
    return [(skill.title, crawl.state.skills.get(skill.id, 0))] if skill else []


def hindrance(crawl: Crawl, condition: Condition) -> int | str:
    """A number to add, or `disadvantage`."""
    return crawl.pack.lookups["hindrance"].get(condition.hinders or "", 0)


@kept_with(*INNATE)
def _traits(crawl: Crawl, who: str, approach: str) -> tuple[Reasons, list[str], list[str]]:
    """What they add, and the names of those that give advantage and disadvantage."""
    costs, hindrances = [], []
    for condition in crawl.traits.conditions(who):
        if condition.hinders and (not condition.approaches or approach in condition.approaches):
            if isinstance(cost := hindrance(crawl, condition), int):
                costs.append((condition.title, cost))
            else:
                hindrances.append(condition.title)
    return costs, [t.title for t in crawl.traits.helping(who, approach)], hindrances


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
