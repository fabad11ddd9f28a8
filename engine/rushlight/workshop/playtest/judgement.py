"""What a written action looks to be worth, from its effects alone."""

from collections.abc import Iterator
from statistics import fmean

from rushlight.content import effects
from rushlight.content.adventure import Clock
from rushlight.content.expressions import Expression
from rushlight.content.passages import Way
from rushlight.content.trials import Action
from rushlight.dice.notation import Dice
from rushlight.game import story
from rushlight.game.explore import travel
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO
from rushlight.game.time import clocks
from rushlight.play.frames import Frame
from rushlight.workshop.playtest.policy import having

DECISIVE = 1000
Outcome = tuple[str, str]
"""Something that an action brings about and a later step may rest on, such as a var being set."""


class _OnAverage(Scope):
    """Reads an amount without touching the game's dice."""

    def roll(self, dice: Dice) -> int:
        return (dice.lowest + dice.highest) // 2


def amount(crawl: Crawl, expression: Expression) -> int:
    return int(expression.evaluate(_OnAverage(crawl)))


def likely(crawl: Crawl, done: effects.Effects) -> Iterator[effects.Effect]:
    """The effects that would run, as things stand."""
    scope = _OnAverage(crawl)
    for effect in done:
        if effect.when is None or effect.when.evaluate(scope):
            if isinstance(effect, effects.If):
                branch = effect.then if effect.test.evaluate(scope) else effect.otherwise
                yield from likely(crawl, branch)
            else:
                yield effect


def offered(crawl: Crawl, frame: Frame) -> list[tuple[Choice, Action]]:
    return [(each, crawl.world.find(each.order.ids[1])) for each in having(frame.choices, "act")]


def gain(crawl: Crawl, done: effects.Effects) -> float:
    """In points of Stamina, roughly. An ending outweighs everything else."""
    return sum(_gain(crawl, effect) for effect in likely(crawl, done))


def is_ruinous(crawl: Crawl, done: effects.Effects) -> bool:
    return gain(crawl, done) < -DECISIVE / 2


def _gain(crawl: Crawl, effect: effects.Effect) -> float:
    match effect:
        case effects.End():
            return DECISIVE if story.ending(crawl, effect.end).win else -DECISIVE
        case effects.Tick():
            return _tick_gain(crawl, effect.tick, amount(crawl, effect.by))
        case effects.Heal():
            return amount(crawl, effect.heal) * crawl.rules.is_hurt(crawl)
        case effects.Harm():
            return -fmean(crawl.world.damage[effect.harm])
        case effects.Ivory():
            return amount(crawl, effect.ivory) / 10
        case effects.Reward():
            return effect.reward
        case effects.Cure():
            return 2 * (f"{HERO}.{effect.cure}" in crawl.state.conditions)
        case effects.Recruit():
            return 5 * (len(party.companions(crawl)) < crawl.number("max_party"))
    return _FLAT.get(type(effect), 0)


_FLAT: dict[type[effects.Effect], float] = {
    effects.Grant: 4,
    effects.Boon: 1,
    effects.Give: 1,
    effects.Take: -1.5,
    effects.Afflict: -2,
    effects.Escalate: -3,
    effects.Spawn: -5,
    effects.Wander: -5,
    effects.Dismiss: -5,
}


def _tick_gain(crawl: Crawl, id: str, by: int) -> float:
    clock, filled = crawl.adventure.clocks[id], clocks.filled(crawl, id)
    if not clock.danger:
        return 0
    if is_fatal(clock) and filled + by >= clock.segments:
        return -DECISIVE
    return -3 * max(by, -filled)


def is_fatal(clock: Clock) -> bool:
    return clock.danger and any(isinstance(effect, effects.End) for effect in clock.full)


def prospect(crawl: Crawl, action: Action) -> float:
    """Its gain, less an even chance of each threat, less its time."""
    risk = 0.0
    for threat in action.threats:
        if crawl.holds(threat.when):
            risk += fmean(crawl.world.damage[threat.harm]) if threat.harm else 0
            risk += 5 * bool(threat.tick) + 2 * bool(threat.condition) + threat.fail
            risk -= gain(crawl, threat.do + action.failed * threat.fail)
    odds = 0.3 + 0.15 * (1 if action.tier is None else action.tier)
    return gain(crawl, action.do) - odds * risk - (action.minutes or 0) / 40


def outcomes(crawl: Crawl, action: Action) -> set[Outcome]:
    found: set[Outcome] = {("clock", action.progress)} if action.progress else set()
    for effect in likely(crawl, action.do):
        match effect:
            case effects.Set():
                found.add(("var", effect.set))
            case effects.Give():
                found.add(("has", effect.give))
            case effects.Move():
                found.add(("at", effect.move))
            case effects.Unlock():
                found.add(("open", travel.named_way(crawl, effect.unlock).passage))
            case effects.Banish():
                found.add(("cleared", effect.room or crawl.state.room))
    return found


def way_past(way: Way) -> set[Outcome]:
    """What might let the hero through a blocked or locked way, or to the far side of it."""
    found = {("at", way.to), ("open", way.passage), *(("has", key) for key in way.keys)}
    if test := way.exit.when:
        found |= {*test.names, *((question, about) for question, about, _ in test.questions)}
    return found


def stand_in(crawl: Crawl, frame: Frame, wanted: set[Outcome]) -> Choice | None:
    """The most promising action here that brings about some of what is wanted."""
    options = [
        (worth, choice)
        for choice, action in offered(crawl, frame)
        if wanted & outcomes(crawl, action) and (worth := prospect(crawl, action)) > -DECISIVE / 2
    ]
    return max(options, key=lambda each: each[0])[1] if options else None


def winning(crawl: Crawl, frame: Frame) -> Choice | None:
    """An action that wins outright, whatever the plan had in mind."""
    options = [
        (prospect(crawl, action), choice)
        for choice, action in offered(crawl, frame)
        if gain(crawl, action.do) > DECISIVE / 2 and not action.threats
    ]
    return max(options, key=lambda each: each[0])[1] if options else None


def way_to_wait(crawl: Crawl, frame: Frame) -> Choice | None:
    """An action that only lets time pass, such as waiting for the dawn."""
    for choice, action in offered(crawl, frame):
        kinds = {type(effect) for effect in action.do}
        if kinds - {effects.Say} == {effects.Pass}:
            return choice
    return None


def errand(crawl: Crawl, frame: Frame, needed: frozenset[str]) -> Choice | None:
    """Something here that is plainly worth doing, and cannot upset the plan."""
    for choice, action in offered(crawl, frame):
        harmless = not action.threats and _is_aside(crawl, action.do, needed)
        if harmless and prospect(crawl, action) >= 1:
            return choice
    for choice in having(frame.choices, "open"):
        opened = crawl.place.room.features[choice.order.ids[1]].opened
        if _is_aside(crawl, opened, needed) and gain(crawl, opened) >= 0:
            return choice
    return None


def _is_aside(crawl: Crawl, done: effects.Effects, needed: frozenset[str]) -> bool:
    upsetting = (effects.Set, effects.Add, effects.Move, effects.Lock, effects.End, effects.Roll)
    return not any(
        isinstance(effect, (*upsetting, effects.Pass))
        or (isinstance(effect, effects.Take) and effect.take in needed)
        or (isinstance(effect, effects.Ivory) and amount(crawl, effect.ivory) < 0)
        for effect in likely(crawl, done)
    )
