"""`rushlight` by itself: continue, start a game or watch a replay."""

from rushlight.sitting.menu import Menu, NewGame, Resume, Watch
from rushlight.terminal import menus


def ask() -> list[str]:
    """The command line that the player's answers come to, or none if they leave."""
    match menus.choose(Menu()):
        case NewGame(adventure, rules):
            return ["play", "--rules", rules, "--", adventure.id]
        case Resume(save):
            return ["resume", "--", str(save)]
        case Watch(save):
            return ["replay", "--", str(save)]
    return []
