"""Whether a theme has enough of everything, under each of its histories and at each depth."""

from collections.abc import Iterator
from typing import Any

from rushlight.content.findings import Finding, Severity
from rushlight.content.text import spaced
from rushlight.delves.figures import DEPTHS, Figures, figures
from rushlight.delves.history import Drawn, History, every_history
from rushlight.delves.plans import MOST_DETOURS
from rushlight.delves.theme import PIECES, Theme

DESCRIPTIONS_A_ROOM = 4
"""With so many to draw on, two delves share a quarter of theirs on average, or fewer."""

_WHOLE = ("rooms", "entrances", "set_pieces", "lairs")
# What the generator cannot do without, in a piece of each section.
_KEYS = {
    **dict.fromkeys(_WHOLE, ("text",)),
    "locks": ("door",),
    "glimpses": ("door",),
    "stairs": ("leave",),
    "masters": ("retreat",),
}


def needs(depth: Figures) -> dict[str, int]:
    """The most of each section that one delve can take."""
    return {
        "entrances": 1,
        "lairs": 1,
        "rooms": depth.most_rooms - 2,
        "stairs": depth.floors - 1,
        "locks": depth.floors,
        "hazards": 2,
        "glimpses": 1,
        "secrets": 1,
        "detours": depth.floors * MOST_DETOURS,
        "encounters": depth.floors * depth.fights,
    }


def shortfalls(theme: Theme) -> list[Finding]:
    """Of each kind, only the worst."""
    worst: dict[str, tuple[int, Finding]] = {}
    used: dict[tuple[Any, ...], Drawn] = {}
    for depth in DEPTHS:
        for history in every_history(History(theme, depth)):
            pieces = {section: history.pieces(section) for section in PIECES}
            used |= {x.path: x for each in pieces.values() for y in each.values() for x in y}
            for what, lack, finding in _lacks(history, pieces):
                if lack > worst.get(what, (0,))[0]:
                    worst[what] = lack, finding
    findings = [finding for _, finding in worst.values()]
    return [*findings, *(x for piece in used.values() for x in misshapen(theme, piece))]


def _lacks(
    history: History, pieces: dict[str, dict[str, list[Drawn]]]
) -> Iterator[tuple[str, int, Finding]]:
    depth = figures(history.depth)

    def thin(section: str, what: str, has: int, wanted: int, severity: Severity) -> Finding:
        message = f"This theme has too few {what}: {has} {history.described}, of {wanted} needed."
        hint = f"Add {wanted - has} as [{section}.ID], or loosen a `with` or `depths`."
        if severity == "warning":
            hint = f"Its delves will repeat each other. Add {wanted - has} to rooms' `versions`."
        path = (section,) if section in history.theme.source.data else ("theme",)
        return history.theme.source.finding(path, message, hint, severity)

    for section, wanted in needs(depth).items():
        if (has := len(pieces[section])) < wanted:
            yield section, wanted - has, thin(section, spaced(section), has, wanted, "error")
    has = sum(len(versions) for section in _WHOLE for versions in pieces[section].values())
    if has < (wanted := depth.most_rooms * DESCRIPTIONS_A_ROOM):
        yield "prose", wanted - has, thin("rooms", "room descriptions", has, wanted, "warning")


def misshapen(theme: Theme, piece: Drawn) -> Iterator[Finding]:
    section = str(piece.path[0])
    for key in _KEYS.get(section, ()):
        if not piece.table.get(key):
            yield theme.source.finding(piece.path, f"'{key}' is missing here.", f"Add {key} to it.")
    added = [piece.table.get(side, {}) for side in ("near", "far", "key", "lair")]
    if section not in (*_WHOLE, "events"):
        added.append(piece.table)
    if not all(isinstance(table.get("text", ""), str) for table in added):
        hint = "Use `details` for what depends on a `when`."
        yield theme.source.finding(piece.path, "Text that is added to a room must be plain.", hint)
    if "key" in piece.table and section != "locks":
        yield theme.source.finding(piece.path, "Only a lock has a `key`.", "Use `near` or `far`.")
