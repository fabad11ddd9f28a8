"""Where everyone stands: the marching order, close, near and far, and how far the light shows.

The party keeps together, so each enemy is far from it, near it, or close to one of its members.
"""

from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with, remembered
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.time import light
from rushlight.rules.d20.figures import DISTANCES

CLOSE, NEAR, FAR = DISTANCES


@kept_with("party")
def fighters(crawl: Crawl) -> list[str]:
    """Those of the party who take turns, as they sit round the table."""
    return [HERO, *(id for id in crawl.state.party if not crawl.world.companions[id].hireling)]


@remembered
def marching_order(crawl: Crawl) -> list[str]:
    """Those on their feet, the leader first. Newcomers bring up the rear."""
    everyone, chosen = fighters(crawl), str(crawl.state.rulings.get("march", "")).split()
    ordered = dict.fromkeys([*(who for who in chosen if who in everyone), *everyone])
    return [who for who in ordered if not crawl.rules.harm.is_down(crawl, who)]


def closed_with(crawl: Crawl, foe: Foe) -> str:
    """Whom it is close to, if anyone who is still standing."""
    who = str(crawl.state.rulings.get(f"fight.close.{foe.key}", ""))
    return who if who and crawl.stat("hp", who) > 0 else ""


def distance(crawl: Crawl, foe: Foe, who: str) -> str:
    if closed_with(crawl, foe) == who:
        return CLOSE
    return FAR if f"fight.far.{foe.key}" in crawl.state.rulings else NEAR


def put(crawl: Crawl, foe: Foe, where: str, who: str = HERO) -> None:
    rulings = crawl.state.rulings
    rulings.discard(f"fight.close.{foe.key}")
    rulings.discard(f"fight.far.{foe.key}")
    if where != NEAR:
        rulings[f"fight.{where}.{foe.key}"] = who


@remembered
def pressing(crawl: Crawl, who: str) -> list[Foe]:
    """The enemies that are close to someone, and fit to strike."""
    return [foe for foe in foes.attackers(crawl) if closed_with(crawl, foe) == who]


def has_moved(crawl: Crawl) -> bool:
    """Whether this turn's free move is spent."""
    return "fight.moved" in crawl.state.rulings


def clinging(crawl: Crawl, who: str) -> list[Foe]:
    """Those that would still be close after the move that is left. The fast keep pace."""
    return [
        foe
        for foe in pressing(crawl, who)
        if has_moved(crawl) or crawl.world.profile(foe).speed == "fast"
    ]


def step_back(crawl: Crawl, who: str) -> None:
    for foe in foes.here(crawl):
        if closed_with(crawl, foe) == who and crawl.world.profile(foe).speed != "fast":
            put(crawl, foe, NEAR)
    crawl.state.rulings[f"fight.back.{who}"] = 1


def can_reach(crawl: Crawl, foe: Foe, who: str) -> bool:
    """Whether a blow could land this turn."""
    gap = distance(crawl, foe, who)
    return gap == CLOSE or (gap == NEAR and not has_moved(crawl))


@remembered
def light_reach(crawl: Crawl) -> str:
    """The furthest that the party can see, or nothing in total darkness."""
    state, tags = crawl.state, crawl.traits.tags()
    if light.needs_no_light(crawl) or "darksight" in tags:
        return FAR
    here = [flame.item for flame in state.flames if flame.room in ("", state.room)]
    reaches = [crawl.lookup("light_reach", id, NEAR) for id in here]
    if "glow" in tags:
        reaches.append(NEAR)
    return next((each for each in reversed(DISTANCES) if each in reaches), "")


def is_lit(crawl: Crawl, foe: Foe) -> bool:
    reach = light_reach(crawl)
    gap = CLOSE if closed_with(crawl, foe) else distance(crawl, foe, HERO)
    return bool(reach) and DISTANCES.index(gap) <= DISTANCES.index(reach)
