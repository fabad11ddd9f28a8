"""Redraws the state diagram in docs/architecture.md from the crawl machine itself.

Run it with: .venv/bin/python scripts/diagram.py
"""

import re
from pathlib import Path

from rushlight import new_game

PAGE = Path(__file__).resolve().parent.parent / "docs" / "architecture.md"


def diagram() -> str:
    machine = new_game("the-chandlers-cellar", seed=1).crawl.spotlight.machine
    lines = ["stateDiagram-v2", "  [*] --> creation"]
    for trigger, event in machine.events.items():
        for source, transitions in event.transitions.items():
            for each in transitions:
                guards = "".join(f" [{condition.func}]" for condition in each.conditions)
                lines.append(f"  {source} --> {each.dest or source}: {trigger}{guards}")
    return "```mermaid\n" + "\n".join(lines) + "\n```"


def redrawn() -> str:
    return re.sub(r"(?s)```mermaid\n.*?```", diagram(), PAGE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    PAGE.write_text(redrawn(), encoding="utf-8")
