"""Anyone can write a save, so its text is made safe to print as it is read."""

import re
from typing import Any

from msgspec import json

from rushlight.content.text import printable

# Each way that JSON can spell a character which `printable` removes.
_SUSPECT = (
    re.compile(rb"\\[ubfr]"),
    re.compile(rb"\x7f"),
    re.compile(rb"\xc2[\x80-\x9f]"),
    re.compile(rb"\xe2(?:\x80[\xaa-\xae]|\x81[\xa6-\xa9])"),
)


def harmless(line: bytes) -> bytes:
    """The same JSON, less anything in its strings that could steer a terminal."""
    if any(pattern.search(line) for pattern in _SUSPECT):
        return json.encode(_scrub(json.decode(line)))
    return line


def _scrub(value: Any) -> Any:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [_scrub(each) for each in value]
    if isinstance(value, dict):
        return {printable(key): _scrub(each) for key, each in value.items()}
    return value
