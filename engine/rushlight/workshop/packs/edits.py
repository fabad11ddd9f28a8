"""A change to a pack as plain data: values set or removed at key paths."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

import tomli
from msgspec import Struct

from rushlight.content.source import plain_key
from rushlight.content.text import one_line
from rushlight.errors import RushlightError

Keys = tuple[str, ...]
Data = dict[str, Any]


class FixError(RushlightError):
    """A change that cannot be compiled or accepted. Nothing has been saved."""


class Edit(Struct, frozen=True):
    path: Keys
    value: Any = None
    """None removes the key."""


class Change(Struct, frozen=True):
    summary: str
    edits: tuple[Edit, ...]
    """Empty if the pack says as much already."""
    compiler: str = "grammar"


class Reading(Struct, frozen=True):
    """One way to take a sentence."""

    change: Change | None
    exact: bool = True
    doubts: tuple[str, ...] = ()
    problem: str = ""
    """Why there is no change."""

    @property
    def edits(self) -> tuple[Edit, ...]:
        return self.change.edits if self.change else ()


def parsed(written: str) -> Any:
    """One inline TOML value."""
    try:
        table = tomli.loads(f"value = {written.strip()}")
    except (ValueError, RecursionError):
        table = {}
    if list(table) != ["value"]:
        raise FixError(f"'{one_line(written)[:200]}' is not one TOML value.")
    return table["value"]


def merged(changes: Sequence[Change]) -> Change:
    """Several changes as one. Those that change nothing are mentioned only if all are so."""
    real = [change for change in changes if change.edits] or changes[:1]
    summary = " ".join(dict.fromkeys(change.summary for change in real))
    return Change(summary, tuple(edit for change in real for edit in change.edits))


class Difference(Struct, frozen=True):
    """One value before and after, with None for a key that is not there."""

    path: Keys
    before: Any = None
    after: Any = None


def dotted(path: Iterable[object]) -> str:
    return ".".join(map(str, path))


def spelt(table: Iterable[str], key: str) -> str:
    """The key as this table spells it: the loader forgives case, hyphens and `armor`."""
    keys = list(table)
    return key if key in keys else next((k for k in keys if plain_key(k) == plain_key(key)), key)


def value_at(data: Any, path: Keys) -> Any:
    for key in path:
        if not isinstance(data, dict):
            return None
        data = data.get(spelt(data, key))
    return data


def listed(value: Any) -> list[Any]:
    """A copy of a list, for which a writer may have put its only member."""
    return deepcopy(value if isinstance(value, list) else [] if value is None else [value])


def edited(data: Data, edits: Iterable[Edit]) -> Data:
    """The data with the edits made. Only the tables on their paths are copied."""
    data = dict(data)
    for edit in edits:
        if edit.value is None and value_at(data, edit.path) is None:
            raise FixError(f"The change removes '{dotted(edit.path)}', which is not in the pack.")
        table = data
        for key in edit.path[:-1]:
            key = spelt(table, key)
            if not isinstance(table.get(key, {}), dict):
                raise FixError(f"The change sets '{dotted(edit.path)}', but '{key}' is no table.")
            table[key] = dict(table.get(key, {}))
            table = table[key]
        if edit.value is None:
            del table[spelt(table, edit.path[-1])]
        else:
            table[spelt(table, edit.path[-1])] = deepcopy(edit.value)
    return data


def differences(before: Any, after: Any, path: Keys = ()) -> Iterator[Difference]:
    """Lists differ as wholes. A section that comes or goes differs entry by entry."""
    if before is after:
        return
    if (len(path) == 1 or path == ("pack", "on")) and (
        isinstance(before, dict) or isinstance(after, dict)
    ):
        before, after = ({} if each is None else each for each in (before, after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            yield from differences(before.get(key), after.get(key), (*path, key))
    elif before != after or isinstance(before, bool) != isinstance(after, bool):
        yield Difference(path, before, after)
