"""Exits that disagree about the passage between two rooms, or misspell their direction."""

from collections.abc import Iterator

from rushlight.content.adventure import Exit, Room
from rushlight.content.directions import OPPOSITE
from rushlight.content.findings import Finding
from rushlight.workshop.check.survey import Survey, finding

_LEVEL = frozenset(OPPOSITE) - {"up", "down", "in", "out"}
_REAL_WORDS = ("dawn", "downs", "drown", "easy", "eat", "sooth", "wet")


def misspelt_exits(survey: Survey) -> Iterator[Finding]:
    """Any word can name an exit, so a slip would quietly make one with no way back."""
    for room in survey.adventure.rooms.values():
        for name, exit in room.exits.items():
            if name in OPPOSITE or name in _REAL_WORDS or exit.one_way:
                continue
            meant = next((each for each in OPPOSITE if _is_slip_for(name, each)), None)
            if meant and survey.intact(exit):
                yield finding(
                    exit,
                    f"'{name}' is not a direction, so this exit has no way back.",
                    f"Did you mean '{meant}'? If not, mark it one_way = true.",
                )


def _is_slip_for(name: str, direction: str) -> bool:
    """Two letters swapped; or, past the first, one wrong, missing or extra."""
    name = name.replace("-", "").replace("_", "").replace(" ", "")
    if len(direction) < 4 or name[-1:].isdigit():
        return False
    same = max(n for n in range(len(direction) + 1) if name[:n] == direction[:n])
    wrote, meant = name[same:], direction[same:]
    swapped = wrote == meant[1::-1] + meant[2:]
    return swapped or (same > 0 and (wrote[1:] in (meant, meant[1:]) or wrote == meant[1:]))


def contradictory_exits(survey: Survey) -> Iterator[Finding]:
    for room in survey.adventure.rooms.values():
        for direction, exit in room.exits.items():
            two_way = direction in OPPOSITE and not exit.one_way and survey.intact(exit)
            if two_way and exit.to in survey.ways:
                fault = _way_back(survey, room, direction, exit)
                if fault := fault or _doubled(survey, room, direction, exit):
                    yield finding(exit, *fault)


def _way_back(survey: Survey, room: Room, direction: str, exit: Exit) -> tuple[str, str] | None:
    opposite = OPPOSITE[direction]
    way = survey.ways[exit.to].get(opposite)
    if way is None or not survey.intact(back := way.exit):
        return None
    if back.to != room.id:
        return (
            f"These exits contradict each other: {direction} from '{room.id}' is '{exit.to}', "
            f"but {opposite} from there is '{back.to}' ({back.origin.place}).",
            "Change a direction, or mark this exit one_way = true.",
        )
    if back.one_way:
        return (
            f"This exit contradicts the one at {back.origin.place}, which says that the passage "
            f"from '{exit.to}' to '{room.id}' is one-way.",
            "Remove this exit, or mark both sides or neither one_way = true.",
        )
    later = (room.id, direction) > (exit.to, opposite)
    if later and exit.key and back.key and set(exit.key) != set(back.key):
        return (
            f"This exit contradicts its other side ({back.origin.place}) about the key.",
            "Both sides share one lock. Name the key on one of them.",
        )
    return None


def _doubled(survey: Survey, room: Room, direction: str, exit: Exit) -> tuple[str, str] | None:
    """A way back written in the wrong direction, which makes a second passage."""
    there = survey.adventure.rooms[exit.to]
    opposite = OPPOSITE[direction]
    if room.id <= there.id or opposite in there.exits:
        return None
    for other, back in there.exits.items():
        if back.to != room.id or back.one_way or OPPOSITE.get(other) in room.exits:
            continue
        bent = {direction, other} <= _LEVEL and _featureless(exit) and _featureless(back)
        if (bent or other == direction) and survey.intact(back):
            return (
                f"These exits contradict each other: {direction} from '{room.id}' is '{there.id}', "
                f"but the way back is written as {other} ({back.origin.place}).",
                f"Make that {opposite}, or mark both one_way = true for a passage that bends.",
            )
    return None


def _featureless(exit: Exit) -> bool:
    return exit == Exit(to=exit.to, origin=exit.origin)
