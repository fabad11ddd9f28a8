"""How each companion stands: their order, their health, and whose blows fall on whom."""

from msgspec import Struct

from rushlight.content.effects import Heal
from rushlight.content.pack import Spell
from rushlight.content.text import capital
from rushlight.content.things import Item, Remark
from rushlight.game.hero import party
from rushlight.game.items import arms, hands
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Meter
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.time import light

DOING = {
    "fight": "fighting",
    "shoot": "shooting",
    "guard": "guarding you",
    "help": "making openings",
    "tend": "tending the hurt",
    "back": "keeping back",
    "hold": "taking the ground",
    "await": "waiting on your word",
}
"""The standing orders."""
_IN_REACH = ("fight", "guard", "help", "hold", "await")


class Standing(Struct, frozen=True):
    """A companion, as a frame shows them."""

    id: str
    name: str
    health: Meter | None
    """A hireling has none."""
    order: str
    doing: str
    """The order in words, or what keeps them from it."""
    down: bool
    gear: tuple[str, ...]
    """The names of what they have been given."""
    conditions: tuple[str, ...]


def is_up(crawl: Crawl, who: str) -> bool:
    return any(each.id == who for each in party.companions(crawl))


def is_badly_hurt(crawl: Crawl, who: str) -> bool:
    health = crawl.rules.heroes.health(crawl, who)
    left = (health.max or 0) - health.value if health.fills else health.value
    return 2 * left <= (health.max or 0)


def bears_light(crawl: Crawl, who: str) -> bool:
    return bool(light.in_hand(crawl)) and hands.bearer(crawl) == who


def bow(crawl: Crawl, who: str) -> Item | None:
    bows = [item for item in arms.weapons(crawl, who) if "ranged" in item.tags]
    return max(bows, key=lambda item: arms.mean_damage(crawl, item), default=None)


def patient(crawl: Crawl, who: str) -> str:
    """The fallen first. Each can be patched up once in a fight."""
    everyone = (HERO, *(id for id in crawl.state.party if not crawl.world.companions[id].hireling))
    done = party.member(crawl, who).tended
    hurt = [each for each in everyone if each not in done and is_badly_hurt(crawl, each)]
    return min(hurt, key=lambda each: not crawl.rules.harm.is_down(crawl, each), default="")


def cast_on(crawl: Crawl, spell: Spell, named: str) -> str:
    """The one of the party whom a healing spell names, if it names one."""
    if named not in (HERO, *crawl.state.party):
        return ""
    if not any(isinstance(effect, Heal) for effect in spell.do):
        if named == HERO and spell.target != "enemy":
            return ""
        raise Refused(f"{spell.title} is not for casting on {party.name(crawl, named)}.")
    if not crawl.rules.harm.is_hurt(crawl, named):
        raise Refused(f"{party.subject(crawl, named, 'are', 'is')} not hurt.")
    return named


def usual_order(crawl: Crawl, who: str) -> str:
    """What they do until they are told otherwise. Left to themselves, they do not die for you."""
    companion = crawl.world.companions[who]
    ratings = companion.ratings
    if companion.hireling:
        return "back"
    if companion.order:
        order: str = companion.order
    elif "healer" in companion.tags and (patient(crawl, who) or not ratings.get("fight")):
        order = "tend"
    elif bow(crawl, who) and ratings.get("shoot", 0) >= ratings.get("fight", 0):
        order = "shoot"
    else:
        order = "fight" if ratings.get("fight") else "help" if ratings else "back"
    wary = order in _IN_REACH and order != "await" and not companion.steadfast
    return "back" if wary and is_badly_hurt(crawl, who) else order


def order(crawl: Crawl, who: str) -> str:
    given = party.member(crawl, who).order or usual_order(crawl, who)
    return "back" if given == "shoot" and not bow(crawl, who) else given


def in_reach(crawl: Crawl) -> list[str]:
    """The companions whom an enemy could lay hands on."""
    return [each.id for each in party.companions(crawl) if order(crawl, each.id) in _IN_REACH]


def guard(crawl: Crawl) -> str:
    return next((who for who in in_reach(crawl) if order(crawl, who) == "guard"), "")


def victim(crawl: Crawl, who: str) -> str:
    """Who takes a blow that is meant for a companion."""
    covered = party.member(crawl, who).protected and not crawl.rules.harm.is_down(crawl)
    return HERO if covered else who


def takes_blow(crawl: Crawl, who: str, foe: Foe, foremost: Foe) -> str:
    """Who takes this enemy's attack on one of the party. A guard keeps off only the foremost."""
    if who != HERO:
        return victim(crawl, who)
    return (foe.key == foremost.key and guard(crawl)) or HERO


def remark(crawl: Crawl, who: str, moment: Remark) -> None:
    if said := crawl.world.companions[who].remarks.get(moment):
        crawl.tell(crawl.prose(said, Scope(crawl, who)))


def doing(crawl: Crawl, who: str) -> str:
    member = party.member(crawl, who)
    if not (crawl.world.companions[who].hireling or is_up(crawl, who)):
        return "down"
    if member.post:
        return "to wait here"
    return DOING[order(crawl, who)] + ", under your protection" * member.protected


def standing(crawl: Crawl, who: str) -> Standing:
    companion, items = crawl.world.companions[who], crawl.world.items
    return Standing(
        who,
        capital(companion.title),
        None if companion.hireling else crawl.rules.heroes.health(crawl, who),
        order(crawl, who),
        doing(crawl, who),
        not (companion.hireling or is_up(crawl, who)),
        tuple(items[id].title for id in party.member(crawl, who).kit),
        tuple(condition.title for condition in crawl.traits.conditions(who)),
    )


def words(crawl: Crawl, who: str) -> str:
    """`Stamina 9/12, fighting; spear, light armour; fight 2`."""
    now, companion = standing(crawl, who), crawl.world.companions[who]
    good_at = ", ".join(f"{approach} {n}" for approach, n in companion.ratings.items())
    carrying = f"carrying {', '.join(now.gear)}" if now.gear else ""
    if companion.hireling:
        return "; ".join(filter(None, (good_at, carrying)))
    vitals = ", ".join(
        str(m) for m in crawl.rules.heroes.vitals(crawl, who) if m.value or m == now.health
    )
    state = ", ".join((vitals, *now.conditions, now.doing))
    return "; ".join(filter(None, (state, arms.outfit(crawl, who), carrying, good_at)))


def rows(crawl: Crawl) -> list[tuple[str, str]]:
    """For the sheet: those with the hero, those elsewhere, and those who are lost."""
    state, world, found = crawl.state, crawl.world, []
    for who in state.party:
        role = "Hireling" if world.companions[who].hireling else "Companion"
        found.append((role, f"{party.name(crawl, who)}: {words(crawl, who)}"))
    for who, member in sorted(state.company.items()):
        if who not in state.party and (said := whereabouts(crawl, who)):
            found.append(("Lost" if member.fate else "Away", f"{party.name(crawl, who)}, {said}"))
    return found


def whereabouts(crawl: Crawl, who: str) -> str:
    """Of one who is not with the hero."""
    member = party.member(crawl, who)
    return f"waiting at {crawl.world.place(member.post).room.title}" if member.post else member.fate
