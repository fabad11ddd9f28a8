"""`rushlight new`: a small adventure to start from."""

import argparse
from pathlib import Path

from rushlight.content.files import bundled_adventures
from rushlight.content.text import printable
from rushlight.shell import quoted
from rushlight.workshop.new import new_adventure


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a new or empty folder")


def run(args: argparse.Namespace) -> int:
    file = new_adventure(args.folder)
    name = str(args.folder)
    if name in bundled_adventures():
        name = f"./{name}"
    name = quoted(name)
    print(printable(f"Wrote {file}. Edit it, then:\n"))
    print(printable(f"  rushlight check {name}\n  rushlight play {name} --watch"))
    print(printable(f"  rushlight test {name}"))
    return 0
