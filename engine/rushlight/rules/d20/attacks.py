"""Who can strike whom, with what weapon, and what an attack is worth."""

from operator import itemgetter

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import foes, immunity
from rushlight.game.hero import party
from rushlight.game.items import arms
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.registry import CLEAN
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril
from rushlight.game.time import light
from rushlight.rules.d20 import figures, ground, stakes


@remembered
def targets(crawl: Crawl) -> list[Foe]:
    """One of each that differs: first the weakest in reach, then whatever is about to merge."""
    who, hostile = crawl.state.actor, foes.hostile(crawl)
    if len(hostile) < 2:
        return hostile

    def urgency(foe: Foe) -> tuple[bool, bool, bool, bool, int]:
        harmless = not crawl.world.profile(foe).attacks
        far = not ground.can_reach(crawl, foe, who)
        futile = foes.is_baiting(crawl, foe) or not immunity.can_be_harmed(crawl, foe)
        return harmless, not foe.toward, far, futile, foe.stamina

    distinct: dict[object, Foe] = {}
    for rank, foe in sorted([(urgency(foe), foe) for foe in hostile], key=itemgetter(0)):
        distinct.setdefault((foe.enemy, foe.form, foe.intent, rank), foe)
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
        title = f"{'shoot' if missile else 'attack'} {name} ({arms.called(crawl, weapon)}, {dice})"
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


@remembered
def worth(crawl: Crawl, foe: Foe, challenge: Challenge) -> float:
    """The damage to expect from one attack."""
    if immunity.is_immune(crawl, foe, challenge.about[1]):
        return 0
    damage = figures.mean(figures.damage_dice(crawl, challenge.weapon))
    damage += damage_bonus(crawl, foe, challenge.who)
    if foe.form and figures.shrugs_off(crawl, foe, stakes.weapon_tags(crawl, challenge)):
        damage = crawl.formula("shrugged_damage", amount=round(damage))
    _, odds = stakes.likelihood(crawl, challenge, stakes.reckon(crawl, challenge, False))
    return odds[CLEAN] * damage


@remembered
def usable(crawl: Crawl, foe: Foe) -> list[tuple[Item, Challenge]]:
    """The weapons that could reach it this turn, the best first and what would be lost last."""
    who = crawl.state.actor
    reach = ground.can_reach(crawl, foe, who)
    found = [
        (item, attack(crawl, foe, item))
        for item in arms.weapons(crawl, who)
        if reach or arms.is_missile(item)
    ]
    wanted = {item.id for item in arms.preferred(crawl, who)}

    def rank(each: tuple[Item, Challenge]) -> tuple[bool, bool, float]:
        return "thrown" in each[0].tags, each[0].id not in wanted, -worth(crawl, foe, each[1])

    return sorted(found, key=rank) if found[1:] else found


@remembered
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
    return _in_the_way(crawl, way.to != crawl.state.came_from)


@remembered
def _in_the_way(crawl: Crawl, onward: bool) -> Foe | None:
    for foe in foes.attackers(crawl):
        if ground.closed_with(crawl, foe) or (
            onward and ground.distance(crawl, foe, HERO) == ground.NEAR
        ):
            return foe
    return None
