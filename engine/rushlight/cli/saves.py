"""`rushlight saves`: list the saved runs, or recover a damaged one."""

import argparse
import shutil
import sys
import textwrap
from pathlib import Path

from msgspec import json
from rich.cells import cell_len

from rushlight.content.text import counted, one_line, printable
from rushlight.errors import RushlightError
from rushlight.journal import Summary, list_saves, saves_folder
from rushlight.journal.copying import recover
from rushlight.journal.disk import DISK
from rushlight.terminal.console import fit_locale, is_interactive

_HEADINGS = ("Save", "Hero", "Adventure", "Rules", "Place", "Last played", "Outcome")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--json", action="store_true", help="list them for a program")
    what.add_argument(
        "--recover", metavar="SAVE", help="copy the intact part of a damaged save to a new file"
    )
    parser.add_argument("--out", metavar="FILE", type=Path, help="where --recover puts it")


def run(args: argparse.Namespace) -> int:
    fit_locale()
    if args.recover is not None:
        path, commands = recover(DISK.find(args.recover), args.out)
        print(printable(f"Recovered {counted(commands, 'command')} to {path}"))
    elif args.out:
        raise RushlightError("--out goes with --recover.")
    elif args.json:
        sys.stdout.buffer.write(json.encode(list_saves(), enc_hook=_path) + b"\n")
    else:
        print(printable(_listing(list_saves())))
    return 0


def _path(path: Path) -> str:
    return printable(str(path))


def _listing(saves: list[Summary]) -> str:
    if not saves:
        return f"There are no saves in {saves_folder()}. 'rushlight play' starts a run."
    rows = [_HEADINGS, *map(_cells, saves)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if is_interactive() and sum(widths) + 2 * len(widths) > shutil.get_terminal_size().columns:
        lines = [_entry(row) for row in rows[1:]]
    else:
        lines = [
            "  ".join(
                c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)
            ).rstrip()
            for row in rows
        ]
    lines.append(f"\nThey are in {saves_folder()}\n'resume' and 'replay' take these names.")
    return "\n".join([*lines, *(save.fault for save in saves if save.fault)])


def _cells(save: Summary) -> tuple[str, ...]:
    outcome = save.outcome or "unfinished"
    if save.outcome and not save.fault:
        outcome = f"{'won' if save.won else 'ended'}: {outcome}"
    outcome += f" ({', '.join(save.marks)})" if save.marks else ""
    told = (text[:60] for text in (save.hero, save.adventure, save.rules, save.place))
    return one_line(save.path.name), *told, f"{save.last_played:%Y-%m-%d %H:%M}", outcome[:100]


def _entry(row: tuple[str, ...]) -> str:
    """For a terminal too narrow for the table."""
    name, hero, adventure, rules, place, played, outcome = row
    who = f"{hero or 'A new hero'} in {adventure} ({rules})" if adventure else ""
    where = "; ".join(filter(None, (place, outcome, played)))
    width = max(20, shutil.get_terminal_size().columns)
    told = (
        textwrap.fill(text, width, initial_indent="  ", subsequent_indent="  ")
        for text in (who, where)
        if text
    )
    return "\n".join([name, *told])
