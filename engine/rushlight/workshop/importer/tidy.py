"""Writing tables as the TOML that a person would have typed.

tomlkit spells each string and number. The layout is ours, since tomlkit has no line width at which
to break a list, and sets inline tables without the spaces that our manual shows.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from rushlight.content.templates import escaped
from rushlight.content.text import printable

_WIDTH = 100
_SUBTABLES = ("features", "actions", "topics", "events")
# Braces in these would be read as expressions.
_TOLD = ("text", "intro", "label", "details", "blocked", "omen", "sign")
_KEY_ORDER = (
    *("to", "name", "label", "say", "aliases", "proper", "plural", "omen", "sign", "text"),
    *("details", "lit", "safe", "items", "hidden_items", "people", "enemies", "mood"),
)


def table(header: str, entry: Mapping[str, Any]) -> str:
    """The table, then those under it. Its keys must be bare ones."""
    lines = [f"[{header}]"]
    for key in entry if header == "adventure" else sorted(entry, key=_rank):
        if key == "exits":
            lines += [f"exits.{way} = {_exit(exit)}" for way, exit in entry[key].items()]
        elif key not in _SUBTABLES:
            lines += _assignment(key, entry[key])
    nested = [
        table(f"{header}.{key}.{id}", inner)
        for key in _SUBTABLES
        for id, inner in entry.get(key, {}).items()
    ]
    return "\n\n".join(["\n".join(lines), *nested] if lines[1:] or not nested else nested)


def _rank(key: str) -> int:
    return _KEY_ORDER.index(key) if key in _KEY_ORDER else len(_KEY_ORDER)


def _exit(exit: Mapping[str, Any]) -> str:
    return _value(exit if len(exit) > 1 else exit["to"])


def _assignment(key: str, value: Any) -> Iterator[str]:
    value = _as_written(key, value)
    line = f"{key} = {_value(value)}"
    if isinstance(value, list) and len(line) > _WIDTH:
        yield from (f"{key} = [", *(f"  {_value(item)}," for item in value), "]")
    elif isinstance(value, str) and "\n" in value:
        yield f'{key} = """\n' + "\n".join(_value(part)[1:-1] for part in value.split("\n")) + '"""'
    else:
        yield line


def _as_written(key: str, value: Any) -> Any:
    return escaped(value) if key in _TOLD and isinstance(value, str) else value


def _value(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{key} = {_value(_as_written(key, item))}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_value, value)) + "]"
    return tomlkit.item(printable(value) if isinstance(value, str) else value).as_string()
