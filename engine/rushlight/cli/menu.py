"""`rushlight` by itself: continue, start a game or watch a replay."""

from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from rushlight.play.start import fresh_seed, load_world
from rushlight.sitting import Sitting
from rushlight.sitting.menu import Menu, NewGame, Resume, Watch
from rushlight.terminal import front, menus


def ask() -> list[str]:
    """Plays a new game itself. For a saved one, gives the command line that takes it up."""
    match menus.choose(Menu()):
        case NewGame(adventure, rules, seed):
            world = load_world(adventure.load(), rules)
            settings = Settings(seed or fresh_seed(), world.pack.pack.light)
            front.play(Sitting.start(Game(world, settings)))
        case Resume(save):
            return ["resume", "--", str(save)]
        case Watch(save):
            return ["replay", "--", str(save)]
    return []
