"""Keeping parsed TOML from one start to the next, as JSON.

A kept file opens with a digest of the texts, the parser's version and the rest of itself. So one
that is stale or damaged is only passed over. What it holds is still read and checked in full.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import blake2b
from pathlib import Path
from typing import Any

import tomli
from msgspec import json

from rushlight.content.files import Files
from rushlight.content.syntax import MAX_NESTING, Parsed, parse_toml

# Less text than this is parsed about as soon as it is recalled.
_WORTH_KEEPING = 16_000
_DIGEST = 16

_folder = ContextVar[Path | None]("folder", default=None)


@contextmanager
def kept_in(folder: Path) -> Iterator[None]:
    """Outside this, nothing is kept or recalled."""
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def parse_all(files: Files) -> dict[str, Parsed]:
    texts, folder = files.texts, _folder.get()
    if folder is None or sum(map(len, texts.values())) < _WORTH_KEEPING:
        return _parse(files)
    # Named for where they lie, so that an edit replaces it.
    path = folder / _digest(files.path(min(texts)).encode(errors="replace")).hex()
    source = json.encode([tomli.__version__, MAX_NESTING, texts])
    with suppress(OSError, ValueError, KeyError):
        kept = path.read_bytes()
        if kept[:_DIGEST] == _digest(source + kept[_DIGEST:]):
            tables = json.decode(kept[_DIGEST:], type=dict[str, dict[str, Any]])
            return {name: Parsed(tables[name], [], text) for name, text in texts.items()}
    parsed = _parse(files)
    body = json.encode(found := {name: each.data for name, each in parsed.items()})
    # JSON has no dates, and no infinity.
    if not any(each.findings for each in parsed.values()) and json.decode(body) == found:
        with suppress(OSError, ValueError):
            folder.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            path.write_bytes(_digest(source + body) + body)
    return parsed


def _parse(files: Files) -> dict[str, Parsed]:
    return {name: parse_toml(files.path(name), text) for name, text in files.texts.items()}


def _digest(data: bytes) -> bytes:
    return blake2b(data, digest_size=_DIGEST).digest()
