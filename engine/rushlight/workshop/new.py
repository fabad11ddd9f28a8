"""Starting a new adventure from the template."""

import json
import re
from pathlib import Path
from string import Template

from rushlight.content.text import capital, one_line, spaced
from rushlight.workshop.folders import fill_folder
from rushlight.workshop.schema import schema_text

ADVENTURE_FILE = "adventure.toml"
SCHEMA_FILE = "adventure.schema.json"
WALKTHROUGH_FILE = "walkthroughs/crossing.txt"

_TEMPLATE = Path(__file__).with_name("template.toml")


def new_adventure(folder: Path) -> Path:
    """Fills a new or empty folder. Gives the file to edit."""
    files = {
        ADVENTURE_FILE: _adventure_text(folder.resolve().name),
        SCHEMA_FILE: schema_text(),
        WALKTHROUGH_FILE: _TEMPLATE.with_suffix(".txt").read_text(encoding="utf-8"),
    }
    fill_folder(folder, files)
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
