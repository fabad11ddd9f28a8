"""The JSON front end: one command a line in, one frame a line out, both as UTF-8."""

import sys

from rushlight.play.frames import Frame, frame_line
from rushlight.terminal.sitting import Sitting


def play(sitting: Sitting) -> None:
    _write(sitting.frame)
    for raw in sys.stdin.buffer if sys.stdin else ():
        line = raw.decode(errors="replace").lstrip("\ufeff").rstrip("\r\n")
        if sitting.is_farewell(line):
            return
        if frame := sitting.mind_files():
            _write_notice(frame)
        _write(sitting.send(line) or sitting.run.send(line))


def _write(frame: Frame) -> None:
    sys.stdout.buffer.write(frame_line(frame.as_dict()))
    sys.stdout.buffer.flush()


def _write_notice(frame: Frame) -> None:
    """Standard output has exactly one frame for each command, so a reload is told elsewhere."""
    print("\n".join(line.text for line in frame.lines), file=sys.stderr)
