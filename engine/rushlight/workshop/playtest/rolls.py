"""How the careful player answers the prompts before and after a roll."""

import re

from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.time import clocks
from rushlight.play.frames import Frame
from rushlight.workshop.playtest import judgement
from rushlight.workshop.playtest.policy import chance, having, usual, vigour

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
    return min([plain, *options], key=lambda choice: _price(crawl, choice.label, at_stake[0]))


def _is_fatal(crawl: Crawl, clock: str) -> bool:
    return bool(clock) and judgement.is_fatal(crawl.adventure.clocks[clock])


def _price(crawl: Crawl, label: str, id: str) -> float:
    """What the label says that this way of settling would cost, in points of Stamina."""
    clock, label = crawl.adventure.clocks[id], label.lower()
    ticks = sum(map(int, re.findall(re.escape(clocks.title(clock).lower()) + r" \+(\d+)", label)))
    room = clock.segments - clocks.filled(crawl, id)
    price = judgement.DECISIVE if ticks >= room else 40 * ticks / room
    if luck := re.match(r"spend (\d+)", label):
        price += int(luck[1]) * (3 if crawl.stat("luck") - int(luck[1]) >= _LUCK_KEPT else 9)
    harms = {"limited harm": 2, "standard harm": 3.5, "great harm": 5, "extreme harm": 7}
    return price + 5 * ("failure" in label) + sum(n for harm, n in harms.items() if harm in label)
