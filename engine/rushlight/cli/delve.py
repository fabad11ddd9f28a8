"""`rushlight delve`: generate an adventure and play it."""

import argparse

from rushlight.cli import play
from rushlight.cli.delves import add_delve_arguments, chosen_delve
from rushlight.errors import RushlightError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_delve_arguments(parser)
    play.add_run_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.watch:
        raise RushlightError(
            "A delve has no files to watch. Write them with 'rushlight generate', and play those."
        )
    return play.start(args, chosen_delve(args).adventure())
