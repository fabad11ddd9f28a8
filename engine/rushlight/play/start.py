"""Starting a game from the names of an adventure and a ruleset."""

import os
from collections import deque
from pathlib import Path
from typing import Literal

from rushlight.content.adventure import Adventure
from rushlight.content.load import load_adventure, load_pack, standard_library
from rushlight.content.text import one_line
from rushlight.game.hero.packing import PackedHero
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.world import World
from rushlight.play.game import Game


def load_world(
    adventure: Adventure | str | Path, rules: str | Path = "core", hero: PackedHero | None = None
) -> World:
    if not isinstance(adventure, Adventure):
        adventure = load_adventure(adventure)
    return World(adventure, load_pack(rules), standard_library(), hero.library() if hero else None)


_latest: deque[World] = deque(maxlen=3)


def _shared_world(adventure: Adventure, rules: str | Path) -> World:
    """Runs of one loaded adventure share a world, and with it all that they work out."""
    pack = load_pack(rules)
    for world in tuple(_latest):
        if world.adventure is adventure and world.pack is pack:
            return world
    _latest.append(world := World(adventure, pack, standard_library()))
    return world


def fresh_seed() -> str:
    return str(int.from_bytes(os.urandom(4)))


def new_game(
    adventure: Adventure | str | Path,
    rules: str | Path = "core",
    *,
    seed: int | str | None = None,
    quick: bool = True,
    name: str = "",
    light: Literal["turns", "real"] = "turns",
) -> Game:
    """A new run, kept in memory only. With `quick` the hero is rolled; else the game asks."""
    seed = fresh_seed() if seed is None else str(seed)
    if isinstance(adventure, Adventure):
        world = _shared_world(adventure, rules)
    else:
        world = load_world(adventure, rules)
    return Game(world, Settings(seed, light, quick, one_line(name)))
