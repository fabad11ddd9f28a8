"""The adventure as it is being written: plain tables, fresh ids and seeded choices."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any, TypeVar

from rushlight.content.load import standard_library
from rushlight.dice.streams import faces

T = TypeVar("T")
Table = dict[str, Any]


def slug(name: str, otherwise: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode("ascii")
    words = re.findall(r"[a-z0-9]+", letters.lower().replace("'", ""))
    return "-".join(words)[:60].strip("-") or otherwise


def fresh(wanted: str, *taken: Collection[str]) -> str:
    candidates = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
    return next(id for id in candidates if not any(id in ids for ids in taken))


def append(table: Table, key: str, *values: object) -> None:
    table.setdefault(key, []).extend(values)


def nest(room: Table, section: str, name: str, entry: Table) -> Table:
    """Give a room a feature or an action, under an id of its own."""
    entries = room.setdefault(section, {})
    entries[fresh(slug(name, "thing"), entries)] = entry
    return entry


class Draft:
    def __init__(self, header: Table) -> None:
        self.header = header
        self.sections: defaultdict[str, dict[str, Table]] = defaultdict(dict)

    def define(self, section: str, name: str, entry: Table) -> str:
        """Add an entry, under an id that hides nothing in the standard library."""
        entries = self.sections[section]
        id = fresh(slug(name, "thing"), entries, getattr(standard_library(), section, ()))
        entries[id] = entry
        return id


class Chance:
    """The same seed gives the same choices on every version of Python."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._throws: Counter[str] = Counter()
        self._decks: dict[tuple[Any, ...], list[Any]] = {}

    def roll(self, purpose: str, sides: int) -> int:
        self._throws[purpose] += 1
        return faces(self._seed, purpose, self._throws[purpose], 1, sides)[0]

    def draw(self, cards: Sequence[T]) -> T:
        """No card comes twice until all have come once."""
        deck: list[T] = self._decks.setdefault(tuple(cards), [])
        deck += () if deck else cards
        return deck.pop(self.roll("draw", len(deck)) - 1)
