"""Rushlight: a game master for solo tabletop dungeon crawls.

The names in `__all__` are the public API. They load on first use, so the command starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rushlight.content.load import load_adventure
    from rushlight.errors import RushlightError
    from rushlight.play.frames import Frame
    from rushlight.play.game import Game
    from rushlight.play.start import new_game

__all__ = ["Frame", "Game", "RushlightError", "load_adventure", "new_game"]

_HOMES = {
    "Frame": "play.frames",
    "Game": "play.game",
    "RushlightError": "errors",
    "load_adventure": "content.load",
    "new_game": "play.start",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'rushlight' has no attribute '{name}'")
    return getattr(import_module(f"rushlight.{_HOMES[name]}"), name)
