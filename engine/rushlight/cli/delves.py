"""What `generate` and `delve` share: choosing a delve."""

import argparse

from rushlight.content.findings import ContentError, errors
from rushlight.delves import DEPTHS, Delve, load_theme
from rushlight.delves.shelf import bundled_themes, theme_for
from rushlight.play.start import fresh_seed


def add_delve_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--theme", help="an id, a file, a folder or a bundle. Left out: the seed picks one")
    add("--depth", metavar="1-10", type=int, choices=DEPTHS, default=1, help="how hard it is")


def chosen_delve(args: argparse.Namespace) -> Delve:
    """Fills in the seed and the theme, where they were left out."""
    args.seed = args.seed or fresh_seed()
    args.theme = theme_for(args.seed) if args.theme is None else args.theme
    delve = Delve(load_theme(args.theme), args.seed, args.depth)
    if args.theme not in bundled_themes():
        from rushlight.workshop.themes import check_delve  # the prover is slow to import

        if faults := errors(check_delve(delve)):
            raise ContentError(faults)
    return delve
