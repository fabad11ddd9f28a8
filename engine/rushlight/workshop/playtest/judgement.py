"""What a written action looks to be worth, from its effects alone."""

from collections.abc import Iterator
from statistics import fmean

from msgspec import structs

from rushlight.content import effects
from rushlight.content.adventure import Clock, Ending
from rushlight.content.changes import (
    CHANCES,
    Adds,
    Alters,
    Branches,
    Change,
    Refuses,
    Sets,
    SetsOff,
    Steals,
    Write,
)
from rushlight.content.expressions import Expression
from rushlight.content.passages import Way
from rushlight.content.trials import Action
from rushlight.dice.notation import Dice
from rushlight.game import story
from rushlight.game.explore import locks
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Ids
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


def amount(crawl: Crawl, expression: int | Expression) -> int:
    if isinstance(expression, int):
        return expression
    return int(expression.evaluate(_OnAverage(crawl)))


def likely(crawl: Crawl, done: effects.Effects) -> Iterator[effects.Effect]:
    """The effects that would run, as things stand and with good dice."""
    scope = _OnAverage(crawl)
    for effect in done:
        if effect.when is None or effect.when.evaluate(scope):
            forks = [change for change in effect.does() if isinstance(change, Branches)]
            for fork in forks:
                if fork.once and effect.origin.key in crawl.state.done:
                    continue
                taken = fork.test is None or fork.test.evaluate(scope)
                yield from likely(crawl, fork.then if taken else fork.otherwise)
            yield effect


def changes(crawl: Crawl, done: effects.Effects) -> list[Change]:
    """What those effects would do."""
    every = (change for effect in likely(crawl, done) for change in effect.does())
    return [change for change in every if not isinstance(change, Branches)]


def spoken(crawl: Crawl, choice: Choice) -> Choice:
    """With the right answer, if it asks a question."""
    answers = crawl.world.find(choice.order.ids[1]).answers if choice.order.tag == "act" else ()
    return structs.replace(choice, command=f"{choice.command} {answers[0]}") if answers else choice


def offered(crawl: Crawl, frame: Frame) -> list[tuple[Choice, Action]]:
    acts = having(frame.choices, "act")
    return [(spoken(crawl, each), crawl.world.find(each.order.ids[1])) for each in acts]


def gain(crawl: Crawl, done: effects.Effects) -> float:
    """In points of Stamina, roughly. An ending outweighs everything else."""
    return sum(_gain(crawl, change) for change in changes(crawl, done))


def own_gain(crawl: Crawl, effect: effects.Effect) -> float:
    """Leaving out any effects inside it."""
    return sum(_gain(crawl, change) for change in effect.does())


def is_ruinous(crawl: Crawl, done: effects.Effects) -> bool:
    return gain(crawl, done) < -DECISIVE / 2


def _gain(crawl: Crawl, change: Change) -> float:
    match change:
        case SetsOff("endings", id):
            return DECISIVE if _is_wanted(crawl, story.ending(crawl, id)) else -DECISIVE
        case Adds("clocks", str(id), by):
            return _tick_gain(crawl, id, amount(crawl, by))
        case Adds("health", "", by):
            return amount(crawl, by) if crawl.rules.harm.is_hurt(crawl) else 0
        case Adds("health", str(table), by):
            return amount(crawl, by) * fmean(crawl.world.damage[table])
        case Adds("ivory", _, by):
            return amount(crawl, by) / 10
        case Adds("fortune", _, by):
            return amount(crawl, by)
        case Sets("conditions", id, False):
            return 2 if f"{HERO}.{id}" in crawl.state.conditions else 0
        case Sets("companions", _, True) if len(party.companions(crawl)) >= crawl.number(
            "max_party"
        ):
            return 0
        case Adds(part, _, by):
            return _FLAT.get((part, amount(crawl, by) > 0), 0)
        case Sets(part, _, to):
            return _FLAT.get((part, bool(to)), 0)
        case Steals():
            return _FLAT["items", False]
    return 0


# By the part, and whether it grows.
_FLAT: dict[tuple[str, bool], float] = {
    ("abilities", True): 4,
    ("dice", True): 1,
    ("items", True): 1,
    ("items", False): -1.5,
    ("conditions", True): -2,
    ("clocks", True): -3,
    ("enemies", True): -5,
    ("companions", True): 5,
    ("companions", False): -5,
}


def _is_wanted(crawl: Crawl, ending: Ending) -> bool:
    """A lesser win is as good as giving up, if there is a greater."""
    greater = (each.win and not each.lesser for each in crawl.adventure.endings.values())
    return ending.win and not (ending.lesser and any(greater))


def _tick_gain(crawl: Crawl, id: str, by: int) -> float:
    clock, filled = crawl.adventure.clocks[id], clocks.filled(crawl, id)
    if not clock.danger:
        return 0
    if is_fatal(clock) and filled + by >= clock.segments:
        return -DECISIVE
    return -3 * max(by, -filled)


def is_fatal(clock: Clock) -> bool:
    done = (change for effect in clock.full for change in effect.does())
    return clock.danger and any(isinstance(c, SetsOff) and c.section == "endings" for c in done)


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
    for change in changes(crawl, action.do):
        match change:
            case Sets("vars", str(id)):
                found.add(("var", id))
            case Adds("items", str(id), by) if amount(crawl, by) > 0:
                found.add(("has", id))
            case SetsOff("rooms", id):
                found.add(("at", id))
            case Sets("locks", str(exit), False):
                found.add(("open", locks.named_way(crawl, exit).passage))
            case Sets("enemies", str(), 0, room):
                found.add(("cleared", room or crawl.state.room))
    return found


def way_past(way: Way) -> set[Outcome]:
    """What might let the hero through a blocked or locked way, or to the far side of it."""
    found = {("at", way.to), ("open", way.passage), *(("has", key) for key in way.keys)}
    if test := way.exit.when:
        found |= {*test.names, *((question, about) for question, about, _ in test.questions)}
    return found


def items_asked_for(crawl: Crawl, room: str, order: Ids) -> set[str]:
    """By a step of a plan: its keys, what it hands over, and what its test names."""
    if order[0] == "go":
        return {id for kind, id in way_past(crawl.world.ways[room][order[1]]) if kind == "has"}
    if order[0] != "act":
        return set(order[1:2]) if order[0] in ("use", "hand", "sell") else set()
    test = crawl.world.find(order[1]).when
    named = {about for _, about, _ in test.questions} if test else set()
    return named | {order[1].partition(".takes.")[2]} - {""}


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
        if gain(crawl, action.do) > DECISIVE / 2
        and not any(crawl.holds(threat.when) for threat in action.threats)
    ]
    return max(options, key=lambda each: each[0])[1] if options else None


def way_to_wait(crawl: Crawl, frame: Frame) -> Choice | None:
    """An action that only lets time pass, such as waiting for the dawn."""
    for choice, action in offered(crawl, frame):
        done = [change for effect in action.do for change in effect.does()]
        if done and all(isinstance(c, Write) and c.part == "minutes" for c in done):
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
    return not any(_may_upset(crawl, change, needed) for change in changes(crawl, done))


def _may_upset(crawl: Crawl, change: Change, needed: frozenset[str]) -> bool:
    match change:
        case SetsOff(section):
            return section != "traps"
        case Adds("items", id, by):
            return id in needed and amount(crawl, by) < 0
        case Adds("ivory", _, by):
            return amount(crawl, by) < 0
        case Sets("locks", _, locked):
            return bool(locked)
        case Alters(part):
            return part not in CHANCES
        case Steals() | Refuses():
            return True
    return isinstance(change, Write) and change.part in ("vars", "minutes", "people", "followers")
