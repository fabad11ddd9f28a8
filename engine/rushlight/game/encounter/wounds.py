"""Wounding an enemy, and what its defeat leaves behind."""

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.encounter import foes, forms, intents
from rushlight.game.items import arms, gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import SPENT, Foe
from rushlight.game.time import light


def wound(crawl: Crawl, foe: Foe, amount: int, blow: Blow | None = None) -> None:
    """Takes Stamina from a foe here, which may change its form or defeat it."""
    if amount >= foe.stamina > 1 and _only_splashes(crawl, foe):
        amount = foe.stamina - 1
    crawl.emit(events.Wounded(foe.enemy, amount))
    triggers.fight_begins(crawl)
    if not (present := foes.get(crawl, foe.key)):
        return
    foe, who = present, blow.who if blow else crawl.state.actor
    if amount >= foe.stamina:
        _fell(crawl, foe)
    else:
        _weaken(crawl, foe, amount)
        if foe.intent and intents.interrupt(crawl, foe.key, amount, _tags_of(crawl, blow)):
            foe = structs.replace(foe, intent=SPENT)
    if blow:
        triggers.party_hits(crawl, foe, amount, who, blow.weapon)
    triggers.foe_is_struck(crawl, foe, amount, who, blow.weapon if blow else "")
    if amount >= foe.stamina:
        _leave_remains(crawl, foe, who)


def _only_splashes(crawl: Crawl, foe: Foe) -> bool:
    """While it has kin to merge with, no single blow takes it from its own shape to nothing."""
    shapes = crawl.world.enemies[foe.enemy].forms.values()
    if foe.form or crawl.adventure.adventure.format == 1 or not any(each.merges for each in shapes):
        return False
    return any(other.enemy == foe.enemy and other.key != foe.key for other in foes.here(crawl))


def _tags_of(crawl: Crawl, blow: Blow | None) -> tuple[str, ...]:
    return arms.tags(crawl, crawl.world.items[blow.weapon]) if blow and blow.weapon else ()


def _weaken(crawl: Crawl, foe: Foe, amount: int) -> None:
    foe = foes.update(crawl, foe, stamina=foe.stamina - amount)
    crawl.tell(f"{capital(foes.the(crawl, foe))}: {crawl.rules.wording.health(crawl, foe)}.", "foe")
    forms.reshape(crawl, foe)


def _fell(crawl: Crawl, foe: Foe) -> None:
    crawl.tell(f"{capital(foes.the(crawl, foe))} is defeated.", "good")
    foes.remove(crawl, [foe])
    _count_slain(crawl, foe)


def _count_slain(crawl: Crawl, foe: Foe) -> None:
    crawl.state.slain.add(foe.enemy)
    crawl.emit(events.Defeated(foe.enemy))


def count_defeated(crawl: Crawl, foe: Foe) -> None:
    """It has run, and leaves what an adventure needs from it."""
    _count_slain(crawl, foe)
    _leave_remains(crawl, foe, crawl.state.actor)


def _leave_remains(crawl: Crawl, foe: Foe, who: str) -> None:
    enemy = crawl.world.enemies[foe.enemy]
    if enemy.drops:
        gear.put_down(crawl, enemy.drops)
        if not light.is_dark(crawl):
            crawl.tell(f"Left behind: {gear.listed(crawl, enemy.drops)}.", "things")
    crawl.run(enemy.defeated)
    triggers.foe_is_defeated(crawl, foe, who)
