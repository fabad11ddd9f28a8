"""How often careful and careless play win each adventure under each ruleset.

Run it with: python benchmarks/balance.py [--runs N] [--rules R]... [--only] [ADVENTURE...]
"""

import argparse
import sys

from rushlight.content.adventure import Adventure
from rushlight.content.files import bundled_adventures, bundled_packs
from rushlight.content.load import load_adventure
from rushlight.errors import RushlightError
from rushlight.play.start import load_world
from rushlight.workshop.playtest import Brief, Report, playtest, routes
from rushlight.workshop.playtest.policy import Plan
from rushlight.workshop.playtest.report import interval, spread

CORE_TARGETS = {
    "the-chandlers-cellar": (0.75, 0.95),
    "the-silver-mint": (0.30, 0.70),
    "the-drove-road": (0.30, 0.70),
}
ANY_TARGET = (0.25, 1.0)
HEADINGS = ("Adventure", "Rules", "Careful wins", "Target", "Deaths", "Commands", "Random wins")


def wins(report: Report) -> str:
    low, high = interval(report.wins, report.runs)
    return f"{report.wins / report.runs:.1%} ({low * 100:.0f}-{high:.0%})"


def row(*cells: object) -> None:
    widths = (20, 6, 16, 7, 6, 8, 14, 6, 7)
    print(
        "|", *(f"{cell!s:{width}} |" for cell, width in zip(cells, widths, strict=True)), flush=True
    )


def measure(adventure: Adventure, plan: Plan, rules: str, runs: int, workers: int) -> bool:
    world = load_world(adventure, rules)
    careful = playtest(world, Brief("careful", runs), workers, plan)
    careless = playtest(world, Brief("random", runs), workers)
    low, high = CORE_TARGETS.get(world.adventure.id, ANY_TARGET) if rules == "core" else ANY_TARGET
    errors = careful.errors + careless.errors
    clearly_worse = interval(careless.wins, runs)[1] < interval(careful.wins, runs)[0]
    met = low <= careful.wins / runs <= high and clearly_worse and not errors
    row(
        *(world.adventure.id, rules, wins(careful), f"{low * 100:.0f}-{high:.0%}"),
        *(f"{careful.deaths / runs:.1%}", spread(careful.commands)["median"], wins(careless)),
        *(errors, "met" if met else "MISSED" if plan else "NO PLAN"),
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("adventures", nargs="*", help="played after the bundled ones")
    parser.add_argument("--only", action="store_true", help="leave out the bundled ones")
    parser.add_argument("--rules", action="append", help="left out: every bundled ruleset")
    parser.add_argument("--runs", type=int, default=1000, help="for each pairing and policy")
    parser.add_argument("--workers", type=int, default=0, help="left out: one for each core")
    args = parser.parse_args()
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    row(*HEADINGS, "Errors", "")
    row(*["---"] * 9)
    packs = args.rules or sorted(bundled_packs(), key=lambda id: (id != "core", id))
    results = []
    for name in (*(() if args.only else sorted(bundled_adventures())), *args.adventures):
        adventure = load_adventure(name)
        plan = routes.proved(adventure)
        results += [measure(adventure, plan, rules, args.runs, args.workers) for rules in packs]
    return 0 if all(results) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except RushlightError as error:
        sys.exit(str(error))
