"""Writing a new adventure's files without harm to any that are there."""

from collections.abc import Mapping
from pathlib import Path

from rushlight.errors import RushlightError


def fill_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Into a new or empty folder only: any TOML already there would join the adventure."""
    if folder.exists() and not folder.is_dir():
        raise RushlightError(f"{folder} is a file. Name a new folder instead.")
    if folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise RushlightError(f"{folder} already has files in it. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    begun = []
    try:
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8") as file:
                begun.append(folder / name)
                file.write(text)
    except OSError:
        # Half an adventure would only bar the next try.
        for path in begun:
            path.unlink()
        raise
