"""`rushlight resume`: continue a saved run."""

import argparse
from pathlib import Path

from rushlight.cli.options import add_front_end
from rushlight.content.files import bundled_adventures, locate
from rushlight.content.load import load_adventure
from rushlight.errors import RushlightError
from rushlight.journal import Run, list_saves
from rushlight.sitting import Sitting
from rushlight.terminal import front


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "save", metavar="SAVE", nargs="?", type=Path, help="left out: the last unfinished run"
    )
    parser.add_argument("--adventure", help="move the run onto this edited adventure")
    add_front_end(parser)


def run(args: argparse.Namespace) -> int:
    if args.watch and not args.adventure:
        raise RushlightError("--watch needs --adventure, to say which files to watch.")
    path = args.save or next((run.path for run in list_saves() if not run.outcome), None)
    if path is None:
        raise RushlightError("There is no unfinished run to resume. 'rushlight play' starts one.")
    edited = load_adventure(args.adventure) if args.adventure else None
    watched = locate(args.adventure, bundled_adventures(), "adventure") if args.watch else None
    with Run.open(path) as saved:
        if edited:
            saved.move_to(edited)
        sitting = Sitting(saved, watched=watched)
        front.play(sitting if edited else sitting.with_recap(), args.mode)
    return 0
