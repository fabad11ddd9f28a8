"""From a won run to town, and from town to the adventure that was asked for."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from programs import frames
from rushlight.game.kernel.crawl import Settings
from rushlight.journal import list_saves
from rushlight.journal.memory import MemoryStore
from rushlight.journal.reader import Reader
from rushlight.journal.recording import frames as saved_frames
from rushlight.journal.storage import Unwritable
from rushlight.journal.verifying import verify
from rushlight.play.frames import frame_line
from rushlight.play.game import Game
from rushlight.sitting import Sitting
from rushlight.sitting.menu import Menu, NewGame, Resume
from tabletop import HEADER, world

WIN = """
[rooms.start]
lit = true
actions.win.do = [{ ivory = 30 }, { end = "won" }]
[endings.won]
win = true
"""


def winner(rules="core", **more):
    sitting = Sitting.start(Game(world(WIN, rules), Settings("1", quick=True, name="Ada")), **more)
    assert sitting.send("win").ending.win
    return sitting


def bound_for(sitting):
    return sitting.run.game.crawl.adventure.id


@pytest.fixture
def short(tmp_path):
    (path := tmp_path / "short.toml").write_text(HEADER + WIN, encoding="utf-8")
    return path


def test_onward_gives_frames_under_json_and_the_same_ones_each_time(short):
    play = ("play", short, "--quick", "--seed", 3)
    typed = "win\nonward\nset out for the silver mint\n"
    played = frames(*play, typed=typed)
    assert [frame["phase"] for frame in played] == ["crawl", "ended", "town", "crawl"]
    assert frames(*play, typed=typed) == played
    assert list_saves()[0].adventure == "The Silver Mint"


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
def test_the_save_replays_and_verifies_across_setting_out_and_undoing_it(rules):
    with winner(rules) as sitting:
        lines = ["onward", "set out for the-silver-mint", "undo", "go to drove road", "look"]
        played = [sitting.send(line) for line in lines]
        assert [frame.phase for frame in played] == ["town", "crawl", "town", "crawl", "crawl"]
    with Reader(sitting.run.path) as reader:
        assert list(map(frame_line, saved_frames(reader))) == [
            frame_line(frame.as_dict()) for frame in played
        ]
    assert verify(sitting.run.path).differs is None
    with Sitting.resume(sitting.run.path) as later:
        assert (bound_for(later), later.frame.status) == ("the-drove-road", played[-1].status)


def test_what_was_done_in_town_comes_along():
    with winner() as sitting:
        purse = sitting.send("onward").status.ivory
        bought = sitting.send("buy supply").status
        assert bought.ivory < purse
        commands = [choice.command for choice in sitting.frame.choices]
        mint = commands.index("set out for the-silver-mint") + 1
        out = sitting.send(str(mint)).status
        assert (out.items, out.ivory) == (bought.items, bought.ivory)
        assert bound_for(sitting) == "the-silver-mint"


def test_a_named_adventure_wins_over_the_one_on_the_command_line(short, tmp_path):
    save = tmp_path / "won.jsonl"
    frames("play", short, "--quick", "--save", save, typed="win\n")
    typed = "set out for the moon\nset out for the silver mint\n"
    _, moon, _ = frames("play", "the-drove-road", "--hero", save, typed=typed)
    assert (moon["phase"], bool(moon["error"])) == ("town", True)
    assert list_saves()[0].adventure == "The Silver Mint"


def test_a_hero_with_no_adventure_named_is_bound_for_a_new_one():
    won = Path(__file__).parents[1] / "released/winners/cellar-core.jsonl"
    frames("play", "--hero", won, typed="depart\n")
    assert list_saves()[0].adventure == "The Drove Road"


def test_going_on_leaves_the_won_run_as_it_was_and_town_resumes_with_the_same_choices():
    with winner() as sitting:
        won, data = sitting.run.path, sitting.run.path.read_bytes()
        town = sitting.send("onward")
    assert won.read_bytes() == data
    with Sitting.resume(sitting.run.path) as later:
        assert later.frame.choices == town.choices
        assert [chapter.save for chapter in later.run.header.past] == [won.name]


def test_if_town_cannot_be_saved_the_winner_stays_and_can_try_again(monkeypatch):
    def full(path, _data):
        raise Unwritable(path, "the disk is full")

    store = MemoryStore()
    with winner(store=store) as sitting:
        with monkeypatch.context() as patch:
            patch.setattr(store, "create", full)
            assert "the disk is full" in sitting.send("onward").error
        assert sitting.send("onward").phase == "town"


def test_with_nowhere_to_go_onward_is_refused():
    with winner(destinations=lambda _career: []) as sitting:
        assert sitting.send("onward").error
        assert sitting.send("undo").phase == "crawl"


def test_a_host_that_stops_after_any_write_has_saves_that_resume():
    store = MemoryStore()
    with winner(store=store) as sitting:
        for line in ["onward", "buy supply", "set out for the drove road", "wait"]:
            assert not sitting.send(line).error
    assert not list_saves()
    stored, phases = {}, []
    for name, offset, data in store.unstored():
        stored[name] = stored.get(name, b"")[:offset] + data
        reloaded = MemoryStore()
        reloaded.load(name, stored[name])
        phases.append(Sitting.resume(name, reloaded).frame.phase)
    assert phases == ["crawl", "ended", "town", "town", "crawl", "crawl"]
    store.confirm(5)
    assert len(store.unstored()) == 1


def test_a_torn_save_from_a_host_is_mended_there_too():
    store, reloaded = MemoryStore(), MemoryStore()
    name = winner(store=store).run.path.name
    whole = b"".join(write.data for write in store.unstored())
    reloaded.load(name, stored := whole[:-30])
    assert Sitting.resume(name, reloaded).send("win").ending
    for _, offset, data in reloaded.unstored():
        stored = stored[:offset] + data
    assert stored == whole


def test_the_menu_leads_to_a_new_game_or_a_saved_one():
    store = MemoryStore()
    menu = Menu(store)
    assert [menu.send(line) for line in ("new", "xyzzy", "mint", "back", "drove")] == [None] * 5
    chosen = menu.send("d20")
    assert isinstance(chosen, NewGame)
    assert (chosen.adventure.id, chosen.rules) == ("the-drove-road", "d20")
    sitting = Sitting.start(Game(world(WIN), Settings("1", quick=True)), store)
    assert Menu(store).send("") == Resume(sitting.run.path)


def test_a_page_needs_no_terminal_library_lock_or_thread():
    code = (
        "import json, sys, rushlight; from rushlight.sitting import Sitting, menu;"
        "from rushlight.journal.memory import MemoryStore;"
        "Sitting.start(rushlight.new_game('the-chandlers-cellar'), MemoryStore()).send('look');"
        "print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert not {"prompt_toolkit", "rich", "filelock", "platformdirs"} & set(loaded)
