"""The standard treasures. Only those that an adventure names are parsed."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rushlight.content.fields import Model
from rushlight.content.files import Files

_FILE = Path(__file__).with_name("treasures.toml")
_HEADER = re.compile(r"^(?=\[[a-z])", re.M)
_WORD, _EQUALS = re.compile(r"\w"), re.compile(" *=")
_TAIL = re.compile(r"-\w+")
_ID = re.compile(r"\[\w+\.([\w-]+)")


@cache
def _blocks() -> list[tuple[str, str]]:
    """Each table of the file, with the id of the entry that it is part of."""
    texts = _HEADER.split(_FILE.read_text(encoding="utf-8"))
    return [(found[1] if (found := _ID.match(text)) else "", text) for text in texts]


def ids(section: str = "") -> list[str]:
    return list(
        dict.fromkeys(id for id, text in _blocks() if id and text.startswith(f"[{section}"))
    )


def excerpt(texts: Iterable[str]) -> Files | None:
    """A library of the entries that these texts name, and all that those name in turn."""
    wanted, unread = set[str](), "\n".join(texts)
    while fresh := _named(unread) - wanted:
        wanted |= fresh
        unread = "\n".join(text for id, text in _blocks() if id in fresh)
    if not wanted:
        return None
    # Blank lines stand in for the rest, so that a finding has the right line.
    kept = (text if not id or id in wanted else "\n" * text.count("\n") for id, text in _blocks())
    return Files({_FILE.name: "".join(kept)}, str(_FILE.parent))


def _named(text: str) -> set[str]:
    # One search for what follows hyphens saves most ids a search of their own.
    tails = {"", *_TAIL.findall(text)}
    return {id for id in ids() if "".join(_TAIL.findall(id)[-1:]) in tails and _names(text, id)}


def _names(text: str, id: str) -> bool:
    """In quotes, after a dot or before an equals sign."""
    at = -1
    while (at := text.find(id, at + 1)) >= 0:
        before, end = text[at - 1 : at], at + len(id)
        quoted = before in ('"', "'") and text.startswith(before, end)
        if quoted or (before == "." and not _WORD.match(text, end)) or _EQUALS.match(text, end):
            return True
    return False


def is_excerpt(files: Files) -> bool:
    return files.folder == str(_FILE.parent)


def is_standard(entry: object) -> bool:
    return isinstance(entry, Model) and is_excerpt(entry.origin.source.files)
