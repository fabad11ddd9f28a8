"""The full terminal front end.

The story scrolls like any transcript. The choices and the status bar belong to the prompt, and
are wiped once it is answered.
"""

import asyncio
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI, StyleAndTextTuples, to_formatted_text
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from rich.console import RenderableType
from rich.text import Text

from rushlight.content.text import one_line, printable, spaced
from rushlight.game.kernel.memo import Worked
from rushlight.language.completion import complete
from rushlight.play.frames import Frame
from rushlight.sitting import Sitting
from rushlight.terminal import render, status_bar
from rushlight.terminal.console import is_ascii, make_console
from rushlight.terminal.history import load_history


class _Words(Completer, AutoSuggest):
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def _lines(self, typed: str) -> list[tuple[str, str]]:
        return complete(self._sitting.run.game.crawl, typed, self._sitting.frame.choices)

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        for line, note in self._lines(typed):
            yield Completion(line, -len(typed), display_meta=note)

    def get_suggestion(self, _: Buffer, document: Document) -> Suggestion | None:
        typed = document.text
        line = next((line for line, _ in self._lines(typed)), "") if len(typed) > 2 else ""
        return Suggestion(line[len(typed) :]) if line.startswith(typed.lower()) else None


class _Interrupted(Exception):
    """Something has happened while the prompt sat idle."""


class Screen:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._console = make_console()
        self._typed = Document()
        self._choices_fit = True
        self._asking = Worked(self._draw_question)  # by width
        self._drawn: tuple[object, StyleAndTextTuples] = (None, [])
        words, keys = _Words(sitting), KeyBindings()
        keys.add("c-c")(_clear_or_leave)
        self._session: PromptSession[str] = PromptSession(
            history=load_history(),
            completer=words,
            auto_suggest=words,
            complete_while_typing=False,
            reserve_space_for_menu=6,
            key_bindings=keys,
            erase_when_done=True,
            include_default_pygments_style=False,
        )

    def play(self) -> None:
        self._show(self._sitting.frame)
        while True:
            try:
                # Ctrl-C is a key here. Python handles the signal as well, and without ctypes.
                line = self._session.prompt(
                    self._prompt,
                    default=self._typed,
                    pre_run=self._start_minding,
                    handle_sigint=False,
                )
            except _Interrupted:
                self._show(self._sitting.mind())
                continue
            except EOFError:
                return
            self._typed = Document()
            self._echo(line)
            if self._sitting.is_farewell(line, or_enter=True):
                return
            self._show(self._sitting.send(line))

    def _start_minding(self) -> None:
        if self._sitting.needs_minding:
            self._session.app.create_background_task(self._mind())

    async def _mind(self) -> None:
        app = self._session.app
        while not self._sitting.is_due():
            await asyncio.sleep(0.25)
            app.invalidate()
        if not app.is_done:
            self._typed = self._session.default_buffer.document
            app.exit(exception=_Interrupted())

    def _echo(self, line: str) -> None:
        """A number or a bare Enter is shown as the words it stood for, which teaches them."""
        line, choices = one_line(line), self._sitting.frame.choices
        for number, choice in enumerate(choices, 1):
            if line == str(number) or (not line and choice.default):
                line = choice.label if choice.order.tag == "assign" else spaced(choice.command)
                break
        self._console.print(Text(f"> {line[:500]}", "bold yellow"))

    def _show(self, frame: Frame | None) -> None:
        if frame is None:
            return
        console, width = self._console, self._console.width
        self._asking.clear()
        self._drawn = (None, [])
        for notice in self._sitting.take_notices():
            console.print(render.paragraph(notice, "yellow", width))
        if frame.error:
            console.print(render.paragraph(frame.error, "yellow", width))
        else:
            for line in frame.lines:
                if line.tone == "map":
                    crawl = self._sitting.run.game.crawl
                    console.print(render.render_map(crawl, width, self._rows_free(width)))
                else:
                    console.print(render.render_lines([line], width))
            if stakes := frame.question.rpartition("\n")[0]:
                console.print(render.render_stakes(stakes, width))
        # A prompt taller than the screen would lose its top, so then it is printed instead.
        self._choices_fit = self._asking[width - 1].count("\n") < console.height - 3
        console.print()
        if not self._choices_fit:
            console.print(self._question(width))

    def _rows_free(self, width: int) -> int:
        """What the prompt leaves of the screen, less a blank line and the line that is typed on."""
        taken = self._asking[width - 1].count("\n") + len(self._bar(width)) + 2
        return max(10, self._console.height - taken)

    def _question(self, width: int) -> RenderableType:
        frame = self._sitting.frame
        question = frame.question.rpartition("\n")[2]
        if frame.ending:
            question += f" {self._sitting.epilogue()}"
        return render.render_prompt(question, frame.choices, width)

    def _draw_question(self, width: int) -> str:
        with self._console.capture() as captured:
            self._console.print(self._question(width), width=width)
        return captured.get()

    def _prompt(self) -> StyleAndTextTuples:
        """Called on every redraw, so it follows a resize and the burning light."""
        sitting, console = self._sitting, self._console
        width = self._session.app.output.get_size().columns - 1
        now = (width, sitting.light_seconds())
        if now != self._drawn[0]:
            asking = self._asking[width] if self._choices_fit else ""
            with console.capture() as captured:
                for row in self._bar(width):
                    console.print(row, width=width, no_wrap=True, overflow="crop")
                console.print(Text("> ", "bold yellow"), end="")
            self._drawn = (now, _in_runs(asking + captured.get()))
        return self._drawn[1]

    def _bar(self, width: int) -> list[Text]:
        sitting, status = self._sitting, self._sitting.frame.status
        if sitting.frame.phase == "creation":
            return []
        parts = status_bar.parts(status, sitting.light_seconds())
        for clock in status.clocks:
            drawn = render.gauge(clock.value, clock.max or 0)
            parts.append((f"{clock.name} {drawn}" if drawn else str(clock), False))
        parts += [("Paused", True)] if sitting.paused else []
        rows, gap = [Text()], " | " if is_ascii() else " │ "
        for words, alarming in parts:
            part = Text(printable(words), "bold red" if alarming else "")
            if rows[-1] and rows[-1].cell_len + part.cell_len + len(gap) >= width:
                rows.append(Text())
            rows[-1].append(gap if rows[-1] else " ").append(part)
        for row in rows:
            row.style = "reverse"
            row.truncate(width, overflow="crop", pad=True)
        return rows[:4]


def _in_runs(drawn: str) -> StyleAndTextTuples:
    """ANSI gives a fragment for each character, and every redraw goes through them all."""
    runs = groupby(to_formatted_text(ANSI(drawn)), itemgetter(0))
    return [(style, "".join(map(itemgetter(1), run))) for style, run in runs]


def _clear_or_leave(event: KeyPressEvent) -> None:
    if event.current_buffer.text:
        event.current_buffer.reset()
    else:
        event.app.exit(exception=EOFError())


def play(sitting: Sitting) -> None:
    Screen(sitting).play()
