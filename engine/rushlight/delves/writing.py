"""Tables to TOML, laid out as the bundled adventures are.

By hand, because importing tomlkit and building one delve with it takes longer than all the rest
of starting a game, and because the bytes must not change with a library's version.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from rushlight.delves.tables import Table

_WIDTH = 100
_TABLE_WIDTH = 180
_BARE = re.compile(r"[A-Za-z0-9_-]+")
# Sections that are one table, where the others hold a table for each id.
_SINGLE = ("adventure", "vars", "damage")
# Keys whose entries each get a header, and those whose entries each get a line.
_HEADED = ("features", "actions", "topics", "replies", "forms", "moves", "events")
_DOTTED = ("exits", "scenery", "on", "verbs", "takes", "answers")


def document(sections: Mapping[str, Table], comment: str = "") -> str:
    blocks = ["\n".join(f"# {line}" for line in comment.split("\n"))] if comment else []
    for name, section in sections.items():
        if name not in _SINGLE:
            blocks += [x for id, table in section.items() for x in _blocks((name, id), table)]
        elif section:
            blocks += _blocks((name,), section)
    return "\n\n".join(blocks) + "\n" if blocks else ""


def _blocks(path: tuple[str, ...], table: Table) -> Iterator[str]:
    lines = [f"[{'.'.join(map(_key, path))}]"]
    later = []
    for key, value in table.items():
        if key in _HEADED and _holds_tables(value):
            later += [((*path, key, id), each) for id, each in value.items()]
        elif key in _DOTTED and isinstance(value, dict):
            lines += [_line(f"{key}.{_key(id)}", each) for id, each in value.items()]
        else:
            lines.append(_line(_key(key), value))
    yield "\n".join(lines)
    for inner, each in later:
        yield from _blocks(inner, each)


def _holds_tables(value: Any) -> bool:
    return isinstance(value, dict) and all(isinstance(each, dict) for each in value.values())


def _line(key: str, value: Any) -> str:
    if isinstance(value, str) and "\n" in value:
        paragraphs = "\n".join(_string(line)[1:-1] for line in value.split("\n"))
        return f'{key} = """\n{paragraphs}"""'
    line = f"{key} = {_inline(value)}"
    if isinstance(value, dict) and len(value) > 1 and len(line) > _TABLE_WIDTH:
        return "\n".join(_line(f"{key}.{_key(id)}", each) for id, each in value.items())
    if isinstance(value, list) and len(value) > 1 and len(line) > _WIDTH:
        return "\n".join((f"{key} = [", *(f"  {_inline(each)}," for each in value), "]"))
    return line


def _inline(value: Any) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return str(value).lower()


def _key(key: str) -> str:
    return key if _BARE.fullmatch(key) else _string(key)


def _string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
