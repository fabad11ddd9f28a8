"""Where saves are kept, and what new ones are called."""

import os
import re
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from rushlight.journal.records import Header
from rushlight.journal.writer import Taken, Writer

SUFFIX = ".jsonl"


def saves_folder() -> Path:
    """It may not exist yet."""
    if named := os.environ.get("RUSHLIGHT_SAVES"):
        return Path(named).expanduser()
    if Path("saves").is_dir():
        return Path("saves")
    from platformdirs import user_data_path

    return user_data_path("rushlight", appauthor=False) / "saves"


def find_save(name: str | Path) -> Path:
    """A path, or the name of a save in the saves folder as `saves` lists it."""
    with suppress(OSError):
        if not Path(name).is_file():
            tries = (saves_folder() / f"{name}{end}" for end in ("", SUFFIX))
            return next(filter(Path.is_file, tries), Path(name))
    return Path(name)


def new_save(header: Header, path: Path | None, *about: str) -> Writer:
    """At `path`, or else in the saves folder under a free name made from the words in `about`."""
    if path is not None:
        return Writer.create(path, header)
    folder = saves_folder()
    stem = "-".join(filter(None, map(_slug, about))) or "run"
    # Git is told to keep example-*, and a player's own run must not pass for one.
    stem = f"my-{stem}" if stem.partition("-")[0] == "example" else stem
    numbers = count(1)
    while True:
        try:
            return Writer.create(folder / f"{stem}-{next(numbers)}{SUFFIX}", header)
        except Taken:
            continue


def _slug(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", letters))[:32].rstrip("-")
