"""A walkthrough from a saved run: its story, less the dice, the fights and what was undone."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rushlight.content.findings import ContentError
from rushlight.content.text import one_line
from rushlight.game import story
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.world import World
from rushlight.journal.reader import Reader
from rushlight.journal.recording import Recording
from rushlight.journal.records import Entry
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import Checker

# What is worth keeping in any phase, and what only at leisure. The rest is a ruleset's own.
_TOLD = (
    "go",
    "act",
    "hand",
    "answer",
    "take",
    "drop",
    "open",
    "parley",
    "talk",
    "light",
    "douse",
    "search",
    "examine",
)
_UNHURRIED = ("fight", "threat")
_NOT_STORY = ("undo", "tick", "cast", "rule", "first_aid", "pass", "regroup", "unpack", "help")
_MOST_TRIES = 100
_WRITTEN = ("action", "hazard", "search")


class _Turn(NamedTuple):
    lines: list[str]
    step: bool


def record(save: Path, world: World) -> str:
    """Each line is tried as it is written. One that the walkthrough refuses becomes a comment."""
    checker, room = Checker(world), ""
    written = [f"# Recorded from {one_line(save.name)}. Under a command, add words of its answer."]
    for lines in _turns(save, world):
        for line in lines:
            why = _try(checker, line, world)
            # A critical may have filled a clock in fewer tries than a walkthrough needs.
            for _ in range(_MOST_TRIES if why and line.startswith("? full") else 0):
                again = next(each for each in reversed(written) if each.startswith("> "))
                if not why or _try(checker, again, world):
                    break
                written.append(again)
                why = _try(checker, line, world)
            written.append(f"# Left out: {line} ({one_line(why)})" if why else line)
        state = checker.player.crawl.state
        if lines and state.room != room and not state.ending:
            room = state.room
            written.append(f"? at('{room}')")
    return "\n".join(written) + "\n"


def _try(checker: Checker, text: str, world: World) -> str:
    try:
        line = script.parse(f"{text}\n> look", "", world).lines[0]
    except ContentError as error:
        return error.findings[0].message
    failure = checker.follow(line)
    if failure:
        checker.player.fate.fated = ""
    # The ending is what the run was for: if it is missed, the walkthrough must say so.
    return failure.got if failure and line.kind != "ending" else ""


def _turns(save: Path, world: World) -> Iterator[list[str]]:
    with Recording(save) as recording, Reader(save) as reader:
        entries = [entry for _, entry, _ in reader.read() if isinstance(entry, Entry)]
        moments = recording.moments
    turns: list[_Turn] = []
    phase = "creation"
    for moment, entry in zip(moments, entries, strict=False):
        if moment.verbs == ("undo",):
            while turns and not turns.pop().step:
                pass
        else:
            kept = _is_story(moment.verbs, phase)
            said = _worded(moment.typed, entry, phase) if kept else ""
            turns.append(_Turn([f"> {said}"] if said else [], moment.step))
            _add_chance(turns, entry, world)
        phase = phase if moment.phase == "dice" else moment.phase
    yield from (turn.lines for turn in turns)
    if ending := (entries[-1].ending or {}).get("id"):
        yield ["! die", f"= {ending}"] if ending == story.DEATH else [f"= {ending}"]


def _is_story(verbs: tuple[str, ...], phase: str) -> bool:
    if phase in _UNHURRIED:
        return any(verb in _TOLD for verb in verbs)
    if phase == "stakes":
        return verbs == ("back_out",)
    if phase == "resting":
        return verbs == ("break_camp",)
    return phase in (*AT_LEISURE, "answering") and any(verb not in _NOT_STORY for verb in verbs)


def _worded(typed: str, entry: Entry, phase: str) -> str:
    """Leaving a room with enemies in it must say so, or they would be fought first."""
    verb, *about = entry.commands[0]
    if verb == "travel" and len(entry.commands) == 1:
        # A player's walk may stop short, and a walkthrough's would not.
        reached = [event["room"] for event in entry.events if event.get("type") == "moved"]
        if reached and reached[-1] != about[0]:
            return f"go to {reached[-1]}"
    if phase in _UNHURRIED and verb == "go" and about:
        return f"flee {about[0]}"
    return "back" if verb in ("back_out", "break_camp") else one_line(typed)


def _add_chance(turns: list[_Turn], entry: Entry, world: World) -> None:
    """The adventure's own events, and the rolls that failed, are asked for by name."""
    own = {
        e.origin.key: e.id
        for each in world.adventure.event_lists.values()
        for e in each.events.values()
    }
    if turns[-1].lines == ["> back"]:
        turns[-1].lines.clear()
        next((turn.lines for turn in reversed(turns) if turn.lines), []).clear()
    for event in entry.events:
        if event.get("type") == "event" and event.get("event") in own:
            turns[-1].lines.append(f"! event {own[event['event']]}")
        elif event.get("type") == "clock" and event.get("filled") == event.get("segments"):
            clock = world.adventure.clocks.get(event.get("clock", ""))
            if clock and not (clock.danger or clock.repeats):
                turns[-1].lines.append(f"? full('{clock.id}')")
        elif event.get("type") == "resolved" and event.get("kind") in _WRITTEN:
            cause = next((turn.lines for turn in reversed(turns) if turn.lines), None)
            if cause and not event.get("success") and "! fail" not in cause:
                cause.insert(-1, "! fail")
