"""How long `prove` takes: beside 200 play-test runs, and as an adventure grows.

Run it with: python benchmarks/proving.py [growth] [modules] [near] [playing]
"""

import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import nan
from pathlib import Path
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
MODULES = ("tithe-barn", "salt-abbey", "long-cure", "paper-mill", "dry-stair", "old-maud")
MODULES += ("mother-well",)
SAMPLES = [Path(__file__).parents[1] / "tests/samples" / id for id in MODULES]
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


def corridor(rooms: int) -> str:
    """Of every three doors, one wants a key and one a lever, both in the room before it."""
    parts = [HEADER, "[vars]", *(f"lever_{n} = false" for n in range(1, rooms, 3))]
    parts += (f"[items.key-{n}]\nslots = 0" for n in range(0, rooms, 3))
    for n in range(rooms - 1):
        here, lock = (
            (f'items = ["key-{n}"]', f', key = "key-{n}"'),
            (f'actions.pull.do = [{{ set = "lever_{n}" }}]', f', when = "lever_{n}"'),
            ("", ""),
        )[n % 3]
        parts.append(f'[rooms.r{n}]\nlit = true\n{here}\nexits.north = {{ to = "r{n + 1}"{lock} }}')
    return "\n".join([*parts, f'[rooms.r{rooms - 1}]\nenter = [{{ end = "out" }}]'])


def world_of(text: str) -> World:
    return load_world(read_adventure(Files({"warren.toml": text})).sound())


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


def growth() -> bool:
    costs = []
    for rooms in (42, 420):
        runs = [timed(partial(prove, world_of(corridor(rooms)))) for _ in range(3)]
        proof, seconds = min(runs, key=lambda run: run[1])
        print(f"{rooms} rooms: exhaustive {proof.exhaustive}, work {proof.work}, {seconds:.2f} s")
        costs.append(seconds if proof.exhaustive else nan)
    print(f"Ten times the rooms take {costs[1] / costs[0]:.1f} times as long (at most 15)")
    return costs[1] / costs[0] <= 15


def modules() -> bool:
    """The samples must be decided. For the bundled adventures it only says how far it got."""
    decided = []
    for name in (*SAMPLES, *BUNDLED):
        proof, seconds = timed(partial(prove, load_world(name)))
        decided.append(proof.exhaustive)
        print(
            f"{Path(name).name:<22}winnable {proof.winnable}, exhaustive {proof.exhaustive}, "
            f"{len(proof.dead_ends)} dead ends, complete within {proof.complete_within}, "
            f"work {proof.work}, {seconds:.1f} s"
        )
    return all(decided[: len(SAMPLES)])


def near() -> bool:
    """Dead ends planted ten commands or fewer from the start, where no search could finish."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from workshop.planted_traps import HARMS, PITS, Trap, in_adventure, in_noise
    from workshop.test_prove_near import first_dead_end

    planted: dict[str, list[object]] = {
        "noise": [in_noise(Trap(n, HARMS)) for n in range(100, 180)]
    }
    for id in BUNDLED[1:]:
        planted[id] = [in_adventure(Trap(n, PITS, commands=9), id) for n in range(100, 130)]
    missed = 0
    for name, adventures in planted.items():
        found = 0
        for adventure in adventures:
            with suppress(IndexError):
                found += bool(first_dead_end(adventure))
        missed += len(adventures) - found
        print(f"{name:<22}{found} of {len(adventures)} found")
    return not missed


def playing() -> bool:
    warrens = {
        "100 rooms, deep": warren(1, spread=3),
        "100 rooms, bushy, 5 chutes": warren(2, spread=ROOMS, chutes=5),
        "100 rooms, 5 chutes and a pit": warren(3, spread=10, chutes=5, pit=True),
    }
    held = [measure(id, load_world(id), fully=False) for id in BUNDLED]
    held += (measure(name, world_of(text), fully=True) for name, text in warrens.items())
    return all(held)


def main() -> int:
    parts = {"growth": growth, "modules": modules, "near": near, "playing": playing}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
