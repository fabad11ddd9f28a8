"""`rushlight import`: turn a One Page Dungeon export into an adventure."""

import argparse
import sys
from pathlib import Path

from rushlight.content.text import counted, printable
from rushlight.shell import quoted
from rushlight.workshop.importer.export import read_export
from rushlight.workshop.importer.folder import convert, write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="the export, as JSON")
    parser.add_argument(
        "--out", metavar="FOLDER", type=Path, required=True, help="a new or empty folder"
    )
    parser.add_argument(
        "--stock", action="store_true", help="add enemies, treasure, traps and events"
    )
    parser.add_argument("--seed", metavar="N", type=int, help="vary what --stock adds; default 1")


def run(args: argparse.Namespace) -> int:
    seed = str(1 if args.seed is None else args.seed)
    imported = convert(read_export(args.file), seed if args.stock else None)
    write(imported, args.out)
    if args.seed is not None and not args.stock:
        print("note: --seed changes nothing without --stock.", file=sys.stderr)
    for notice in imported.notices:
        print(f"note: {notice}", file=sys.stderr)
    adventure = imported.adventure
    rooms = f"{counted(len(adventure.rooms) - 1, 'room')} and the ground outside"
    stocked = f", stocked with seed {seed}" if args.stock else ""
    print(printable(f"Wrote {adventure.title} to {args.out}: {rooms}{stocked}."))
    print(printable(f"Play it with: rushlight play {quoted(str(args.out))}"))
    return 0
