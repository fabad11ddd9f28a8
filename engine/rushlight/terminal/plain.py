"""The plain front end: words only, for screen readers, pipes and dumb terminals."""

import sys
import threading

from rushlight.content.text import printable
from rushlight.play.frames import Frame
from rushlight.sitting import Sitting
from rushlight.terminal import status_bar
from rushlight.terminal.console import fit_locale
from rushlight.terminal.typed import read_line


class Plain:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._status = ""
        self._choices: object = None
        self._lock = threading.Lock()
        self._done = threading.Event()

    def play(self) -> None:
        fit_locale()
        self._show(self._sitting.frame)
        if self._sitting.needs_minding:
            threading.Thread(target=self._mind, daemon=True).start()
        try:
            while (line := read_line()) is not None:
                with self._lock:
                    if not self._answer(line):
                        return
            print()
        finally:
            with self._lock:
                self._done.set()

    def _answer(self, line: str) -> bool:
        if not sys.stdin.isatty():
            print(printable(line[:200]))
        if reloaded := self._sitting.mind_files():
            self._show(reloaded)
        if self._sitting.is_farewell(line, or_enter=True):
            return False
        self._show(self._sitting.send(line))
        return True

    def _mind(self) -> None:
        """Speaks up while the prompt is idle. The terminal keeps whatever is half typed."""
        while not self._done.wait(0.25):
            with self._lock:
                if not self._done.is_set() and (frame := self._sitting.mind()):
                    print()
                    self._show(frame)

    def _show(self, frame: Frame) -> None:
        said = self._sitting.take_notices()
        said += [frame.error] if frame.error else [line.text for line in frame.lines]
        # A screen reader reads everything, so what has not changed is not said again.
        status = self._status_line(frame)
        if status != self._status and not frame.ending:
            said.append(status)
            self._status = status
        if not frame.error or frame.choices != self._choices:
            said += [] if frame.error else [frame.question]
            said += [
                f"{number}. {choice.label}{' (default)' if choice.default else ''}"
                for number, choice in enumerate(frame.choices, 1)
            ]
            self._choices = frame.choices
        if frame.ending:
            said.append(self._sitting.epilogue())
        print(printable("\n".join(filter(None, said))), end="\n\n> ", flush=True)

    def _status_line(self, frame: Frame) -> str:
        parts = [part for part, _ in status_bar.parts(frame.status)]
        parts += map(str, frame.status.clocks)
        return f"Status: {', '.join(parts).replace('/', ' of ')}." if frame.status.room else ""


def play(sitting: Sitting) -> None:
    Plain(sitting).play()
