"""Exits as the hero meets them: each with its way back, and both sides sharing one lock."""

from collections.abc import Mapping

from msgspec import Struct

from rushlight.content.adventure import Exit, Room
from rushlight.content.directions import OPPOSITE


class Way(Struct, frozen=True):
    """One side of a passage."""

    room: str
    direction: str
    to: str
    exit: Exit
    """This side as written, or a plain one if it is only implied."""
    passage: str
    """The id that both sides share."""
    name: str = ""
    keys: tuple[str, ...] = ()
    locked: bool = False
    tier: int | None = None
    improvise: bool = True
    minutes: int | None = None


Ways = dict[str, dict[str, Way]]


def link(rooms: Mapping[str, Room]) -> Ways:
    """Every room's ways by direction: those it declares, then those that lead back from it."""
    ways: Ways = {room: {} for room in rooms}
    implied = []
    for room in rooms.values():
        for direction, exit in room.exits.items():
            if exit.to not in rooms:
                continue
            opposite = "" if exit.one_way else OPPOSITE.get(direction, "")
            back = rooms[exit.to].exits.get(opposite)
            if opposite and back is None:
                back = Exit(to=room.id, origin=exit.origin)
                implied.append(_way(exit.to, opposite, back, exit))
            elif back and (back.to != room.id or back.one_way):
                back = None
            ways[room.id][direction] = _way(room.id, direction, exit, back)
    for way in implied:
        ways[way.room].setdefault(way.direction, way)
    return ways


def _way(room: str, direction: str, exit: Exit, back: Exit | None) -> Way:
    passage = f"{room}.{direction}"
    if back is None:
        back = exit
    else:
        passage = min(passage, f"{exit.to}.{OPPOSITE[direction]}")
    return Way(
        room,
        direction,
        exit.to,
        exit,
        passage,
        name=exit.name or back.name,
        keys=exit.key or back.key,
        locked=bool(exit.key or back.key) or exit.locked or back.locked,
        tier=back.tier if exit.tier is None else exit.tier,
        improvise=exit.improvise and back.improvise,
        minutes=back.minutes if exit.minutes is None else exit.minutes,
    )
