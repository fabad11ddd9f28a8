"""The way that a player is told: the prover's, or one that the writer typed out."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rushlight.content.adventure import Adventure
from rushlight.errors import RushlightError
from rushlight.game import story
from rushlight.game.kernel import events
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.play.frames import Turn
from rushlight.play.start import load_world
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.prove import Step, plan
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import Checker

_DEEDS = frozenset(
    (
        *("go", "take", "drop", "examine", "open", "search", "act", "talk", "hand"),
        *("buy", "sell", "use", "unpack", "try", "wait", "rest"),
    )
)


def proved(adventure: Adventure) -> Plan:
    """Empty if the prover finds no win."""
    return tuple(plan(adventure) or ())


def read(adventure: Adventure, path: Path) -> Plan:
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    return typed(adventure, lines, str(path))


def typed(adventure: Adventure, lines: Iterable[str], name: str) -> Plan:
    """From a walkthrough, or from one bare command a line. It is walked first, and must win."""
    world, written = load_world(adventure), [line.strip() for line in lines]
    if not any(line.startswith(">") for line in written):
        written = [line if line[:1] in ("", "#") else f"> {line}" for line in written]
    script_lines = script.parse("\n".join(written), name, world).lines
    checker = Checker(world)
    player, steps, doused = checker.player, list[Step](), False
    for n, line in enumerate(script_lines):
        known, failing = len(player.history), player.fate.fated in ("fail", "fumble")
        try:
            failure = checker.follow(line, script_lines[n + 1 : n + 50])
        except Refused as refused:
            raise RushlightError(f"{name}:{line.number}: {refused}") from None
        if failure and line.kind in ("command", "direction"):
            why = f"'{line.text[:60]}' cannot be done there. {failure.got}"
            raise RushlightError(f"{name}:{line.number}: {why}")
        for room, turn in () if failing else player.history[known:]:
            for event in turn.frame.events:
                doused &= not isinstance(event, events.LightLit)
            steps += [
                step._replace(light=False) if doused else step for step in _steps(world, room, turn)
            ]
            doused |= any(order[0] == "douse" for order in turn.commands)
    ending = player.crawl.state.ending
    if not (ending and story.ending(player.crawl, ending).win):
        raise RushlightError(f"{name}: This route does not end in a win.")
    return tuple(steps)


def _steps(world: World, room: str, turn: Turn) -> Iterator[Step]:
    """One line may hold several deeds, and a walk through several rooms."""
    arrivals = [event.room for event in turn.frame.events if isinstance(event, events.Moved)]
    for order in turn.commands:
        match order:
            case ("travel", _):
                while arrivals and (way := _way(world, room, arrivals[0])):
                    yield Step(room, ("go", way))
                    room = arrivals.pop(0)
            case ("go", _):
                yield Step(room, order)
                room = arrivals.pop(0) if arrivals else room
            case ("attack", key, *_):
                yield Step(room, ("attack", key.partition("#")[0]))
            case ("speak_answer", key, _) if events.Answered(key, True) in turn.frame.events:
                asked = ("phase", None) in turn.before and turn.before["phase", None] == "answering"
                yield from () if asked else [Step(room, ("act", key))]
            case ("hand", item, _, _) if taking := _taking(turn, item):
                yield Step(room, ("act", taking))
            case (verb, *_) if verb in _DEEDS:
                yield Step(room, order)


def _way(world: World, room: str, to: str) -> str:
    return next((word for word, way in world.ways[room].items() if way.to == to), "")


def _taking(turn: Turn, item: str) -> str:
    """The action that handing the item over set off, whether it is done or waits on a roll."""
    keys = [event.key for event in turn.frame.events if isinstance(event, events.Acted)]
    if turn.frame.view and turn.frame.phase == "stakes":
        state = turn.frame.view.crawl.state
        with state.as_at(turn.frame.view.moment):
            keys += state.challenge.about[:1] if state.challenge else ()
    return next((key for key in keys if key.endswith(f".takes.{item}")), "")
