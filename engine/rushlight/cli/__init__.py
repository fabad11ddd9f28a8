"""The `rushlight` command.

Each subcommand is a module here with `add_arguments(parser)` and `run(args) -> exit status`.
Only the one that is called gets imported, which keeps starting quick.
"""

import argparse
import errno
import gc
import io
import keyword
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from rushlight.content.text import printable
from rushlight.errors import RushlightError

# Starting makes many objects and no garbage. Python would look for some after every 700.
_OBJECTS_A_COLLECTION = 300_000
COMMANDS = {
    "play": "start a new run",
    "delve": "play a newly generated adventure",
    "resume": "continue a saved run",
    "saves": "list saved runs",
    "replay": "watch, verify or export a saved run",
    "new": "start a new adventure in a folder",
    "generate": "write a generated adventure to a folder",
    "check": "find the mistakes in an adventure",
    "test": "play an adventure's walkthroughs",
    "prove": "search an adventure for a win and for dead ends",
    "playtest": "play an adventure many times and report",
    "map": "draw an adventure",
    "publish": "make a site that plays an adventure in a browser",
    "import": "turn a One Page Dungeon export into an adventure",
    "bundle": "put an adventure and all that it needs in one file",
    "install": "add an adventure, a library, a theme or a ruleset",
    "uninstall": "remove something that was installed",
    "adventures": "list the adventures, and all that is installed",
    "schema": "print the JSON Schema of adventure files",
    "odds": "give the exact odds of a roll",
    "rules": "list, fork, check and change rulesets",
}


def main(arguments: Sequence[str] | None = None) -> int:
    _tolerate_any_text()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except RushlightError as error:
        print(printable(str(error)), file=sys.stderr)
        return 1
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader has gone. Point stdout at nothing, or Python complains again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        place = f"{error.filename}: " if error.filename else ""
        print(printable(f"{place}{error.strerror or error}."), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _is_closed_pipe(error: OSError) -> bool:
    """Windows says EINVAL, as it does of a bad file name, but then it names the file."""
    invalid = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return invalid or isinstance(error, BrokenPipeError)


def _run(arguments: list[str]) -> int:
    if not (arguments := arguments or import_module("rushlight.cli.menu").ask()):
        return 0
    parser = argparse.ArgumentParser(
        prog="rushlight",
        description="A game master for solo dungeon crawls. With no command it opens a menu.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name in arguments[:1] if arguments[0] in COMMANDS else COMMANDS:
        summary = COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if name == arguments[0]:
            module = import_module(f"rushlight.cli.{name}{'_' if keyword.iskeyword(name) else ''}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    return int(args.run(args))


class _Version(argparse.Action):
    """Reads the installed metadata only when asked, because that is slow to import."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print(f"rushlight {import_module('importlib.metadata').version('rushlight')}")
        parser.exit()


def _tolerate_any_text() -> None:
    """A locale that lacks a character, or input that is not text, must not stop a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
