"""Starting a new adventure from the template."""

import json
import re
from pathlib import Path
from string import Template

from rushlight.content.text import capital, one_line, spaced
from rushlight.errors import RushlightError
from rushlight.workshop.schema import schema_text

ADVENTURE_FILE = "adventure.toml"
SCHEMA_FILE = "adventure.schema.json"

_TEMPLATE = Path(__file__).with_name("template.toml")


def new_adventure(folder: Path) -> Path:
    """Writes the adventure and its schema into a new or empty folder. Gives the file to edit."""
    if folder.exists() and not folder.is_dir():
        raise RushlightError(f"{folder} is a file. Name a new folder instead.")
    if folder.is_dir() and any(not entry.name.startswith(".") for entry in folder.iterdir()):
        raise RushlightError(f"{folder} already has files in it. Name a new or empty folder.")
    files = {ADVENTURE_FILE: _adventure_text(folder.resolve().name), SCHEMA_FILE: schema_text()}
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
    return folder / ADVENTURE_FILE


def _adventure_text(folder_name: str) -> str:
    words = one_line(folder_name)
    id = re.sub(r"\W+", "-", words.lower()).strip("-") or "my-adventure"
    title = " ".join(map(capital, spaced(words).split())) or "My Adventure"
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        schema=SCHEMA_FILE, id=_quoted(id), title=_quoted(title)
    )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
