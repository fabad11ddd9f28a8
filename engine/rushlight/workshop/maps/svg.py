"""A chart as one SVG element, to save as a file or set in a web page.

It has no ids and no style sheet, so any number can share a page.
"""

import re
from html import escape
from math import atan2, degrees

from rich.cells import cell_len

from rushlight.content.text import printable
from rushlight.workshop.maps.charts import Chart
from rushlight.workshop.maps.layout import COMPASS
from rushlight.workshop.maps.lining import heading
from rushlight.workshop.maps.routes import PITCH, Point, Route, centre
from rushlight.workshop.maps.words import label, wrap

_BOX = (128, 54)
_LANE = (30, 26)
_MARGIN = (24, 64)
_LETTER, _LINE = 7, 18
_PAPER, _INK, _FAINT, _RED, _BLUE = "#faf6ec", "#33291f", "#7a6f60", "#a8321e", "#27608c"
_DASHED, _DOTTED = ' stroke-dasharray="7 5"', ' stroke-dasharray="1 6" stroke-linecap="round"'

_PADLOCK = (
    f'<path d="M-4-2v-3a4 4 0 0 1 8 0v3" fill="none" stroke="{_RED}" stroke-width="2"/>'
    f'<rect x="-7" y="-3" width="14" height="11" rx="2" fill="{_RED}"/>'
)
_ARROW = f'<path d="M0 0l-12-6v12z" fill="{_INK}"/>'


def draw_svg(chart: Chart) -> str:
    columns, rows = chart.size
    right, bottom = _position((columns * PITCH - 1, rows * PITCH - 1))
    width = max(right + _MARGIN[0], 480, _MARGIN[0] * 2 + 13 * min(cell_len(chart.title), 60))
    title = "".join(label(chart.title, 60, 1))
    parts = [_text(_MARGIN[0], 36, title, ' font-size="20" font-weight="bold"')]
    parts += [_line(chart, line) for line in chart.routes]
    parts += [_room(chart, room) for room in chart.places]
    parts += [mark for line in chart.routes for mark in _marks(chart, line)]

    x, y = _MARGIN[0], bottom + 24
    for sign, meaning in _legend(chart):
        length = 56 + _LETTER * len(meaning)
        if x + length > width:
            x, y = _MARGIN[0], y + 26
        parts += [_placed(sign, (x + 16, y)), _text(x + 38, y + 4, meaning)]
        x += length
    y += 14
    for note in filter(None, map(chart.note, chart.routes)):
        for words in wrap(note, (width - 2 * _MARGIN[0]) // _LETTER):
            y += _LINE
            parts.append(_text(_MARGIN[0], y, words))
    height = y + 20
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12"'
            f' fill="{_INK}">',
            f"<title>{_escaped(chart.title)}</title>",
            f'<rect width="{width}" height="{height}" fill="{_PAPER}"/>',
            *filter(None, parts),
            "</svg>",
        ]
    )


def _escaped(text: str) -> str:
    return escape(re.sub("[\ufffe\uffff]", "", printable(text)))


def _position(point: Point, side: Point = (0, 0)) -> Point:
    """Where a lattice point falls on the page; with `side`, that edge of the room on it."""

    def along(axis: int) -> int:
        cell, lane = divmod(point[axis] + 1, PITCH)
        half, step = _BOX[axis] // 2, _LANE[axis]
        middle = _MARGIN[axis] + step + half + cell * 2 * (half + step)
        return middle + (lane - 1) * (half + step * 2 // 3) + side[axis] * half

    return along(0), along(1)


def _wall(chart: Chart, room: str, port: Point) -> Point:
    middle = centre(chart.places[room].cell)
    return _position(middle, heading(middle, port))


def _text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}"{style}>{_escaped(words)}</text>'


def _placed(sign: str, at: Point, turn: float = 0) -> str:
    return f'<g transform="translate({at[0]} {at[1]}) rotate({turn:.0f})">{sign}</g>'


def _stroke(path: str, style: str = "", colour: str = _INK) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"{style}/>'


def _badge(letter: str, colour: str) -> str:
    return (
        f'<circle r="8" fill="{_PAPER}" stroke="{colour}"/>'
        f'<text y="4" text-anchor="middle" font-weight="bold" fill="{colour}">{letter}</text>'
    )


def _frame(width: int, height: int, here: bool, start: bool) -> str:
    return (
        f'<rect x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}" rx="3"'
        f' fill="{"#ffd985" if here else "#fff"}" stroke="{_INK}"'
        f' stroke-width="{4 if start else 1.5}"/>'
    )


def _room(chart: Chart, room: str) -> str:
    name = chart.places[room].name
    lines = label(name, 17, 3)
    words = "".join(
        _text(0, 11 + 14 * n - 7 * len(lines), line, ' text-anchor="middle"')
        for n, line in enumerate(lines)
    )
    frame = _frame(*_BOX, here=room == chart.here, start=room == chart.start)
    at = _position(centre(chart.places[room].cell))
    return _placed(f"<title>{_escaped(name)}</title>{frame}{words}", at)


def _line(chart: Chart, line: Route) -> str:
    link = line.link
    ends = [(room, port) for room, port in ((link.room, line.start), (link.to, line.end)) if port]
    if line.points:
        walls = [_wall(chart, room, port) for room, port in ends]
        runs = [[walls[0], *map(_position, line.points), walls[1]]]
    else:
        runs = [[_wall(chart, room, port), _position(port)] for room, port in ends]
    path = "".join("M" + "L".join(f"{x} {y}" for x, y in run) for run in runs)
    style = _DASHED if link.secret else "" if link.direction else _DOTTED
    return path and _stroke(path, style, _INK if link.direction in COMPASS else _BLUE)


def _marks(chart: Chart, line: Route) -> list[str]:
    link = line.link
    marks = []
    for room, direction, port in (
        (link.room, link.direction, line.start),
        (link.to, link.back, line.end),
    ):
        if port and line.broken:
            marks.append(_placed(_badge("&amp;", _FAINT), _position(port)))
        if port and direction and direction not in COMPASS:
            marks.append(_placed(_stair(direction), _wall(chart, room, port)))
    if line.end and link.one_way:
        tail, tip = _position(line.end), _wall(chart, link.to, line.end)
        marks.append(_placed(_ARROW, tip, degrees(atan2(tip[1] - tail[1], tip[0] - tail[0]))))
    if line.start and link.locked:
        marks.append(_placed(_PADLOCK, _position(line.start)))
    elif line.start and (link.conditional or not link.to):
        sign = _badge("!", _RED) if link.to else _badge("?", _FAINT)
        marks.append(_placed(sign, _position(line.start)))
    return marks


def _stair(direction: str) -> str:
    shapes = {"up": "M0-5l5 8h-10z", "down": "M0 5l5-8h-10z"}
    shape = shapes.get(direction, "M0-5l5 5-5 5-5-5z")
    return (
        f'<title>{_escaped(direction)}</title><circle r="8" fill="{_BLUE}"/>'
        f'<path d="{shape}" fill="#fff"/>'
    )


def _legend(chart: Chart) -> list[tuple[str, str]]:
    """Only the signs that are drawn, so that the legend itself gives nothing away."""
    drawn = [line for line in chart.routes if line.start or line.end]
    links = [line.link for line in drawn]
    directions = {direction for link in links for direction in (link.direction, link.back)}
    sample = "M-16 0h32"
    entries = (
        (chart.start, _frame(28, 14, here=False, start=True), "start"),
        (chart.here, _frame(28, 14, here=True, start=False), "you are here"),
        (any(link.locked for link in links), _PADLOCK, "locked"),
        (any(link.secret for link in links), _stroke(sample, _DASHED), "secret"),
        (any(link.conditional for link in links), _badge("!", _RED), "open at times"),
        (any(k.one_way for k in links), _stroke("M-16 0h24") + _placed(_ARROW, (16, 0)), "one-way"),
        ("up" in directions, _stair("up"), "up"),
        ("down" in directions, _stair("down"), "down"),
        (directions - {*COMPASS, "up", "down", ""}, _stair("named"), "named exit"),
        (not all(k.direction for k in links), _stroke(sample, _DOTTED, _BLUE), "by an effect"),
        (not all(link.to for link in links), _badge("?", _FAINT), "unexplored"),
        (any(line.broken for line in drawn), _badge("&amp;", _FAINT), "see the notes"),
    )
    return [(sign, meaning) for used, sign, meaning in entries if used]
