"""The hero's moves in a fight, each as a challenge: what it risks, and against what Tier."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril
from rushlight.game.time import light

if TYPE_CHECKING:
    from rushlight.rules.spotlight.ruleset import SpotlightRuleset


class Opposition(NamedTuple):
    """What the enemies here put against one exchange."""

    perils: tuple[Peril, ...] = ()
    tier: int | None = None
    toll: str = ""  # a damage table that cannot be avoided


def blow(crawl: Crawl, foe: Foe, deed: str = "hits") -> Peril:
    profile, victim = crawl.world.profile(foe), party.name(crawl, crawl.state.actor)
    text = f"{capital(foes.the(crawl, foe))} {deed} {victim}"
    return Peril(text, profile.damage, profile.condition, foe=foe.key)


def opposition(crawl: Crawl, first: Foe | None = None) -> Opposition:
    ready = foes.attackers(crawl)
    if not ready or crawl.state.stance == "asleep":
        return Opposition()
    lead, count = crawl.world.profile(ready[0]), len(ready)
    scale = (count >= crawl.number("group_size")) + (count >= crawl.number("horde_size"))
    tier = foes.tier(crawl, ready[0])
    tier += {"threats": scale, "tier": scale + (count > 1)}.get(lead.group, 0)
    if lead.group == "threats":
        striking = sorted(ready, key=lambda foe: foe != first)[
            : max(1, crawl.number("group_threats"))
        ]
    else:
        striking = ready[:1]
    toll = lead.damage if lead.group == "cost" and count > 1 else ""
    return Opposition(tuple(blow(crawl, foe) for foe in striking), tier, toll)


def best_weapon(crawl: Crawl, *, ranged: bool = False) -> Item | None:
    """The one that does most for this fighter, Skill included. Nothing is thrown away unasked."""

    options = [
        item
        for item in arms.weapons(crawl, crawl.state.actor)
        if "thrown" not in item.tags and ("ranged" in item.tags) == ranged
    ]
    return max(options, key=partial(_worth, crawl), default=None)


def _worth(crawl: Crawl, item: Item) -> float:
    approach = "shoot" if arms.is_missile(item) else "fight"
    trial = Challenge("attack", "", approach, who=crawl.state.actor, weapon=item.damage)
    rating = rules_of(crawl).rating(crawl, trial)
    return arms.mean_damage(crawl, item) + 2 * rating - bool(item.burns)


def first_weapon(crawl: Crawl, foe: Foe) -> Item:
    """What a bare `attack` uses: the best against this foe, but no shot that might hit a friend."""
    state = crawl.state
    clear = state.engaged in ("", state.actor)
    usual = gear.ARMOURS.index(foes.armour_against(crawl, foe, ()))

    def worth(item: Item) -> float:
        met = gear.ARMOURS.index(foes.armour_against(crawl, foe, arms.tags(crawl, item)))
        return _worth(crawl, item) + usual - met

    options = [
        item
        for item in arms.weapons(crawl, state.actor)
        if "thrown" not in item.tags and (clear or "ranged" not in item.tags)
    ]
    return max(options, key=worth, default=usual_weapon(crawl))


def usual_weapon(crawl: Crawl) -> Item:
    return best_weapon(crawl) or best_weapon(crawl, ranged=True) or arms.FISTS


def attack(crawl: Crawl, foe: Foe, weapon: Item) -> Challenge:
    state, profile = crawl.state, crawl.world.profile(foe)
    against, missile = opposition(crawl, foe), arms.is_missile(weapon)
    perils = against.perils
    if not foes.is_hostile(crawl, foe):
        perils = (blow(crawl, foe),) * profile.attacks
    if missile and state.stance != "fighting":
        perils = ()
    elif missile and perils and state.engaged not in ("", state.actor):
        friend = party.name(crawl, state.engaged)
        perils = (Peril(f"The shot hits {friend}", weapon.damage, victim=state.engaged),)
    if missile and (light.is_dark(crawl) or profile.speed == "fast"):
        perils += (Peril("The shot misses", fail=True),)
    surprise = crawl.number("surprise_bonus") * (state.stance in ("unaware", "asleep"))
    verb = "Throw" if "thrown" in weapon.tags else "Shoot" if missile else "Attack"
    name = foes.the(crawl, foe)
    title = (
        f"Throw {weapon.the} at {name}" if verb == "Throw" else f"{verb} {name} ({weapon.title})"
    )
    if against.toll and perils:
        title += ", taking some harm whatever happens"
    return Challenge(
        "attack",
        title,
        "shoot" if missile else "fight",
        against.tier if perils and against.tier is not None else foes.tier(crawl, foe),
        perils,
        state.actor,
        about=(foe.key, weapon.id),
        weapon=weapon.damage,
        edges=(("surprise", surprise),) * bool(surprise),
        effect=surprise,
        graded=True,
    )


def reaction(crawl: Crawl, how: str) -> Challenge:
    """`how` is `parry`, `dodge` or `block`."""
    foe = foes.get(crawl, crawl.state.attacker)
    assert foe
    weapon = usual_weapon(crawl)
    return Challenge(
        "react",
        f"Parry ({weapon.title})" if how == "parry" else capital(how),
        {"parry": "fight", "dodge": "move", "block": "endure"}[how],
        opposition(crawl).tier,
        (blow(crawl, foe),),
        crawl.state.actor,
        about=(foe.key, weapon.id),
        weapon=weapon.damage if how == "parry" else "",
        edges=(("shield", 1),) * (how == "block"),
    )


def leaving(crawl: Crawl, way: Way) -> Challenge:
    """Sneaking past, backing off or fleeing, by how things stand."""
    state, ready = crawl.state, foes.attackers(crawl)
    back, heading = way.to == state.came_from, way.direction
    tier = foes.tier(crawl, ready[0]) if ready else None
    if state.stance in ("unaware", "asleep"):
        perils = (Peril("You are seen", fail=True),) * (bool(ready) and not back)
        edges = (("they are off guard", crawl.number("surprise_bonus")),) * (
            state.stance == "asleep"
        )
        title = f"{'Slip back' if back else 'Sneak'} {heading}"
        return Challenge("sneak", title, "sneak", tier, perils, about=(heading,), edges=edges)
    withdrawing = back and state.stance == "noticed"
    parting = foes.get(crawl, state.attacker) or next(iter(ready), None)
    threats = (
        [blow(crawl, parting, "gets in a parting blow at")] if parting and not withdrawing else []
    )
    speeds = [crawl.world.profile(foe).speed for foe in chasers(crawl)]
    if speeds and not crawl.world.place(way.to).safe:
        threats.append(Peril("You are followed", tag="followed"))
    return Challenge(
        "flee",
        f"{'Back away' if withdrawing else 'Flee'} {heading}",
        "move",
        None if tier is None else tier + ("fast" in speeds),
        tuple(threats),
        state.actor,
        about=(heading,),
    )


def chasers(crawl: Crawl) -> list[Foe]:
    return [foe for foe in foes.attackers(crawl) if crawl.world.profile(foe).speed != "slow"]


def listeners(crawl: Crawl) -> list[Foe]:
    """Those who can be reasoned with."""
    return [foe for foe in foes.fighters(crawl) if crawl.world.profile(foe).talks]


def parley(crawl: Crawl) -> Challenge:
    fighting = crawl.state.stance == "fighting"
    perils = (Peril("They will not listen", fail=True), *opposition(crawl).perils[: int(fighting)])
    tier = max(foes.tier(crawl, foe) for foe in listeners(crawl)) + fighting
    return Challenge("parley", "Talk your way out", "talk", tier, perils, crawl.state.actor)


def scatter(crawl: Crawl, foe: Foe) -> Challenge:
    against = opposition(crawl)
    title = f"Scatter {foes.the(crawl, foe)}, to hold off the merging"
    return Challenge(
        "scatter", title, "force", against.tier, against.perils, crawl.state.actor, (foe.key,)
    )


def setup(crawl: Crawl, gain: str) -> Challenge:
    """`gain` is `dice`, `effect` or `risk`. It is done in whatever way the actor does best."""
    against, who, rules = opposition(crawl), crawl.state.actor, rules_of(crawl)
    what = {"dice": "+1d", "effect": "+1 effect", "risk": "-1 risk"}[gain]
    ally = "an ally" if who == HERO else "you"
    options = [
        Challenge(
            "setup",
            f"Set {ally} up for {what}",
            how,
            against.tier,
            against.perils[:1],
            who,
            (gain,),
        )
        for how in ("move", "fight", "talk", "sneak", "shoot")
    ]
    return max(options, key=lambda challenge: rules.rating(crawl, challenge))


def rules_of(crawl: Crawl) -> "SpotlightRuleset":
    return cast("SpotlightRuleset", crawl.rules)
