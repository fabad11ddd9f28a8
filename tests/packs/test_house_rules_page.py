"""docs/house-rules.md tells the truth."""

import re
from pathlib import Path

from house_rules import exact_change
from rushlight.content import pack as models
from rushlight.content.fields import Model
from rushlight.content.keys import keys_of
from rushlight.workshop.packs.edits import FixError
from tabletop import Table

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")


def test_every_key_of_the_format_is_there():
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    own = [m for m in vars(models).values() if getattr(m, "__module__", "") == models.__name__]
    keys = {key for model in own if issubclass(model, Model) for key in keys_of(model)}
    assert not {*keys, *models.INPUTS} - quoted


def compiles(pack, said):
    try:
        return bool(exact_change(pack, said).edits)
    except FixError:
        return False


def test_every_sentence_compiles_for_some_ruleset():
    rows = [line.split("|")[2] for line in PAGE.splitlines() if " · " in line]
    assert rows
    for said in " · ".join(rows).split(" · "):
        assert any(compiles(pack, said) for pack in ("core", "blades", "d20")), said


def test_the_example_action_plays(fork):
    folder = fork()
    (folder / "mine.toml").write_text(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1], "utf-8")
    table = Table('[rooms.start]\ntext = "A room."\nlit = true', folder).set(stats={"stamina": 5})
    table.dice(catch_breath=4).do("catch breath")
    assert table.stat("stamina") == 7
