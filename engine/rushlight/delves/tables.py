"""TOML tables as plain data: joining two, and filling in their `$` words."""

import re
from collections.abc import Mapping
from typing import Any

from rushlight.content.source import plain_key
from rushlight.content.text import capital

Table = dict[str, Any]

# Keys that hold a list, which a writer may give as its one entry.
_LISTS = frozenset(
    "details items hidden_items enemies people ground enter begin rest do wandering".split()  # noqa: SIM905
)
_PARTS = ("near", "far", "key", "lair", "door", "back", "area", "clock", "leave")
WORDS = re.compile(
    r"\$(here|near|far|key|start|lair|door|[Ww]ay|[Bb]ack|[Pp]lace|[Nn]ame|epitaph"
    r"|pay|burn|daylight)\b"
)


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def plain(table: Table) -> Table:
    """With its keys, and those of its parts, as the models spell them."""
    keyed = {plain_key(key): value for key, value in table.items()}
    if isinstance(keyed.get("half"), str):
        keyed["half"] = plain_key(keyed["half"].strip())
    return keyed | {key: plain(keyed[key]) for key in _PARTS if isinstance(keyed.get(key), dict)}


def joined(first: Table, second: Table, *, lists: bool = False) -> Table:
    """Lists and `text` run on, and tables are joined. Of anything else the second stands."""
    both = dict(first)
    for key, new in second.items():
        old = first.get(key)
        if old is None:
            both[key] = new
        elif lists or key in _LISTS:
            both[key] = listed(old) + listed(new)
        elif key == "text" and isinstance(new, str):
            both[key] = _run_on(old, new)
        elif isinstance(old, dict) and isinstance(new, dict):
            both[key] = joined(old, new, lists=key == "on")
        else:
            both[key] = new
    return both


def _run_on(prose: Any, more: str) -> Any:
    if isinstance(prose, str):
        return prose.rstrip() + ("" if more.startswith("\n") else " ") + more.rstrip()
    if isinstance(prose, list):
        return [_run_on(each, more) for each in prose]
    return {
        key: each if plain_key(key) == "when" else _run_on(each, more)
        for key, each in prose.items()
    }


def filled(value: Any, words: Mapping[str, str]) -> Any:
    """Raises KeyError for a `$` word that has no meaning here."""
    if isinstance(value, str):
        return WORDS.sub(lambda found: _word(found[1], words), value) if "$" in value else value
    if isinstance(value, list):
        return [filled(each, words) for each in value]
    if isinstance(value, dict):
        return {key: filled(each, words) for key, each in value.items()}
    return value


def _word(name: str, words: Mapping[str, str]) -> str:
    return words[name] if name.islower() else capital(words[name.lower()])
