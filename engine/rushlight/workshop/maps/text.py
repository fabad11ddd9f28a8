"""A chart for the terminal: as much of each name as the width allows, a legend and notes."""

from rushlight.workshop.maps.charts import Chart
from rushlight.workshop.maps.sheet import LANES, Labels, Sheet, box_sizes
from rushlight.workshop.maps.words import in_ascii, in_columns, label, wrap

NARROWEST = 20
_NAME_WIDTHS = (18, 14, 12, 10, 9, 8)
_CROPPED_NAME_WIDTH = 10
# A chart with more cells than this is cropped even if it is the writer's: nobody reads so much.
_MOST_CELLS = 2_500
_CROPPED_HEIGHT = 60

_ASCII = str.maketrans("│─└┌├┘┴┐┤┬┼╲╱╔╗╚╝═║↑↓→←↗↖↘↙▲▼", "|-++|+-+|-+\\/@@@@=@^v><^^vvUD")
_LEGEND = (
    ("#", "# locked"),
    ("S", "S secret"),
    ("$", "$ secret and locked"),
    ("!", "! open at times"),
    ("→←↑↓↗↖↘↙", "→ one-way"),
    ("▲", "▲ up"),
    ("▼", "▼ down"),
    ("*", "* named exit"),
    ("~", "~ by an effect"),
    ("?", "? unexplored"),
    ("&", "& see the notes"),
)


def draw_text(
    chart: Chart,
    width: int = 80,
    ascii: bool = False,
    height: int | None = None,
    around: str = "",
) -> str:
    """No line is wider than `width`. `height` bounds the drawing, but not the words below it.

    What does not fit is cropped round the room `around`, or the hero's. With neither, rooms are
    numbered, and a chart that is still too wide comes in strips from west to east.
    """
    width = max(width, NARROWEST)
    if not chart.places:
        return "Nothing is explored."
    names = {r: in_ascii(p.name) if ascii else p.name for r, p in chart.places.items()}
    columns, rows = chart.size
    focus = around or chart.here
    if columns * rows > _MOST_CELLS:
        focus, height = focus or next(iter(names)), height or _CROPPED_HEIGHT

    labels = _fitting_names(chart, names, width, ascii)
    key = []
    if focus:
        labels = labels or _labels(names, _CROPPED_NAME_WIDTH, ascii)
        sheets = [_cropped(chart, labels, focus, width, height)]
    else:
        if not labels:
            order = sorted(names, key=lambda room: chart.places[room].cell[::-1])
            labels = {room: [str(n)] for n, room in enumerate(order, 1)}
            key = [f"{labels[room][0]} {names[room]}" for room in order]
        strips = _strips(box_sizes(chart, labels)[0], width)
        sheets = [Sheet(chart, labels, strip, range(rows)) for strip in strips]

    drawing = []
    for number, sheet in enumerate(sheets, 1):
        if len(sheets) > 1:
            drawing += wrap(f"Strip {number} of {len(sheets)}, from the west", width)
        drawing += [*sheet.lines(), ""]
    marks = {mark for sheet in sheets for mark in sheet.marks}
    legend = [entry for glyphs, entry in _LEGEND if not marks.isdisjoint(glyphs)]
    shown = {room for sheet in sheets for room in sheet.rooms}
    if chart.here in shown:
        legend.insert(0, "╔╗ you are here")
    drawing += in_columns(legend, width) + in_columns(key, width)
    for note in _notes(chart, shown):
        first, *rest = wrap(in_ascii(note) if ascii else note, width - 2)
        drawing += [first, *(f"  {line}" for line in rest)]
    text = "\n".join(drawing).rstrip()
    return text.translate(_ASCII) if ascii else text


def _labels(names: dict[str, str], width: int, ascii: bool) -> Labels:
    lines = 2 if width > _CROPPED_NAME_WIDTH else 3
    return {room: label(name, width, lines, "." if ascii else "…") for room, name in names.items()}


def _fitting_names(chart: Chart, names: dict[str, str], width: int, ascii: bool) -> Labels:
    """The fullest names that let the whole chart fit. Empty if none do."""
    if _length([3] * chart.size[0]) <= width:
        for name_width in _NAME_WIDTHS:
            labels = _labels(names, name_width, ascii)
            if _length(box_sizes(chart, labels)[0]) <= width:
                return labels
    return {}


def _length(sizes: list[int]) -> int:
    return sum(sizes) + LANES * (len(sizes) + 1)


def _cropped(chart: Chart, labels: Labels, focus: str, width: int, height: int | None) -> Sheet:
    widths, heights = box_sizes(chart, labels)
    x, y = chart.places[focus].cell
    rows = _window(heights, y, height) if height else range(len(heights))
    return Sheet(chart, labels, _window(widths, x, width), rows)


def _window(sizes: list[int], middle: int, room: int) -> range:
    low, high = middle, middle + 1
    for cell in sorted(range(len(sizes)), key=lambda cell: abs(cell - middle)):
        wider = min(low, cell), max(high, cell + 1)
        if low - 1 <= cell <= high and _length(sizes[wider[0] : wider[1]]) <= room:
            low, high = wider
    return range(low, high)


def _strips(widths: list[int], room: int) -> list[range]:
    """Each repeats the last column of the one before, to show how they join."""
    strips: list[range] = []
    first = 0
    for column in range(2, len(widths)):
        if _length(widths[first : column + 1]) > room:
            strips.append(range(first, column))
            first = column - 1
    return [*strips, range(first, len(widths))]


def _notes(chart: Chart, shown: set[str]) -> list[str]:
    notes = []
    if len(shown) < len(chart.places):
        notes.append(f"Showing {len(shown):,} of {len(chart.places):,} rooms.")
    if chart.start and not chart.here:
        notes.append(f"Start: {chart.places[chart.start].name}")
    near = (line for line in chart.routes if line.link.room in shown or line.link.to in shown)
    return notes + [note for line in near if (note := chart.note(line))]
