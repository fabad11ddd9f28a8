"""The JSON front end: one command a line in, one frame a line out, both as UTF-8."""

import sys

from rushlight.content.text import printable
from rushlight.play.frames import Frame, frame_line
from rushlight.sitting import Sitting
from rushlight.terminal.typed import read_line


def play(sitting: Sitting) -> None:
    _write(sitting, sitting.frame)
    while (line := read_line()) is not None and not sitting.is_farewell(line):
        if reloaded := sitting.mind_files():
            _tell("\n".join(each.text for each in reloaded.lines))
        _write(sitting, sitting.send(line))


def _write(sitting: Sitting, frame: Frame) -> None:
    for notice in sitting.take_notices():
        _tell(notice)
    sys.stdout.buffer.write(frame_line(frame.as_dict()))
    sys.stdout.buffer.flush()


def _tell(notice: str) -> None:
    """Standard output has exactly one frame for each command, so all else is told elsewhere."""
    print(printable(notice), file=sys.stderr)
