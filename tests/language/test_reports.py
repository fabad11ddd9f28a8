"""The writers' reports of nouns with no answer, and of what players typed in vain."""

import json

import pytest

import rushlight
from rushlight.cli import main
from rushlight.journal import Run
from rushlight.workshop.words.nouns import nouns_in, without_an_entry

YARD = """
[adventure]
format = 2
id = "yard"
start = "yard"
[rooms.yard]
lit = true
safe = true
text = "A pump drips into a stone trough. The barn leans over the lane like a drunk."
scenery.barn = "Tarred boards."
features.pump.text = "Iron."
"""


@pytest.fixture
def yard(tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text(YARD)
    return str(path)


def report(capsys, *arguments):
    assert main(["check", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("text", "nouns"),
    [
        ("Pewter moulds gleam in racks like organ pipes.", ["moulds", "racks"]),
        ("One brick in the north wall is cleaner than the rest.", ["brick", "wall"]),
        ('"Mind the step," says {hero}. A brass tap drips.', ["tap"]),
        ("One licks its pencil, and another scratches.", ["pencil"]),
    ],
)
def test_nouns_are_found_by_their_place(text, nouns):
    assert list(nouns_in(text)) == nouns


def test_only_nouns_with_no_answer_are_reported(yard, capsys):
    (room,) = report(capsys, yard, "--nouns")["rooms"]
    assert (room["room"], room["nouns"]) == ("yard", ["trough", "lane"])


def test_refusals_are_recorded_only_while_the_player_chooses(yard, tmp_path, capsys):
    save = tmp_path / "run.jsonl"
    with Run.start(rushlight.new_game(yard, "core", seed=1, quick=True), save) as run:
        for line in ("plugh", "record refusals", "x well", "look", "kick pump", "stop recording"):
            run.send(line)
        run.send("frotz")
        run.send("record refusals")
    with Run.open(save) as run:
        run.send("X well")
    found = report(capsys, yard, "--refused", str(save))["refused"]
    assert [(each["typed"], each["times"]) for each in found] == [("x well", 2), ("kick pump", 1)]
    assert b"plugh" not in save.read_bytes()
    assert b"frotz" not in save.read_bytes()
    assert main(["replay", str(save), "--verify"]) == 0


def test_what_is_no_thing_or_has_a_like_name_is_not_reported():
    text = "People come, knocking. A rope tied at the knee holds a hound, the oldest, by a trough."
    assert without_an_entry([text], {"dog", "rope"}) == ["trough"]
