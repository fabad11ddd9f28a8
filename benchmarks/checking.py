"""How `check` compares with parsing alone, and how it grows with the adventure.

Run it with: python benchmarks/checking.py
"""

import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from operator import truediv
from pathlib import Path
from statistics import median

import tomli

from rushlight.workshop.check import check

ROOMS = 1_000
WIDTH = 25
REPEATS = 7

HEADER = """
[adventure]
id = "warren"
start = "r0"

[endings.out]
win = true
"""
LOCK = """
[rooms.r{n}.actions.dig]
say = ["dig", "dig floor"]
when = "not dug_{n} and (has('pole') or tagged('lever'))"
approach = "force"
threats = [{{ text = "The roof sags", harm = "club" }}, {{ text = "It holds", fail = true }}]
do = [{{ set = "dug_{n}" }}, {{ give = "key-{n}" }}]

[items.key-{n}]
name = "key number {n}"
slots = 0
"""


def warren(rooms: int, *, furnished: bool) -> str:
    """A grid of rooms. Furnished, every fifth has a roll that gives the key to the next."""
    parts = [HEADER]
    for n in range(rooms):
        parts.append(f'\n[rooms.r{n}]\nname = "Room {n}"\ntext = "Damp stone, marked {n}."\n')
        locked = furnished and n % 5 == 0
        if n + WIDTH < rooms:
            parts.append(f'exits.south = "r{n + WIDTH}"\n')
        if (n + 1) % WIDTH and n + 1 < rooms:
            east = f'{{ to = "r{n + 1}", key = "key-{n}" }}' if locked else f'"r{n + 1}"'
            parts.append(f"exits.east = {east}\n")
        if locked:
            parts.append('enemies = ["goblin"]\nitems = ["torch"]\n' + LOCK.format(n=n))
    parts.append(f'\n[rooms.r{rooms - 1}.actions.leave]\ndo = [{{ end = "out" }}]\n')
    if furnished:
        parts += ["\n[vars]\n", *(f"dug_{n} = false\n" for n in range(0, rooms, 5))]
    return "".join(parts)


def seconds(work: Callable[[], object]) -> float:
    """Processor time, which other work on the machine disturbs less than the clock."""
    start = time.process_time()
    work()
    return time.process_time() - start


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(folder: Path, *, furnished: bool) -> bool:
    text = warren(ROOMS, furnished=furnished)
    small, large = folder / "small.toml", folder / "large.toml"
    small.write_text(text, encoding="utf-8")
    large.write_text(warren(10 * ROOMS, furnished=furnished), encoding="utf-8")
    if findings := check(small):
        raise SystemExit(f"The benchmark's adventure is not sound:\n{findings[0]}")
    jobs = partial(tomli.loads, text), partial(check, small), partial(check, large)
    rounds = [[seconds(job) for job in jobs] for _ in range(REPEATS)]
    parse, once, tenfold = zip(*rounds, strict=True)
    # Each is set against the other of its own round, which met much the same load.
    rows = (
        ("check / tomli", median(map(truediv, once, parse)), 10),
        ("time, 10x the rooms", median(map(truediv, tenfold, once)), 15),
        ("memory, 10x the rooms", peak_bytes(jobs[2]) / peak_bytes(jobs[1]), 15),
    )
    kind = "furnished" if furnished else "bare"
    parse_ms, check_ms = median(parse) * 1000, median(once) * 1000
    print(f"{ROOMS:,} {kind} rooms: tomli {parse_ms:.1f} ms, check {check_ms:.1f} ms")
    for name, ratio, target in rows:
        print(f"  {name:<24}{ratio:5.1f}  (at most {target})")
    return all(ratio <= target for _, ratio, target in rows)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        held = [measure(Path(folder), furnished=furnished) for furnished in (False, True)]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
