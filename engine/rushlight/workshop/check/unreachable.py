"""Rooms and endings out of the hero's reach, and keys behind their own locks, each with why."""

from collections.abc import Iterator

from rushlight.content.adventure import Exit
from rushlight.content.findings import Finding
from rushlight.content.passages import Way
from rushlight.content.reader import Reference
from rushlight.content.text import listing
from rushlight.workshop.check.reach import Reach
from rushlight.workshop.check.supply import supplies
from rushlight.workshop.check.survey import Survey, finding

Sources = dict[tuple[str, str], Reference]


def unreachable(survey: Survey) -> Iterator[Finding]:
    reach = Reach(survey)
    adventure = survey.adventure
    rooms = [room for room in adventure.rooms.values() if not reach.has("rooms", room.id)]
    endings = [end for end in adventure.endings.values() if not reach.has("endings", end.id)]
    if not (rooms or endings or reach.shut):
        return
    sources: Sources = {
        (reference.section, reference.id): reference
        for reference in reversed(survey.reading.references)
        if supplies(reference)
    }
    yield from _keys_out_of_reach(reach, sources, survey)
    # Where a room has several ways in, one that the hero can stand before explains most.
    entrances: dict[str, Way] = {}
    for ways in survey.ways.values():
        for way in ways.values():
            if way.to != way.room and (way.to not in entrances or reach.has("rooms", way.room)):
                entrances[way.to] = way
    for room in rooms:
        why, hint = _why_not(reach, entrances.get(room.id))
        yield finding(room, f"The room '{room.id}' is unreachable: {why}.", hint)
    for ending in endings:
        if source := sources.get(("endings", ending.id)):
            why = f"the effect at {survey.reading.source.place(source.path)} can never run"
            hint = "Check that its room can be reached, and that each `when` on the way can hold."
        else:
            why, hint = "no effect leads to it", f'Add {{ end = "{ending.id}" }} to an action.'
        yield finding(ending, f"The ending '{ending.id}' is unreachable: {why}.", hint)


def _keys_out_of_reach(reach: Reach, sources: Sources, survey: Survey) -> Iterator[Finding]:
    told = set()
    for lock in reach.shut:
        for key in lock.keys:
            # A key that is never given at all has its own finding.
            source = sources.get(("items", key))
            if source and key in reach.keyless and key not in told:
                told.add(key)
                what = f"the way to '{lock.on.to}'" if isinstance(lock.on, Exit) else "this"
                place = survey.reading.source.place(source.path)
                yield finding(
                    lock.on,
                    f"The key '{key}' is unreachable while {what} is locked: it comes from "
                    f"{'.'.join(map(str, source.path[:2]))} ({place}).",
                    "Put the key on the near side of its lock, or add another way round.",
                    key="key",
                )


def _why_not(reach: Reach, way: Way | None) -> tuple[str, str]:
    if way is None:
        return "no exit leads to it", "Add an exit to it from a room that the hero can reach."
    if not reach.has("rooms", way.room):
        return f"so is '{way.room}', which leads to it", "Join one of them to the rest of the map."
    name = f"{way.room}.{way.direction}"
    if not (way.exit.searchable or reach.has("found", way.passage)):
        return f"nothing reveals the exit {name}", f'Add {{ reveal = "{name}" }} to an action.'
    if not reach.can_hold(way.exit.when):
        return f"the `when` of the exit {name} can never hold", f'It needs "{way.exit.when}".'
    if way.keys:
        keys = listing([f"'{key}'" for key in way.keys])
        return f"the exit {name} needs {keys}", "Put the key where the hero can get it first."
    return f"nothing unlocks the exit {name}", f'Add {{ unlock = "{name}" }} to an action.'
