"""Wounding an enemy, and what its defeat leaves behind."""

from msgspec import structs

from rushlight.content.text import capital
from rushlight.game.encounter import foes, forms, immunity, intents
from rushlight.game.items import arms, gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import SPENT, Foe
from rushlight.game.time import light


def strike(
    crawl: Crawl,
    foe: Foe,
    tables: tuple[str, ...],
    effect: int,
    tags: tuple[str, ...],
    critical: bool = False,
    blow: Blow | None = None,
) -> None:
    """The ruleset works out the damage, from the weapons that the foe is not immune to."""
    if immunity.turns_aside(crawl, foe, blow):
        return
    if blow and tables[1:]:
        second = arms.used(crawl, blow.who, blow.weapon)[1:]
        tables = tables[: 1 + len(immunity.biting(crawl, foe, second))]
    crawl.rules.harm.strike(crawl, foe, tables, effect, tags, critical, blow)


def wound(crawl: Crawl, foe: Foe, amount: int, blow: Blow | None = None) -> None:
    """Takes Stamina from a foe here, which may change its form or defeat it."""
    if immunity.turns_aside(crawl, foe, blow):
        return
    if amount >= foe.stamina > 1 and _only_splashes(crawl, foe):
        amount = foe.stamina - 1
    crawl.emit(events.Wounded(foe.enemy, amount))
    triggers.fight_begins(crawl)
    if not (present := foes.get(crawl, foe.key)):
        return
    foe, who = present, blow.who if blow else crawl.state.actor
    name, fallen = capital(foes.the(crawl, foe)), amount >= foe.stamina
    if fallen:
        foes.remove(crawl, [foes.update(crawl, foe, loot=())])
        _count_slain(crawl, foe)
    else:
        _weaken(crawl, foe, amount)
        if foe.intent and intents.interrupt(crawl, foe.key, amount, _tags_of(crawl, blow)):
            foe = structs.replace(foe, intent=SPENT)
    room = crawl.state.room  # a trigger may move the hero
    if blow:
        triggers.party_hits(crawl, foe, amount, who, blow.weapon)
    triggers.foe_is_struck(crawl, foe, amount, who, blow.weapon if blow else "")
    if fallen:
        crawl.tell(f"{name} is defeated.", "good")
        foes.spill(crawl, foe.loot, room)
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


def _count_slain(crawl: Crawl, foe: Foe) -> None:
    crawl.state.slain.add(foe.enemy)
    crawl.emit(events.Defeated(foe.enemy))


def count_defeated(crawl: Crawl, foe: Foe) -> None:
    """It has run, and leaves what an adventure needs from it."""
    _count_slain(crawl, foe)
    _leave_remains(crawl, foe, crawl.state.actor)


def drive_off(crawl: Crawl, running: list[Foe]) -> None:
    """They are not defeated, but a key that one carried must not leave the game with it."""
    foes.rout(crawl, running)
    for foe in running if crawl.adventure.adventure.format > 1 else ():
        _leave_drops(crawl, foe)


def _leave_drops(crawl: Crawl, foe: Foe) -> None:
    if drops := crawl.world.enemies[foe.enemy].drops:
        gear.put_down(crawl, drops)
        if not light.is_dark(crawl):
            crawl.tell(f"Left behind: {gear.listed(crawl, drops)}.", "things")


def _leave_remains(crawl: Crawl, foe: Foe, who: str) -> None:
    _leave_drops(crawl, foe)
    crawl.run(crawl.world.enemies[foe.enemy].defeated)
    triggers.foe_is_defeated(crawl, foe, who)
