"""`rushlight check`: every mistake in an adventure, with its place."""

import argparse
import json

from msgspec import structs

from rushlight.content.findings import errors
from rushlight.workshop.check import check


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    findings = check(args.adventure)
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
