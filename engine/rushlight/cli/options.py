"""Arguments that `play` and `resume` share."""

import argparse


def add_front_end(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(mode="screen")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument(
        "--plain",
        dest="mode",
        action="store_const",
        const="plain",
        help="words only, for screen readers and pipes",
    )
    modes.add_argument(
        "--json",
        dest="mode",
        action="store_const",
        const="protocol",
        help="one JSON frame a line, for programs",
    )
    parser.add_argument(
        "--watch",
        action="store_true",
        help="reload the adventure on every edit, and allow writers' commands",
    )
