"""`rushlight check`: every mistake in an adventure, with its place."""

import argparse
import json
from pathlib import Path

from msgspec import structs, to_builtins

from rushlight.content.findings import Finding, errors
from rushlight.content.text import counted, one_line
from rushlight.delves.shelf import find_theme
from rushlight.delves.theme import read_theme
from rushlight.workshop.check import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder; or a theme"
    )
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--nouns", action="store_true", help="list the nouns in its rooms that have no entry"
    )
    instead.add_argument(
        "--refused",
        metavar="SAVE",
        nargs="+",
        type=Path,
        help="list what players typed in vain, from saves that recorded it",
    )


def _findings(name: str) -> list[Finding]:
    if (files := find_theme(name)) is None:
        return check(name)
    from rushlight.workshop.themes import check_theme  # the prover is slow to import

    return check_theme(files)


def run(args: argparse.Namespace) -> int:
    if args.nouns or args.refused:
        return _report_words(args)
    findings = _findings(args.adventure)
    failures = len(errors(findings))
    if args.json:
        report = {
            "ok": not failures,
            "errors": failures,
            "warnings": len(findings) - failures,
            "findings": [structs.asdict(finding) for finding in findings],
        }
        print(json.dumps(report))
    else:
        for finding in findings:
            print(finding)
    return 1 if failures else 0


def _report_words(args: argparse.Namespace) -> int:
    from rushlight.play.start import load_world
    from rushlight.workshop.themes.nouns import unanswered as nouns_of_theme
    from rushlight.workshop.words import nouns, refusals

    if args.nouns:
        if files := find_theme(args.adventure):
            rooms = nouns_of_theme(read_theme(files))
        else:
            rooms = nouns.unanswered(load_world(args.adventure, "core"))
        report = {"rooms": to_builtins(rooms)}
        lines = [f"{each.place}: {each.room}: {', '.join(each.nouns)}" for each in rooms]
        total = counted(sum(len(each.nouns) for each in rooms), "noun")
        lines.append(
            f"{total} with no entry, of which `x` only quotes the sentence. "
            "To say more, add `scenery` or an alias."
        )
    else:
        world = load_world(args.adventure, "core")
        misses = refusals.misses(args.refused, world.adventure.title)
        report = {"refused": to_builtins(misses)}
        lines = [f"{each.times} x {each.room}: '{each.typed}' -> {each.answer}" for each in misses]
        lines = lines or ["Nothing was recorded. A player opts in by typing 'record refusals'."]
    print(json.dumps(report) if args.json else "\n".join(map(one_line, lines)))
    return 0
