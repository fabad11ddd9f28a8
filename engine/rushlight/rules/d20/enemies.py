"""The GM's turn in a fight: timers, morale, and each enemy's move and attack."""

from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.game.company import roles
from rushlight.game.encounter import encounters, foes
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.rolls import challenges, rulebook
from rushlight.game.time import light
from rushlight.rules.d20 import figures, ground, harm, morale, odds, scores
from rushlight.rules.d20.ground import CLOSE, FAR, NEAR

ANSWERED = "fight.answered"
"""The ruling that names an enemy whose next attack has been met already."""
OPEN = "fight.open."
"""With one of the party after it: 1 if attacks on them have advantage, -1 for disadvantage."""
_WHY_LINES = 11  # `why` keeps the turn before, since that is usually the roll in question
_VERDICTS = {
    odds.CRITICAL: "a critical hit",
    odds.SUCCESS: "a hit",
    odds.FAILURE: "a miss",
    odds.FUMBLE: "a miss",
}


def take_turn(crawl: Crawl) -> None:
    # A move takes the place of an attack, whether it lands or is foiled.
    busy = {foe.key for foe in foes.here(crawl) if foe.intent}
    # Timers run first, so sludge that merges now rises in time to strike.
    encounters.between_blows(crawl)
    morale.check(crawl)
    busy.add(str(crawl.state.rulings.get(ANSWERED)))
    crawl.state.rulings.discard(ANSWERED)
    for key in [foe.key for foe in foes.attackers(crawl) if foe.key not in busy]:
        if (foe := foes.get(crawl, key)) and not crawl.state.ending:
            encounters.take_turn(crawl, foe)


def move_and_attack(crawl: Crawl, foe: Foe) -> None:
    profile, upright = crawl.world.profile(foe), ground.marching_order(crawl)
    if not upright:
        return
    if profile.damage == IDS.bow and ground.closed_with(crawl, foe) not in upright:
        victim = upright[0]
    elif ground.distance(crawl, foe, HERO) == FAR and profile.speed != "fast":
        _approach(crawl, foe, upright)
        return
    elif victim := _victim(crawl, foe, upright):
        ground.put(crawl, foe, CLOSE, victim)
    else:
        ground.put(crawl, foe, NEAR)
        return
    if crawl.state.party:
        meant, victim = (
            victim,
            roles.takes_blow(crawl, victim, foe, (*foes.attackers(crawl), foe)[0]),
        )
        if victim != meant:
            crawl.tell(
                f"{party.subject(crawl, victim, 'step')} in front of {party.name(crawl, meant)}."
            )
    for _ in range(figures.attacks(crawl, foe)):
        if not crawl.rules.harm.is_down(crawl, victim):
            attack(crawl, foe, victim)


def _approach(crawl: Crawl, foe: Foe, upright: list[str]) -> None:
    """Two moves and no attack. The slow manage only one."""
    victim = "" if crawl.world.profile(foe).speed == "slow" else _victim(crawl, foe, upright)
    ground.put(crawl, foe, CLOSE if victim else NEAR, victim)
    deed = f"closes with {party.name(crawl, victim)}" if victim else "comes near"
    crawl.tell(f"{capital(foes.the(crawl, foe))} {deed}.", "foe")


def _victim(crawl: Crawl, foe: Foe, upright: list[str]) -> str:
    """Whoever it is fighting; else the foremost who has not stepped back, unfought ones first."""
    if (current := ground.closed_with(crawl, foe)) in upright:
        return current
    most = max(1, crawl.number("max_close"))
    open_to = [who for who in upright if len(ground.pressing(crawl, who)) < most]
    forward = (HERO, upright[0], *roles.in_reach(crawl))

    def shelter(who: str) -> tuple[bool, bool]:
        back = who not in forward or f"fight.back.{who}" in crawl.state.rulings
        return back, bool(ground.pressing(crawl, who))

    return min(open_to, key=shelter, default="")


def attack(crawl: Crawl, foe: Foe, victim: str) -> None:
    rule, profile = crawl.pack.actions["enemy-attack"], crawl.world.profile(foe)
    scope = Scope(crawl, victim, foe.key, foe.enemy, tier=profile.tier)
    if not (rule.when is None or rule.when.evaluate(scope)):
        return
    if rulebook.is_stopped(crawl, rule, victim):
        return
    crawl.run(rule.do, scope)
    bonus = figures.attack_bonus(crawl, foe) + (rule.bonus.evaluate(scope) if rule.bonus else 0)
    ac, blind = (
        scores.armour_class(crawl, victim),
        not profile.dark_adapted and light.is_dark(crawl),
    )
    edge = max(-1, int(crawl.state.rulings.get(OPEN + victim, 0)) - blind)
    natural = odds.throw(crawl, rule, rule.id, edge, against=True)
    verdict = odds.verdict(rule, natural.total, ac - bonus)
    deed = profile.attack.removesuffix(".") * (victim == HERO)
    name = "something" if light.is_dark(crawl) else foes.the(crawl, foe)
    said = (
        f"{capital(name)} {deed or f'attacks {party.name(crawl, victim)}'}: "
        f"{odds.working(natural, bonus)} against AC {ac}, {_VERDICTS[verdict]}."
    )
    crawl.tell(said, "roll")
    crawl.state.why = "\n".join([*crawl.state.why.splitlines()[-_WHY_LINES:], said])
    if odds.passes(verdict):
        critical, told = verdict == odds.CRITICAL, len(crawl.events)
        harm.hurt(crawl, victim, figures.damage(crawl, foe), foe.enemy, critical=critical)
        in_full = critical or natural.total + bonus >= ac + crawl.number("full_hit_margin")
        if profile.condition and in_full:
            party.afflict(crawl, profile.condition, victim)
        triggers.foe_hits(crawl, foe, victim, challenges.harm_since(crawl, told))
    if outcome := odds.band(rule, natural.total):
        crawl.tell(outcome.text)
        crawl.run(outcome.do, scope)
