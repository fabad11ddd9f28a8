"""The user's shelf: where installed adventures, libraries, themes and packs are kept."""

import os
import re
import sys
from pathlib import Path
from typing import Literal

Kind = Literal["adventure", "library", "theme", "pack"]
"""Each is also the name of its header table."""
FOLDERS: dict[Kind, str] = {
    "adventure": "adventures",
    "library": "libraries",
    "theme": "themes",
    "pack": "packs",
}


def home() -> Path:
    if chosen := os.environ.get("RUSHLIGHT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("rushlight", appauthor=False)


def folder(kind: Kind) -> Path:
    return home() / FOLDERS[kind]


def installed(kind: Kind) -> dict[str, Path]:
    """Each one's folder, by its id."""
    if sys.platform == "emscripten":  # a web page has no shelf
        return {}
    try:
        found = sorted(folder(kind).iterdir())
        return {path.name: path for path in found if is_id(path.name) and path.is_dir()}
    except OSError:
        return {}


def is_id(name: str) -> bool:
    """Whether a name is safe as one folder of the shelf."""
    return re.fullmatch(r"\w[\w-]{0,99}", name) is not None


def installed_library(id: str) -> Path | None:
    return installed("library").get(id)


def holds(path: Path) -> bool:
    """Whether this is something installed, or a part of it."""
    real = path.resolve()
    return any(real.is_relative_to(folder(kind).resolve()) for kind in FOLDERS)
