"""Starting a game from the names of an adventure and a ruleset."""

import os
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
    return Game(load_world(adventure, rules), Settings(seed, light, quick, one_line(name)))
