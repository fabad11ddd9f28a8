"""What reading a line costs, beside an ordinary prompt in a fight.

Run it with: python benchmarks/parsing.py
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from rushlight import new_game
from rushlight.game.kernel.crawl import Settings
from rushlight.language.grammar import MOST_WORDS
from rushlight.play.game import MAX_LINE, Game
from rushlight.play.start import load_world

REPEATS, LIMIT = 3, 50
ROOMS = ("counting-hall", "moneyers-hall")
SEEDS = (
    *("x", "a ", "é ", ",", "; ", "and ", "take ", "take rope and ", "take all but ", "i;", "l. "),
    *("x me;", "what can i do;", "wait;", "search;", "n;s;", "drop all;take all;", "weigh ", "i "),
    *("can i ", "is it safe to ", "dont ", "try ", "tkae teh ", "put it in ", "give him ", "note "),
    *("ask about ", "push the table;", "what is the thing on it? ", "sit down. ", "help;", "map;"),
    *(
        "look at the left hand one;",
        "exmaine me;",
        "listen;",
        "sheet;",
        "1;",
        "g;",
        "give to with ",
        "ugh, ",
        "that table looks odd, frob it. ",
    ),
)
TORCHES = """[adventure]
id = "torches"
start = "hall"
begin = [{gifts}]
[rooms.hall]
lit = true
safe = true
"""


def cost(game: Game, line: Callable[[int], str]) -> float:
    """The median CPU time, from the same state. No two lines are alike, so none is remembered."""
    times = []
    for n in range(REPEATS):
        start = time.process_time()
        game.send(line(n))
        times.append(time.process_time() - start)
        game.restore(game.turn.before if game.turn else {})
    return median(times)


def fight_prompt(rules: str) -> float:
    """The mean cost of pressing Enter through fights with two Silver Mimics."""
    world, total, prompts = load_world("the-silver-mint", rules), 0.0, 0
    for seed in range(20):
        game = Game(world, Settings(str(seed), quick=True, writer=True))
        for line in ("@spawn silver-mimic", "@spawn silver-mimic", "attack"):
            game.send(line)
        while game.frame.phase not in ("crawl", "ended") and not game.frame.error:
            start = time.process_time()
            game.send("" if any(each.default for each in game.frame.choices) else "1")
            total, prompts = total + time.process_time() - start, prompts + 1
    return total / prompts


def worst_lines(rules: str) -> list[tuple[float, str]]:
    """Each seed is repeated up to the length limit, up to that of one command, and twice."""
    world, found = load_world("the-silver-mint", rules), []
    for room in ROOMS:
        game = Game(world, Settings("1", quick=True, writer=True))
        for line in ("@give torch", "light torch", f"@go {room}"):
            game.send(line)
        for seed in SEEDS:
            for times in (MAX_LINE // len(seed) - 1, (MOST_WORDS - 1) // len(seed.split()), 2):
                line = (seed * times)[: MAX_LINE - 4]
                seconds = cost(game, lambda n, line=line: f"{line} z{n}")
                found.append((seconds, f"{seed!r} x {times} in {room}"))
    return sorted(found, reverse=True)


def torches(count: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "torches.toml")
        path.write_text(TORCHES.format(gifts='{ give = "torch", count = 1000 },' * (count // 1000)))
        game = new_game(path, "core", seed=1, quick=True)
    return cost(game, lambda _: "drop all; take all")


def main() -> int:
    worst = 0.0
    for rules in ("core", "blades", "d20"):
        prompt, lines = fight_prompt(rules), worst_lines(rules)
        print(f"{rules}: a fight prompt takes {prompt * 1e6:.0f} µs. The worst lines:")
        for seconds, line in lines[:4]:
            print(f"  {seconds / prompt:5.1f}  {line}")
        worst = max(worst, lines[0][0] / prompt)
    print(f"10,000 torches beside 1,000 (linear is 10): {torches(10_000) / torches(1_000):.1f}")
    print(f"The worst line, to a fight prompt: {worst:.1f} (at most {LIMIT})")
    return worst > LIMIT


if __name__ == "__main__":
    sys.exit(main())
