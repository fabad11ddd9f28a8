"""Items for the things that notes name: a sword should cut, and gems should sell."""

import re
from pathlib import Path

import tomli

from rushlight.content.load import standard_library
from rushlight.content.text import capital
from rushlight.workshop.importer.draft import Draft, Table, slug
from rushlight.workshop.importer.notes import bare

_KNOWN = tomli.loads(Path(__file__).with_name("loot.toml").read_text(encoding="utf-8"))
_LIKE: dict[str, str] = _KNOWN["like"]
_STANDARD: dict[str, str] = _KNOWN["same"]
_RENAMED = {"gold": "purse of gold", "gems": "handful of gems", "coins": "purse of coins"}
_PRECIOUS = r"gold|gems?|coins|jewel\w*|ring|amulet|necklace|pearls?|diamond"
_WONDROUS = r"magic\w*|enchanted|mysterious|strange|uncanny|weird|tome|wand|scroll|spellbook"


def item_for(draft: Draft, phrase: str) -> str:
    """The id of a standard item, of one already defined, or of a new one."""
    name = bare(phrase)
    standard = next((id for words, id in _STANDARD.items() if re.fullmatch(words, name)), None)
    if (standard or slug(name, "")) in standard_library().items:
        return standard or slug(name, "")
    name = _RENAMED.get(name, name)
    if draft.sections["items"].get(slug(name, ""), {}).get("name") == name:
        return slug(name, "")
    item: Table = {"name": name, **figures_of(name)}
    if "," in phrase:
        item["text"] = f"{capital(phrase)}."
    if name == bare(phrase) and not re.match(r"(?i)(?:an?|the) ", phrase):
        item["plural"] = name  # arrows, not an arrows
    return draft.define("items", name, item)


def figures_of(name: str) -> Table:
    def mentions(words: str) -> bool:
        return bool(re.search(rf"(?i)\b(?:{words})\b", name))

    wondrous = mentions(_WONDROUS)
    like = next((id for words, id in _LIKE.items() if mentions(words)), None)
    if like is None:
        if mentions(_PRECIOUS):
            return {"slots": 0, "value": 12}
        return {"value": 15 if wondrous else 2}
    model = standard_library().items[like]
    keys = ("damage", "armour", "shield", "large", "tags", "value")
    figures = {key: getattr(model, key) for key in keys if getattr(model, key)}
    if wondrous or mentions("of"):
        figures["value"] = model.value * 3
        if model.damage:
            figures["helps"] = ["shoot" if "ranged" in model.tags else "fight"]
    return figures
