"""`rushlight map`: draw an adventure in the terminal, as SVG or as Mermaid."""

import argparse
import shutil
import sys
from pathlib import Path

from rushlight.content.load import load_adventure
from rushlight.content.text import printable, suggest
from rushlight.errors import RushlightError
from rushlight.terminal.console import is_ascii
from rushlight.workshop.folders import write_file
from rushlight.workshop.maps import chart, draw_mermaid, draw_svg, draw_text

_SUFFIXES = {".svg": "svg", ".mmd": "mermaid", ".mermaid": "mermaid", ".md": "mermaid"}
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".pdf")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format",
        choices=("text", "svg", "mermaid"),
        help="left out: what the name of --out suggests, or else text",
    )
    for name in ("svg", "mermaid"):
        formats.add_argument(
            f"--{name}", dest="format", action="store_const", const=name, help=f"--format {name}"
        )
    parser.add_argument("--out", metavar="FILE", type=Path, help="write to this new file")
    parser.add_argument("--width", metavar="N", type=int, help="columns; left out: the terminal's")
    parser.add_argument("--ascii", action="store_true", help="no box-drawing characters")
    parser.add_argument("--around", metavar="ROOM", default="", help="crop text round this room")


def run(args: argparse.Namespace) -> int:
    adventure = load_adventure(args.adventure)
    if args.around and args.around not in adventure.rooms:
        hint = suggest(args.around, adventure.rooms)
        raise RushlightError(f"There is no room '{args.around}'. {hint}")
    suffix = args.out.suffix.lower() if args.out else ""
    if suffix in _PICTURES or not (args.format or suffix in ("", ".txt", *_SUFFIXES)):
        other = "" if suffix in _PICTURES else ", or say which with --format"
        raise RushlightError(
            f"A map cannot be written as {suffix}. End the name in .svg for a picture, "
            f".mmd or .md for Mermaid, or .txt for text{other}."
        )
    format = args.format or _SUFFIXES.get(suffix, "text")
    whole = chart(adventure)
    if format == "text":
        width = args.width or shutil.get_terminal_size().columns
        ascii = args.ascii or (is_ascii() and not args.out)
        drawing = draw_text(whole, width, ascii, around=args.around)
    else:
        drawing = draw_svg(whole) if format == "svg" else draw_mermaid(whole)

    if args.out:
        fence = "mermaid" if format == "mermaid" else ""
        write_file(args.out, f"```{fence}\n{drawing}\n```\n" if suffix == ".md" else f"{drawing}\n")
        print(printable(f"Wrote {args.out}."))
    elif format == "text":
        print(drawing)
    else:
        # These are for other programs, which expect UTF-8 whatever the locale.
        sys.stdout.buffer.write(f"{drawing}\n".encode())
    return 0
