"""`rushlight generate`: write a delve as an ordinary adventure."""

import argparse
import sys
from pathlib import Path

from rushlight.cli.delves import add_delve_arguments, chosen_delve
from rushlight.cli.options import seed
from rushlight.content.text import one_line
from rushlight.delves import theme_ids
from rushlight.delves.shelf import outline
from rushlight.errors import RushlightError
from rushlight.shell import quoted
from rushlight.workshop.folders import fill_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument("--out", metavar="FOLDER", type=Path, help="a new or empty folder")
    wanted.add_argument("--list", action="store_true", help="print the themes")
    parser.add_argument("--seed", metavar="N", type=seed, help="the same seed gives the same delve")
    add_delve_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.list:
        return _list()
    delve = chosen_delve(args)
    rooms = len(delve.adventure().rooms)
    fill_folder(args.out, delve.files())
    rumour = delve.rumour()
    size = "{} places in {} stages" if outline(args.theme).wild else "{} rooms on {} floors"
    print(f"Wrote {rumour.title} to {args.out}: {size.format(rooms, rumour.floors)}.")
    print(f"It is seed {delve.seed} of the theme {args.theme}, at depth {delve.depth}.")
    print(f"Play it with: rushlight play {quoted(str(args.out))}")
    return 0


def _list() -> int:
    ids = theme_ids()
    for id in ids:
        try:
            heading = outline(id).heading
        except RushlightError:
            print(
                f"The theme {id} has errors. See them with: rushlight check {id}", file=sys.stderr
            )
            continue
        about = ": ".join(
            one_line(str(heading[key])) for key in ("title", "blurb") if key in heading
        )
        print(f"{id:{max(map(len, ids))}}  {about}".rstrip())
    return 0
