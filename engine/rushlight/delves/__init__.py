"""Generated adventures. A theme, a seed and a depth give the same files on any machine.

`history` says what the place is, `plans` and `layout` give each floor its loop, `stocking` deals
the theme's pieces into the rooms, `assembly` joins them, and `writing` sets them down as TOML.
"""

from rushlight.delves.delve import Delve
from rushlight.delves.figures import DEPTHS
from rushlight.delves.history import Rumour
from rushlight.delves.shelf import load_theme, theme_ids
from rushlight.delves.visitors import Bones, Foe

__all__ = ["DEPTHS", "Bones", "Delve", "Foe", "Rumour", "load_theme", "theme_ids"]
