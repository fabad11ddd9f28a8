"""Anyone can write a save with good seals, so these do."""

import copy
import io
import os
import random
import re
from contextlib import suppress

import pytest
from rich.console import Console

from rushlight.errors import RushlightError
from rushlight.journal import Run
from rushlight.journal.recording import Recording
from rushlight.terminal.viewer.picture import Picture
from rushlight.terminal.viewer.playback import Playback

CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|\\\\u00[01]")
STEERING = "\x1b]0;x\x07\x9b2J\r\b\x7f\u202e"
ODD = [None, True, -1, 0, 10**30, 1.5, "", "nowhere", STEERING, [], [[]], ["x", 7], {}, {"x": {}}]


def everything(rushlight, path, folder):
    """All that each command prints or writes for a save. A traceback fails the test."""
    said = []
    for command in (
        ["saves"],
        ["replay", path],
        ["replay", path, "--json", "--verify"],
        *(["replay", path, "--export", folder / name] for name in ("out.md", "out.html")),
        ["resume", path, "--plain"],
    ):
        status, *printed = rushlight(*command, typed=["1", "sheet", "map", "undo", "undo", "wait"])
        assert status in (0, 1)
        said += printed
    with suppress(RushlightError), Recording(path) as recording:
        playback = Playback(recording)
        playback.ending()
        rows = Picture(playback, Console(file=io.StringIO())).rows(160, 40)
        said += [segment.text for row in rows for segment in row]
    for export in folder.glob("out.*"):
        said.append(export.read_text(encoding="utf-8"))
        export.unlink()
    return "".join(said)


def test_control_characters_reach_neither_the_terminal_nor_an_export(shelf, rushlight, tmp_path):
    header, *turns = shelf.records(path := shelf.save("note hello", "n", "climb"))
    header["title"] += STEERING
    header["adventure"]["test.toml"] = shelf.crypt.replace("long hall", f"long{STEERING} hall")
    turns[0]["patch"]["name"] += STEERING
    for turn in turns:
        turn["lines"] = [["text", f"before{STEERING}after"]]
        turn["typed"] = turn["question"] = STEERING
        turn.setdefault("status", {})["place"] = STEERING
    shelf.forge(path, [header, *turns])
    said = everything(rushlight, path, tmp_path)
    assert "before]0;x2Jafter" in said
    assert not CONTROL.search(said)


def test_names_in_a_save_never_become_paths(shelf, rushlight, tmp_path):
    header, *turns = shelf.records(path := shelf.save("n"))
    header |= {"title": "../up", "rules": "../../pack"}
    header["adventure"] = {str(tmp_path / "planted.toml"): shelf.crypt}
    turns[0]["patch"]["name"] = "../../hero"
    shelf.forge(path, [header, *turns])
    everything(rushlight, path, tmp_path)
    assert rushlight("replay", path, "--branch", 1)[0] == 0
    assert {file.parent for file in tmp_path.rglob("*") if file.is_file()} == {shelf.folder}


def test_a_pack_cannot_name_a_module_to_import(shelf):
    header, *turns = shelf.records(path := shelf.save())
    text = header["pack"]["pack.toml"]
    header["pack"]["pack.toml"] = re.sub('procedure = "core"', 'procedure = "this"', text)
    shelf.forge(path, [header | {"bundled": False}, *turns])
    with pytest.raises(RushlightError, match="does not load"):
        Run.open(path)


@pytest.mark.parametrize(
    ("patch", "named"),
    [
        ({"room": "moon"}, "room 'moon'"),
        ({"phase": "gm"}, "no phase 'gm'"),
        ({"items": {"moon": 1}}, "item 'moon'"),
        ({"items": 3}, "'items' should be a table"),
        ({"round": "soon"}, "field 'round'"),
        ({"__class__": 1}, "no field '__class__'"),
        ({"agenda": [["__import__", "os"]]}, "no step"),
        ({"boons": {"dice": 10**9}}, "too large"),
        ({"phase": "assigning"}, "makes no sense"),
    ],
)
def test_state_that_makes_no_sense_is_refused_by_name(shelf, patch, named):
    records = shelf.records(path := shelf.save("wait"))
    records[-1]["patch"] |= patch
    shelf.forge(path, records)
    with pytest.raises(RushlightError, match=named):
        Run.open(path)


def test_nonsense_that_shows_only_in_play_costs_that_command(shelf):
    records = shelf.records(path := shelf.save("wait"))
    records[-1]["patch"]["agenda"] = [["trap", "unheard-of"]]
    shelf.forge(path, records)
    run = shelf.open(path)
    assert "nonsense" in run.send("wait").error
    assert shelf.play(run, "look").status.round == 1


def test_deep_nesting_is_damage(shelf):
    path = shelf.save("wait")
    path.write_bytes(path.read_bytes() + b"[" * 100_000 + b"\n" + b"[" * 100_000 + b"\n")
    with pytest.raises(RushlightError, match="line 4"):
        Run.open(path)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_no_value_anywhere_in_a_save_causes_a_traceback(shelf, rushlight, many_snapshots, tmp_path):
    path = shelf.save("light torch", "note a", "ring bell", "n", "n", "", "", "undo")
    sound, chance = shelf.records(path), random.Random(5)
    for _ in range(int(os.environ.get("RUSHLIGHT_FORGERIES", "20"))):
        records = copy.deepcopy(sound)
        for _ in range(chance.choice([1, 1, 3])):
            home, key = chance.choice(list(places(chance.choice(records))))
            home[key] = copy.deepcopy(chance.choice(ODD))
        shelf.forge(path, records)
        assert not CONTROL.search(everything(rushlight, path, tmp_path))
