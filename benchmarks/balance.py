"""Whether tactics decide the bundled adventures and their fights, under each ruleset.

Run it with: python benchmarks/balance.py [--runs N] [--part P]... [--rules R]... [ADVENTURE...]
"""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files, bundled_adventures, bundled_packs
from rushlight.content.load import load_adventure, load_pack, read_adventure
from rushlight.errors import RushlightError
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, play_runs, routes
from rushlight.workshop.playtest.habits import HABITS
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.report import interval
from rushlight.workshop.playtest.runs import RunLog
from rushlight.workshop.prove import Step

CELLAR, MINT = "the-chandlers-cellar", "the-silver-mint"
DUELS = {"two Silver Mimics": ["silver-mimic"] * 2, "an ogre": ["ogre"]}
PIT = """
[adventure]
id = "pit"
format = 2
start = "pit"
[areas.pit]
safe = true
[rooms.pit]
area = "pit"
lit = true
mood = "hostile"
enemies = {}
actions.leave = {{ when = "enemies == 0", do = [{{ end = "won" }}] }}
[endings.won]
win = true
"""
WIDTHS = (20, 6, 30, 18, 22, 6)


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True


class Bench:
    """One adventure under one ruleset. A set of runs is played once, whichever parts want it."""

    def __init__(self, name: str, rules: str, runs: int, workers: int) -> None:
        self.name, self.rules, self.runs, self._workers = name, rules, runs, workers
        self.errors = 0
        self.play = cache(self._play)

    def _play(self, policy: str, best: bool = False, times: int = 1) -> list[RunLog]:
        world = load_world(adventure(self.name), self.rules)
        brief, plan = Brief(policy, self.runs * times), route(self.name, best)
        logs = list(play_runs(world, brief, plan, self._workers))
        self.errors += sum(log.fault is not None for log in logs)
        return logs


@cache
def adventure(name: str) -> Adventure:
    if name in DUELS:
        return read_adventure(Files({"pit.toml": PIT.format(DUELS[name])})).sound()
    return load_adventure(name)


def best_file(name: str) -> Path:
    return Path(bundled_adventures().get(name, name)) / "walkthroughs" / "best.txt"


@cache
def route(name: str, best: bool) -> Plan:
    if name in DUELS:
        return (Step("pit", ("act", "rooms.pit.actions.leave")),)
    return routes.read(adventure(name), best_file(name)) if best else routes.proved(adventure(name))


def is_win(log: RunLog) -> bool:
    return log.won and not log.lesser


def is_clean_win(log: RunLog) -> bool:
    return log.won and not log.fights.falls


def share(logs: list[RunLog], counts: Callable[[RunLog], bool] = is_win) -> float:
    return 100 * sum(map(counts, logs)) / len(logs)


def rate(
    name: str,
    logs: list[RunLog],
    least: float = 0,
    most: float = 100,
    counts: Callable[[RunLog], bool] = is_win,
) -> Figure:
    low, high = interval(sum(map(counts, logs)), len(logs))
    bounds = [f"{least:.1f}% or more"] * (least > 0) + [f"{most:.1f}% or less"] * (most < 100)
    target = f"{least:.0f}-{most:.0f}%" if len(bounds) == 2 else "".join(bounds)
    measured = share(logs, counts)
    said = f"{measured:.1f}% ({low * 100:.0f}-{high * 100:.0f})"
    return Figure(name, said, target, least <= measured <= most)


def wins(bench: Bench) -> Iterator[Figure]:
    """The Cellar is for learning, so there it is the naive player who has a target."""
    careful, naive = bench.play("careful"), bench.play("naive")
    if bench.name == CELLAR:
        yield from (rate("careful", careful), rate("naive", naive, least=60))
    else:
        yield rate("careful", careful, 40, 75)
        yield rate("naive", naive, most=share(careful) - 30)


def habits(bench: Bench) -> Iterator[Figure]:
    """Answering every move is no fixed habit, since the answers differ. It is shown to compare."""
    most = share(bench.play("careful")) - 15
    for habit in HABITS:
        held = bench.name != CELLAR and habit != "always-answer"
        yield rate(habit, bench.play(habit), most=most if held else 100)


def best(bench: Bench) -> Iterator[Figure]:
    name = "careful, by the best route"
    if best_file(bench.name).is_file():
        yield rate(name, bench.play("careful", True), most=100 if bench.name == CELLAR else 84.9)
    else:
        yield Figure(name, "none", "walkthroughs/best.txt", met=False)


def backgrounds(bench: Bench) -> Iterator[Figure]:
    """Heroes are rolled, so each background has about as many runs as any other figure."""
    if bench.name == MINT:
        logs = bench.play("careful", False, len(load_pack(bench.rules).backgrounds))
        for id in sorted({log.hero for log in logs}):
            yield rate(f"careful {id}", [log for log in logs if log.hero == id], 25, 85)


def pace(bench: Bench) -> Iterator[Figure]:
    for policy in ("careful", "naive"):
        logs = bench.play(policy)
        prompts = Counter(n for log in logs for n in log.fights.prompts)
        exchanges = [n for log in logs for n in log.fights.exchanges]
        if not exchanges:
            yield Figure(f"{policy}: exchanges a fight", "no fights")
            continue
        usual, short = median(prompts.elements()), (prompts[1] + prompts[2]) / prompts.total()
        said = f"{usual:g} ({short:.0%} within 2)"
        yield Figure(f"{policy}: prompts an exchange", said, "median 2 or less", usual <= 2)
        length = median(exchanges)
        yield Figure(f"{policy}: exchanges a fight", f"{length:g}", "median 3-6", 3 <= length <= 6)


def duel(bench: Bench) -> Iterator[Figure]:
    """A win counts only if the hero never fell."""
    careful = bench.play("careful")
    yield rate("careful", careful, counts=is_clean_win)
    most = share(careful, is_clean_win) - 10
    for policy in ("naive", "random", "always-push"):
        yield rate(policy, bench.play(policy), most=most, counts=is_clean_win)
    if "silver-mimic" in DUELS[bench.name]:
        naive = bench.play("naive")
        yield rate("naive: sees the merge", naive, 60, counts=lambda log: log.fights.merges > 0)
    # An ogre is formidable, so its fight is not held to the pace of an ordinary one.
    ordinary = "ogre" not in DUELS[bench.name]
    yield from (each if ordinary else Figure(*each[:2]) for each in pace(bench))


PARTS = {part.__name__: part for part in (wins, habits, best, backgrounds, pace, duel)}


def row(*cells: str) -> None:
    print(
        "|", *(f"{cell:{width}} |" for cell, width in zip(cells, WIDTHS, strict=True)), flush=True
    )


def measure(bench: Bench, parts: list[str]) -> int:
    """Gives the number of targets missed."""
    missed = 0
    for part in parts:
        for name, measured, target, met in PARTS[part](bench):
            verdict = "" if not target else "met" if met else "MISSED"
            row(bench.name, bench.rules, name, measured, target, verdict)
            missed += not met
    if bench.errors:
        row(bench.name, bench.rules, "runs with an error", str(bench.errors), "0", "MISSED")
    return missed + bool(bench.errors)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("adventures", nargs="*", help="played after the bundled ones")
    parser.add_argument("--only", action="store_true", help="leave out the bundled ones")
    parser.add_argument("--part", action="append", choices=PARTS, help="left out: all")
    parser.add_argument("--rules", action="append", help="left out: every bundled ruleset")
    parser.add_argument("--runs", type=int, default=1000, help="for each figure")
    parser.add_argument("--workers", type=int, default=0, help="left out: one for each core")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    asked = args.part or [part for part in PARTS if not (args.only and part == "duel")]
    names = [*(() if args.only else sorted(bundled_adventures())), *args.adventures]
    work = [(name, [part for part in asked if part != "duel"]) for name in names]
    work += [(name, ["duel"]) for name in DUELS if "duel" in asked]
    row("Adventure", "Rules", "Figure", "Measured (95%)", "Target", "")
    row(*["---"] * len(WIDTHS))
    missed = sum(
        measure(Bench(name, rules, args.runs, args.workers), parts)
        for name, parts in work
        for rules in args.rules or sorted(bundled_packs(), key=lambda id: (id != "core", id))
    )
    print(f"\n{missed} missed, at {args.runs} runs a figure, in {sum(os.times()[:4]):.0f} s of CPU")
    return int(missed > 0)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except RushlightError as error:
        sys.exit(str(error))
