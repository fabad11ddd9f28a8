"""`rushlight adventures`: the bundled adventures, and all that is installed."""

import argparse
import json
import shutil
import textwrap
from itertools import groupby

from msgspec import to_builtins

from rushlight.content.shelf import FOLDERS, home
from rushlight.content.text import capital, printable
from rushlight.terminal.console import fit_locale
from rushlight.workshop.sharing.installing import Listed, everything


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="list them for a program")


def run(args: argparse.Namespace) -> int:
    found = list(everything())
    if args.json:
        print(json.dumps(to_builtins(found)))
        return 0
    fit_locale()
    for kind, entries in groupby(found, key=lambda entry: entry.kind):
        print(printable("\n".join([capital(FOLDERS[kind]), *map(_entry, entries), ""])))
    print(printable(f"'rushlight install' adds to these, in {home()}"))
    return 0


def _entry(entry: Listed) -> str:
    notes = ", ".join(filter(None, (entry.version, "installed" if entry.installed else "")))
    name = "  ".join(filter(None, (entry.id, entry.title, f"({notes})" if notes else "")))
    about = f"It does not load: {entry.fault.splitlines()[0]}" if entry.fault else entry.blurb
    width, indent = max(30, min(100, shutil.get_terminal_size().columns)), " " * 6
    lines = textwrap.wrap(about, width, initial_indent=indent, subsequent_indent=indent)
    return "\n".join([f"  {name}", *lines])
