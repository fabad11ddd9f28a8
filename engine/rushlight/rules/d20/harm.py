"""Damage dice, critical hits, and losing and regaining HP."""

from fractions import Fraction
from typing import NamedTuple

from rushlight.content.text import counted
from rushlight.dice.notation import Dice
from rushlight.dice.odds import percent, totals
from rushlight.game.encounter import foes, immunity, wounds
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.ruleset import Blow, Preview
from rushlight.game.kernel.state import HERO, LEVELS, STANDARD, Challenge, Foe, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, rulebook
from rushlight.rules.d20 import figures, luck, scores

registry = Registry()

DAMAGE = "damage"
"""The kind of challenge that stands for a weapon's damage roll, while luck may change it."""
WITH = "with:"
"""Among the tags of a blow, this comes before the weapon's id."""


class Damage(NamedTuple):
    loss: int
    working: str


def _by_level(crawl: Crawl, level: int) -> int:
    return crawl.lookup("damage_by_level", LEVELS[level], 0)


def words(crawl: Crawl, table: str, level: int = STANDARD) -> str:
    shift = _by_level(crawl, level)
    return f"{figures.damage_dice(crawl, table)}{f'{shift:+}' if shift else ''} damage"


def worst(crawl: Crawl, table: str, level: int) -> int:
    return figures.damage_dice(crawl, table).highest + _by_level(crawl, level)


def _roll(crawl: Crawl, dice: Dice, bonus: int, *, critical: bool, against: bool) -> Damage:
    """A critical works on the dice alone, and what is added is added once."""

    def throw() -> tuple[int, str]:
        purpose = "harm" if against else "damage"
        total, faces = dice.roll(lambda n, sides: crawl.roll(purpose, n, sides, against))
        return total - dice.bonus, shown(faces)

    rolled, working = throw()
    if critical:
        again = 0
        if ("input", "again") in crawl.pack.formulas["critical_damage"].names:
            again, more = throw()
            working += f" {more}"
        maximum = dice.highest - dice.bonus
        rolled = crawl.formula("critical_damage", rolled=rolled, again=again, maximum=maximum)
        working += " critical"
    loss = max(1, rolled + dice.bonus + bonus)
    return Damage(loss, f"Damage, {dice}: {working}{f' {bonus:+}' if bonus else ''} = {loss}.")


def figures_at(crawl: Crawl, table: str, level: int) -> str:
    bonus = _by_level(crawl, level)
    return f"{figures.damage_dice(crawl, table)}{f'{bonus:+}' if bonus else ''}"


def harm(crawl: Crawl, who: str, table: str, level: int, cause: str) -> None:
    hurt(crawl, who, figures.damage_dice(crawl, table), cause, level=level)


def hurt(
    crawl: Crawl, who: str, dice: Dice, cause: str, *, level: int = STANDARD, critical: bool = False
) -> None:
    if rulebook.perform(crawl, "suffer-harm", who, level=level).stopped:
        return
    was_up = crawl.stat("hp", who) > 0
    bonus = _by_level(crawl, level) + crawl.number("damage_taken") * (who == HERO)
    damage = _roll(crawl, dice, bonus, critical=critical, against=True)
    if (loss := triggers.lessened(crawl, who, damage.loss, cause)) < damage.loss:
        damage = Damage(loss, f"{damage.working[:-1]}, cut to {loss}.")
    party.shift_stat(crawl, "hp", -damage.loss, who)
    left = f"{crawl.stat('hp', who)} of {crawl.stat('max_hp', who)} HP"
    crawl.tell(f"{damage.working} {party.subject(crawl, who, 'have', 'has')} {left}.", "roll")
    if loss:
        party.harmed(crawl, who, loss, cause)
    if who != HERO and was_up and crawl.stat("hp", who) <= 0:
        start_dying(crawl, who)


def start_dying(crawl: Crawl, who: str) -> None:
    crawl.tell(f"{party.subject(crawl, who, 'go', 'goes')} down, dying.", "bad")
    timer = max(1, crawl.formula("death_timer", who, rating=scores.modifier(crawl, "con", who)))
    crawl.state.rulings[f"dying.{who}"] = timer
    crawl.state.rulings[f"counted.{who}"] = crawl.state.round
    crawl.tell(f"{party.subject(crawl, who, 'have', 'has')} {counted(timer, 'round')} to live.")


def stop_dying(crawl: Crawl, who: str) -> None:
    crawl.state.rulings.discard(f"dying.{who}")
    crawl.state.rulings.discard(f"counted.{who}")


def heal(crawl: Crawl, who: str, stamina: int) -> None:
    party.change_stat(crawl, "hp", stamina, who)
    if crawl.stat("hp", who) > 0:
        stop_dying(crawl, who)


def strike(
    crawl: Crawl,
    foe: Foe,
    tables: tuple[str, ...],
    effect: int,
    tags: tuple[str, ...],
    critical: bool = False,
    blow: Blow | None = None,
) -> None:
    """Damage that needs no attack roll, such as a spell's."""
    dice = figures.damage_dice(crawl, tables[0])
    damage = _roll(crawl, dice, _by_level(crawl, effect), critical=critical, against=False)
    crawl.tell(damage.working, "roll")
    _wound(crawl, foe, damage.loss, tags, blow, effect)


def _wound(
    crawl: Crawl,
    foe: Foe,
    loss: int,
    tags: tuple[str, ...],
    blow: Blow | None,
    level: int = STANDARD,
) -> None:
    if figures.shrugs_off(crawl, foe, tags):
        loss = max(0, crawl.formula("shrugged_damage", amount=loss))
        crawl.tell(f"The blow sinks in and does only {loss}.")
    who = blow.who if blow else crawl.state.actor
    wounds.wound(crawl, foe, loss, blow)
    rulebook.perform(crawl, "deal-damage", who, foe.key, amount=loss, level=level)


@registry.step("weapon_hits")
class WeaponHits(Step, frozen=True):
    """Luck is offered for a roll in the lowest quarter that leaves the enemy standing.

    `how` is `critical`, or `rerolled` if luck has had its turn already, or empty.
    """

    who: str
    key: str
    table: str
    bonus: str
    how: str
    tags: tuple[str, ...] = ()

    def run(self, crawl: Crawl) -> None:
        blow = Blow(self.who, _weapon_among(self.tags))
        if not (foe := foes.get(crawl, self.key)) or immunity.turns_aside(crawl, foe, blow):
            return
        challenge = Challenge(
            DAMAGE,
            "Damage",
            "fight",
            who=self.who,
            about=(self.key, self.how, *self.tags),
            weapon=self.table,
            effect=int(self.bonus),
        )
        loss, dice = roll_blow(crawl, challenge).loss, figures.damage_dice(crawl, self.table)
        feeble = (loss - challenge.effect - dice.lowest + 1) * 4 <= dice.highest - dice.lowest + 1
        may_reroll = not self.how and luck.is_worth_asking(crawl, self.who, advised=False)
        if feeble and loss < foe.stamina and may_reroll and foes.fighters(crawl):
            crawl.state.challenge, crawl.state.roll = challenge, Roll(effect=loss)
            crawl.ask("resist")
        else:
            land_blow(crawl, challenge, loss)


def roll_blow(crawl: Crawl, challenge: Challenge) -> Damage:
    dice = figures.damage_dice(crawl, challenge.weapon)
    critical = challenge.about[1] == "critical"
    damage = _roll(crawl, dice, challenge.effect, critical=critical, against=False)
    crawl.tell(damage.working, "roll")
    crawl.state.why += f"\n{damage.working}"
    return damage


def land_blow(crawl: Crawl, challenge: Challenge, loss: int) -> None:
    crawl.state.challenge = crawl.state.roll = None
    if foe := foes.get(crawl, challenge.about[0]):
        tags = challenge.about[2:]
        _wound(crawl, foe, loss, tags, Blow(challenge.who, _weapon_among(tags)))


def _weapon_among(tags: tuple[str, ...]) -> str:
    return next((tag.removeprefix(WITH) for tag in tags if tag.startswith(WITH)), "")


def preview_reroll(crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview:
    chances = totals(figures.damage_dice(crawl, challenge.weapon)).items()
    better = sum((p for total, p in chances if total + challenge.effect > roll.effect), Fraction())
    return Preview(f"{percent(better)} do better", attempts.pass_or_fail(better), ())
