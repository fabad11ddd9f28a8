"""`rushlight test`: play an adventure's walkthroughs, or record one from a save."""

import argparse
import json
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from rushlight.content.files import bundled_adventures, locate
from rushlight.content.findings import ContentError
from rushlight.content.text import counted, printable
from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.play.start import load_world
from rushlight.workshop.folders import write_file
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.checking import Report, check

_LINES_OF_AN_ANSWER = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder")
    add("files", metavar="FILE", nargs="*", type=Path, help="by default, its walkthroughs/*.txt")
    add("--rules", default="core", help="core, blades, d20, or a pack's folder")
    add("--record", metavar="SAVE", help="write FILE from this saved run, then play it")
    add("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    try:
        world = load_world(args.adventure, args.rules)
        paths = [_record(args, world)] if args.record else _paths(args)
    except RushlightError as error:
        if args.json:
            print(json.dumps(_as_json(args.rules, [], error)))
        raise
    reports, findings = [], []
    for path in paths:
        try:
            reports.append(check(script.read(path, world), world))
        except ContentError as error:
            findings += error.findings
    unread = ContentError(findings) if findings else None
    results = _as_json(world.pack.id, reports, unread)
    if args.json:
        print(json.dumps(results))
    else:
        told = [*map(_told, reports), *map(str, findings)]
        tally = f"{results['passed']} passed, {len(paths) - results['passed']} failed"
        print(printable("\n".join([*told, f"{tally}, under {world.pack.id}."])))
    return 0 if results["ok"] else 1


def _folder(adventure: str) -> Path:
    home = locate(adventure, bundled_adventures(), "adventure")
    return (home if home.is_dir() else home.parent) / script.FOLDER


def _paths(args: argparse.Namespace) -> list[Path]:
    home = _folder(args.adventure)
    paths: list[Path] = []
    for named in args.files or [home]:
        path = named if named.exists() or not (home / named).exists() else home / named
        found = script.files_in(path) if path.is_dir() or path == home else [path]
        if not found:
            raise RushlightError(
                f"There are no walkthroughs in {path}. Write a .txt file there, with '> ' before "
                "each command, or record one with --record SAVE."
            )
        paths += found
    return paths


def _record(args: argparse.Namespace, world: World) -> Path:
    from rushlight.journal.disk import DISK
    from rushlight.workshop.walkthroughs.recording import record

    save = DISK.find(args.record)
    if len(args.files) > 1:
        raise RushlightError("--record writes one file, so name one at most.")
    if not args.files and args.adventure in bundled_adventures():
        raise RushlightError("Name the file to write, since this adventure comes with Rushlight.")
    path: Path = args.files[0] if args.files else _folder(args.adventure) / f"{save.stem}.txt"
    write_file(path, record(save, world))
    return path


def _as_json(rules: str, reports: list[Report], error: RushlightError | None) -> dict[str, Any]:
    failed = sum(report.failure is not None for report in reports)
    errors = [{"message": str(error)}] if error else []
    return {
        "ok": not (failed or error),
        "rules": rules,
        "passed": len(reports) - failed,
        "failed": failed,
        "walkthroughs": [to_builtins(each) | {"ok": not each.failure} for each in reports],
        "errors": to_builtins(error.findings) if isinstance(error, ContentError) else errors,
    }


def _told(report: Report) -> str:
    if not (failure := report.failure):
        sizes = f"{counted(report.commands, 'command')}, {counted(report.assertions, 'assertion')}"
        ending = f", ending '{report.ending}'" if report.ending else ""
        return f"{report.file}: passed ({sizes}{ending})"
    when = f"at '{failure.command}'" if failure.command else "before the first command"
    got = failure.got.split("\n")
    if len(got) > _LINES_OF_AN_ANSWER:
        got[_LINES_OF_AN_ANSWER // 2 : -_LINES_OF_AN_ANSWER // 2] = ["..."]
    lines = [f"{report.file}:{failure.line}: failed {when}", f"  expected: {failure.expected}"]
    return "\n".join([*lines, "  got:      " + "\n            ".join(got)])
