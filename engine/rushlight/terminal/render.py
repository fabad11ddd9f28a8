"""Drawing the game with rich. Every string goes in as Text, so none is read as markup."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from rushlight.content.text import printable, unwrapped
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Line, Meter, Sheet
from rushlight.game.kernel.registry import Choice
from rushlight.terminal.console import is_ascii

# Longer lines of prose are tiring to read.
MEASURE = 100

STYLES = {
    "title": "bold yellow",
    "room": "bold cyan",
    "things": "green",
    "exits": "cyan",
    "foe": "red",
    "speech": "italic",
    "good": "bold green",
    "bad": "bold red",
    "omen": "italic magenta",
    "light": "yellow",
    "clock": "magenta",
    "hint": "italic bright_blue",
}
_SHORT_LABEL = 14


class Hanging:
    """Text whose later lines are indented under its first."""

    def __init__(self, lead: Text, body: Text, width: int) -> None:
        self._lead, self._body, self._width = lead, body, width

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        indent = self._lead.cell_len
        room = max(4, min(self._width, options.max_width) - indent)
        for n, line in enumerate(self._body.wrap(console, room, overflow="fold")):
            line.rstrip()
            # As segments, since rich would wrap a Text again.
            yield from Text.assemble(" " * indent if n else self._lead, line).render(console, "\n")


def paragraph(text: str, style: str, width: int, indent: int = 0) -> RenderableType:
    return Hanging(Text(" " * indent), Text(printable(text), style), min(width, MEASURE))


def gauge(filled: int, segments: int) -> str:
    """`●●○○`, or nothing for a clock too long to draw."""
    full, empty = "#-" if is_ascii() else "●○"
    return full * filled + empty * (segments - filled) if 0 <= filled <= segments <= 12 else ""


def with_dice(line: Line) -> Text:
    return Text.assemble(
        *((printable(run), "bold reverse" if die else "") for run, die in line.parts())
    )


def render_line(line: Line, width: int) -> Iterable[RenderableType]:
    style = STYLES.get(line.tone, "")
    if line.tone in ("title", "room"):
        rule = {"title": "=═", "room": "-─"}[line.tone][not is_ascii()]
        rest = min(width, MEASURE) - cell_len(line.text) - 4
        yield Text()
        yield paragraph(
            f"{rule * 2} {line.text} {rule * rest}" if rest > 0 else line.text, style, width
        )
    elif line.tone == "roll":
        for part in with_dice(line).split("\n"):
            yield Hanging(Text("  "), part, min(width, MEASURE))
    elif clock := line.clock:
        drawn = gauge(clock.value, clock.max or 0)
        yield paragraph(f"{clock.name} {drawn} {clock.value} of {clock.max}", style, width, 2)
    elif line.sheet:
        yield render_sheet(line.sheet, width)
    else:
        yield paragraph(
            unwrapped(line.text) if line.tone in ("text", "speech") else line.text, style, width
        )


def render_lines(lines: Iterable[Line], width: int) -> RenderableType:
    return Group(*(part for line in lines for part in render_line(line, width)))


def render_stakes(stakes: str, width: int) -> RenderableType:
    """The lines of a question before its last."""
    parts = []
    for n, line in enumerate(stakes.split("\n")):
        lead = re.match(r" +(?:[A-Z]\. )?|", line)
        split = lead.end() if lead else 0
        body = Text(printable(line[split:]), "" if n or split else "bold")
        parts.append(Hanging(Text(line[:split], "yellow"), body, min(width, MEASURE)))
    return Group(*parts)


def render_prompt(question: str, choices: Sequence[Choice], width: int) -> RenderableType:
    asked = Hanging(Text(), Text(printable(question), "bold"), width)
    return Group(asked, render_choices(choices, width))


def render_choices(choices: Sequence[Choice], width: int) -> RenderableType:
    """One to a line, except that a run of short ones shares a line."""
    rows: list[tuple[Text, Text, bool]] = []
    digits = len(str(len(choices)))
    for number, choice in enumerate(choices, 1):
        body = Text(printable(choice.label))
        body.highlight_regex(r"(?<=: )\d+d\b.*|\([^()]*\)$", "dim")
        if choice.default:
            body.append(" (Enter)", "bold yellow")
        short = body.cell_len <= _SHORT_LABEL and choice.order.tag in ("search", "wait", "rest")
        if short and rows and rows[-1][2] and rows[-1][1].cell_len + body.cell_len + 12 < width:
            rows[-1][1].append(f"   {number} ", "bold yellow").append(body)
        else:
            rows.append((Text(f" {number:>{digits}} ", "bold yellow"), body, short))
    return Group(*(Hanging(lead, body, width) for lead, body, _ in rows))


class _Card:
    def __init__(self, sheet: Sheet, width: int) -> None:
        self._sheet, self._width = sheet, width

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(self._width, options.max_width, MEASURE)
        corners, across, side = ("++++", "-", "|") if is_ascii() else ("╭╮╰╯", "─", "│")
        inner = max(8, width - 4)
        labels = min(inner // 3, max((cell_len(label) for label, _ in self._sheet.rows), default=0))
        lines = list(Text(printable(self._sheet.title), "bold").wrap(console, inner))
        meters = {meter.name: meter for meter in self._sheet.vitals}
        for label, value in self._sheet.rows:
            lead = Text(printable(label), "cyan")
            lead.truncate(labels, overflow="crop", pad=True)
            drawn = _with_bar(value, meters.get(label), inner - labels - 1)
            for n, line in enumerate(drawn.wrap(console, inner - labels - 1)):
                lines.append(Text.assemble(" " * labels if n else lead, " ", line))
        yield Text(f"{corners[0]}{across * (inner + 2)}{corners[1]}", "dim")
        for line in lines:
            line.truncate(inner, overflow="crop", pad=True)
            yield Text.assemble((f"{side} ", "dim"), line, (f" {side}", "dim"))
        yield Text(f"{corners[2]}{across * (inner + 2)}{corners[3]}", "dim")


def _with_bar(value: str, meter: Meter | None, width: int) -> Text:
    text = Text(printable(value))
    if meter and meter.max and 0 <= meter.value <= meter.max < width - max(6, len(value) + 1):
        full, empty = "#-" if is_ascii() else "█░"
        text.pad_right(max(1, 6 - text.cell_len))
        text.append(full * meter.value + empty * (meter.max - meter.value), "green")
    return text


def render_sheet(sheet: Sheet, width: int = MEASURE) -> RenderableType:
    return _Card(sheet, width)


def render_map(crawl: Crawl, width: int, height: int | None = None) -> RenderableType:
    from rushlight.workshop.maps import draw_text
    from rushlight.workshop.maps.explored import explored

    drawing = draw_text(explored(crawl), width, is_ascii(), height)
    return Text(printable(drawing), no_wrap=True, overflow="crop")
