"""Giving an older pack what its procedure has since come to need.

A fork or a save keeps the pack of its day, while the procedure moves on. So whatever the bundled
pack has gained since format 1 is lent to any pack that lacks it, with all that it refers to.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import tomli
from msgspec import structs

from rushlight.content.pack import Pack
from rushlight.content.reader import Reference
from rushlight.content.things import Library

_Entry = tuple[str, str]
"""A section and an id."""


@cache
def _first_packs() -> dict[str, dict[str, set[str]]]:
    text = Path(__file__).with_name("first-packs.toml").read_text(encoding="utf-8")
    return {
        procedure: {section: set(ids.split()) for section, ids in sections.items()}
        for procedure, sections in tomli.loads(text).items()
    }


def with_loans(pack: Pack, library: Library, today: Pack, uses: Sequence[Reference]) -> Pack:
    """`uses` are the references in `today`. Nothing that the pack has is changed."""
    first = _first_packs().get(today.id, {})
    sections: dict[str, Any] = {}
    for section, id in _loans(pack, library, today, uses, first):
        entry = getattr(today, section)[id]
        if section == "actions":  # for the procedure to call on, and not for the player to pick
            entry = structs.replace(entry, at=())
        sections.setdefault(section, dict(getattr(pack, section)))[id] = entry
    for name, lookup in today.lookups.items():
        known = first.get("lookups", ())
        gained = {key: value for key, value in lookup.items() if f"{name}.{key}" not in known}
        if name in pack.lookups and not gained.keys() <= pack.lookups[name].keys():
            own = pack.lookups[name]
            sections.setdefault("lookups", dict(pack.lookups))[name] = own | gained | own
    return structs.replace(pack, **sections) if sections else pack


def _loans(
    pack: Pack, library: Library, today: Pack, uses: Sequence[Reference], first: dict[str, set[str]]
) -> Iterator[_Entry]:
    waiting = [(s, id) for s, ids in first.items() for id in getattr(today, s) if id not in ids]
    seen: set[_Entry] = set()
    while waiting:
        section, id = entry = waiting.pop(0)
        held = id in getattr(pack, section, ()) or id in getattr(library, section, ())
        if not held and entry not in seen and id in getattr(today, section, ()):
            seen.add(entry)
            yield entry
            waiting += ((use.section, use.id) for use in uses if use.path[:2] == entry)


def with_todays_entries(library: Library, today: Library) -> Library:
    """The same for the standard library in a save, which nobody can have edited."""
    sections = {
        name: own | {id: entry for id, entry in getattr(today, name).items() if id not in own}
        for name in Library.__struct_fields__
        if isinstance(own := getattr(library, name), dict)
    }
    return structs.replace(library, **sections)
