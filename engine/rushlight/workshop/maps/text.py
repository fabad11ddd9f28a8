"""A chart for the terminal: as much of each name as the width allows, a legend and notes."""

from collections.abc import Collection

from rushlight.workshop.maps.charts import Chart
from rushlight.workshop.maps.floors import floor, has_tangled_stairs, levels
from rushlight.workshop.maps.sheet import LANES, Labels, Sheet, box_sizes
from rushlight.workshop.maps.words import in_ascii, in_columns, label, wrap

NARROWEST = 20
# Columns and lines for a name. Round a room, height is scarce too.
_CROPPED_BOXES = ((24, 1), (18, 2), (12, 2), (10, 3))
_BOXES = ((18, 2), (14, 2), (12, 2), (10, 3), (9, 3), (8, 3))
_RULE = 60
# So many notes on the room in the middle are worth more than another row of rooms.
_NOTES_KEPT = 2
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
    """No line is wider than `width`, and round a room there are no more than `height` of them.

    Where stairs tangle or the whole is too big, each floor is drawn by itself. Round the room
    `around`, or the hero's, that is its floor only, cropped to fit. With neither, rooms may be
    numbered, and a floor that is still too wide comes in strips from west to east.
    """
    if not chart.places:
        return "Nothing is explored."
    page = _Page(chart, max(width, NARROWEST), ascii)
    columns, rows = chart.size
    focus = around or chart.here
    if columns * rows > _MOST_CELLS:
        focus, height = focus or next(iter(chart.places)), height or _CROPPED_HEIGHT
    heights = levels(chart)
    floors = sorted({*heights.values()}, reverse=True)
    whole = len(floors) == 1 or not has_tangled_stairs(chart)
    if focus:
        lines, shown = page.around(chart, focus, height) if whole else ([], 0)
        if len(floors) > 1 and shown < len(chart.places):
            lines, _ = page.around(floor(chart, heights, heights[focus]), focus, height)
    elif len(floors) == 1 or (whole and _fitting_names(chart, page.names, page.width, ascii)):
        lines = page.in_full([chart])
    else:
        lines = page.in_full([floor(chart, heights, level) for level in floors])
    text = "\n".join(lines).rstrip()
    return text.translate(_ASCII) if ascii else text


class _Page:
    """Sets out a chart, or floors of it, with the words that go below."""

    def __init__(self, whole: Chart, width: int, ascii: bool) -> None:
        self.whole = whole
        self.width = width
        self.ascii = ascii
        self.names = {room: self._plain(place.name) for room, place in whole.places.items()}

    def in_full(self, parts: list[Chart]) -> list[str]:
        lines: list[str] = []
        drawn: list[Sheet] = []
        for part in parts:
            sheets, key = self._sheets(part)
            drawn += sheets
            if part is not self.whole:
                lines += [f"── {part.title} ".ljust(min(self.width, _RULE), "─")[: self.width], ""]
            for number, sheet in enumerate(sheets, 1):
                if len(sheets) > 1:
                    lines += wrap(f"Strip {number} of {len(sheets)}, from the west", self.width)
                lines += [*sheet.lines(), ""]
            if part is self.whole:
                lines += self._legend(drawn)
            lines += in_columns(key, self.width)
            for note in self._notes(part, part.places):
                lines += note
            lines += [""] if lines[-1] else []
        return lines if len(parts) == 1 else lines + self._legend(drawn)

    def around(self, part: Chart, focus: str, height: int | None) -> tuple[list[str], int]:
        """The lines, and how many rooms they show, in the size of box that tells the most."""
        names = {room: self.names[room] for room in part.places}
        sheets = {
            self._cropped(part, labels, focus, height): labels
            for labels in (_labels(names, *box, self.ascii) for box in _CROPPED_BOXES)
        }

        def told(sheet: Sheet) -> float:
            kept = (len(" ".join(sheets[sheet][r])) / max(1, len(names[r])) for r in sheet.rooms)
            return sum(1 if share >= 1 else share / 2 for share in kept)

        sheet = max(sheets, key=told)
        drawing = sheet.lines()
        lines = [*drawing, "", *self._caption(sheet), *self._legend([sheet])]
        for note in self._notes(part, sheet.rooms, focus):
            lines += note if not height or len(lines) + len(note) <= height else []
        if height and len(lines) > height:
            lines = [line for line in lines if line][:height]
        return lines, len(sheet.rooms)

    def _cropped(self, part: Chart, labels: Labels, focus: str, height: int | None) -> Sheet:
        widths, heights = box_sizes(part, labels)
        x, y = part.places[focus].cell
        columns = _window(widths, x, self.width)
        # Lanes that hold nothing close up, so start with more rows than would seem to fit.
        rows = _window(heights, y, 2 * height) if height else range(len(heights))
        while True:
            sheet = Sheet(part, labels, columns, rows)
            words = 1 + len(self._caption(sheet)) + len(self._legend([sheet]))
            words += sum(map(len, self._notes(part, [focus])[:_NOTES_KEPT]))
            if not height or len(rows) == 1 or len(sheet.lines()) + words <= height:
                return sheet
            rows = rows[1:] if y - rows[0] > rows[-1] - y else rows[:-1]

    def _sheets(self, part: Chart) -> tuple[list[Sheet], list[str]]:
        """Its strips, and the key to any numbers."""
        names = {room: self.names[room] for room in part.places}
        labels, key = _fitting_names(part, names, self.width, self.ascii), []
        if not labels:
            order = sorted(names, key=lambda room: part.places[room].cell[::-1])
            labels = {room: [str(n)] for n, room in enumerate(order, 1)}
            key = [f"{labels[room][0]} {names[room]}" for room in order]
        strips = _strips(box_sizes(part, labels)[0], self.width)
        return [Sheet(part, labels, strip, range(part.size[1])) for strip in strips], key

    def _caption(self, sheet: Sheet) -> list[str]:
        shown, known = len(sheet.rooms), len(self.whole.places)
        where = "" if sheet.chart is self.whole else f"{sheet.chart.title}. "
        count = f"Showing {shown:,} of {known:,} rooms." if shown < known else ""
        return wrap(where + count, self.width)

    def _legend(self, sheets: list[Sheet]) -> list[str]:
        marks = {mark for sheet in sheets for mark in sheet.marks}
        legend = [entry for glyphs, entry in _LEGEND if not marks.isdisjoint(glyphs)]
        if any(self.whole.here in sheet.rooms for sheet in sheets):
            legend.insert(0, "╔╗ you are here")
        return in_columns(legend, self.width)

    def _notes(self, part: Chart, rooms: Collection[str], first: str = "") -> list[list[str]]:
        """The lines of each note on these rooms."""
        shown = set(rooms)
        near = [line for line in part.routes if line.link.room in shown or line.link.to in shown]
        near.sort(key=lambda line: not first or first not in (line.link.room, line.link.to))
        notes = [note for line in near if (note := part.note(line))]
        if part.start and not self.whole.here:
            notes.insert(0, f"Start: {part.places[part.start].name}")
        wrapped = (wrap(self._plain(note), self.width - 2) for note in notes)
        return [[top, *(f"  {line}" for line in rest)] for top, *rest in wrapped]

    def _plain(self, text: str) -> str:
        return in_ascii(text) if self.ascii else text


def _labels(names: dict[str, str], width: int, lines: int, ascii: bool) -> Labels:
    return {room: label(name, width, lines, "." if ascii else "…") for room, name in names.items()}


def _fitting_names(chart: Chart, names: dict[str, str], width: int, ascii: bool) -> Labels:
    """The fullest names that let the whole chart fit. Empty if none do."""
    if _length([3] * chart.size[0]) <= width:
        for box in _BOXES:
            labels = _labels(names, *box, ascii)
            if _length(box_sizes(chart, labels)[0]) <= width:
                return labels
    return {}


def _length(sizes: list[int]) -> int:
    return sum(sizes) + LANES * (len(sizes) + 1)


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
