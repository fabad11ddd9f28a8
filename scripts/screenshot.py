"""Plays a few commands in a pseudo-terminal, and saves the screen as docs/screenshot.svg.

Run it with: .venv/bin/python scripts/screenshot.py
"""

import io
import re
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.style import Style
from rich.text import Text

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from programs import Terminal  # noqa: E402

COLUMNS, ROWS = 80, 26
PLAY = ("play", "the-chandlers-cellar", "--seed", 4, "--name", "Maud")
TYPED = ("burglar", "human", "light torch", "down", "north", "slide down")
_COLOURS = {"default": None, "brown": "yellow", "brightblue": "bright_blue"}


def main() -> None:
    with tempfile.TemporaryDirectory() as saves:
        term = Terminal(*PLAY, columns=COLUMNS, rows=ROWS, RUSHLIGHT_SAVES=saves)
        for line in TYPED:
            term.enter(line)
        term.child.close(force=True)
    console = Console(file=io.StringIO(), width=COLUMNS, record=True)
    for y in range(ROWS):
        row = Text()
        for x in range(COLUMNS):
            cell = term.screen.buffer[y][x]
            colour = _COLOURS.get(cell.fg, cell.fg)
            style = Style(color=colour, bold=cell.bold, italic=cell.italics, reverse=cell.reverse)
            row.append(cell.data, style)
        console.print(row, no_wrap=True)
    svg = console.export_svg(title="rushlight", unique_id="rushlight")
    # rich links a web font, which a page in a repository should not fetch.
    svg = re.sub(r"(?s)\s*@font-face \{.*?\}", "", svg)
    (ROOT / "docs" / "screenshot.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
