"""The stakes of an action roll: its dice, position and effect, each with its reasons."""

from msgspec import Struct, structs

from rushlight.content.pack import Skill
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, kept_with_world, remembered
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Peril, Roll
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.attempts import CAREFUL, RECKLESS, Reasons
from rushlight.game.time import light
from rushlight.rules.blades import enemies, harm, load, odds, stress, wounds
from rushlight.rules.blades.load import POSITIONS

# What the player may add to a roll.
PUSH, PUSH_EFFECT, PUSH_ON = PUSHES = ("push", "push effect", "push on")
BARGAIN, ASSIST, LEAD = "bargain", "assist", "lead"

_NO_GROUND = Peril("It gets you nowhere", fail=True)
_CAN_MISS = ("attack", "scatter", "setup")
_CAN_DRAG = ("action", "tamper", "venture", "sneak")


class Stakes(Struct):
    perils: tuple[Peril, ...]
    action: str  # its name
    rating: int
    bonuses: Reasons = []
    penalties: Reasons = []
    positions: Reasons = []  # steps toward desperate
    effects: Reasons = []
    position: str = "risky"
    effect: int = STANDARD
    levels: tuple[int, ...] = ()
    bonus_dice: int = 0
    extra: int = 0  # bonus dice within their limit, less penalties
    pool: int = 0
    team: tuple[tuple[str, int], ...] = ()  # who else rolls in a group action, and how many dice
    bonus: int = 0  # added to the die that is kept


@kept_with("skills")
def _fitting(crawl: Crawl, approach: str) -> list[Skill]:
    """The hero's actions that suit the approach, the best first."""
    fitting = [skill for skill in crawl.pack.skills.values() if approach in skill.approaches]
    return sorted(fitting, key=lambda skill: -crawl.state.skills.get(skill.id, 0))


def action_for(crawl: Crawl, challenge: Challenge, roll: Roll) -> tuple[str, str, int]:
    """The id, name and rating of the action in use."""
    if challenge.who != HERO:
        companion = crawl.world.companions[challenge.who]
        return "", companion.title, attempts.companion_rating(crawl, challenge)
    return _own_action(crawl, challenge.approach, roll.skill)


@kept_with("skills")
def _own_action(crawl: Crawl, approach: str, chosen: str) -> tuple[str, str, int]:
    skill = crawl.pack.skills.get(chosen) or next(iter(_fitting(crawl, approach)), None)
    return (
        (skill.id, skill.title, crawl.state.skills.get(skill.id, 0)) if skill else ("", "Luck", 0)
    )


def effect_matters(crawl: Crawl, challenge: Challenge) -> bool:
    """It ticks a clock, or else sets how long the deed takes."""
    return challenge.graded or (challenge.kind in _CAN_DRAG and not crawl.state.attacker)


def helper(crawl: Crawl, challenge: Challenge) -> str:
    """The teammate with the most stress to spare, if any has enough."""
    return _helper_of(crawl, challenge.who) if crawl.state.party else ""


@remembered
def _helper_of(crawl: Crawl, actor: str) -> str:
    team = [HERO, *(companion.id for companion in party.companions(crawl))]
    able = [who for who in team if who != actor and stress.can_spare(crawl, "assist", who)]
    return min(
        able,
        key=lambda who: (
            who == HERO,
            who != HERO and roles.order(crawl, who) != "help",
            crawl.stat("stress", who),
        ),
        default="",
    )


def is_incapacitated(crawl: Crawl, challenge: Challenge) -> bool:
    if not harm.track(crawl, challenge.who)[harm.SEVERE - 1]:
        return False
    fits = crawl.world.conditions[harm.CONDITIONS[-1]].approaches
    return not fits or challenge.approach in fits


def pushes(crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
    """Each is paid for. With severe harm and no help, it takes one just to act."""
    forced = ASSIST not in roll.options and is_incapacitated(crawl, challenge)
    if not (forced or roll.options):
        return []
    return [each for each in PUSHES if each in roll.options or (each == PUSH_ON and forced)]


@remembered
def bargain(crawl: Crawl) -> Peril | None:
    """The price that the devil is asking. Looking at it rolls nothing."""
    if not stress.is_allowed(crawl, "devils-bargain", HERO):
        return None
    offers = challenges.pack_perils(crawl)
    return attempts.drawn(crawl, "bargain", crawl.state.attempts.get("bargains", 0), offers)


@remembered
def reckon(crawl: Crawl, challenge: Challenge, roll: Roll) -> Stakes:
    action, name, rating = action_for(crawl, challenge, roll)
    misses = challenge.kind in _CAN_MISS and not any(peril.fail for peril in challenge.perils)
    stakes = Stakes((*challenge.perils, *[_NO_GROUND] * misses), name, rating)
    for why, dice in challenge.edges:
        (stakes.bonuses if dice > 0 else stakes.penalties).append((why, dice))
    stakes.effects.append(("surprise", challenge.effect))
    if challenge.kind == "attack" and not is_bloodless(crawl, roll.skill):
        stakes.effects += enemies.attack_potency(crawl, challenge)
    _add_gear(crawl, challenge, stakes)
    _add_self(crawl, challenge, action, stakes)
    _add_preparation(crawl, challenge, stakes)
    _add_options(crawl, roll, stakes)
    stretch = _stretch(crawl, challenge, action) if roll.skill else (0, 0)
    if LEAD in roll.options:
        stakes.team = tuple(
            (each.id, attempts.companion_rating(crawl, structs.replace(challenge, who=each.id)))
            for each in party.companions(crawl)
        )
    _total(crawl, challenge, stakes)
    if any(stretch):
        _add_stretch(crawl, challenge, stakes, *stretch)
    return stakes


def is_bloodless(crawl: Crawl, action: str) -> bool:
    """Against words, neither a weapon nor armour counts."""
    return bool(action) and "talk" in crawl.pack.skills[action].approaches


def _stretch(crawl: Crawl, challenge: Challenge, action: str) -> tuple[int, int]:
    """The steps of position toward desperate, and the levels of effect, for choosing it."""
    if not action or challenge.approach in crawl.pack.skills[action].approaches:
        return 0, 0
    terms = crawl.lookup("other_actions", f"{challenge.approach}_{action}", "worse less").split()
    foe = foes.get(crawl, challenge.about[0]) if challenge.kind == "attack" else None
    if foe and is_bloodless(crawl, action) and not crawl.world.profile(foe).talks:
        terms = ["worse", "less"]
    effect = ("more" in terms) - ("less" in terms)
    if not effect_matters(crawl, challenge):
        return 1, 0
    return int("worse" in terms), effect


def _add_stretch(
    crawl: Crawl, challenge: Challenge, stakes: Stakes, position: int, effect: int
) -> None:
    """A price that cannot be paid, at the worst position or the least effect, costs a die."""
    unpaid = (position and stakes.position == POSITIONS[-1]) + (effect < 0 and stakes.effect <= 1)
    stakes.positions.append((stakes.action, position))
    stakes.effects.append((stakes.action, effect))
    stakes.penalties.append(("a poor fit", -unpaid))
    _total(crawl, challenge, stakes)


def _add_gear(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    if challenge.who != HERO:
        return
    stakes.bonuses += attempts.masterwork(crawl, challenge)
    if challenge.approach == "sneak" and (dice := load.dice(crawl)):
        (stakes.bonuses if dice > 0 else stakes.penalties).append(
            (f"{load.chosen(crawl)} load", dice)
        )


def _as_it_fits(crawl: Crawl, who: str, action: str, condition: str) -> str:
    """Harm hinders by the name of a wound that bears on the action, or not at all."""
    for row, id in enumerate(harm.CONDITIONS, 1):
        if crawl.world.conditions[id].title == condition:
            wound = wounds.hindering(crawl, who, row, action)
            return condition if wound is None else wound
    return condition


@kept_with("conditions", "rulings", "skills")
def _hindrances(crawl: Crawl, who: str, approach: str, action: str) -> list[tuple[str, str, int]]:
    action = action or min((skill.id for skill in _fitting(crawl, approach)), default="")
    return [
        (what, name, shift)
        for what, condition, shift in crawl.traits.hindrances(who, approach)
        if (name := _as_it_fits(crawl, who, action, condition))
    ]


def _add_self(crawl: Crawl, challenge: Challenge, action: str, stakes: Stakes) -> None:
    who, approach = challenge.who, challenge.approach
    for trait in crawl.traits.helping(who, approach):
        stakes.bonuses.append((trait.title, 1))
    if crawl.state.conditions:
        reasons = {"dice": stakes.penalties, "risk": stakes.positions, "effect": stakes.effects}
        for what, name, shift in _hindrances(crawl, who, approach, action):
            reasons[what].append((name, shift))
    if light.is_dark(crawl):
        stakes.penalties.append(("darkness", -crawl.number("dark_penalty")))


def _add_preparation(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    if boons := crawl.state.boons:
        stakes.bonuses.append(("set up", boons.get("dice", 0)))
        stakes.effects.append(("set up", boons.get("effect", 0)))
        stakes.positions.append(("set up", -boons.get("risk", 0)))
    stakes.positions.append(("flashback", -crawl.stat("prepared")))
    if not challenge.desperate and (opened := load.engagement(crawl)):
        stakes.positions.insert(0, ("engagement", POSITIONS.index(opened) - 1))
    if crawl.state.party and (hireling := party.hireling_for(crawl, challenge.approach)):
        reasons, shift = (stakes.effects, 1) if challenge.graded else (stakes.positions, -1)
        reasons.append((hireling.title, shift))


def _add_options(crawl: Crawl, roll: Roll, stakes: Stakes) -> None:
    for option in roll.options:
        if option in (ASSIST, PUSH, BARGAIN):
            stakes.bonuses.append((option, crawl.number(f"{option}_dice")))
        elif option == PUSH_EFFECT:
            stakes.effects.append((PUSH, crawl.number("push_effect")))
        elif option in (RECKLESS, CAREFUL):
            shift = 1 if option == RECKLESS else -1
            stakes.positions.append((option, shift))
            stakes.effects.append((option, shift))


def _total(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> None:
    steps, shift = attempts.total(stakes.positions), attempts.total(stakes.effects)
    stakes.position, stakes.effect, severity, worse = _terms(
        crawl, (challenge.tier, challenge.desperate), steps, shift
    )
    levels = [attempts.level(p.level + worse) if p.level else severity for p in stakes.perils]
    stakes.levels = tuple(levels)
    stakes.bonus_dice = attempts.total(stakes.bonuses)
    stakes.extra = min(stakes.bonus_dice, crawl.number("max_bonus_dice"))
    stakes.extra += attempts.total(stakes.penalties)
    rule = crawl.pack.actions["action-roll"]
    inputs = {"rating": stakes.rating, "amount": stakes.extra, "tier": challenge.tier or 0}
    stakes.pool, stakes.bonus = odds.pool_for(crawl, rule, challenge.who, inputs)
    stakes.pool += 0 if rule.pool else stakes.extra


@kept_with_world
def _terms(
    crawl: Crawl, against: tuple[int | None, bool], steps: int, shift: int
) -> tuple[str, int, int, int]:
    """The position, the effect, the level of a threat, and the steps that really count."""
    tier, desperate = against
    row = "even" if tier is None else f"tier{min(5, tier)}"
    usual = "desperate" if desperate else crawl.lookup("position", row, "risky")
    base = POSITIONS.index(usual) if usual in POSITIONS else 1
    step = max(0, min(len(POSITIONS) - 1, base + steps))
    severity = attempts.level(crawl.lookup("severity", POSITIONS[step], step + 1))
    effect = attempts.level(crawl.lookup("effect", row, STANDARD) + shift)
    return POSITIONS[step], effect, severity, step - base
