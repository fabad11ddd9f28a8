"""Reading saves of earlier formats. docs/saves.md says how to add a step."""

from collections.abc import Callable
from typing import Any

from msgspec import json

Step = Callable[[dict[str, Any]], dict[str, Any]]

STEPS: dict[int, Step | None] = {1: None}
"""By format: turns one line of that format, of any type, into a line of the next.

None says that the next format only adds, so that every line is good as it is.
"""

# All that format 1 could record. That an old run lacks anything newer is no change in the rules.
FIRST_FIELDS = frozenset(
    """
    phase agenda ending attempts forced room came_from refuge round minute visits seen found
    locks done floors dropped sold vars clocks unchecked omen crossed light flames stubs warned
    name background kind stats skills marks abilities conditions items ivory party actor boons
    foes stirring slain stance attacker seizures engaged challenge roll why talking barred
    rulings notes own_clocks it last
    """.split()  # noqa: SIM905
)
FIRST_EVENTS = frozenset(
    """
    acted clock condition_cleared condition_gained defeated encounter ended event event_roll
    form_changed found gained harmed joined light_lit light_low light_out lost merged moved omen
    oozed resolved rested roll spotlight_seized unlocked wounded
    """.split()  # noqa: SIM905
)


def steps(written: int, current: int) -> list[Step]:
    """With none, a save can go on in its own file."""
    return [step for version in range(written, current) if (step := STEPS[version])]


def upgrade(line: bytes, steps: list[Step]) -> bytes:
    record = json.decode(line)
    for step in steps:
        record = step(record)
    return json.encode(record)
