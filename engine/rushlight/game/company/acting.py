"""What a companion does in an exchange, by their standing order and with no prompt."""

from collections.abc import Callable

from rushlight.content.tactics import Ground
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.company import roles
from rushlight.game.encounter import foes, intents, manoeuvres, wounds
from rushlight.game.hero import party
from rushlight.game.items import arms
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL, Registry
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import HERO, LEVELS, LIMITED, STANDARD, Challenge, Foe, Peril
from rushlight.game.rolls import attempts, challenges

registry = Registry()

_LEVEL = {CLEAN: 0, PARTIAL: LIMITED, BAD: STANDARD}
_PATCHED = {CLEAN: 4, PARTIAL: 2, BAD: 0}
_OUTMATCHED = 2  # by this many Tiers, the blows that come back are a level worse


def is_directed(crawl: Crawl, who: str) -> bool:
    """The player makes each of their moves."""
    return roles.order(crawl, who) == "await"


@registry.step("companion_acts")
class Act(Step, frozen=True):
    who: str
    opening: str = ""
    """What the hero's setup has gained them: `dice`, `effect` or `risk`."""

    def run(self, crawl: Crawl) -> None:
        state, who = crawl.state, self.who
        member = party.member(crawl, who)
        if member.busy or state.stance != "fighting" or not foes.hostile(crawl):
            return
        if not roles.is_up(crawl, who):
            return
        actor, state.actor = state.actor, who
        if self.opening:
            _attack(crawl, who, self.opening)
        elif member.foiling and intents.pending(crawl):
            _foil(crawl, who)
        else:
            _DEEDS.get(roles.order(crawl, who), _keep_back)(crawl, who)
        state.actor = actor if actor in state.party else HERO
        if who in state.party:
            party.update(crawl, who, busy=bool(self.opening), foiling=False)


def _roll(crawl: Crawl, challenge: Challenge, verdicts: tuple[str, str, str]) -> str:
    """Tells it in one line: the deed, the dice, and whichever of the three came of it."""
    outcome, working = crawl.rules.heroes.quick_roll(crawl, challenge)
    said = verdicts[(CLEAN, PARTIAL, BAD).index(outcome)]
    crawl.tell(f"{capital(challenge.title)}: {working}, {said}.", "roll")
    return outcome


def _trying(crawl: Crawl, who: str, deed: str, foe: Foe, *approaches: str) -> Challenge:
    """In whichever of these ways they are best at."""
    title, tier = f"{party.name(crawl, who)} {deed}", foes.tier(crawl, foe)
    ways = [Challenge("companion", title, how, tier, who=who) for how in approaches]
    return max(ways, key=lambda each: attempts.companion_rating(crawl, each))


def strike_back(crawl: Crawl, who: str, foe: Foe, level: int) -> None:
    """An enemy's blow at a companion, which falls on the hero if they protect them."""
    profile, victim = crawl.world.profile(foe), roles.victim(crawl, who)
    name, friend = capital(foes.the(crawl, foe)), party.name(crawl, who)
    if victim == HERO:
        crawl.tell(f"{name} turns on {friend}, and you take the blow.", "bad")
    else:
        crawl.tell(f"{name} {'catches' if level == LIMITED else 'hits'} {friend}.", "bad")
    peril = Peril(name, profile.damage, profile.condition, foe=foe.key)
    challenges.suffer(crawl, victim, peril, level)


def _pay_for(crawl: Crawl, challenge: Challenge, foe: Foe, level: int) -> None:
    """Where enemies do not roll, their blows are the price of the companion's own roll."""
    ready = foes.attackers(crawl)
    if level > 0 and ready and not crawl.rules.melee.enemies_roll and not crawl.state.ending:
        striker = next((each for each in ready if each.key == foe.key), ready[0])
        gap = foes.tier(crawl, striker) - attempts.companion_rating(crawl, challenge)
        strike_back(crawl, challenge.who, striker, level + (gap >= _OUTMATCHED))


def target(crawl: Crawl, who: str) -> Foe:
    named = foes.get(crawl, party.member(crawl, who).target)
    return named if named in foes.hostile(crawl) and named else crawl.rules.melee.targets(crawl)[0]


def weapon_for(crawl: Crawl, who: str, foe: Foe) -> Item:
    if roles.order(crawl, who) == "shoot" and (bow := roles.bow(crawl, who)):
        return bow
    ratings, weak = crawl.world.companions[who].ratings, arms.weaknesses(crawl, foe)

    def worth(item: Item) -> tuple[bool, float]:
        rating = ratings.get("shoot" if arms.is_missile(item) else "fight", 0)
        return any(tag in weak for tag in item.tags), arms.mean_damage(crawl, item) + 2 * rating

    return max(arms.weapons(crawl, who), key=worth)


def _attack(crawl: Crawl, who: str, opening: str = "") -> None:
    foe = target(crawl, who)
    weapon, name = weapon_for(crawl, who, foe), foes.the(crawl, foe)
    missile = arms.is_missile(weapon)
    if not crawl.rules.melee.take_place(crawl, who, None if missile else foe):
        crawl.tell(f"{capital(party.name(crawl, who))} makes for {name}.")
        return
    deed = "shoots at" if missile else "goes for"
    challenge = Challenge(
        "attack",
        f"{party.name(crawl, who)} {deed} {name} ({weapon.title})",
        "shoot" if missile else "fight",
        foes.tier(crawl, foe),
        who=who,
        about=(foe.key, weapon.id),
        weapon=weapon.damage,
        edges=(("set up", 1),) if opening == "dice" else (),
    )
    outcome = _roll(crawl, challenge, ("a hit", "a graze", "a miss"))
    if outcome != BAD:
        effect = (STANDARD if outcome == CLEAN else LIMITED) + (opening == "effect")
        blow = Blow(who, weapon.id)
        wounds.strike(crawl, foe, (weapon.damage,), effect, weapon.tags, blow=blow)
    # An archer is reached only by an enemy that the hero is not holding off.
    if not missile or (outcome == BAD and len(foes.attackers(crawl)) > 1):
        _pay_for(crawl, challenge, foe, _LEVEL[outcome] - (opening == "risk"))


def _help(crawl: Crawl, who: str) -> None:
    foe = target(crawl, who)
    if crawl.state.boons.get("dice") or not foes.attackers(crawl):
        _attack(crawl, who)
        return
    crawl.rules.melee.take_place(crawl, who, foe)
    deed = f"draws the eye of {foes.the(crawl, foe)}"
    challenge = _trying(crawl, who, deed, foe, "move", "fight", "sneak", "talk", "force")
    outcome = _roll(crawl, challenge, ("and it turns", "and it turns", "in vain"))
    if outcome != BAD:
        crawl.rules.heroes.boon(crawl, 1)
    _pay_for(crawl, challenge, foe, _LEVEL[outcome])


def _guard(crawl: Crawl, who: str) -> None:
    coming = intents.pending(crawl)
    if coming and (coming[1].harm or coming[1].condition) and roles.guard(crawl) == who:
        _foil(crawl, who)
    elif not foes.attackers(crawl):
        _attack(crawl, who)


def _foil(crawl: Crawl, who: str) -> None:
    """They take on the foretold move. Unless they stop it cleanly, it is they who pay."""
    coming = intents.pending(crawl)
    assert coming
    foe, move = coming
    crawl.rules.melee.take_place(crawl, who, foe)
    deed = f"gets in the way of {foes.the(crawl, foe)}"
    challenge = _trying(crawl, who, deed, foe, "fight", "force", "endure", "move")
    outcome = _roll(crawl, challenge, ("just in time", "at a price", "too late"))
    bodily = bool(move.harm or move.condition)
    if outcome == CLEAN or (outcome == PARTIAL and not bodily):
        intents.break_off(crawl, foe)
    elif bodily:
        level = max(LIMITED, LEVELS.index(move.level) - (outcome == PARTIAL))
        intents.land(crawl, foe, move, roles.victim(crawl, who), level)
    if not bodily:
        _pay_for(crawl, challenge, foe, _LEVEL[outcome])


def _tend(crawl: Crawl, who: str) -> None:
    crawl.rules.melee.take_place(crawl, who, None)
    if not (hurt := roles.patient(crawl, who)):
        return
    whom = "their own wounds" if hurt == who else party.name(crawl, hurt)
    edges = (("a healer", 1),) if "healer" in crawl.world.companions[who].tags else ()
    title = f"{party.name(crawl, who)} sees to {whom}"
    challenge = Challenge("first-aid", title, "lore", who=who, about=(hurt,), edges=edges)
    if amount := _PATCHED[_roll(crawl, challenge, ("deftly", "roughly", "to no avail yet"))]:
        party.update(crawl, who, tended=(*party.member(crawl, who).tended, hurt))
        crawl.rules.harm.heal(crawl, hurt, amount)


def holdable(crawl: Crawl) -> list[Ground]:
    return [ground for ground in manoeuvres.usable_ground(crawl) if ground.is_held]


def _hold(crawl: Crawl, who: str) -> None:
    """Once the ground is theirs, they stand guard on it."""
    named = party.member(crawl, who).target
    grounds = sorted(holdable(crawl), key=lambda ground: ground.id != named)
    if not grounds:
        party.update(crawl, who, order="guard", target="")
        _guard(crawl, who)
        return
    foe, ground = foes.attackers(crawl)[0], grounds[0]
    challenge = _trying(crawl, who, "makes a stand", foe, ground.approach or "endure", "fight")
    outcome = _roll(crawl, challenge, ("and holds", "and holds", "and is driven off"))
    if outcome != BAD:
        party.update(crawl, who, order="guard", target="")
        manoeuvres.take(crawl, ground)
        crawl.tell(f"The ground is yours: it {manoeuvres.worth(ground)}.", "good")
    _pay_for(crawl, challenge, foe, _LEVEL[outcome])


def _keep_back(crawl: Crawl, who: str) -> None:
    if not is_directed(crawl, who):
        crawl.rules.melee.take_place(crawl, who, None)


_DEEDS: dict[str, Callable[[Crawl, str], None]] = {
    "fight": _attack,
    "shoot": _attack,
    "guard": _guard,
    "help": _help,
    "tend": _tend,
    "hold": _hold,
}
