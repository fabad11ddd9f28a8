"""Generated delves: whether they are sound, varied, fair and quick to start.

Run it with: python benchmarks/delves.py [--part PART] [--theme ID] [--depth N] [--rules RULES]
"""

import argparse
import compileall
import gc
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations, pairwise, product
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

import rushlight
from delving import RULES, Outcome, Trial, faults, play
from rushlight.delves import DEPTHS, Delve
from rushlight.delves.shelf import bundled_themes
from starting import seconds_until

MEASURED_DEPTHS = (1, 5, 10)
STARTS = 7
Line = tuple[str, bool]
"""A figure, and whether it meets its target."""


class Bench:
    def __init__(self, args: argparse.Namespace, spread: Callable[..., Iterable[Any]]) -> None:
        self.args, self.spread = args, spread
        self.themes: list[str] = args.theme or list(bundled_themes())
        self.depths: list[int] = args.depth or list(MEASURED_DEPTHS)
        self.rules: list[str] = args.rules or list(RULES)
        self._played: dict[tuple[str, int, Trial], list[Outcome]] = {}

    def played(self, theme: str, depth: int, trials: list[Trial]) -> list[list[Outcome]]:
        """A trial is played once, whichever parts want it."""
        if wanted := [each for each in trials if (theme, depth, each) not in self._played]:
            seeds = range(self.args.seed, self.args.seed + self.args.sites)
            delves = [Delve(theme, str(seed), depth) for seed in seeds]
            results = list(self.spread(partial(play, trials=wanted, runs=self.args.runs), delves))
            for n, trial in enumerate(wanted):
                self._played[theme, depth, trial] = [x for each in results for x in each[n]]
        return [self._played[theme, depth, trial] for trial in trials]

    def pooled(self, trials: list[Trial]) -> list[list[Outcome]]:
        each = [self.played(*where, trials) for where in product(self.themes, self.depths)]
        return [[x for outcomes in column for x in outcomes] for column in zip(*each, strict=True)]


def won(outcomes: list[Outcome]) -> float:
    return mean(each.won for each in outcomes) if outcomes else 0


def sound(bench: Bench) -> Iterator[Line]:
    kinds = list(product(bench.args.depth or DEPTHS, bench.themes))
    delves = [
        Delve(kinds[n % len(kinds)][1], str(bench.args.seed + n), kinds[n % len(kinds)][0])
        for n in range(bench.args.delves)
    ]
    clean = 0
    for found in bench.spread(partial(faults, rulesets=bench.rules), delves):
        clean += not found
        yield from ((line, False) for line in found)
    yield f"{clean} of {len(delves)} delves are clean, proved and played with no error", True


def variety(bench: Bench) -> Iterator[Line]:
    """Half of the seeds are in a row, and half are picked at random."""
    rng, half = Random(bench.args.seed), bench.args.sites
    seeds = [*range(bench.args.seed, bench.args.seed + half), *rng.sample(range(10**9), half)]
    for theme, depth in product(bench.themes, bench.depths):
        texts = list(bench.spread(_descriptions, [Delve(theme, str(x), depth) for x in seeds]))
        firsts = [{re.split(r"\n\s*\n", text)[0] for text in each} for each in texts]
        whole, first = (_shares(combinations(each, 2)) for each in (texts, firsts))
        yield (
            f"{theme}, depth {depth}, {len(whole)} pairs: descriptions shared {mean(whole):.0%}, "
            f"at worst {max(whole):.0%} (at most 25%); first paragraphs {mean(first):.0%}, at "
            f"worst {max(first):.0%}, over a quarter in {mean(x > 0.25 for x in first):.1%}, "
            f"and {mean(_shares(pairwise(firsts[:half]))):.0%} for seeds in a row",
            max(whole) <= 0.25,
        )


def _descriptions(delve: Delve) -> set[str]:
    return {room.text[-1].text for room in delve.adventure().rooms.values()}


def _shares(pairs: Iterable[tuple[set[str], set[str]]]) -> list[float]:
    return [len(a & b) / min(len(a), len(b)) for a, b in pairs]


def balance(bench: Bench) -> Iterator[Line]:
    trials = [Trial(rules, policy) for rules in bench.rules for policy in ("careful", "naive")]
    for theme, depth in product(bench.themes, bench.depths):
        played = bench.played(theme, depth, trials)
        for rules, careful, naive in zip(bench.rules, played[::2], played[1::2], strict=True):
            errors = sum(each.error for each in careful + naive)
            yield (
                f"{theme}, depth {depth}, {rules}, {len(careful)} runs: careful {won(careful):.0%} "
                f"(45-75%), naive {won(naive):.0%} (25 points less), {errors} errors",
                0.45 <= won(careful) <= 0.75 and won(careful) - won(naive) >= 0.25 and not errors,
            )


def clues(bench: Bench) -> Iterator[Line]:
    """The walk to the clues, and whatever is met on it, counts against them."""
    for rules in bench.rules:
        both = bench.pooled([Trial(rules), Trial(rules, reads=True)])
        without, read = (won([each for each in runs if each.reached_lair]) for runs in both)
        yield (
            f"{rules}, {len(both[0])} runs: of those who reach the last chamber, {read:.0%} win "
            f"with every clue and {without:.0%} by the prover's route (10 points more); "
            f"of all who set out, {won(both[1]):.0%} and {won(both[0]):.0%}",
            read - without >= 0.1,
        )


def stairs(bench: Bench) -> Iterator[Line]:
    """Turning back is the better choice where going on more often kills than wins."""
    for rules in bench.rules:
        (runs,) = bench.pooled([Trial(rules)])
        bets = [(warned, run) for run in runs for warned in run.warnings]
        bad, fair = ([run for warned, run in bets if warned is kind] for kind in (True, False))
        died = mean(run.died for run in bad) if bad else 0
        yield (
            f"{rules}: the game warns at {len(bad)} of {len(bets)} stairs. Going on from those "
            f"wins {won(bad):.0%} and kills {died:.0%}; from the rest it wins {won(fair):.0%}",
            died > won(bad),
        )


def start(bench: Bench) -> Iterator[Line]:
    compileall.compile_dir(Path(rushlight.__file__).parent, quiet=1)
    runs = {"": ["play", "the-silver-mint"]}
    runs |= {theme: ["delve", "--theme", theme, "--depth", "10"] for theme in bench.themes}
    times: dict[str, list[float]] = {name: [] for name in runs}
    with tempfile.TemporaryDirectory() as saves:
        for seed, (name, command) in product(range(STARTS), runs.items()):
            arguments = ["-m", "rushlight", *command, "--quick", "--seed", str(seed)]
            times[name].append(seconds_until("Luck [0-9]+/", arguments, saves))
    for theme in bench.themes:
        ratio = median(times[theme]) / median(times[""])
        yield f"{theme}: first prompt in {ratio:.2f} times the Mint's time (at most 2)", ratio <= 2


PARTS = {part.__name__: part for part in (start, variety, balance, stairs, clues, sound)}


def main() -> int:
    gc.set_threshold(300_000)  # as the command line does
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", action="append", choices=PARTS)
    parser.add_argument("--theme", action="append")
    parser.add_argument("--depth", action="append", type=int, choices=DEPTHS)
    parser.add_argument("--rules", action="append", choices=RULES)
    parser.add_argument("--delves", type=int, default=1000, help="for the part 'sound'")
    parser.add_argument("--sites", type=int, default=60, help="delves of each theme and depth")
    parser.add_argument("--runs", type=int, default=5, help="of each policy in each of those")
    parser.add_argument("--seed", type=int, default=1, help="the first delve's")
    parser.add_argument("--workers", type=int)
    args, missed = parser.parse_args(), False
    with ProcessPoolExecutor(args.workers) as pool:
        bench = Bench(args, map if args.workers == 1 else pool.map)
        for name in args.part or PARTS:
            for figure, met in PARTS[name](bench):
                print(f"{name:8}{figure}{'' if met else '  MISSED'}", flush=True)
                missed |= not met
    return missed


if __name__ == "__main__":
    sys.exit(main())
