"""The six scores, and what follows from them: modifiers, training and AC."""

from rushlight.content.pack import Skill
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit, remembered
from rushlight.game.kernel.state import HERO

SCORES = ("str", "dex", "con", "int", "wis", "cha")


@remembered
def modifier(crawl: Crawl, var: str, who: str = HERO) -> int:
    """A var that is no score counts at its face value."""
    value = crawl.stat(var, who)
    return crawl.formula("modifier", who, rating=value) if var in SCORES else value


def score_for(crawl: Crawl, use: str, who: str = HERO, weapon: str = "") -> str:
    """`use` is an approach or a kind of magic."""
    usual = crawl.lookup("score", use, "int")
    finesse = crawl.lookup("finesse", weapon, usual) if use == "fight" else usual
    return max(usual, finesse, key=lambda score: crawl.stat(score, who))


@kept_with_kit
def training(crawl: Crawl, approach: str, weapon: str = "") -> Skill | None:
    """The hero's best that applies."""
    known = crawl.state.skills
    fitting = [
        skill
        for id in sorted(known)
        if approach in (skill := crawl.pack.skills[id]).approaches
        and (not skill.weapons or not weapon or weapon in skill.weapons)
    ]
    return max(fitting, key=lambda skill: known[skill.id], default=None)


def armour_class(crawl: Crawl, who: str = HERO) -> int:
    armour = gear.armour(crawl, who)
    dex = min(modifier(crawl, "dex", who), crawl.lookup("dex_limit", armour, 0))
    shield = crawl.number("shield_ac") * gear.has_shield(crawl, who)
    own = crawl.number("ac_bonus") * (who == HERO)
    return crawl.lookup("armour_class", armour, 10) + dex + shield + own


def vigour(crawl: Crawl, who: str = HERO) -> float:
    """The share of their HP that is left."""
    return crawl.stat("hp", who) / max(1, crawl.stat("max_hp", who))
