"""`rushlight bundle`: one file to hand to someone else."""

import argparse
from pathlib import Path

from rushlight.content.findings import ContentError, errors
from rushlight.content.text import counted, printable
from rushlight.errors import RushlightError
from rushlight.shell import quoted
from rushlight.workshop.check import check
from rushlight.workshop.folders import write_file
from rushlight.workshop.sharing.parcels import find, read_parcel


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="ADVENTURE", help="an id, file or folder; or a library, theme or pack")
    add("--out", metavar="FILE.zip", type=Path, required=True, help="a new file")


def run(args: argparse.Namespace) -> int:
    if args.out.suffix.lower() != ".zip":
        raise RushlightError(f"{args.out}: Name a file that ends in .zip.")
    parcel = read_parcel(path := find(args.source))
    if parcel.label.kind == "adventure" and (faults := errors(check(path))):
        raise ContentError(faults)
    write_file(args.out, parcel.zipped())
    print(printable(f"Wrote {args.out} ({counted(len(parcel.files), 'file')})."))
    print(printable(f"Anyone can add it with: rushlight install {quoted(args.out.name)}"))
    return 0
