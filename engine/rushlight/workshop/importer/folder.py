"""The whole import: from an export to the files of a new adventure folder."""

from pathlib import Path

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.workshop.folders import fill_folder
from rushlight.workshop.importer import tidy
from rushlight.workshop.importer.compose import Composition
from rushlight.workshop.importer.draft import Draft
from rushlight.workshop.importer.export import Export
from rushlight.workshop.importer.plan import make_plan
from rushlight.workshop.importer.stock import stock
from rushlight.workshop.new import SCHEMA_FILE
from rushlight.workshop.schema import schema_text

# Each file, its opening comment and its sections.
_FILES = (
    ("adventure.toml", "The opening and endings. The plan is from One Page Dungeon.", "endings"),
    ("rooms.toml", "The rooms, from the entrance inwards. Each exit also leads back.", "rooms"),
    ("things.toml", "What the standard library lacks: keys, loot, people.", "items people enemies"),
    ("dangers.toml", "Traps, and what Event Rolls bring.", "traps event_lists"),
)


class Imported(Struct, frozen=True):
    texts: dict[str, str]
    """Each TOML file by name."""
    adventure: Adventure
    notices: list[str]
    """What was left out or guessed."""


def convert(export: Export, stock_seed: str | None = None) -> Imported:
    """With a seed, the dungeon is stocked. The rooms are the same whatever the seed."""
    plan = make_plan(export)
    dungeon = Composition(export, plan)
    if stock_seed is not None:
        stock(dungeon, stock_seed)
    texts = _texts(dungeon.draft)
    return Imported(texts, read_adventure(Files(texts)).sound(), plan.notices)


def write(imported: Imported, folder: Path) -> None:
    fill_folder(folder, {**imported.texts, SCHEMA_FILE: schema_text()})


def _texts(draft: Draft) -> dict[str, str]:
    texts = {}
    for name, comment, sections in _FILES:
        tables = [tidy.table("adventure", draft.header)] if name == "adventure.toml" else []
        for section in sections.split():
            entries = draft.sections[section]
            tables += [tidy.table(f"{section}.{id}", entry) for id, entry in entries.items()]
        if tables:
            texts[name] = "\n\n".join([f"#:schema ./{SCHEMA_FILE}\n# {comment}", *tables]) + "\n"
    return texts
