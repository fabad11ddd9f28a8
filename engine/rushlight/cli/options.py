"""Arguments that several commands share."""

import argparse

from rushlight.content.text import one_line


def seed(text: str) -> str:
    if not (text.isascii() and text.removeprefix("-").isdigit()):
        raise argparse.ArgumentTypeError(f"'{one_line(text)[:40]}' is not a whole number")
    digits = text.removeprefix("-").lstrip("0")
    return (f"-{digits}" if text.startswith("-") else digits) if digits else "0"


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
