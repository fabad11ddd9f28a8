"""The viewer's keys and its clock."""

import asyncio
import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import monotonic

from prompt_toolkit.application import Application
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.console import Console
from rich.segment import SegmentLines

from rushlight.errors import RushlightError
from rushlight.journal.copying import branch
from rushlight.journal.recording import Recording
from rushlight.terminal.console import fit_locale
from rushlight.terminal.viewer.picture import Picture
from rushlight.terminal.viewer.playback import Playback

_BEAT = 0.02  # seconds between looks at the clock


def watch(recording: Recording) -> Path | None:
    """Returns the new save, if the watcher chose to branch."""
    fit_locale()
    return Viewer(recording).run()


class Viewer:
    def __init__(self, recording: Recording) -> None:
        self._playback = Playback(recording)
        self._console = Console(
            file=io.StringIO(),
            force_terminal=True,
            color_system="standard",
            legacy_windows=False,
            markup=False,
            emoji=False,
            highlight=False,
        )
        self._picture = Picture(self._playback, self._console)
        self._since = monotonic()
        window = Window(FormattedTextControl(self._draw), always_hide_cursor=True)
        self._app: Application[Path | None] = Application(
            Layout(window), key_bindings=self._keys(), full_screen=True
        )
        self._app.ttimeoutlen = 0.05

    def run(self) -> Path | None:
        def start_clock() -> None:
            self._app.create_background_task(self._keep_time())

        try:
            return self._app.run(pre_run=start_clock)
        except EOFError:
            return None

    def _draw(self) -> ANSI:
        height, width = self._app.output.get_size()
        self._console.size = width, height = max(20, width), max(5, height)
        with self._console.capture() as drawn:
            rows = self._picture.rows(width, height)
            self._console.print(SegmentLines(rows, new_lines=True), crop=False)
        return ANSI(drawn.get().removesuffix("\n"))

    async def _keep_time(self) -> None:
        playback = self._playback
        while True:
            await asyncio.sleep(_BEAT)
            if not playback.playing:
                self._since = monotonic()
            elif monotonic() - self._since >= playback.pause:
                self._since = monotonic()
                playback.advance()
                self._app.invalidate()

    def _keys(self) -> KeyBindings:
        playback, keys = self._playback, KeyBindings()
        asking = Condition(lambda: playback.asking is not None)
        moves: dict[str, Callable[[], object]] = {
            "space p": self._toggle,
            "right l enter": partial(playback.step, 1),
            "left h backspace": partial(playback.step, -1),
            "pagedown": partial(playback.step, 10),
            "pageup": partial(playback.step, -10),
            "down j": partial(self._scroll, 3),
            "up k": partial(self._scroll, -3),
            "+ =": partial(playback.hasten, 1),
            "- _": partial(playback.hasten, -1),
            "r": partial(playback.ask, "round"),
            "c g": partial(playback.ask, "command"),
            "f": playback.next_fight,
            "F": playback.previous_fight,
            "e end": playback.ending,
            "home 0": partial(playback.go, 0),
            "s": partial(playback.turn_to, "sheet"),
            "m": partial(playback.turn_to, "map"),
            "?": partial(playback.turn_to, "keys"),
            "escape": partial(playback.turn_to, "story"),
            "tab": playback.turn_page,
            "b": self._branch,
            "q": self._leave,
        }
        for names, move in moves.items():
            for name in names.split():
                keys.add(name, filter=~asking)(partial(self._press, move))
        keys.add("<any>", filter=asking)(self._type)
        keys.add("enter", filter=asking)(lambda _: playback.answer())
        for name in ("c-c", "c-d"):
            keys.add(name)(lambda _: self._leave())
        return keys

    def _press(self, move: Callable[[], object], _event: KeyPressEvent) -> None:
        self._playback.message = ""
        move()

    def _type(self, event: KeyPressEvent) -> None:
        """Any key that is no part of a number gives up the question."""
        playback = self._playback
        if event.data.isascii() and event.data.isdigit():
            playback.digits = (playback.digits + event.data)[:9]
        elif event.data in ("\x7f", "\b"):
            playback.digits = playback.digits[:-1]
        else:
            playback.asking = None

    def _toggle(self) -> None:
        """What is on the screen has been read, so playing moves on at once."""
        finished = self._playback.at == self._playback.last
        self._playback.toggle()
        if self._playback.playing and not finished:
            self._playback.advance()

    def _scroll(self, by: int) -> None:
        self._playback.scroll += by
        self._playback.playing = False

    def _branch(self) -> None:
        playback = self._playback
        playback.playing = False
        if playback.moment.phase == "ended":
            playback.message = "It has ended. Step back to branch."
        elif not self._app.is_done:
            try:
                self._app.exit(result=branch(playback.recording.path, playback.moment.offset))
            except RushlightError as error:
                playback.message = str(error)

    def _leave(self) -> None:
        if not self._app.is_done:
            self._app.exit()
