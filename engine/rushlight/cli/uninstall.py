"""`rushlight uninstall`: take something off the shelf."""

import argparse

from rushlight.content.shelf import FOLDERS
from rushlight.workshop.sharing.installing import uninstall


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="as 'rushlight adventures' lists it")
    parser.add_argument("--kind", choices=list(FOLDERS), help="needed if two things share the id")


def run(args: argparse.Namespace) -> int:
    kind = uninstall(args.id, args.kind)
    print(f"Uninstalled the {kind} {args.id}. Saved runs keep their own copy.")
    return 0
