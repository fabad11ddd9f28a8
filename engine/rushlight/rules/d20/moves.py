"""What can be tried with enemies at hand, each as a challenge."""

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import arms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril
from rushlight.game.time import light
from rushlight.rules.d20 import figures, ground, stakes

OFF_GUARD = ("unaware", "asleep")
PARTING_BLOW, FOLLOWED = "a parting blow", "followed"


def targets(crawl: Crawl) -> list[Foe]:
    """One of each that differs: first whatever is about to merge, then the weakest in reach."""
    who = crawl.state.actor

    def urgency(foe: Foe) -> tuple[bool, bool, bool, int]:
        harmless = not crawl.world.profile(foe).attacks
        return not foe.toward, harmless, not ground.can_reach(crawl, foe, who), foe.stamina

    distinct: dict[object, Foe] = {}
    for foe in sorted(foes.hostile(crawl), key=urgency):
        distinct.setdefault((foe.enemy, foe.form, urgency(foe)), foe)
    return list(distinct.values())


def is_off_guard(crawl: Crawl, foe: Foe) -> bool:
    return crawl.state.stance in OFF_GUARD or bool(foe.dazed)


def damage_bonus(crawl: Crawl, foe: Foe, who: str) -> int:
    surprise = crawl.number("surprise_damage") * is_off_guard(crawl, foe)
    return (crawl.number("damage_dealt") + surprise) * (who == HERO)


def attack(crawl: Crawl, foe: Foe, weapon: Item) -> Challenge:
    who, name, missile = crawl.state.actor, foes.the(crawl, foe), arms.is_missile(weapon)
    edges = [("they are off guard", 1)] * is_off_guard(crawl, foe)
    if missile and ground.clinging(crawl, who):
        edges.append(("an enemy is close", -1))
    if missile and not (ground.is_lit(crawl, foe) or light.is_dark(crawl)):
        edges.append(("beyond your light", -1))
    dice = figures.damage_dice(crawl, weapon.damage)
    if "thrown" in weapon.tags:
        title = f"throw {weapon.the} ({dice}) at {name}"
    else:
        title = f"{'shoot' if missile else 'attack'} {name} ({weapon.title}, {dice})"
    return Challenge(
        "attack",
        capital(title) if who == HERO else f"{capital(party.name(crawl, who))}, {title}",
        "shoot" if missile else "fight",
        perils=(Peril(party.subject(crawl, who, "miss", "misses"), fail=True),),
        who=who,
        about=(foe.key, weapon.id),
        weapon=weapon.damage,
        edges=tuple(edges),
    )


def worth(crawl: Crawl, foe: Foe, weapon: Item) -> float:
    """The damage to expect from one attack."""
    challenge = attack(crawl, foe, weapon)
    hits = stakes.chance(crawl, challenge, stakes.reckon(crawl, challenge))
    damage = figures.mean(figures.damage_dice(crawl, weapon.damage))
    damage += damage_bonus(crawl, foe, challenge.who)
    if figures.shrugs_off(crawl, foe, stakes.weapon_tags(crawl, challenge)):
        damage = crawl.formula("shrugged_damage", amount=round(damage))
    return float(hits) * damage


def usable(crawl: Crawl, foe: Foe) -> list[Item]:
    """The weapons that could reach it this turn, the best first and what would be lost last."""
    who = crawl.state.actor
    reach = ground.can_reach(crawl, foe, who)
    found = [item for item in arms.weapons(crawl, who) if reach or arms.is_missile(item)]
    return sorted(found, key=lambda item: ("thrown" in item.tags, -worth(crawl, foe, item)))


def _tier(crawl: Crawl, among: list[Foe]) -> int | None:
    return max((foes.tier(crawl, foe) for foe in among), default=None)


def keeping_quiet(crawl: Crawl, kind: str, title: str, *about: str) -> Challenge:
    ready = foes.attackers(crawl)
    return Challenge(
        kind,
        title,
        "sneak",
        _tier(crawl, ready),
        (Peril("You are seen", fail=True),) * bool(ready),
        about=about,
        edges=(("they are asleep", 1),) * (crawl.state.stance == "asleep"),
    )


def chasers(crawl: Crawl) -> list[Foe]:
    """The slow never give chase, and from far off only the fast do."""
    return [
        foe
        for foe in foes.attackers(crawl)
        if (speed := crawl.world.profile(foe).speed) == "fast"
        or (speed == "normal" and ground.distance(crawl, foe, HERO) != ground.FAR)
    ]


def in_the_way(crawl: Crawl, way: Way) -> Foe | None:
    """Who would get a parting blow: one that is close, or near if the party must run past it."""
    onward = way.to != crawl.state.came_from
    return next(
        (
            foe
            for foe in foes.attackers(crawl)
            if ground.closed_with(crawl, foe)
            or (onward and ground.distance(crawl, foe, HERO) == ground.NEAR)
        ),
        None,
    )


def leaving(crawl: Crawl, way: Way) -> Challenge:
    """Sneaking past, backing off or fleeing, by how things stand."""
    state, heading = crawl.state, way.direction
    back = way.to == state.came_from
    if state.stance in OFF_GUARD:
        if back:
            return Challenge("sneak", f"Slip back {heading}", "sneak", about=(heading,))
        return keeping_quiet(crawl, "sneak", f"Sneak {heading}", heading)
    perils, following = [], chasers(crawl)
    if foe := in_the_way(crawl, way):
        text = f"{capital(foes.the(crawl, foe))} strikes as you run"
        perils.append(Peril(text, tag=PARTING_BLOW))
    if following and not crawl.world.place(way.to).safe:
        perils.append(Peril("You are followed", tag=FOLLOWED))
    fast = any(crawl.world.profile(each).speed == "fast" for each in following)
    return Challenge(
        "flee",
        f"{'Back away' if back and state.stance == 'noticed' else 'Flee'} {heading}",
        "move",
        (_tier(crawl, foes.attackers(crawl)) or 0) + fast,
        tuple(perils),
        state.actor,
        about=(heading,),
    )


def listeners(crawl: Crawl) -> list[Foe]:
    return [foe for foe in foes.fighters(crawl) if crawl.world.profile(foe).talks]


def parley(crawl: Crawl) -> Challenge:
    tier = (_tier(crawl, listeners(crawl)) or 0) + (crawl.state.stance == "fighting")
    perils = (Peril("They will not listen", fail=True),)
    return Challenge("parley", "Talk your way out", "talk", tier, perils, crawl.state.actor)
