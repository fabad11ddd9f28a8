"""The stakes of an action roll, in words."""

from rushlight.content.text import capital
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import remembered
from rushlight.game.kernel.ruleset import Preview
from rushlight.game.kernel.state import LEVELS, Challenge, Roll
from rushlight.game.rolls import attempts
from rushlight.rules.blades import consequences, odds, stress
from rushlight.rules.blades.stakes import (
    ASSIST,
    PUSH_ON,
    Stakes,
    effect_matters,
    helper,
    pushes,
    reckon,
)


def chances(crawl: Crawl, stakes: Stakes) -> odds.Chances:
    own = odds.chances(crawl.pack, stakes.pool, stakes.bonus)
    if not stakes.team:
        return own
    return odds.best_of([own, *(odds.chances(crawl.pack, pool, 0) for _, pool in stakes.team)])


def pool_words(crawl: Crawl, stakes: Stakes) -> str:
    parts = [f"{stakes.action} {stakes.rating}", attempts.reasons(stakes.bonuses)]
    if stakes.bonus_dice > (most := crawl.number("max_bonus_dice")):
        parts.append(f"of which {most} count")
    parts.append(attempts.reasons(stakes.penalties))
    if stakes.pool <= 0:
        parts.append("so the lower of two dice")
    if stakes.bonus:
        parts.append(f"{stakes.bonus:+} to the result")
    return f"{max(0, stakes.pool)}d ({', '.join(filter(None, parts))})"


def position_words(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> str:
    """`risky/standard`."""
    return stakes.position + (
        f"/{LEVELS[stakes.effect]}" if effect_matters(crawl, challenge) else ""
    )


@remembered
def preview(crawl: Crawl, challenge: Challenge, roll: Roll) -> Preview:
    stakes = reckon(crawl, challenge, roll)
    said = f"{max(0, stakes.pool)}d {stakes.position}"
    if ASSIST in roll.options:
        said += f", helped by {party.name(crawl, helper(crawl, challenge))}"
    if paid := len(pushes(crawl, challenge, roll)):
        cost = paid * odds.price(crawl, "push-yourself", challenge.who)
        said += f", for {stress.cost_words(crawl, cost, challenge.who)}"
    chance = chances(crawl, stakes)
    return Preview(
        f"{said}; {chance.in_brief}", chance.odds, stakes.perils, stakes.levels, stakes.effect
    )


def _partial_words(crawl: Crawl, challenge: Challenge, stakes: Stakes) -> str:
    if challenge.kind == "react" and crawl.number("parry_levels"):
        partial = "softens the blow"
    elif all(peril.fail for peril in stakes.perils):
        partial = "has reduced effect" if effect_matters(crawl, challenge) else "is enough"
    elif any(peril.fail for peril in stakes.perils):
        partial = "brings all but the failure"
    else:
        return "Only a full success avoids this."
    return f"A bad outcome brings all of this. A partial success {partial}."


def describe(crawl: Crawl, challenge: Challenge, roll: Roll, stakes: Stakes) -> list[str]:
    steps = [f"{'worse' if n > 0 else 'better'} for {why}" for why, n in stakes.positions if n]
    terms = f"Position: {stakes.position}" + (f" ({', '.join(steps)})" if steps else "") + "."
    if effect_matters(crawl, challenge):
        shifts = attempts.reasons(stakes.effects)
        terms += f" Effect: {LEVELS[stakes.effect]}{f' ({shifts})' if shifts else ''}."
    lines = [attempts.heading(challenge), terms]
    for peril, level in zip(stakes.perils, stakes.levels, strict=True):
        cost = consequences.cost(crawl, peril, level, challenge.who) or "harmless"
        lines.append(f"  {capital(peril.text)}: {cost}")
    lines.append(_partial_words(crawl, challenge, stakes))
    if PUSH_ON in pushes(crawl, challenge, roll):
        lines.append("With severe harm and no help, you must push yourself to act at all.")
    lines.append(f"Dice: {pool_words(crawl, stakes)}.")
    lines.append(f"Odds: {chances(crawl, stakes).in_full}.")
    return lines
