"""Reading saves of earlier formats. docs/saves.md says how to add a step."""

from collections.abc import Callable
from typing import Any

from msgspec import json

Step = Callable[[dict[str, Any]], dict[str, Any]]

STEPS: dict[int, Step] = {}
"""By format: turns one line of that format, of any type, into a line of the next."""


def upgrade(line: bytes, written: int, current: int) -> bytes:
    record = json.decode(line)
    for version in range(written, current):
        record = STEPS[version](record)
    return json.encode(record)
