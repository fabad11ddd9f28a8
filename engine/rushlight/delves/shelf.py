"""Finding themes: those that are bundled, those that are installed, and a writer's own."""

import re
from functools import cache
from pathlib import Path

from rushlight.content import shelf
from rushlight.content.files import Files, bundled_adventures, locate, read_files
from rushlight.content.findings import ContentError
from rushlight.content.load import files_at
from rushlight.content.source import Source
from rushlight.delves.draws import Draws
from rushlight.delves.model import HISTORY
from rushlight.delves.theme import Theme, read_theme

_HEADER = re.compile(r"""^[ \t]*+\[[ \t]*+["']?theme\b""", re.M | re.I)
_OUTLINE = re.compile(rf"^\[+(?:theme|{'|'.join(HISTORY)})\b", re.M)


@cache
def bundled_themes() -> dict[str, Path]:
    return {p.parent.name: p.parent for p in sorted(Path(__file__).parent.glob("*/*/theme.toml"))}


def theme_ids() -> list[str]:
    """The bundled themes, then the installed ones."""
    return list(bundled_themes() | shelf.installed("theme"))


def theme_for(seed: str) -> str:
    """A bundled one, so that a seed means the same on any machine."""
    return Draws("", seed, 0).in_turn("theme", list(bundled_themes()))


def find_theme(name: str) -> Files | None:
    """Its files, if the name means a theme. An adventure's id comes first."""
    if name in bundled_adventures() or name in shelf.installed("adventure"):
        return None
    try:
        files = theme_files(name)
    except ContentError:
        return None
    return files if any(_HEADER.search(text) for text in files.texts.values()) else None


def theme_files(name: str | Path) -> Files:
    return files_at(locate(name, bundled_themes(), "theme"))


def load_theme(name: str | Path) -> Theme:
    """An id, a file, a folder or a bundle. Raises ContentError with every error in it."""
    if isinstance(name, str) and name in bundled_themes():
        return _bundled(name)
    return read_theme(theme_files(name))


def outline(name: str | Path) -> Theme:
    """Enough of a theme to tell a delve's history. Of a bundled one, little is read."""
    if isinstance(name, str) and name in bundled_themes():
        return _bundled_outline(name)
    return load_theme(name)


@cache
def _bundled(id: str) -> Theme:
    return read_theme(theme_files(id))


@cache
def _bundled_outline(id: str) -> Theme:
    files = read_files(bundled_themes()[id])
    texts = {name: text for name, text in files.texts.items() if _OUTLINE.search(text)}
    return Theme(Source(files.part(texts), "theme"))
