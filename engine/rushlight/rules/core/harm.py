"""Damage tables, armour and shields."""

from itertools import zip_longest

from rushlight.content.text import capital
from rushlight.dice import notation
from rushlight.game.encounter import foes, wounds
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel import triggers
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import HERO, LEVELS, Foe
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import rulebook

_Modifiers = list[tuple[str, int]]
_D6 = notation.parse("d6")


def _dice(crawl: Crawl) -> notation.Dice:
    return crawl.pack.actions["damage"].dice or _D6


def _armour(crawl: Crawl, armour: str) -> tuple[str, int]:
    return armour + (" armour" if armour != "unarmoured" else ""), crawl.lookup("armour", armour, 0)


def _level(crawl: Crawl, level: int) -> tuple[str, int]:
    return LEVELS[level], crawl.lookup("damage_by_level", LEVELS[level], 0)


def _protection(crawl: Crawl, who: str, level: int) -> _Modifiers:
    return [
        _level(crawl, level),
        _armour(crawl, gear.armour(crawl, who)),
        ("shield", crawl.number("shield") * gear.has_shield(crawl, who)),
        ("warded", crawl.number("damage_taken") * (who == HERO)),
    ]


def from_table(crawl: Crawl, table: str, result: int) -> int:
    losses = crawl.world.damage[table]
    return losses[max(1, min(len(losses), result)) - 1]


@kept_with_kit
def possible(crawl: Crawl, who: str, table: str, level: int) -> list[int]:
    """The Stamina that each result of the damage roll would cost."""
    dice, shift = _dice(crawl), sum(n for _, n in _protection(crawl, who, level))
    results = range(dice.lowest, min(dice.highest, dice.lowest + 20) + 1)
    return [from_table(crawl, table, result + shift) for result in results]


def _roll(
    crawl: Crawl, table: str, modifiers: _Modifiers, name: str = "", *, against: bool = False
) -> tuple[int, str]:
    """The Stamina lost, and the working."""
    purpose = "harm" if against else "damage"
    total, faces = _dice(crawl).roll(lambda n, sides: crawl.roll(purpose, n, sides, against))
    working = " ".join([name, shown(faces), *(f"{n:+} {why}" for why, n in modifiers if n)]).strip()
    return from_table(crawl, table, total + sum(n for _, n in modifiers)), working


def hurt(crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
    if rulebook.perform(crawl, "suffer-harm", who, level=level).stopped:
        return
    rolled, working = _roll(crawl, table, _protection(crawl, who, level), against=True)
    if (loss := triggers.lessened(crawl, who, rolled, cause)) < rolled:
        working += f", {rolled} cut to {loss}"
    party.shift_stat(crawl, "stamina", -loss, who)
    crawl.state.rulings.discard(f"treated.{who}")
    left = f"{crawl.stat('stamina', who)} left"
    crawl.tell(
        f"Damage {working}: {party.subject(crawl, who, 'lose')} {loss} Stamina ({left}).", "roll"
    )
    if who != HERO and not crawl.stat("stamina", who):
        crawl.tell(f"{party.subject(crawl, who, 'go', 'goes')} down.", "bad")
    if loss or not rolled:
        party.harmed(crawl, who, loss, cause)


def strike(
    crawl: Crawl,
    foe: Foe,
    tables: tuple[str, ...],
    effect: int,
    tags: tuple[str, ...],
    critical: bool = False,
    blow: Blow | None = None,
) -> None:
    modifiers = [
        _level(crawl, effect),
        _armour(crawl, foes.armour_against(crawl, foe, tags)),
        ("prowess", crawl.number("damage_dealt") * (crawl.state.actor == HERO)),
    ]
    names = [weapon.title for weapon in arms.used(crawl, blow.who, blow.weapon)] if blow else []
    rolls = [
        (*_roll(crawl, table, modifiers, name), table)
        for table, name in zip_longest(tables, names[: len(tables)], fillvalue="")
    ]
    loss, _, table = max(rolls, key=lambda each: each[0])
    working = " or ".join(each[1] for each in rolls)
    if critical:
        formula = crawl.pack.formulas["critical_damage"]
        again = 0
        if ("input", "again") in formula.names:
            again, more = _roll(crawl, table, modifiers)
            working += f", and {more}"
        maximum = max(crawl.world.damage[table])
        loss = max(0, crawl.formula("critical_damage", rolled=loss, again=again, maximum=maximum))
        working += ", critical"
    lead = "Damage," if names else "Damage"
    crawl.tell(f"{lead} {working}: {capital(foes.the(crawl, foe))} loses {loss}.", "roll")
    wounds.wound(crawl, foe, loss, blow)
    rulebook.perform(crawl, "deal-damage", crawl.state.actor, foe.key, amount=loss, level=effect)
