"""`rushlight schema`: the JSON Schema that lets editors complete and check adventure files."""

import argparse

from rushlight.workshop.schema import schema_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Save it beside your files, and start each with: #:schema ./NAME.json"


def run(args: argparse.Namespace) -> int:
    print(schema_text(), end="")
    return 0
