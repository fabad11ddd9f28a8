"""Redraws the two state diagrams in docs/architecture.md from the machines themselves.

Run it with: .venv/bin/python scripts/diagram.py
"""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from transitions import Machine

from rushlight.game.kernel.machine import OFF_GUARD, encounter_machine, spotlight_machine

PAGE = Path(__file__).resolve().parent.parent / "docs" / "architecture.md"
Groups = Mapping[str, tuple[str, ...]]
Arrow = tuple[str, str, str]

CRAWL: Groups = {
    "Before the adventure": ("creation", "town"),
    "The spotlight": ("crawl", "talking", "fight", "threat"),
    "A pause": ("answering", "resting"),
    "A roll": ("stakes", "assigning", "resisting"),
}
ENCOUNTER: Groups = {"Off guard": OFF_GUARD}


def arrows(machine: Machine) -> list[Arrow]:
    return [
        (source, each.dest, trigger)
        for trigger, event in machine.events.items()
        for source, transitions in event.transitions.items()
        for each in transitions
        if each.dest not in (None, source)
    ]


def _lines(found: list[Arrow], groups: Groups, start: str) -> Iterator[str]:
    """All the arrows from one group to another are drawn as one."""
    box = {state: name.replace(" ", "_") for name, states in groups.items() for state in states}
    merged: dict[tuple[str, str], dict[str, None]] = {}
    for source, dest, trigger in found:
        ends = box.get(source, source), box.get(dest, dest)
        merged.setdefault((source, dest) if ends[0] == ends[1] else ends, {})[trigger] = None
    for name, states in groups.items():
        yield f'state "{name}" as {box[states[0]]} {{'
        yield from (f"  {state}" for state in states)
        yield "}"
    yield f"[*] --> {box.get(start, start)}"
    for (source, dest), triggers in merged.items():
        yield f"{source} --> {dest}: {', '.join(triggers)}"


def diagram(found: list[Arrow], groups: Groups, start: str) -> str:
    body = "".join(f"  {line}\n" for line in _lines(found, groups, start))
    return f"```mermaid\nstateDiagram-v2\n{body}```"


def diagrams() -> list[str]:
    crawl = arrows(spotlight_machine())
    # The GM's half of a round is played in `crawl`, so it has the arrows of `gm` as well.
    twins = {("crawl", dest, trigger) for source, dest, trigger in crawl if source == "gm"}
    own = [each for each in crawl if each not in twins or each[1] in CRAWL["A roll"]]
    return [
        diagram(own, CRAWL, "creation"),
        diagram(arrows(encounter_machine()), ENCOUNTER, "apart"),
    ]


def redrawn() -> str:
    drawn = iter(diagrams())
    page = PAGE.read_text(encoding="utf-8")
    return re.sub(r"(?s)```mermaid\nstateDiagram.*?```", lambda _: next(drawn), page)


if __name__ == "__main__":
    PAGE.write_text(redrawn(), encoding="utf-8")
