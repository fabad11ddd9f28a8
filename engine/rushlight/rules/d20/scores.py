"""The six scores, and what follows from them: modifiers, training and AC."""

from rushlight.content.pack import Skill
from rushlight.game.items import gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit, kept_with_world
from rushlight.game.kernel.state import HERO

SCORES = ("str", "dex", "con", "int", "wis", "cha")


def modifier(crawl: Crawl, var: str, who: str = HERO) -> int:
    """A var that is no score counts at its face value."""
    value = crawl.stat(var, who)
    return crawl.formula("modifier", who, rating=value) if var in SCORES else value


def score_for(crawl: Crawl, use: str, who: str = HERO, weapon: str = "") -> str:
    """`use` is an approach or a kind of magic."""
    usual, finesse = _scores_for(crawl, use, weapon)
    is_better = finesse != usual and crawl.stat(finesse, who) > crawl.stat(usual, who)
    return finesse if is_better else usual


@kept_with_world
def _scores_for(crawl: Crawl, use: str, weapon: str) -> tuple[str, str]:
    usual = crawl.lookup("score", use, "int")
    return usual, crawl.lookup("finesse", weapon, usual) if use == "fight" else usual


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
    worn, dex_limit = _armour(crawl, who)
    return worn + min(modifier(crawl, "dex", who), dex_limit)


@kept_with_kit
def _armour(crawl: Crawl, who: str) -> tuple[int, int]:
    """The AC before DEX, and the most that DEX may add."""
    armour = gear.armour(crawl, who)
    shield = crawl.number("shield_ac") * gear.has_shield(crawl, who)
    own = crawl.number("ac_bonus") * (who == HERO)
    return crawl.lookup("armour_class", armour, 10) + shield + own, crawl.lookup(
        "dex_limit", armour, 0
    )


def vigour(crawl: Crawl, who: str = HERO) -> float:
    """The share of their HP that is left."""
    return crawl.stat("hp", who) / max(1, crawl.stat("max_hp", who))
