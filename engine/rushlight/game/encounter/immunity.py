"""Enemies that nothing harms while a test holds. The test may ask which weapon it is."""

from collections.abc import Iterable

from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.encounter import foes
from rushlight.game.items import arms
from rushlight.game.kernel import triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Foe


def is_immune(crawl: Crawl, foe: Foe, weapon: str = "") -> bool:
    if (test := crawl.world.enemies[foe.enemy].immune) is None:
        return False
    scope = Scope(crawl, crawl.state.actor, foe.key)
    scope.foe, scope.item = foe, weapon
    return bool(test.evaluate(scope))


def biting(crawl: Crawl, foe: Foe, weapons: Iterable[Item]) -> list[Item]:
    return [each for each in weapons if not is_immune(crawl, foe, each.id)]


def can_be_harmed(crawl: Crawl, foe: Foe) -> bool:
    """By anything that the one whose turn it is could fight with."""
    if crawl.world.enemies[foe.enemy].immune is None:
        return True
    return bool(biting(crawl, foe, arms.weapons(crawl, crawl.state.actor)))


def weapon_for(crawl: Crawl, foe: Foe) -> str:
    """One that harms it, where it matters which."""
    weapons = arms.weapons(crawl, crawl.state.actor) if is_immune(crawl, foe) else ()
    return next((each.id for each in biting(crawl, foe, weapons) if each is not arms.FISTS), "")


def turns_aside(crawl: Crawl, foe: Foe, blow: Blow | None) -> bool:
    """Says whether it does. The blow has still landed, so its triggers run."""
    enemy = crawl.world.enemies[foe.enemy]
    if enemy.immune is None:
        return False
    who, weapon = (blow.who, blow.weapon) if blow else (crawl.state.actor, "")
    # What starts with the fight is in time for its first blow.
    triggers.fight_begins(crawl)
    if not (foes.get(crawl, foe.key) and is_immune(crawl, foe, weapon)):
        return False
    told = crawl.prose(enemy.unharmed) or f"{capital(foes.the(crawl, foe))} is unharmed."
    crawl.tell(told, "foe")
    if blow:
        triggers.party_hits(crawl, foe, 0, who, weapon)
    triggers.foe_is_struck(crawl, foe, 0, who, weapon)
    return True
