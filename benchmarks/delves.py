"""Generated delves: whether they are sound, how much they repeat, and how soon they start.

Run it with: python benchmarks/delves.py [--delves 1000] [--theme ID]
"""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise
from statistics import mean, median

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.delves import DEPTHS, Delve
from rushlight.delves.delve import Site
from rushlight.delves.shelf import bundled_themes
from rushlight.play.start import load_world
from rushlight.workshop.check import lint
from rushlight.workshop.playtest import Brief, play_runs
from rushlight.workshop.themes.samples import prove_goal
from starting import seconds_until

RULES = ("core", "blades", "d20")
SAMPLE = 40
STARTS = 9


def faults(delve: Delve) -> list[str]:
    """From checking it, proving its goal, and one run of the exploring player."""
    rules = RULES[int(delve.seed) % len(RULES)]
    reading = read_adventure(Files(delve.files()))
    found = [finding.message for finding in (*reading.findings, *lint(reading))]
    adventure = reading.sound()
    texts = [room.text[-1].text.split("\n\n")[0] for room in adventure.rooms.values()]
    if len(set(texts)) < len(texts) or not 20 <= len(texts) <= 45:
        found.append(f"{len(set(texts))} descriptions in {len(texts)} rooms")
    proof = prove_goal(adventure, rules)
    if not (proof.winnable and proof.exhaustive) or proof.dead_ends:
        found.append(f"not proved: {proof.why} {[each.cause for each in proof.dead_ends]}")
    brief = Brief(runs=1, seed=int(delve.seed), policy="exploring", max_commands=300)
    tales = play_runs(load_world(adventure, rules), brief, (), workers=1)
    found += [tale.fault.message for tale in tales if tale.fault]
    return [f"{delve.theme} seed {delve.seed} depth {delve.depth} {rules}: {x}" for x in found]


def soundness(themes: list[str], count: int, workers: int | None) -> bool:
    delves = [
        Delve(themes[n % len(themes)], str(n), DEPTHS[n // len(themes) % len(DEPTHS)])
        for n in range(count)
    ]
    with ProcessPoolExecutor(workers) as pool:
        found = list(pool.map(faults, delves, chunksize=5))
    print(*(line for lines in found for line in lines), sep="\n")
    print(f"{found.count([])} of {count} delves are clean, proved and played with no error")
    return not any(found)


def shared(a: set[object], b: set[object]) -> float:
    return len(a & b) / min(len(a), len(b))


def repetition(theme: str, depth: int) -> bool:
    """A description is the room's own passage, and then what the history has added to it."""
    delves = [Delve(theme, str(seed), depth) for seed in range(SAMPLE)]
    own = [{x.piece.path for x in Site(each).stock.placed if x.whole} for each in delves]
    whole = [{x.text[-1].text for x in each.adventure().rooms.values()} for each in delves]
    wholes = [shared(a, b) for a, b in combinations(whole, 2)]
    owns = [shared(a, b) for a, b in combinations(own, 2)]
    print(
        f"{theme}, depth {depth}: descriptions shared {mean(wholes):.0%}, at worst "
        f"{max(wholes):.0%}; first paragraphs {mean(owns):.0%}, at worst {max(owns):.0%}, "
        f"and {mean(shared(a, b) for a, b in pairwise(own)):.0%} between seeds in a row"
    )
    return max(wholes) <= 0.25 and mean(owns) <= 0.25


def starting(themes: list[str]) -> bool:
    runs = {"mint": ["play", "the-silver-mint"]}
    runs |= {theme: ["delve", "--theme", theme, "--depth", "10"] for theme in themes}
    times: dict[str, list[float]] = {name: [] for name in runs}
    with tempfile.TemporaryDirectory() as saves:
        for seed in range(STARTS):
            for name, command in runs.items():
                arguments = ["-m", "rushlight", *command, "--quick", "--seed", str(seed)]
                times[name].append(seconds_until("Luck [0-9]+/", arguments, saves))
    ratios = {theme: median(times[theme]) / median(times["mint"]) for theme in themes}
    for theme, ratio in ratios.items():
        print(f"{theme}: first prompt in {ratio:.2f} times the Silver Mint's time (at most 2)")
    return max(ratios.values()) <= 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delves", type=int, default=1000)
    parser.add_argument("--theme", action="append")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    themes = args.theme or list(bundled_themes())
    met = [repetition(theme, depth) for theme in themes for depth in (1, 5, 10)]
    met += [starting(themes), soundness(themes, args.delves, args.workers)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
