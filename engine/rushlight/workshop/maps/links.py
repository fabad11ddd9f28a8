"""What joins the rooms: every passage for a writer, and only the known ones for a player."""

from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from rushlight.content.adventure import Adventure, Exit, Feature, Room
from rushlight.content.directions import OPPOSITE
from rushlight.content.effects import Move, Roll, Spring
from rushlight.content.fields import Model
from rushlight.content.passages import Way, link
from rushlight.content.text import listing, spaced


class Link(Struct, frozen=True):
    """A line on the map."""

    room: str
    direction: str
    """How it leaves `room`. Empty if an effect moves the hero."""
    to: str
    """Empty for a stub: a known exit to somewhere unknown."""
    back: str = ""
    """How it leaves `to`. Empty if it is one-way."""
    locked: bool = False
    keys: tuple[str, ...] = ()
    """The names of the items that open it."""
    secret: bool = False
    conditional: bool = False
    rolls: tuple[str, ...] = ()
    """The directions in which it takes a roll."""
    beyond: str = ""
    """For a stub that leads to another floor, the name of the room there."""

    @property
    def one_way(self) -> bool:
        return bool(self.to or self.beyond) and not self.back

    def roll_words(self) -> str:
        ways = [
            f"going {way}" if way in OPPOSITE else f"by the {spaced(way)}" for way in self.rolls
        ]
        return f"a roll {listing(ways, 'or')}"


def all_links(adventure: Adventure) -> list[Link]:
    links = []
    for sides in _passages(adventure).values():
        way = sides[0]
        links.append(
            Link(
                way.room,
                way.direction,
                way.to,
                back=sides[1].direction if len(sides) > 1 else "",
                locked=way.locked,
                keys=tuple(_item_name(adventure, key) for key in way.keys),
                secret=any(side.exit.hidden for side in sides),
                conditional=any(side.exit.when for side in sides),
                rolls=tuple(side.direction for side in sides if side.exit.threats),
            )
        )
    for room in adventure.rooms.values():
        targets = dict.fromkeys(_moves(adventure, room))
        links += [Link(room.id, "", to) for to in targets if to != room.id]
    return _paired(links)


def known_links(
    adventure: Adventure,
    visited: Collection[str],
    found: Collection[str],
    opened: Collection[str],
    shut: Collection[str],
) -> list[Link]:
    links = []
    for passage, sides in _passages(adventure).items():
        known = [s for s in sides if s.room in visited and (passage in found or not s.exit.hidden)]
        if not known:
            continue
        way = known[0]
        # While the far side is undiscovered, joining the two rooms would give it away.
        joined = way.to in visited and len(known) == len(sides)
        links.append(
            Link(
                way.room,
                way.direction,
                way.to if joined else "",
                back=known[1].direction if len(known) > 1 else "",
                locked=passage in shut or (way.locked and passage not in opened),
                secret=any(side.exit.hidden for side in known),
            )
        )
    return _paired(links)


def _passages(adventure: Adventure) -> dict[str, list[Way]]:
    passages: dict[str, list[Way]] = {}
    for ways in link(adventure.rooms).values():
        for way in ways.values():
            passages.setdefault(way.passage, []).append(way)
    return passages


def _item_name(adventure: Adventure, item: str) -> str:
    return adventure.items[item].title if item in adventure.items else spaced(item)


def _paired(links: list[Link]) -> list[Link]:
    """Two one-way exits that answer each other, like a `ladder` at each end, make one line."""
    paired: list[Link] = []
    waiting: dict[tuple[object, ...], int] = {}
    for line in links:
        if line.one_way and line.direction:
            marks = (line.locked, line.keys, line.secret)
            first = waiting.pop((line.to, line.room, marks), None)
            if first is not None:
                conditional = line.conditional or paired[first].conditional
                paired[first] = replace(paired[first], back=line.direction, conditional=conditional)
                continue
            waiting[line.room, line.to, marks] = len(paired)
        paired.append(line)
    return paired


def _moves(adventure: Adventure, room: Room) -> Iterator[str]:
    """Where the effects of a room, and of the people, traps and tables it uses, send the hero."""
    met = [p for p in adventure.people.values() if p.id in room.people or room.id in p.route]
    foes = [adventure.enemies[id] for id in room.enemies if id in adventure.enemies]
    area = adventure.areas.get(room.area)
    parts: list[object] = [room, *met, *((foe.on, foe.topics) for foe in foes), area and area.on]
    seen: set[int] = set()
    for part in parts:
        if isinstance(part, Move):
            yield part.move
        elif isinstance(part, tuple | dict):
            parts += part.values() if isinstance(part, dict) else part
        elif isinstance(part, Model) and id(part) not in seen:
            seen.add(id(part))
            parts += [field for field in astuple(part) if field and not isinstance(field, str)]
            parts.append(_used(adventure, part))


def _used(adventure: Adventure, part: Model) -> Model | None:
    if isinstance(part, Exit | Feature):
        return adventure.traps.get(part.trap)
    if isinstance(part, Spring):
        return adventure.traps.get(part.spring)
    return adventure.tables.get(part.roll) if isinstance(part, Roll) else None
