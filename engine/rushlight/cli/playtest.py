"""`rushlight playtest`: many seeded runs of an adventure, and a report on them."""

import argparse
import json
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from msgspec import structs

from rushlight.content.text import printable
from rushlight.errors import RushlightError
from rushlight.game.kernel.world import World
from rushlight.play.frames import Frame
from rushlight.play.start import load_world
from rushlight.terminal.console import is_ascii
from rushlight.workshop.playtest import POLICIES, Brief, Report, charts, play_runs, routes
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.runs import GUIDED, SITTING, RunLog, play_sitting
from rushlight.workshop.playtest.veterans import MOST_WINS

MAX_RUNS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual, add = Brief(), parser.add_argument
    add("adventure", metavar="ADVENTURE", help="a bundled id, a file or a folder")
    add("--rules", default="core", help="core, blades, d20 or a pack's folder")
    add("--runs", metavar="N", type=_up_to(MAX_RUNS), default=usual.runs, help="left out: 1000")
    add("--seed", metavar="N", type=int, default=usual.seed, help="the first run's; left out: 1")
    add("--policy", metavar="NAME", choices=POLICIES, help="%(choices)s; left out: exploring")
    add("--route", metavar="FILE", type=Path, help="a walkthrough that wins, or its commands")
    add("--wins", metavar="N", type=_up_to(MOST_WINS, 0), default=0, help="won by each hero before")
    add("--workers", metavar="N", type=_up_to(1024), default=0, help="left out: one for each core")
    add("--max-commands", metavar="N", type=_up_to(MAX_RUNS), default=0, help="stop a run there")
    add("--ascii", action="store_true", help="draw the bars with #")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the report as JSON")
    output.add_argument("--show", metavar="SEED", type=int, help="print that run, and no report")


def _up_to(most: int, least: int = 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"it must be from {least} to {most:,}")
        return int(text)

    return number


def run(args: argparse.Namespace) -> int:
    world = load_world(args.adventure, args.rules)
    policy = args.policy or ("careful" if args.route else Brief().policy)
    brief = Brief(policy, args.runs, args.seed, args.max_commands, args.wins)
    plan = _plan(world, policy, args.route)
    if args.show is not None:
        return _show(world, brief, plan, args.show)
    report = Report(world, brief, bool(plan))
    with suppress(KeyboardInterrupt), closing(play_runs(world, brief, plan, args.workers)) as logs:
        for log in _with_progress(logs, brief.runs):
            report.add(log)
    if not report.runs:
        raise KeyboardInterrupt
    _keep_saves(report)
    if args.json:
        print(json.dumps(report.as_dict()))
    else:
        ascii = args.ascii or is_ascii()
        print(charts.draw(report, shutil.get_terminal_size().columns, ascii))
    return 130 if report.runs < brief.runs else int(report.errors > 0)


def _plan(world: World, policy: str, route: Path | None) -> Plan:
    if route is None:
        return _proved(world) if policy in GUIDED else ()
    if policy not in GUIDED:
        raise RushlightError(f"The {policy} player cannot be told the way. Leave out --route.")
    return routes.read(world.adventure, route)


def _proved(world: World) -> Plan:
    if not sys.stderr.isatty():
        return routes.proved(world.adventure)
    from rich.console import Console

    with Console(stderr=True).status("Finding a way to win", spinner="line"):
        return routes.proved(world.adventure)


def _with_progress(logs: Iterable[RunLog], total: int) -> Iterable[RunLog]:
    if not sys.stderr.isatty():
        return logs
    from rich.console import Console
    from rich.progress import track

    return track(logs, "Playing", total, console=Console(stderr=True), transient=True)


def _keep_saves(report: Report) -> None:
    for problem in report.problems:
        if not problem.fault.at_start:
            from rushlight.workshop.playtest.evidence import keep

            try:
                problem.save = str(keep(report.world, problem, report.brief.wins))
            except (RushlightError, OSError) as error:
                print(printable(f"An error's save was not written: {error}"), file=sys.stderr)


def _show(world: World, brief: Brief, plan: Plan, seed: int) -> int:
    """The player remembers the earlier runs of a sitting, so those are played again unseen."""
    told: list[str] = []

    def watch(line: str, frame: Frame) -> None:
        told.append(f"\n> {line}\n{frame.text}" if line else frame.text)

    number = seed - brief.seed
    brief = structs.replace(brief, runs=number + 1)
    for log in play_sitting(world, brief, plan, number - number % SITTING, watch):
        if log.seed != seed:
            told.clear()
    if log.fault:
        told.append(f"\nError at '{log.fault.command}': {log.fault.message}")
    print(printable("\n".join(told)))
    return int(log.fault is not None)
