"""Reading saves of earlier formats. docs/saves.md says how to add a step."""

from collections.abc import Callable
from typing import Any

from msgspec import json

Step = Callable[[dict[str, Any]], dict[str, Any]]

STEPS: dict[int, Step | None] = {1: None}
"""By format: turns one line of that format, of any type, into a line of the next.

None says that the next format only adds, so that every line is good as it is.
"""


def steps(written: int, current: int) -> list[Step]:
    """With none, a save can go on in its own file."""
    return [step for version in range(written, current) if (step := STEPS[version])]


def upgrade(line: bytes, steps: list[Step]) -> bytes:
    record = json.decode(line)
    for step in steps:
        record = step(record)
    return json.encode(record)
