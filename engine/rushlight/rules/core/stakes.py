"""The stakes of a threat roll: its pool, its risk and its effect, each with its reasons."""

from msgspec import Struct

from rushlight.content.pack import Skill
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, kept_with_world, remembered
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Peril, Roll
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.attempts import Reasons
from rushlight.game.time import light

HEALER = "@healer"
"""As a challenge's Skill: whichever one has the tag `healer`."""
MAX_POOL = 30
_GAPS = ("under2", "under1", "even", "over1", "over2", "over3")


class Stakes(Struct, frozen=True):
    perils: tuple[Peril, ...]
    skill: str  # its name
    rating: int
    dice: Reasons
    risks: Reasons  # shifts to the risk that the Tier gives
    effects: Reasons
    risk: int
    effect: int
    desperate: bool
    pool: int
    levels: tuple[int, ...]


class _Shifts(Struct, frozen=True):
    """Named as a condition's `hinders` names them."""

    dice: Reasons
    risk: Reasons
    effect: Reasons


def usable_skills(crawl: Crawl, challenge: Challenge) -> list[Skill]:
    """The hero's Skills that fit, the best first."""
    if challenge.who != HERO:
        return []
    return _fitting(crawl, challenge.skill, challenge.approach, challenge.weapon)


def _fitting(crawl: Crawl, only: str, approach: str, weapon: str) -> list[Skill]:
    skills = _best_first(crawl)
    if only:
        return [s for s in skills if s.id == only or (only == HEALER and "healer" in s.tags)]
    return [
        skill
        for skill in skills
        if approach in skill.approaches
        and (not skill.weapons or not weapon or weapon in skill.weapons)
    ]


@kept_with("skills")
def _best_first(crawl: Crawl) -> list[Skill]:
    known = crawl.state.skills
    return [crawl.pack.skills[id] for id in sorted(known, key=lambda id: (-known[id], id))]


def skill_for(crawl: Crawl, challenge: Challenge, roll: Roll) -> tuple[str, str, int]:
    """The id, name and rating of the Skill in use."""
    if challenge.who != HERO:
        companion = crawl.world.companions[challenge.who]
        if challenge.skill == HEALER:
            return "", companion.title, crawl.number("healer_rating") * ("healer" in companion.tags)
        return "", companion.title, attempts.companion_rating(crawl, challenge)
    return _own_skill(crawl, (challenge.skill, challenge.approach, challenge.weapon), roll.skill)


@kept_with("skills")
def _own_skill(crawl: Crawl, use: tuple[str, str, str], chosen: str) -> tuple[str, str, int]:
    if not (skills := _fitting(crawl, *use)):
        return "", "no Skill", 0
    skill = next((s for s in skills if s.id == chosen), skills[0]) if chosen else skills[0]
    return skill.id, skill.title, crawl.state.skills[skill.id]


def invitable(crawl: Crawl, challenge: Challenge) -> Peril | None:
    """The threat that the player would get by inviting one. Looking at it rolls nothing."""
    written = challenges.pack_perils(crawl)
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
    pushed = "push" in roll.options
    invited = invitable(crawl, challenge) if "invite" in roll.options else None
    perils = (*challenge.perils, invited) if invited else challenge.perils
    dice = [
        ("Luck", crawl.stat("luck")) if pushed else (name, rating),
        ("for more threats", max(0, len(perils) - 1)),
        *challenge.edges,
        *attempts.masterwork(crawl, challenge),
    ]
    shifts = _Shifts(dice, [], [("surprise", challenge.effect)])
    risks, effects = shifts.risk, shifts.effect
    _add_self(crawl, challenge, shifts)
    if crawl.state.party:
        _add_company(crawl, challenge, roll, shifts)
    if boons := crawl.state.boons:
        dice.append(("set up", boons.get("dice", 0)))
        effects.append(("set up", boons.get("effect", 0)))
        risks.append(("set up", -boons.get("risk", 0)))
    for option, shift in (("reckless", 1), ("careful", -1)) if roll.options else ():
        if option in roll.options:
            risks.append((option, shift))
            effects.append((option, shift))
    gap = 0 if challenge.tier is None else challenge.tier - rating
    shift, pool = attempts.total(risks), attempts.total(dice)
    risk, effect = _risk_and_effect(crawl, gap, shift, attempts.total(effects))
    levels = [attempts.level(p.level + shift) if p.level else risk for p in perils]
    if invited:
        levels[-1] = max(STANDARD, levels[-1])
    desperate = challenge.desperate or pool <= 0 or gap >= crawl.number("desperate_gap")
    desperate = desperate or bool(pushed and long_shot(crawl, challenge))
    pool = max(1, min(MAX_POOL, pool))
    return Stakes(
        perils, name, rating, dice, risks, effects, risk, effect, desperate, pool, tuple(levels)
    )


def _add_self(crawl: Crawl, challenge: Challenge, shifts: _Shifts) -> None:
    who, approach = challenge.who, challenge.approach
    if who == HERO and approach == "sneak" and gear.armour(crawl) == "heavy":
        shifts.dice.append(("heavy armour", -1))
    for what, name, shift in crawl.traits.shifts(who, approach):
        getattr(shifts, what).append((name, shift))
    if light.is_dark(crawl):
        shifts.dice.append(("darkness", -crawl.number("dark_penalty")))


def _add_company(crawl: Crawl, challenge: Challenge, roll: Roll, shifts: _Shifts) -> None:
    if "assist" in roll.options:
        shifts.dice.append(("a companion's help", 1))
    if challenge.approach == "sneak":
        shifts.risk.append(
            ("more to hide", int(len(crawl.state.party) > 1 or "together" in roll.options))
        )
        return
    if "together" in roll.options:
        shifts.risk.append(("together", -1))
    if hireling := party.hireling_for(crawl, challenge.approach):
        reasons, shift = (shifts.effect, 1) if challenge.graded else (shifts.risk, -1)
        reasons.append((hireling.title, shift))


@kept_with_world
def _risk_and_effect(crawl: Crawl, gap: int, risk: int, effect: int) -> tuple[int, int]:
    """For a Tier that is so far over the rating, and those shifts."""
    row = _GAPS[max(-2, min(3, gap)) + 2]
    return (
        attempts.level(crawl.lookup("risk", row, STANDARD) + risk),
        attempts.level(crawl.lookup("effect", row, STANDARD) + effect),
    )
