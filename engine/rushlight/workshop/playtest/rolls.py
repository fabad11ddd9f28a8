"""How the careful player answers the prompts before and after a roll."""

from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.time import clocks
from rushlight.play.frames import Frame
from rushlight.workshop.playtest import judgement
from rushlight.workshop.playtest.policy import chance, having, usual, vigour

_HARMS = (0, 2, 3.5, 5, 7)  # by level
_LUCK_KEPT = 2  # for the death roll
_STRESS_SPENT = 3  # past this, what is left is kept for resisting


def before(crawl: Crawl, frame: Frame) -> Choice:
    """Takes a companion's help, and pushes where the roll matters and it helps a lot."""
    plain, challenge = usual(frame), crawl.state.challenge
    if challenge is None:
        return plain
    grave = any(
        peril.fail or _is_fatal(crawl, peril.tick) or (peril.harm and vigour(frame) < 0.6)
        for peril in challenge.perils
    )
    for choice in frame.choices:
        if choice.command == "assist" and not _is_helped(crawl):
            return choice
    for push in (choice for choice in frame.choices if choice.command in ("push luck", "push")):
        gain = (chance(push) or 0) - (chance(plain) or 0)
        if "luck" in push.command:
            worth_it = gain >= 0.2 and crawl.stat("luck") > _LUCK_KEPT + 1
        else:
            worth_it = gain >= 0.15 and crawl.stat("stress") <= _STRESS_SPENT
        if grave and worth_it:
            return push
    return plain


def _is_helped(crawl: Crawl) -> bool:
    return crawl.state.roll is not None and "assist" in crawl.state.roll.options


def after(crawl: Crawl, frame: Frame) -> Choice:
    """The default knows what a wound is worth, but not that a clock can lose the adventure."""
    plain, challenge = usual(frame), crawl.state.challenge
    at_stake = [p.tick for p in challenge.perils if _is_fatal(crawl, p.tick)] if challenge else []
    options = having(frame.choices, "assign")
    if not (at_stake and options) or vigour(frame) < 0.4:
        return plain
    return min([plain, *options], key=lambda choice: _price(crawl, choice, at_stake[0]))


def _is_fatal(crawl: Crawl, clock: str) -> bool:
    return bool(clock) and judgement.is_fatal(crawl.adventure.clocks[clock])


def _price(crawl: Crawl, choice: Choice, id: str) -> float:
    """What this way of settling would cost, in points of Stamina."""
    assert choice.lands
    landing = [(peril, level) for peril, level in choice.lands.pairs if level]
    clock = crawl.adventure.clocks[id]
    ticks = 0
    if not clocks.is_secret(crawl, clock):
        ticks = sum(crawl.formula("ticks", level=level) for p, level in landing if p.tick == id)
    room = clock.segments - clocks.filled(crawl, id)
    price = judgement.DECISIVE if ticks >= room else 40 * ticks / room
    price += choice.luck * (3 if crawl.stat("luck") - choice.luck >= _LUCK_KEPT else 9)
    price += sum(_HARMS[level] for peril, level in landing if peril.harm)
    return price + 5 * (not choice.lands.success)
