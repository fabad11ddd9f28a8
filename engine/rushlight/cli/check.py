"""`rushlight check`: every mistake in an adventure, with its place."""

import argparse
import json

from msgspec import structs

from rushlight.content.findings import Finding, errors
from rushlight.delves.shelf import find_theme
from rushlight.workshop.check import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder; or a theme"
    )
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def _findings(name: str) -> list[Finding]:
    if (files := find_theme(name)) is None:
        return check(name)
    from rushlight.workshop.themes import check_theme  # the prover is slow to import

    return check_theme(files)


def run(args: argparse.Namespace) -> int:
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
