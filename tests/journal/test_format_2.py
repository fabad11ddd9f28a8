"""Saves and live reload of an adventure that uses a library."""

import shutil
from pathlib import Path

import pytest

from rushlight.content.load import load_adventure
from rushlight.errors import RushlightError
from rushlight.journal.verifying import verify
from rushlight.sitting.watching import Watcher

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def barn(tmp_path):
    for name in ("tithe-barn", "fen-bestiary"):
        shutil.copytree(SAMPLES / name, tmp_path / "desk" / name)
    return tmp_path / "desk" / "tithe-barn"


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_save_needs_neither_the_adventure_nor_its_library(shelf, barn):
    run = shelf.start("look", "answer a colander", "answer", toml=load_adventure(barn))
    shutil.rmtree(barn.parent)
    run = shelf.reopen(run)
    assert run.game.frame.asks
    shelf.play(run, "sieve", "north", "up")
    assert run.game.crawl.world.enemies["jackdaw"].stamina == 7
    assert verify(run.path).differs is None
    assert str(barn.parent) not in run.path.read_text(encoding="utf-8")


def test_an_edit_to_a_library_is_noticed_and_carried_over(shelf, barn):
    run, watcher = shelf.start(toml=load_adventure(barn)), Watcher(barn)
    edit(barn.parent / "fen-bestiary" / "bestiary.toml", "stamina = 7", "stamina = 12")
    assert watcher.has_changed()
    assert "Changed: enemy 'jackdaw'." in watcher.reload(run).text
    assert shelf.reopen(run).game.crawl.world.enemies["jackdaw"].stamina == 12


def test_an_open_question_cannot_be_edited_away(shelf, barn):
    run = shelf.start("answer", toml=load_adventure(barn))
    edit(barn / "adventure.toml", "actions.voice]", "actions.porter]")
    with pytest.raises(RushlightError, match="answering"):
        run.move_to(load_adventure(barn))


def test_a_branch_of_a_talk_that_is_edited_away_is_forgotten(shelf, barn):
    edit(barn / "adventure.toml", "every = 12", "every = 600")
    run = shelf.start("answer sieve", "north", "talk to hob", "tally", toml=load_adventure(barn))
    edit(barn / "adventure.toml", "topics.tally]", "topics.stick]")
    frame = run.move_to(load_adventure(barn))
    assert "ask about stick" in [choice.command for choice in frame.choices]


BOOTH = """[adventure]
format = 2
id = "booth"
start = "booth"
[rooms.booth]
lit = true
enemies = ["reeve"]
exits.u = { to = "loft", threats = [{ text = "You slip", fail = true }] }
[rooms.loft]
[enemies.reeve]
peaceful = true
topics.toll.text = "A penny."
topics.dice = { threats = [{ text = "You lose", fail = true }] }
"""


@pytest.fixture
def booth(tmp_path):
    (tmp_path / "booth.toml").write_text(BOOTH, encoding="utf-8")
    return tmp_path / "booth.toml"


def test_a_talk_with_an_enemy_goes_on_over_an_edit(shelf, booth):
    run, watcher = shelf.start("talk to reeve", toml=load_adventure(booth)), Watcher(booth)
    edit(booth, "A penny.", "Tuppence, now.")
    assert "Changed: enemy 'reeve'." in watcher.reload(run).text
    run = shelf.reopen(run)
    assert "Tuppence" in run.game.send("ask about toll").text


@pytest.mark.parametrize(
    ("lines", "old", "new"),
    [
        (["up"], "exits.u", "exits.north"),
        (["talk to reeve", "dice"], "topics.dice", "topics.cards"),
    ],
)
def test_the_open_roll_of_an_exit_or_an_enemy_cannot_be_edited_away(shelf, booth, lines, old, new):
    run = shelf.start(*lines, toml=load_adventure(booth))
    edit(booth, old, new)
    with pytest.raises(RushlightError, match="open roll"):
        run.move_to(load_adventure(booth))
