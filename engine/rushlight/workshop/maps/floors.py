"""Parting a chart into floors, each laid out by itself, for when stairs would tangle one sheet."""

from collections import deque
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from rushlight.content.text import counted
from rushlight.workshop.maps.charts import Chart, Place
from rushlight.workshop.maps.layout import COMPASS, lay_out
from rushlight.workshop.maps.links import Link
from rushlight.workshop.maps.routes import route

_RISE = {"up": 1, "down": -1}


def has_tangled_stairs(chart: Chart) -> bool:
    """Whether any stair is more than a short straight line."""
    return any(line.link.to and _rise(line.link) and len(line.points) != 2 for line in chart.routes)


def levels(chart: Chart) -> dict[str, int]:
    """How many stairs each room is above the first. Where two routes disagree, the shorter wins."""
    joins: dict[str, list[tuple[int, str, int]]] = {room: [] for room in chart.places}
    for link in (line.link for line in chart.routes if line.link.to):
        trust = _trust(link)
        rise = _rise(link) if trust else 0
        joins[link.room].append((trust, link.to, rise))
        joins[link.to].append((trust, link.room, -rise))
    found: dict[str, int] = {}
    queues: list[deque[tuple[str, int]]] = [deque() for _ in range(4)]
    queues.append(deque((room, 0) for room in chart.places))
    while waiting := next(filter(None, queues), None):
        room, level = waiting.popleft()
        if room not in found:
            found[room] = level
            for trust, other, rise in joins[room]:
                queues[trust].append((other, level + rise))
    return found


def _trust(link: Link) -> int:
    """Lower is surer of where it leads: a compass exit, a stair, a named exit, an effect."""
    if link.direction in COMPASS or link.back in COMPASS:
        return 0
    return 1 if _rise(link) else 2 if link.direction else 3


def floor(chart: Chart, levels: Mapping[str, int], level: int) -> Chart:
    """The rooms of one level. A way to another is a stub that says where it leads."""
    rooms = [room for room in chart.places if levels[room] == level]
    links = list(_links_on(chart, levels, level))
    cells = lay_out(rooms, links, {r: at for r, at in chart.pinned.items() if levels[r] == level})
    return Chart(
        _level_name(level),
        {room: Place(chart.places[room].name, cells[room]) for room in rooms},
        route(cells, links),
        chart.start if chart.start in cells else "",
        chart.here if chart.here in cells else "",
    )


def _links_on(chart: Chart, levels: Mapping[str, int], level: int) -> Iterator[Link]:
    for link in (line.link for line in chart.routes):
        ends = levels[link.room], levels[link.to or link.room]
        if ends == (level, level):
            yield link
        elif level == ends[0]:
            yield replace(link, to="", beyond=chart.places[link.to].name)
        elif level == ends[1] and link.back:
            beyond = chart.places[link.room].name
            turned = replace(link, room=link.to, direction=link.back, back=link.direction)
            yield replace(turned, to="", beyond=beyond)


def _rise(link: Link) -> int:
    return _RISE.get(link.direction) or -_RISE.get(link.back, 0)


def _level_name(level: int) -> str:
    if not level:
        return "Starting floor"
    return f"{counted(abs(level), 'floor')} {'up' if level > 0 else 'down'}"
