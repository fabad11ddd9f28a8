"""`rushlight` by itself: continue, start a game or watch a replay."""

from rushlight.content import shelf
from rushlight.sitting.menu import Menu, NewGame, Resume, Watch
from rushlight.terminal import menus


def ask() -> list[str]:
    """The command line that the player's answers come to, or none if they leave."""
    match menus.choose(Menu()):
        case NewGame(adventure, rules):
            # By its path, since a folder here may share an installed adventure's id.
            installed = shelf.installed("adventure").get(adventure.id)
            return ["play", "--rules", rules, "--", str(installed or adventure.id)]
        case Resume(save):
            return ["resume", "--", str(save)]
        case Watch(save):
            return ["replay", "--", str(save)]
    return []
