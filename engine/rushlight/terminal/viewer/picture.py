"""One screenful of the viewer, as rows of styled text."""

from collections.abc import Callable

from msgspec import ValidationError, convert
from rich.console import Console, Group, RenderableType
from rich.segment import Segment
from rich.text import Text

from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import Sheet
from rushlight.game.status import Status
from rushlight.journal.recording import Moment
from rushlight.journal.worlds import distrusting
from rushlight.terminal import render, status_bar
from rushlight.terminal.console import is_ascii
from rushlight.terminal.viewer.playback import Playback

Rows = list[list[Segment]]

WIDE = 120  # from here on, the sheet and the map stand beside the story
KEYS = Sheet(
    "Keys",
    (
        ("Space", "play or pause"),
        ("Right", "one step on (or l, Enter)"),
        ("Left", "one step back (or h)"),
        ("PgDn PgUp", "ten steps"),
        ("Down Up", "scroll"),
        ("+ -", "faster, slower"),
        ("r", "go to a round"),
        ("c", "go to a command"),
        ("f F", "next, previous fight"),
        ("e End", "the ending"),
        ("Home 0", "the start"),
        ("s m Tab", "the sheet, the map"),
        ("b", "branch: play on from here in a new run"),
        ("q", "leave"),
    ),
)
_HINTS = (
    "Space play  Left/Right step  +/- speed  r round  f fight  e ending  s sheet  m map  "
    "b branch  ? keys  q quit",
    "Space play  Arrows step  f fight  e end  Tab sheet/map  b branch  ? keys  q quit",
    "Space play  Arrows step  ? keys  q quit",
    "? keys  q quit",
)


class Picture:
    def __init__(self, playback: Playback, console: Console) -> None:
        self._playback = playback
        self._recording = playback.recording
        self._console = console
        self._crawl: tuple[int, Crawl] | None = None

    def rows(self, width: int, height: int) -> Rows:
        room = max(1, height - 4)
        if width >= WIDE and self._playback.page == "story":
            left = min(render.MEASURE, width * 11 // 20)
            gap = Segment(" | " if is_ascii() else " │ ", self._console.get_style("dim"))
            story, side = self._body(left, room), self._beside(width - left - 3, room)
            body = [[*a, gap, *b] for a, b in zip(story, side, strict=True)]
        else:
            body = self._body(width, room)
        top, *bottom = (
            self._draw(text, width)[0]
            for text in (self._title(width), self._status(), self._bar(width), self._foot(width))
        )
        return [top, *body, *bottom]

    def _draw(self, what: RenderableType, width: int) -> Rows:
        options = self._console.options.update(width=width, height=None)
        return self._console.render_lines(what, options) or [[]]

    # The pages

    def _body(self, width: int, height: int) -> Rows:
        playback, top = self._playback, 0
        if playback.page == "story":
            rows, top = self._story(width, height)
        elif playback.page == "keys":
            rows = self._draw(render.render_sheet(KEYS, width), width)
        elif playback.page == "sheet":
            rows = self._sheet(width)
        else:
            rows = self._map(width, height - 3)
        start = max(0, min(top + playback.scroll, len(rows) - height))
        playback.scroll = start - top
        shown = rows[start : start + height]
        if len(rows) > start + height and height > 1:
            shown[-1] = self._draw(_row("(Down for more)", "dim"), width)[0]
        return Segment.set_shape(shown, width, height)

    def _story(self, width: int, height: int) -> tuple[Rows, int]:
        """It opens with this moment at the foot, or from its top if it is too long for that."""
        at, moments = self._playback.at, self._recording.moments
        rows = self._draw(_telling(moments[at], width, latest=True), width)
        own = len(rows)
        while at and len(rows) - own < height - min(0, self._playback.scroll):
            at -= 1
            rows = self._draw(_telling(moments[at], width), width) + rows
        return rows, max(0, len(rows) - max(own, height))

    def _beside(self, width: int, height: int) -> Rows:
        sheet = self._sheet(width)
        if len(sheet) > (most := max(height // 2, height - 14)):
            sheet = [*sheet[: max(0, most - 1)], *self._draw(_row("(s for more)", "dim"), width)]
        drawn = self._map(width, max(1, height - len(sheet) - 1))
        return Segment.set_shape([*sheet, [], *drawn][:height], width, height)

    def _sheet(self, width: int) -> Rows:
        return self._of_crawl(lambda c: render.render_sheet(c.rules.heroes.sheet(c), width), width)

    def _map(self, width: int, height: int) -> Rows:
        return self._of_crawl(lambda crawl: render.render_map(crawl, width, max(5, height)), width)

    def _of_crawl(self, drawing: Callable[[Crawl], RenderableType], width: int) -> Rows:
        at = self._playback.at
        try:
            with distrusting(self._recording.path):
                if self._crawl is None or self._crawl[0] != at:
                    self._crawl = at, self._recording.crawl_at(at)
                return self._draw(drawing(self._crawl[1]), width)
        except RushlightError as error:
            return self._draw(render.paragraph(f"It cannot be drawn. {error}", "dim", width), width)

    # The bars

    def _title(self, width: int) -> Text:
        recording = self._recording
        title = _row(f" {recording.last.title}: {recording.about}", "reverse")
        title.truncate(width, overflow="crop", pad=True)
        return title

    def _status(self) -> Text:
        try:
            status = convert(self._playback.moment.status, Status)
        except ValidationError:  # an earlier Rushlight kept other figures
            return _row(f"Round {self._playback.moment.round}")
        line = _row("")
        for part, alarming in [
            *status_bar.parts(status),
            *((str(c), False) for c in status.clocks),
        ]:
            line.append(one_line(part), "bold red" if alarming else "bold").append("  ")
        return line.append(one_line(status.place), "cyan")

    def _bar(self, width: int) -> Text:
        playback, commands = self._playback, self._recording.last.commands
        state = f"{'Playing' if playback.playing else 'Paused '} {playback.speed:g}x "
        count = f" {playback.moment.command}/{commands}"
        length = max(1, width - len(state) - 2 * len(str(commands)) - 2)
        done, todo, here, fight = "=-O!" if is_ascii() else "━─●×"

        def cell(moment: int) -> int:
            return moment * (length - 1) // max(1, playback.last)

        now, fights = cell(playback.at), set(map(cell, self._recording.fights))
        bar = _row(state)
        for n in range(length):
            if n == now or n in fights:
                bar.append(*((here, "bold yellow") if n == now else (fight, "red")))
            else:
                bar.append(*((done, "yellow") if n < now else (todo, "dim")))
        return bar.append(count)

    def _foot(self, width: int) -> Text:
        playback = self._playback
        if playback.asking:
            return _row(f"Go to {playback.asking}: {playback.digits}_", "bold")
        if playback.message:
            return _row(playback.message, "bold")
        return _row(next((hint for hint in _HINTS if len(hint) <= width), ""), "dim")


def _row(text: str, style: str = "") -> Text:
    return Text(text.replace("\n", " ").expandtabs(1), style, no_wrap=True, overflow="crop")


def _telling(moment: Moment, width: int, *, latest: bool = False) -> RenderableType:
    parts: list[RenderableType] = []
    if moment.typed:
        style = "bold reverse" if latest else "bold"
        parts += [Text(), render.paragraph(f"> {moment.typed}", style, width)]
    lines = list(moment.lines)
    parts.append(render.render_lines(lines, width))
    if moment.stakes:
        parts.append(render.render_stakes(moment.stakes, width))
    if latest:
        parts.append(render.paragraph(moment.question.rpartition("\n")[2], "dim", width))
    return Group(*parts)
