import shutil
from pathlib import Path

import pytest

import rushlight.rules.d20

PACK = Path(rushlight.rules.d20.__file__).parent / "pack"
PLAIN = {"str": 14, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 10}


@pytest.fixture
def play(sit):
    """A plain hero: STR +2 and no other modifier or training, 16 HP, AC 10, a sword, no luck."""

    def start(toml, rules="d20", *, items=None, skills=None, stats=None, **settings):
        table = sit(toml, rules, **settings)
        return table.set(
            stats={**PLAIN, "max_hp": 16, "hp": 16, "luck": 0, **(stats or {})},
            items={"sword": 1, **(items or {})},
            skills=skills or {},
            abilities={},
            conditions={},
        )

    return start


@pytest.fixture
def arena(play):
    """A lit, safe room to the north with enemies in it, and a way on beyond them."""

    def start(*enemies, mood="hostile", party=(), more="", lit=True, **hero):
        recruits = ", ".join(f'{{ recruit = "{id}" }}' for id in party)
        toml = f"""
            [adventure]
            id = "test"
            start = "start"
            begin = [{recruits}]
            [rooms.start]
            lit = true
            safe = true
            exits.north = "pit"
            [rooms.pit]
            lit = {str(lit).lower()}
            safe = true
            enemies = {list(enemies)}
            {f'mood = "{mood}"' if mood else ""}
            exits.north = "beyond"
            [rooms.beyond]
            lit = true
            {more}
        """
        return play(toml, **hero)

    return start


@pytest.fixture
def house_rule(tmp_path):
    """A copy of the pack in which the first of each old text is replaced by the new."""

    def edit(file, *changes):
        folder = shutil.copytree(PACK, tmp_path / "pack", dirs_exist_ok=True)
        text = (folder / file).read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        (folder / file).write_text(text, encoding="utf-8")
        return folder

    return edit
