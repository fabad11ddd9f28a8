"""Writing edits into a pack's TOML, leaving its comments and layout as they were."""

from collections.abc import Iterable
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, InlineTable

from rushlight.content.files import Files
from rushlight.content.source import Source
from rushlight.workshop.packs.edits import (
    Data,
    Difference,
    Edit,
    FixError,
    Keys,
    differences,
    dotted,
    edited,
    spelt,
)

LOG_FILE = "fixes.toml"
_LOG_HEADING = "# The fix log, kept by `rushlight rules`.\n"


def rewritten(source: Source, edits: Iterable[Edit], *, one_file: bool = False) -> Files:
    """The files with the edits made. The result is read back to see that it says just that."""
    wanted = edited(source.data, edits)
    texts = dict(source.files.texts)
    by_file: dict[str, list[Difference]] = {}
    for difference in differences(source.data, wanted):
        by_file.setdefault(_home(source, difference.path, one_file), []).append(difference)
    for name, changed in by_file.items():
        try:
            texts[name] = _rewrite(texts.get(name, _LOG_HEADING), changed)
        except (TOMLKitError, ValueError, KeyError, TypeError) as error:
            raise _unwritable(source, name, changed[0].path) from error
    files = Files(texts, source.files.folder)
    for stray in differences(Source(files, "pack").data, wanted):
        raise _unwritable(source, _home(source, stray.path, one_file), stray.path)
    return files


def _unwritable(source: Source, name: str, path: Keys) -> FixError:
    return FixError(
        f"{source.files.path(name)}: '{dotted(path)}' cannot be changed without disturbing "
        "the rest of this file. Make this change by hand."
    )


def _home(source: Source, path: Keys, one_file: bool) -> str:
    """The file that holds the entry, or else its section, or else the [pack] table."""
    if path[0] in source.data:
        return source.home(path)[0]
    return LOG_FILE if path[0] == "fixes" and not one_file else source.home(("pack",))[0]


def _rewrite(text: str, changed: list[Difference]) -> str:
    """tomlkit is slow to parse, so the values that are merely replaced share one reading."""
    replaced = [each for each in changed if None not in (each.before, each.after)]
    if replaced:
        document = tomlkit.parse(text)
        for difference in replaced:
            table = _tables(document, difference.path[:-1])[-1]
            key = spelt(table, difference.path[-1])
            if isinstance(table[key], list) and isinstance(difference.after, list):
                _rewrite_list(table[key], difference.before, difference.after)
            else:
                table[key] = _inline(difference.after)
        text = tomlkit.dumps(document)
    for difference in changed:
        if difference not in replaced:
            text = _add_or_remove(text, difference.path, difference.after)
    return text


def _tables(document: Any, path: Keys) -> list[Any]:
    """The tables along a path, as far as they are there."""
    tables = [document]
    for key in path:
        if spelt(tables[-1], key) not in tables[-1]:
            break
        tables.append(tables[-1][spelt(tables[-1], key)])
    return tables


def _add_or_remove(text: str, path: Keys, value: Any) -> str:
    if path == ("fixes",):
        return f"{text.rstrip()}\n\n{tomlkit.dumps({'fixes': value})}"
    if len(path) == 2 and isinstance(value, dict):
        return _appended(text, path, value)
    tables = _tables(tomlkit.parse(text), path[:-1])
    if path[:2] == ("pack", "on") and len(tables) == 2 and not isinstance(tables[1], InlineTable):
        tables[1].add(tomlkit.key(path[1:]), _inline(value))
        return _tidied(text, tomlkit.dumps(tables[0]))
    if len(tables) < len(path):
        return _appended(text, path[:-1], {path[-1]: value})
    table, key = tables[-1], spelt(tables[-1], path[-1])
    if isinstance(table, InlineTable) and "\n" not in table.as_string():
        # tomlkit would lose the space before the closing brace.
        pairs = {k: v for k, v in (table.unwrap() | {key: value}).items() if v is not None}
        tables[-2][spelt(tables[-2], path[-2])] = _inline(pairs)
    elif value is None:
        del table[key]
    else:
        table[key] = _inline(value)
    result = tomlkit.dumps(tables[0])
    if value is not None:
        return _tidied(text, result)
    return result if text.endswith("\n\n") else result.rstrip("\n") + "\n"


def _appended(text: str, path: Keys, table: Data) -> str:
    header = ".".join(tomlkit.key(key).as_string() for key in path)
    return "\n".join([text.rstrip(), "", f"[{header}]", *_pairs(table), ""]).lstrip("\n")


def _pairs(table: Data) -> list[str]:
    return [f"{tomlkit.key(k).as_string()} = {_inline(v).as_string()}" for k, v in table.items()]


def _inline(value: Any) -> Any:
    """A value on one line, spaced as the bundled packs are."""
    if isinstance(value, dict):
        return tomlkit.value(f"{{ {', '.join(_pairs(value))} }}" if value else "{}")
    if isinstance(value, list):
        return tomlkit.value(f"[{', '.join(_inline(each).as_string() for each in value)}]")
    return tomlkit.item(value)


def _rewrite_list(written: Any, before: list[Any], after: list[Any]) -> None:
    """Touches only the members that differ, so that comments among the others stay."""
    while len(written) > len(after):
        del written[len(written) - 1]
    for n, value in enumerate(after):
        if n >= len(before):
            written.append(value if isinstance(written, AoT) else _inline(value))
        elif before[n] == value:
            continue
        elif isinstance(written, AoT) and not isinstance(written[n], InlineTable):
            for key in before[n] | value:
                if key not in value:
                    del written[n][key]
                elif before[n].get(key) != value[key]:
                    written[n][key] = _inline(value[key])
        else:
            written[n] = _inline(value)


def _tidied(before: str, after: str) -> str:
    """tomlkit adds a key below the comments that head the next table. This lifts it over them."""
    old, new = before.split("\n"), after.split("\n")
    at = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old) - 1)
    added = [line for line in new[at : at + len(new) - len(old)] if line.strip()]
    if len(added) != 1 or new[at + len(new) - len(old) :] != old[at:]:
        return after
    while at and (not old[at - 1].strip() or old[at - 1].lstrip().startswith("#")):
        at -= 1
    return "\n".join([*old[:at], *added, *old[at:]])
