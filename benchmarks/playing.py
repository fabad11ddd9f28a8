"""The cost of a command in real play, beside the first release in the same run.

Random choices in the Silver Mint, fights included, under each ruleset. Each side plays its own
copy of the adventure in a process of its own, and they take turns, so that both meet the same load.

Run it with: python benchmarks/playing.py [RUNS]   (in a clone: it needs `git archive`)
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from random import Random

RELEASE = "e176795"
ROOT = Path(__file__).resolve().parent.parent
RULESETS = ("core", "blades", "d20")
RUNS, LONGEST, TARGET = 60, 200, 0.6


def weight(command: str) -> float:
    """A player who gets about and picks fights, and seldom sleeps or leaves."""
    if command in ("rest", "wait", "leave"):
        return 0.03
    return 3 if command.startswith(("go ", "attack", "take")) else 1


def serve(tree: str) -> None:
    """Plays one run for each line read, and prints what it cost."""
    import rushlight

    adventure = rushlight.load_adventure(Path(tree, "adventures", "the-silver-mint"))
    for line in sys.stdin:
        rules, seed = line.split()
        game, chance = rushlight.new_game(adventure, rules, seed=seed), Random(seed)
        frame, spent = game.frame, Counter[str]()
        while not frame.ending and spent["commands"] < LONGEST:
            commands = [choice.command for choice in frame.choices]
            (command,) = chance.choices(commands, [weight(each) for each in commands])
            start = time.process_time_ns()
            frame = game.send(command)
            frame.text  # noqa: B018
            took = time.process_time_ns() - start
            spent.update(commands=1, ns=took)
            if frame.phase in ("fight", "threat"):
                spent.update(fight_commands=1, fight_ns=took)
        print(json.dumps(spent), flush=True)


def player(tree: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, __file__, "--serve", str(tree)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": str(tree / "engine")},
    )


def play(side: subprocess.Popen[str], rules: str, seed: int) -> Counter[str]:
    assert side.stdin and side.stdout
    print(rules, seed, file=side.stdin, flush=True)
    return Counter(json.loads(side.stdout.readline()))


def main(runs: int) -> bool:
    ratios = []
    with ExitStack() as stack:
        release = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(release, filter="data")
        sides = [stack.enter_context(player(tree)) for tree in (ROOT, release)]
        for rules in RULESETS:
            totals = [Counter[str](), Counter[str]()]
            for seed in range(runs):
                for side, total in zip(sides, totals, strict=True):
                    total.update(play(side, rules, seed))
            print(f"{rules}, {totals[0]['commands']:,} commands")
            for what, key in (("any command", ""), ("fight prompt", "fight_")):
                now, then = (t[f"{key}ns"] / t[f"{key}commands"] / 1000 for t in totals)
                print(f"  {what}: {now:.0f} us, {RELEASE} {then:.0f} us, ratio {now / then:.2f}")
                if not key:
                    ratios.append(now / then)
    print(f"Worst ratio for any command: {max(ratios):.2f} (at most {TARGET})")
    return max(ratios) <= TARGET


if __name__ == "__main__":
    if sys.argv[1:2] == ["--serve"]:
        serve(sys.argv[2])
    else:
        sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else RUNS))
