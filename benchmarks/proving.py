"""How long `prove` takes, against 200 play-test runs of the same adventure on one core.

Run it with: python benchmarks/proving.py
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.game.kernel.world import World
from rushlight.play.start import load_world
from rushlight.workshop.playtest.batch import playtest
from rushlight.workshop.playtest.runs import Brief
from rushlight.workshop.prove import prove

T = TypeVar("T")

ROOMS, KEYS, TRINKETS, RUNS = 100, 12, 100, 200
BUNDLED = ("the-chandlers-cellar", "the-drove-road", "the-silver-mint")
BACK = {"north": "south", "east": "west", "northeast": "southwest", "northwest": "southeast"}
BACK |= {back: way for way, back in BACK.items()}
HEADER = '[adventure]\nid = "warren"\nstart = "r0"\n[endings.out]\nwin = true\n[items.crown]'
VAULT = '[rooms.vault]\nitems = ["crown"]'


def warren(seed: int, *, spread: int, chutes: int = 0, pit: bool = False) -> str:
    """A tree of dark rooms. Each hangs from one of the `spread` before it, and each key lies in a
    room before its door. The crown, in a vault that needs every key, must be brought back."""
    dice = random.Random(seed)
    exits: list[dict[str, str]] = [{} for _ in range(ROOMS)]
    items: list[list[str]] = [[] for _ in range(ROOMS)]
    doors = dice.sample(range(2, ROOMS), KEYS)
    parents = [0]
    for n in range(1, ROOMS):
        near = [r for r in range(max(0, n - spread), n) if len(exits[r]) < len(BACK)]
        parents.append(parent := dice.choice(near))
        way = dice.choice([way for way in BACK if way not in exits[parent]])
        lock = f', key = "key-{n}"' * (n in doors)
        exits[parent][way], exits[n][BACK[way]] = f'"r{n}"{lock}', f'"r{parent}"'
        items[dice.randrange(n)] += [f"key-{n}"] * (n in doors)
    for n in dice.sample(range(ROOMS // 2, ROOMS), chutes):
        exits[n]["down"] = f'"r{parents[parents[parents[n]]]}", one_way = true'
    if pit:
        exits[ROOMS // 2]["in"] = '"pit", one_way = true'
    for n in range(TRINKETS):
        items[dice.randrange(ROOMS)].append(f"trinket-{n}")
    exits[-1]["out"] = f'"vault", key = {[f"key-{n}" for n in doors]}'
    parts = [HEADER, VAULT, *["[rooms.pit]"] * pit, *(f"[items.key-{n}]\nslots = 0" for n in doors)]
    parts += (f"[items.trinket-{n}]\nvalue = {n}" for n in range(TRINKETS))
    for n in range(ROOMS):
        parts.append(f"[rooms.r{n}]\nitems = {items[n] + ['torch'] * (n % 5 == 0)}")
        parts += (f"exits.{way} = {{ to = {to} }}" for way, to in exits[n].items())
    parts.append('[rooms.r0.actions.leave]\nwhen = "has(\'crown\')"\ndo = [{ end = "out" }]')
    return "\n".join(parts)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Processor time, which other work on the machine disturbs less than the clock."""
    start = time.process_time()
    return work(), time.process_time() - start


def measure(name: str, world: World, *, fully: bool) -> bool:
    proof, proving = timed(partial(prove, world, dead_ends=fully))
    _, playing = timed(partial(playtest, world, Brief(runs=RUNS), workers=1))
    verdict = "no win" if not proof.winnable else "decided" if proof.exhaustive else "a win"
    print(
        f"{name:<34}{verdict:<9}{len(proof.dead_ends):>2} dead ends  prove {proving:5.2f} s  "
        f"play-test {playing:5.2f} s  ratio {proving / playing:.2f}"
    )
    return bool(proof.winnable) and (not fully or (proof.exhaustive and proving <= playing))


def main() -> int:
    warrens = {
        "100 rooms, deep": warren(1, spread=3),
        "100 rooms, bushy, 5 chutes": warren(2, spread=ROOMS, chutes=5),
        "100 rooms, 5 chutes and a pit": warren(3, spread=10, chutes=5, pit=True),
    }
    held = [measure(id, load_world(id), fully=False) for id in BUNDLED]
    for name, text in warrens.items():
        world = load_world(read_adventure(Files({"warren.toml": text})).sound())
        held.append(measure(name, world, fully=True))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
