"""How a save grows, how long it takes to resume, and whether saving minds the size of the world.

Run it with: python benchmarks/resuming.py
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from grids import grid, walk
from rushlight.content.files import Files, bundled_adventures
from rushlight.content.load import read_adventure
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.journal import Run
from rushlight.play.game import Game
from rushlight.play.start import load_world

SHORT, LONG = 100, 100_000
REPEATS = 15


def grid_world(width: int, height: int) -> World:
    return load_world(read_adventure(Files({"grid.toml": grid(width, height)})).sound())


def start(world: World, path: Path, seed: int = 1) -> Run:
    return Run.start(Game(world, Settings(str(seed), quick=True)), path)


def record(world: World, path: Path, commands: list[str]) -> tuple[float, float]:
    """Bytes and CPU seconds for each command."""
    with start(world, path) as run:
        empty, began = path.stat().st_size, time.process_time()
        for command in commands:
            if error := run.send(command).error:
                raise SystemExit(f"{command}: {error}")
        spent = time.process_time() - began
    return (path.stat().st_size - empty) / len(commands), spent / len(commands)


def resume(path: Path) -> float:
    """Seconds for a whole process to open the save, print its frame and leave."""
    command = [sys.executable, "-m", "rushlight", "resume", str(path), "--json"]
    began = time.perf_counter()
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return time.perf_counter() - began


def crawling_bytes(name: str, folder: Path) -> float:
    """In 30 runs of random choices, for the commands given while crawling. Snapshots count."""
    world, sizes = load_world(name), []
    for seed in range(30):
        chance = random.Random(seed)
        with start(world, folder / f"{name}-{seed}.jsonl", seed) as run:
            for _ in range(300):
                frame, before = run.game.frame, run.path.stat().st_size
                if frame.ending:
                    break
                run.send(chance.choice(frame.choices).command)
                sizes += [run.path.stat().st_size - before] * (frame.phase == "crawl")
    return sum(sizes) / len(sizes)


def main(folder: Path) -> bool:
    small, sizes = grid_world(6, 5), {}
    for length in (SHORT, 10_000, LONG):
        sizes[length], _ = record(small, folder / f"{length}.jsonl", walk(6, 5, length))
        print(f"{length:>7,} commands: {sizes[length]:.0f} bytes each")
    played = {name: crawling_bytes(name, folder) for name in bundled_adventures()}
    for name, size in played.items():
        print(f"{name}: {size:.0f} bytes a crawling command (target: under 1,000)")

    pairs = [[resume(folder / f"{n}.jsonl") for n in (SHORT, LONG)] for _ in range(REPEATS)]
    short, long = map(median, zip(*pairs, strict=True))
    print(
        f"Resuming: {short * 1000:.0f} ms and {long * 1000:.0f} ms, "
        f"{long / short:.2f} times (target: 2)"
    )

    large, steps = grid_world(100, 100), (walk(6, 5, 10_000), walk(100, 100, 10_000))
    pairs = [
        [
            record(world, folder / f"cost-{n}-{which}.jsonl", steps[which])[1]
            for which, world in enumerate((small, large))
        ]
        for n in range(3)
    ]
    few, many = map(median, zip(*pairs, strict=True))
    print(
        f"A saved command: {few * 1e6:.0f} µs in 30 rooms and {many * 1e6:.0f} µs in 10,000, "
        f"{many / few:.2f} times (target: 1.5)"
    )
    linear = sizes[LONG] < 1.1 * sizes[10_000]
    compact = max(*sizes.values(), *played.values()) < 1000
    return linear and compact and long <= 2 * short and many <= 1.5 * few


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else 1)
