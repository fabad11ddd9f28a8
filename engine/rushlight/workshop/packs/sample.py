"""A new hero in an empty room, on whom a changed pack can be tried before it is saved."""

from functools import cache

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.load import read_adventure, standard_library
from rushlight.content.pack import Pack
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.world import World
from rushlight.play.game import Game

_ROOM = """
adventure = {{ id = "sample", start = "room" }}
rooms.room = {{ text = "Bare.", lit = true, enemies = {enemies} }}
enemies.foe = {{ tier = 1, mood = "noticed" }}
"""


@cache
def _adventure(foe: bool) -> Adventure:
    return read_adventure(Files({"sample.toml": _ROOM.format(enemies=["foe"] * foe)})).sound()


def sample_hero(pack: Pack, seed: int = 1, *, foe: bool = False) -> Crawl:
    """With `foe`, they face an enemy of Tier 1."""
    world = World(_adventure(foe), pack, standard_library())
    return Game(world, Settings(str(seed), quick=True)).crawl
