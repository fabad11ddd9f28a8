"""`rushlight install`: put an adventure, a library, a theme or a pack on the shelf."""

import argparse
from pathlib import Path

from rushlight.content.text import printable
from rushlight.errors import RushlightError
from rushlight.terminal.console import fit_locale
from rushlight.workshop.sharing.installing import install
from rushlight.workshop.sharing.parcels import read_parcel

_NEXT = {
    "adventure": "Play it with: rushlight play {}",
    "library": 'An adventure can now say: uses = ["{}"]',
    "theme": "Play it with: rushlight delve --theme {}",
    "pack": "Play under it with: rushlight play --rules {}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE|FOLDER", help="a bundle, a .toml file or a folder")


def run(args: argparse.Namespace) -> int:
    fit_locale()
    if not (args.source and Path(args.source).exists()):
        raise RushlightError(f"{args.source}: There is no such file or folder.")
    parcel = read_parcel(Path(args.source))
    replaced, label = install(parcel), parcel.label
    name = " ".join(filter(None, (label.title or label.id, label.version)))
    done = f"Installed the {label.kind} {name}"
    if replaced:
        done += ", in place of the one before. Saved runs keep their own copy"
    print(printable(f"{done}.\n{_NEXT[label.kind].format(label.id)}"))
    return 0
