"""The stakes of a d20 roll: its target, what is added, and any advantage, each with its reason."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from rushlight.content.pack import Rule, Save
from rushlight.content.things import Condition
from rushlight.dice.odds import percent
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_sheet, remembered
from rushlight.game.kernel.registry import Odds
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Roll
from rushlight.game.rolls import attempts
from rushlight.game.time import light
from rushlight.rules.d20 import figures, odds, scores

_RULES = {"attack": "attack", "spell": "spell-check"}
# The kinds of challenge whose DC is one of the pack's numbers.
_SET_DCS = {
    "first-aid": "first_aid_dc",
    "last-chance": "last_chance_dc",
    "broken-sleep": "broken_sleep_dc",
}


@dataclass
class Stakes:
    rule: Rule
    target: int
    called: str  # "DC" or "AC"
    bonuses: list[tuple[str, int]] = field(default_factory=list)
    advantages: list[str] = field(default_factory=list)
    disadvantages: list[str] = field(default_factory=list)

    @property
    def bonus(self) -> int:
        return attempts.total(self.bonuses)

    @property
    def edge(self) -> int:
        return odds.edge_of(self.advantages, self.disadvantages)

    @property
    def needed(self) -> int:
        return self.target - self.bonus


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
    stakes = Stakes(rule, *_target(crawl, challenge))
    _add_sheet(crawl, challenge, stakes)
    _add_traits(crawl, challenge, stakes)
    _add_company(crawl, challenge, stakes)
    if rule.bonus:
        scope = Scope(crawl, challenge.who, rating=stakes.bonuses[0][1], tier=challenge.tier or 0)
        stakes.bonuses.append((rule.title, rule.bonus.evaluate(scope)))
    for why, dice in (
        *challenge.edges,
        ("a boon", crawl.state.boons.get("dice", 0)),
        ("a companion's help", assisted),
        ("desperate", -challenge.desperate),
    ):
        if dice:
            (stakes.advantages if dice > 0 else stakes.disadvantages).append(why)
    if light.is_dark(crawl) and not _needs_no_light(crawl, challenge):
        stakes.disadvantages.append("darkness")
    return stakes


def _needs_no_light(crawl: Crawl, challenge: Challenge) -> bool:
    return bool(crawl.lookup("needs_no_light", challenge.skill or challenge.approach, 0))


def _add_sheet(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    who, approach = challenge.who, challenge.approach
    score, name, training = _aptitude(crawl, who, (approach, challenge.skill), challenge.weapon)
    stakes.bonuses.append((name, scores.modifier(crawl, score, who)))
    if who != HERO:
        stakes.bonuses.append(("training", attempts.companion_rating(crawl, challenge)))
    elif training:
        stakes.bonuses.append(training)


@kept_with_sheet
def _aptitude(
    crawl: Crawl, who: str, use: tuple[str, str], weapon: str
) -> tuple[str, str, tuple[str, int] | None]:
    """For an approach and any Skill that it needs: the score, its name, and the hero's training."""
    approach, needed = use
    score = scores.score_for(crawl, needed or approach, who, weapon)
    name = crawl.pack.vars[score].title if score in crawl.pack.vars else score
    skill = crawl.pack.skills.get(needed) or scores.training(crawl, approach, weapon)
    return score, name, (skill.title, crawl.state.skills.get(skill.id, 0)) if skill else None


def hindrance(crawl: Crawl, condition: Condition) -> int | str:
    """A number to add, or `disadvantage`."""
    return crawl.pack.lookups["hindrance"].get(condition.hinders or "", 0)


def _add_traits(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    who, approach = challenge.who, challenge.approach
    stakes.advantages += [t.title for t in crawl.traits.helping(who, approach)]
    for condition in crawl.traits.conditions(who):
        if condition.hinders and (not condition.approaches or approach in condition.approaches):
            if isinstance(cost := hindrance(crawl, condition), int):
                stakes.bonuses.append((condition.title, cost))
            else:
                stakes.disadvantages.append(condition.title)
    if who != HERO:
        return
    stakes.bonuses += attempts.masterwork(crawl, challenge)
    if approach == "sneak" and gear.armour(crawl) == "heavy":
        stakes.disadvantages.append("heavy armour")


def _add_company(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    if not crawl.state.party or challenge.kind == "spell":
        return
    if hireling := party.hireling_for(crawl, challenge.approach):
        stakes.bonuses.append((hireling.title, crawl.number("hireling_bonus")))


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
    may_fail = any(peril.fail for peril in challenge.perils)
    aim = "hit" if challenge.kind == "attack" else "succeed" if may_fail else "avoid trouble"
    edge = f", {odds.edge_words(stakes.edge)}" if stakes.edge else ""
    figures = f"{stakes.bonus:+} against {stakes.called} {stakes.target}{edge}"
    share, outcomes = _worded(*chance(crawl, challenge, stakes).as_integer_ratio())
    return Preview(f"{share} {aim} ({figures})", outcomes, challenge.perils)


@lru_cache(maxsize=512)
def _worded(hits: int, throws: int) -> tuple[str, Odds]:
    return percent(Fraction(hits, throws)), attempts.pass_or_fail(Fraction(hits, throws))
