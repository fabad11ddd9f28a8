"""Imported dungeons, proved and played."""

import json

import pytest

from rushlight.cli import main
from rushlight.content.load import load_adventure
from rushlight.workshop.check import check
from rushlight.workshop.prove import prove
from tabletop import world


def imported(export, folder, *options):
    assert main(["import", str(export), "--out", str(folder), *options]) == 0
    assert check(folder) == []
    return world(load_adventure(folder))


@pytest.mark.parametrize(
    "note",
    [
        "A dying elf, a key among their belongings.",
        "A key locked in a chest.",
        "A gnome, sleeping.",
        "A chest with a key in it.",
    ],
)
def test_several_of_a_name_in_one_room_are_told_apart(note, tmp_path):
    notes = [{"text": note, "pos": {"x": 2.5, "y": 0.5}}] * 7
    export = {
        "title": "Twins",
        "rects": [{"x": 1, "y": -1, "w": 3, "h": 3}, {"x": 0, "y": 0, "w": 1, "h": 1}],
        "doors": [{"x": 0, "y": 0, "dir": {"x": 1, "y": 0}, "type": 3}],
        "notes": notes,
    }
    (tmp_path / "twins.json").write_text(json.dumps(export), encoding="utf-8")
    twins = imported(tmp_path / "twins.json", tmp_path / "out")
    features = [f for room in twins.adventure.rooms.values() for f in room.features.values()]
    names = [each.title for each in (*features, *twins.adventure.people.values())]
    assert len(set(names)) == 7
    assert sum(name.startswith("second ") for name in names) == 1
    assert prove(twins).winnable
