"""The explored map as shapes. A room stands on every third point of a lattice."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from rushlight.game.explore import scene
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import MapRoom
from rushlight.workshop.maps import Chart
from rushlight.workshop.maps.explored import explored
from rushlight.workshop.maps.layout import COMPASS
from rushlight.workshop.maps.routes import Point, Route, centre
from rushlight.workshop.maps.words import label


class Room(Struct):
    id: str
    at: Point
    name: Sequence[str]
    """In lines that fit its box."""


class Way(Struct):
    id: str
    points: Sequence[Point]
    """From the middle of a room, to the middle of another or to just outside."""
    explored: bool
    secret: bool


class Mark(Struct):
    sign: str
    """`lock`, `up`, `down`, or `other` for an exit with a name of its own."""
    at: Point


class Drawing(Struct):
    rooms: list[Room]
    ways: list[Way]
    marks: list[Mark]
    known: Sequence[MapRoom]
    """The same map for a screen reader."""
    here: str = ""


class Mapper:
    """Laying a map out is slow, so it is done again only when the hero has learnt something."""

    def __init__(self) -> None:
        self._drawing = Drawing([], [], [], [])

    def draw(self, crawl: Crawl) -> Drawing:
        known = [structs.replace(room, here=False) for room in scene.explored(crawl)]
        if known != self._drawing.known:
            self._drawing = _drawing(explored(crawl), known) if known else Drawing([], [], [], [])
        return structs.replace(self._drawing, here=crawl.state.room)


def _drawing(chart: Chart, known: Sequence[MapRoom]) -> Drawing:
    return Drawing(
        [Room(id, centre(at.cell), label(at.name, 13, 3)) for id, at in chart.places.items()],
        [way for route in chart.routes for way in _ways(chart, route)],
        [mark for route in chart.routes for mark in _marks(route)],
        known,
    )


def _ways(chart: Chart, route: Route) -> Iterator[Way]:
    link = route.link
    id = f"{link.room} {link.direction} {link.to}"
    here = centre(chart.places[link.room].cell)
    there = centre(chart.places[link.to].cell) if link.to else here
    if route.points:
        yield Way(id, [here, *route.points, there], True, link.secret)
        return
    for middle, port in ((here, route.start), (there, route.end)):
        if port:
            yield Way(id, [middle, port], bool(link.to), link.secret)


def _marks(route: Route) -> Iterator[Mark]:
    link = route.link
    if route.start and link.locked:
        yield Mark("lock", route.start)
    elif route.start and link.direction and link.direction not in COMPASS:
        yield Mark(link.direction if link.direction in ("up", "down") else "other", route.start)
