import shutil
from pathlib import Path

import pytest

import rushlight.rules.blades

PACK = Path(rushlight.rules.blades.__file__).parent / "pack"
DOTS = {"skirmish": 2, "prowl": 1, "tinker": 2, "sway": 1, "survey": 1}
HALL = """
[rooms.start]
lit = true
safe = true
exits.north = "den"

[rooms.den]
lit = true
mood = "hostile"
enemies = {enemies}
exits.north = "beyond"

[rooms.beyond]
lit = true
safe = true

[rooms.start.actions.pry]
approach = "tinker"
tier = {tier}
do = [{{ give = "mirror" }}]
threats = [
  {{ text = "The saint topples", harm = "beast" }},
  {{ text = "The noise carries", tick = "alarm" }},
  {{ text = "It will not shift", fail = true }},
]

[rooms.start.actions.climb]
approach = "move"
tier = {tier}
do = [{{ give = "chalk" }}]
threats = [{{ text = "You fall", harm = "beast" }}]

[rooms.start.actions.dig]
approach = "tinker"
tier = {tier}
progress = "tunnel"
threats = [{{ text = "The rock holds", fail = true }}]

[rooms.start.actions.win]
do = [{{ end = "won" }}]

[clocks.alarm]
segments = 6

[clocks.tunnel]
segments = 8
danger = false

[endings.won]
win = true
"""


@pytest.fixture
def score(sit):
    """A known hero, with Insight 2, Prowess 2 and Resolve 1, whose engagement roll is spent."""

    def begin(more="", *, tier=1, enemies=("bandit",), rules="blades", **stats):
        table = sit(HALL.format(tier=tier, enemies=list(enemies)) + more, rules)
        return table.set(
            skills=DOTS,
            abilities={},
            boons={},
            ivory=10,
            items={"sword": 1, "supply": 5, "provision": 2},
            rulings={"load": "normal", "vice": "dice"},
            stats={"insight": 2, "prowess": 2, "resolve": 1, **stats},
        )

    return begin


@pytest.fixture
def house(tmp_path):
    """A copy of the pack with some of its text replaced."""

    def fork(*edits):
        folder = shutil.copytree(PACK, tmp_path / "house")
        for old, new in edits:
            (file,) = (f for f in folder.glob("*.toml") if old in f.read_text(encoding="utf-8"))
            file.write_text(file.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
        return folder

    return fork
