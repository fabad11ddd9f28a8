"""The user's shelf: where installed adventures and libraries are kept, each in a folder."""

import os
import re
from pathlib import Path


def home() -> Path:
    if chosen := os.environ.get("RUSHLIGHT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("rushlight", appauthor=False)


def adventures_folder() -> Path:
    return home() / "adventures"


def libraries_folder() -> Path:
    return home() / "libraries"


def is_id(name: str) -> bool:
    """Whether a name is safe as one folder of the shelf."""
    return re.fullmatch(r"\w[\w-]{0,99}", name) is not None


def installed_library(id: str) -> Path | None:
    return folder if is_id(id) and (folder := libraries_folder() / id).is_dir() else None


def holds(path: Path) -> bool:
    """Whether this is an installed adventure or library, or a part of one."""
    real = path.resolve()
    return any(real.is_relative_to(f.resolve()) for f in (adventures_folder(), libraries_folder()))
