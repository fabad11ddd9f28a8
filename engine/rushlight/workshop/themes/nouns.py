"""The nouns in a theme's prose that have no entry of their own, piece by piece."""

from collections.abc import Iterator
from typing import Any

from rushlight.content.text import spaced
from rushlight.delves.history import Drawn, versions_of
from rushlight.delves.tables import WORDS, Table, listed, plain
from rushlight.delves.theme import PIECES, Theme
from rushlight.game.kernel.nouns import stem, words
from rushlight.workshop.words.nouns import Unanswered, without_an_entry

_UNSEEN = ("builders", "troubles", "masters", "events")
"""Sections whose text describes no room."""


def unanswered(theme: Theme) -> list[Unanswered]:
    """A piece cannot count on the room that it is dealt to, so it must answer for itself."""
    everywhere = _names(theme, plain(theme.heading.get("area", {})))
    found = []
    for section in (name for name in PIECES if name not in _UNSEEN):
        for id, written in theme.section(section).items():
            for piece in versions_of(section, id, written):
                if nouns := list(dict.fromkeys(_missing(theme, piece, everywhere))):
                    at = theme.source.finding(piece.path, "")
                    found.append(Unanswered(id, f"{at.file}:{at.line}", nouns))
    return found


def _missing(theme: Theme, piece: Drawn, everywhere: set[str]) -> Iterator[str]:
    table = piece.table
    door = set(map(stem, words(table.get("door", {}).get("name", ""))))
    for part in (table, *(table.get(side, {}) for side in ("near", "far", "key", "lair"))):
        known = everywhere | door | _names(theme, part)
        known.update(map(stem, words(part.get("name", ""))))
        texts = _texts([part.get("text"), part.get("details")])
        yield from without_an_entry((WORDS.sub(".", text) for text in texts), known)


def _names(theme: Theme, part: Table) -> set[str]:
    things = [*part.get("scenery", {}).items(), *part.get("features", {}).items()]
    for section in ("items", "enemies", "people"):
        things += [(id, theme.section(section).get(id)) for id in listed(part.get(section))]
    names = []
    for id, thing in things:
        keys = plain(thing) if isinstance(thing, dict) else {}
        names += [spaced(id), keys.get("name", ""), *listed(keys.get("aliases"))]
    return {stem(word) for name in names for word in words(name)}


def _texts(prose: Any) -> Iterator[str]:
    if isinstance(prose, str):
        yield prose
    elif isinstance(prose, dict):
        yield from _texts([prose.get(key) for key in ("text", "cycle", "shuffle")])
    else:
        for each in prose or ():
            yield from _texts(each)
