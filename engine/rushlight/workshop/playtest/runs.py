"""One seeded run, from the first room to whatever stops it."""

import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from msgspec import Struct, field

from rushlight.game import story
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Forbidden, Refused, RunawayEffects
from rushlight.game.kernel.state import HERO
from rushlight.game.kernel.world import World
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.playtest import coverage, veterans
from rushlight.workshop.playtest.exploring import Explorer
from rushlight.workshop.playtest.fights import Fights
from rushlight.workshop.playtest.guided import Guided
from rushlight.workshop.playtest.habits import HABITS, Habit
from rushlight.workshop.playtest.policy import Careless, Plan, Policy
from rushlight.workshop.playtest.tactics import Keen

GUIDED = ("careful", "naive", *HABITS, "wayward")
"""The players who are told the way."""
POLICIES = ("random", "exploring", *GUIDED)
_WHIM = 0.15
SITTING = 20
"""Runs that one player plays in a row. They are the unit of work, however many workers share it."""
STUCK_AFTER = 300
"""Answers in a row that never give the hero the spotlight back."""

Watcher = Callable[[str, Frame], None]


class Brief(Struct, frozen=True):
    """What to play. With the world, it fixes the result."""

    policy: str = "exploring"
    runs: int = 1000
    seed: int = 1
    """That of the first run. Each run after it takes the next number."""
    max_commands: int = 0
    """0 leaves it to the size of the adventure."""
    wins: int = 0
    """Adventures that each hero has won already."""


class Fault(Struct, frozen=True):
    kind: str
    """`crash`, `effect loop`, `stuck prompt` or `refused choice`."""
    message: str
    lines: tuple[str, ...] = ()
    """The accepted lines that lead up to it."""
    command: str = ""
    """What sets it off from there, if anything need be typed."""
    at_start: bool = False
    """The game could not even begin."""


class RunLog(Struct):
    """How one run went."""

    seed: int
    reached: set[str]
    hero: str = ""
    """Their background."""
    ending: str = ""
    won: bool = False
    lesser: bool = False
    """The win was a lesser one, such as turning back."""
    fault: Fault | None = None
    room: str = ""
    cause: str = ""
    """Of the last harm that the hero took."""
    commands: int = 0
    minutes: int = 0
    waking_minutes: int = 0
    dark_minutes: int = 0
    fights: Fights = field(default_factory=Fights)


def settings_for(seed: int) -> Settings:
    """Those of `play --quick --seed`, with every choice in view."""
    return Settings(str(seed), quick=True, unfolded=True)


def command_limit(world: World, brief: Brief) -> int:
    return brief.max_commands or min(5_000, 500 + 25 * len(world.adventure.rooms))


def player_for(policy: str, plan: Plan) -> Policy:
    if policy not in GUIDED:
        return Careless() if policy == "random" else Explorer()
    if policy in ("careful", "wayward"):
        return Guided(plan, Keen(), _WHIM * (policy == "wayward"))
    return Guided(plan, Habit(HABITS.get(policy)))


def play_sitting(
    world: World, brief: Brief, plan: Plan, first: int, watch: Watcher | None = None
) -> Iterator[RunLog]:
    """The runs of one sitting, from the run numbered `first`."""
    player = player_for(brief.policy, plan)
    for number in range(first, min(first + SITTING, brief.runs)):
        yield play_run(world, player, brief, brief.seed + number, watch)


def play_run(
    world: World, player: Policy, brief: Brief, seed: int, watch: Watcher | None = None
) -> RunLog:
    log = RunLog(seed, set(), room=world.adventure.adventure.start)
    try:
        game = veterans.start(world, settings_for(seed), brief.wins)
    except Refused as refused:
        log.fault = Fault(_kind(refused), str(refused), at_start=True)
        return log
    except Exception as error:
        log.fault = Fault("crash", _describe(error), at_start=True)
        return log
    if watch:
        watch("", game.frame)
    player.begin(game, Random(f"playtest {seed}"))
    coverage.note_turn(game, log.reached)
    log.fault = _play(game, player, log, command_limit(world, brief), watch)
    player.finish(game.frame)
    coverage.note_end(game, log.reached)
    state = game.crawl.state
    log.hero, log.room, log.minutes = state.background, state.room, state.minute
    if ending := game.frame.ending:
        log.ending, log.won = ending.id, ending.win
        log.lesser = ending.win and story.ending(game.crawl, ending.id).lesser
    return log


def _play(
    game: Game, player: Policy, log: RunLog, limit: int, watch: Watcher | None
) -> Fault | None:
    lines: list[str] = []
    frame, waited = game.frame, 0
    # A prompt that is open at the limit is seen out, to learn whether it is stuck.
    while not frame.ending and (log.commands < limit or waited):
        if not frame.choices:
            return Fault("stuck prompt", f"The {frame.phase} prompt has no choices.", tuple(lines))
        if waited >= STUCK_AFTER:
            message = f"{STUCK_AFTER} answers in a row did not give the hero the spotlight back."
            return Fault("stuck prompt", message, tuple(lines[: 1 - waited]))
        line, before = "", frame
        log.commands += 1
        try:
            in_town = frame.phase == "town"
            line = veterans.in_town(game.crawl, frame).command if in_town else player.choose(frame)
            frame = game.send(line)
        except Exception as error:
            return Fault("crash", _describe(error), tuple(lines), line)
        if watch:
            watch(line, frame)
        if not frame.error:
            lines.append(line)
            _note(game, log, before)
        elif isinstance(game.refusal, RunawayEffects) or _breaks_its_word(game, before, line):
            return Fault(_kind(game.refusal), frame.error, tuple(lines), line)
        waited = 0 if frame.phase in HERO_TURN else waited + 1
    return None


def _breaks_its_word(game: Game, before: Frame, line: str) -> bool:
    """The game listed the line, and it is not the writer who refuses it."""
    offered = any(choice.command == line for choice in before.choices)
    return offered and not isinstance(game.refusal, Forbidden)


def _note(game: Game, log: RunLog, before: Frame) -> None:
    frame = game.frame
    coverage.note_turn(game, log.reached)
    log.fights.note(game, before.phase)
    asleep, dark = before.phase in ("resting", "dying"), frame.status.dark
    for event in frame.events:
        if isinstance(event, events.Harmed) and event.who == HERO:
            log.cause = event.cause
        elif isinstance(event, events.LightOut):
            dark = False  # it lasted until the end of this round
    if not asleep:
        passed = frame.status.minute - before.status.minute
        log.waking_minutes += passed
        log.dark_minutes += passed * dark


def _kind(refusal: Refused | None) -> str:
    return "effect loop" if isinstance(refusal, RunawayEffects) else "refused choice"


def _describe(error: Exception) -> str:
    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {error} ({Path(last.filename).name}:{last.lineno})"
