"""A Chart: which rooms and links a map shows, and where."""

from collections.abc import Collection

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.text import listing
from rushlight.workshop.maps.layout import COMPASS, lay_out
from rushlight.workshop.maps.lining import Cell
from rushlight.workshop.maps.links import all_links, known_links
from rushlight.workshop.maps.routes import Route, route

# The most points that a diagonal passage can have before it needs a note.
_PLAIN_DIAGONAL = 6


class Place(Struct, frozen=True):
    name: str
    cell: Cell


class Chart(Struct, frozen=True):
    """All that a drawing can know. An explored chart holds nothing that the hero has not seen."""

    title: str
    places: dict[str, Place]
    routes: list[Route]
    start: str
    here: str
    pinned: dict[str, Cell] = {}
    """Where the writer put rooms, with `at`."""

    @property
    def size(self) -> Cell:
        """Columns and rows."""
        cells = [place.cell for place in self.places.values()]
        return (
            max((x + 1 for x, _ in cells), default=0),
            max((y + 1 for _, y in cells), default=0),
        )

    def note(self, line: Route) -> str:
        """What a line cannot show, in words: its name, its keys, or where it comes out."""
        link = line.link
        named = not {link.direction, link.back} <= {*COMPASS, "up", "down", ""}
        # A line that leaves by a corner and then goes round about is hard to follow by eye.
        winding = len(line.points) > _PLAIN_DIAGONAL and all(COMPASS.get(link.direction, [0]))
        unclear = named or line.broken or winding or link.beyond
        if line.start and link.direction and not (unclear or link.keys or link.rolls):
            return ""
        to = self.places[link.to].name if link.to else link.beyond
        parts = [f"to {to}" if to else "unexplored"]
        if link.back and (named or line.broken):
            parts.append(f"back by {link.back}")
        marks = {
            "one-way": link.one_way and link.direction,
            "secret": link.secret,
            "open at times": link.conditional,
            link.roll_words(): link.rolls,
            f"needs {listing(link.keys)}" if link.keys else "locked": link.locked,
        }
        parts += [mark for mark, holds in marks.items() if holds]
        return f"{self.places[link.room].name}, {link.direction or 'an effect'}: {', '.join(parts)}"


def chart(
    adventure: Adventure,
    visited: Collection[str] | None = None,
    found: Collection[str] = (),
    opened: Collection[str] = (),
    here: str = "",
    shut: Collection[str] = (),
    unseen: Collection[str] = (),
) -> Chart:
    """The whole adventure, or with `visited` (the ids of rooms entered) what a hero knows of it.

    `found`, `opened` and `shut` hold `Way.passage` ids: of hidden passages discovered, of those
    unlocked, and of those that an effect has locked. `here` is the hero's room. Rooms that are
    `unseen` were only ever entered in the dark, so their names are not known.
    """
    if visited is None:
        rooms = list(adventure.rooms)
        links = all_links(adventure)
    else:
        entered = {*visited, here}
        rooms = [room for room in adventure.rooms if room in entered]
        links = known_links(adventure, entered, set(found), set(opened), set(shut))
    start = adventure.adventure.start
    rooms.sort(key=lambda room: room != start)
    pinned = {room: (at[0], at[1]) for room in rooms if len(at := adventure.rooms[room].at) == 2}
    cells = lay_out(rooms, links, pinned)
    places = {
        room: Place("Darkness" if room in unseen else adventure.rooms[room].title, cells[room])
        for room in rooms
    }
    return Chart(
        adventure.title,
        places,
        route(cells, links),
        start if start in places else "",
        here if here in places else "",
        pinned,
    )
