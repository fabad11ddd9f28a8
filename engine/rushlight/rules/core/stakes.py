"""The stakes of a threat roll: its pool, its risk and its effect, each with its reasons."""

from dataclasses import dataclass, field

from rushlight.content.pack import Skill
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit, remembered
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Peril, Roll
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.attempts import Reasons
from rushlight.game.time import light

HEALER = "@healer"
"""As a challenge's Skill: whichever one has the tag `healer`."""
MAX_POOL = 30
_GAPS = ("under2", "under1", "even", "over1", "over2", "over3")


@dataclass
class Stakes:
    perils: tuple[Peril, ...]
    skill: str  # its name
    rating: int
    dice: Reasons = field(default_factory=list)
    risks: Reasons = field(default_factory=list)  # shifts to the risk that the Tier gives
    effects: Reasons = field(default_factory=list)
    risk: int = STANDARD
    effect: int = STANDARD
    desperate: bool = False
    pool: int = 1
    levels: tuple[int, ...] = ()


def usable_skills(crawl: Crawl, challenge: Challenge) -> list[Skill]:
    """The hero's Skills that fit, the best first."""
    if challenge.who != HERO:
        return []
    return _fitting(crawl, challenge.skill, challenge.approach, challenge.weapon)


@kept_with_kit
def _fitting(crawl: Crawl, only: str, approach: str, weapon: str) -> list[Skill]:
    known = crawl.state.skills
    skills = [crawl.pack.skills[id] for id in sorted(known, key=lambda id: (-known[id], id))]
    if only:
        return [s for s in skills if s.id == only or (only == HEALER and "healer" in s.tags)]
    return [
        skill
        for skill in skills
        if approach in skill.approaches
        and (not skill.weapons or not weapon or weapon in skill.weapons)
    ]


def skill_for(crawl: Crawl, challenge: Challenge, roll: Roll) -> tuple[str, str, int]:
    """The id, name and rating of the Skill in use."""
    if challenge.who != HERO:
        companion = crawl.world.companions[challenge.who]
        if challenge.skill == HEALER:
            return "", companion.title, crawl.number("healer_rating") * ("healer" in companion.tags)
        return "", companion.title, attempts.companion_rating(crawl, challenge)
    skills = _fitting(crawl, challenge.skill, challenge.approach, challenge.weapon)
    if not skills:
        return "", "no Skill", 0
    skill = next((s for s in skills if s.id == roll.skill), skills[0]) if roll.skill else skills[0]
    return skill.id, skill.title, crawl.state.skills[skill.id]


def invitable(crawl: Crawl, challenge: Challenge) -> Peril | None:
    """The threat that the player would get by inviting one. Looking at it rolls nothing."""
    written = challenges.perils_of(crawl, crawl.pack.threats.values())
    options = [p for p in written if all(p.text != other.text for other in challenge.perils)]
    return attempts.drawn(crawl, "invited", crawl.state.attempts.get("invited", 0), options)


def _pushes(crawl: Crawl) -> int:
    """How often Luck has been pushed in this round. A whole fight is one."""
    rulings = crawl.state.rulings
    return int(rulings["pushes"]) if rulings.get("pushed_in") == crawl.state.round else 0


def count_push(crawl: Crawl) -> None:
    rulings = crawl.state.rulings
    rulings["pushes"], rulings["pushed_in"] = _pushes(crawl) + 1, crawl.state.round


def long_shot(crawl: Crawl, challenge: Challenge) -> str:
    """Why a stroke of luck is a poor stand-in here, which makes pushing it desperate."""
    if challenge.kind in ("spell", "shaping"):
        return "at magic"
    action = crawl.world.find(challenge.about[0]) if challenge.kind == "action" else None
    minutes = (action.minutes or 0) if action else 0
    if challenge.kind == "work" or 0 < crawl.number("slow_work_minutes") <= minutes:
        return "at slow work"
    chosen = challenge.kind not in ("react", "flee") and not challenge.forced
    if chosen and not skill_for(crawl, challenge, Roll())[2]:
        return "with no Skill"
    return "so soon again" if _pushes(crawl) >= crawl.number("safe_pushes") else ""


@remembered
def reckon(crawl: Crawl, challenge: Challenge, roll: Roll) -> Stakes:
    _, name, rating = skill_for(crawl, challenge, roll)
    invited = invitable(crawl, challenge) if "invite" in roll.options else None
    stakes = Stakes((*challenge.perils, *([invited] if invited else [])), name, rating)
    stakes.dice.append(("Luck", crawl.stat("luck")) if "push" in roll.options else (name, rating))
    stakes.dice.append(("for more threats", max(0, len(stakes.perils) - 1)))
    stakes.dice += challenge.edges
    stakes.effects.append(("surprise", challenge.effect))
    _add_gear_and_self(crawl, challenge, stakes)
    _add_company(crawl, challenge, roll, stakes)
    boons = crawl.state.boons
    stakes.dice.append(("set up", boons.get("dice", 0)))
    stakes.effects.append(("set up", boons.get("effect", 0)))
    stakes.risks.append(("set up", -boons.get("risk", 0)))
    for option, shift in (("reckless", 1), ("careful", -1)):
        if option in roll.options:
            stakes.risks.append((option, shift))
            stakes.effects.append((option, shift))
    _total(crawl, challenge, stakes)
    if "push" in roll.options and long_shot(crawl, challenge):
        stakes.desperate = True
    if invited:
        stakes.levels = (*stakes.levels[:-1], max(STANDARD, stakes.levels[-1]))
    return stakes


def _add_gear_and_self(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    who, approach = challenge.who, challenge.approach
    stakes.dice += attempts.masterwork(crawl, challenge)
    if who == HERO and approach == "sneak" and gear.armour(crawl) == "heavy":
        stakes.dice.append(("heavy armour", -1))
    stakes.dice += [(t.title, 1) for t in crawl.traits.helping(who, approach)]
    reasons = {"dice": stakes.dice, "risk": stakes.risks, "effect": stakes.effects}
    for what, name, shift in crawl.traits.hindrances(who, approach):
        reasons[what].append((name, shift))
    if light.is_dark(crawl):
        stakes.dice.append(("darkness", -crawl.number("dark_penalty")))


def _add_company(crawl: Crawl, challenge: Challenge, roll: Roll, stakes: Stakes) -> None:
    if not crawl.state.party:
        return
    if "assist" in roll.options:
        stakes.dice.append(("a companion's help", 1))
    if challenge.approach == "sneak":
        stakes.risks.append(
            ("more to hide", int(len(crawl.state.party) > 1 or "together" in roll.options))
        )
        return
    if "together" in roll.options:
        stakes.risks.append(("together", -1))
    if hireling := party.hireling_for(crawl, challenge.approach):
        reasons, shift = (stakes.effects, 1) if challenge.graded else (stakes.risks, -1)
        reasons.append((hireling.title, shift))


def _total(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    gap = 0 if challenge.tier is None else challenge.tier - stakes.rating
    row = _GAPS[max(-2, min(3, gap)) + 2]
    shift = attempts.total(stakes.risks)
    stakes.risk = attempts.level(crawl.lookup("risk", row, STANDARD) + shift)
    stakes.effect = attempts.level(
        crawl.lookup("effect", row, STANDARD) + attempts.total(stakes.effects)
    )
    stakes.levels = tuple(
        attempts.level(p.level + shift) if p.level else stakes.risk for p in stakes.perils
    )
    pool = attempts.total(stakes.dice)
    stakes.pool = max(1, min(MAX_POOL, pool))
    stakes.desperate = challenge.desperate or pool <= 0 or gap >= crawl.number("desperate_gap")
