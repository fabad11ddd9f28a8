"""Undo, real dice, writers' commands, and the machine that governs them all."""

import pytest
from transitions import MachineError

from heroes import ROOM, arena, veteran
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import TICK, Game
from tabletop import world

LEDGE = f"""
{ROOM}
exits.north = "attic"
[rooms.start.search]
threats = [{{ text = "Dust", condition = "dazed" }}, {{ text = "A fall", harm = "beast" }}]
[rooms.attic]
lit = true
[vars]
wet = false
"""


def seeded(toml=LEDGE, **settings):
    return Game(world(toml), Settings("3", quick=True, **settings))


def test_undo_steps_back_through_every_prompt(sit):
    table = veteran(sit(LEDGE))
    states = []
    table.dice(threat=5)
    for line in ("search", "roll", "accept", "north"):
        states.append(table.state.snapshot())
        table.do(line)
    for state in reversed(states):
        table.do("look", "undo")
        assert table.state.snapshot() == state
    assert "nothing to undo" in table.refuse("undo")


def test_undo_gives_no_fresh_dice():
    game = seeded()
    first = [game.send(line) for line in ("search", "roll")][-1]
    again = [game.send(line) for line in ("undo", "undo", "look", "wait", "search", "roll")][-1]
    assert first.lines[0] == again.lines[0]


def test_ironman_has_no_undo(sit):
    table = sit(LEDGE, ironman=True)
    table.do("wait")
    assert "ironman" in table.refuse("undo")


def test_undo_past_a_light_that_died_at_an_idle_prompt_brings_it_back_whole():
    game = seeded(light="real")
    game.send("light torch")
    before = game.crawl.state.snapshot()
    game.send("north")
    assert game.replay([TICK], 4000).status.light == 0
    game.send("undo")
    assert game.crawl.state.snapshot() == before


def test_real_dice_are_asked_for_checked_and_recorded():
    game = seeded(ROOM, manual_dice=True)
    assert game.send("roll 2d6").phase == "dice"
    assert "2 numbers from 1 to 6" in game.send("7 1").error
    assert game.turn is None
    assert "[4] [2] = 6" in game.send("4 2").text
    assert [(each.faces, each.given) for each in game.turn.dice] == [((4, 2), True)]


def test_one_command_may_need_several_real_throws():
    game = seeded(arena("wolf", mood=""), manual_dice=True)
    game.send("north")
    assert game.send("66").phase == "fight"
    assert "1d6 (damage)" in game.send("attack wolf with knife").text
    while game.frame.phase == "dice":
        game.send("1")
    assert game.turn.commands == (("attack", "wolf#1", "knife"),)


def test_writers_commands_need_a_writers_run(sit):
    assert "--watch" in sit(LEDGE).refuse("@go attic")
    table = sit(LEDGE, writer=True)
    table.do("@go attic", "@give rope", "@set wet true", "@set stamina 3")
    assert (table.status.room, "rope" in table.status.items, table.stat("stamina")) == (
        "attic",
        True,
        3,
    )
    assert "wet = true" in table.do("@state")
    assert "attic" in table.refuse("@go atic")


def test_a_writer_can_force_dice():
    game = seeded(writer=True)
    game.send("@dice 6 1 3")
    assert "[6] [1] [3]" in game.send("roll 3d6").text


def test_the_machine_refuses_a_transition_that_it_lacks(sit):
    table = sit(LEDGE)
    table.do("rest")
    with pytest.raises(MachineError):
        table.crawl.ask("assign")


def test_commands_given_as_bare_ids_are_checked():
    game = seeded()
    for command in (("act", "rooms.nowhere"), ("take", "moon"), ("nonsense",), (), ("wait", "x")):
        assert game.replay([command]).error
    assert game.replay([("go", "north")]).status.room == "attic"


def test_undo_typed_after_the_light_has_run_out_brings_it_back_whole():
    game = seeded(light="real")
    game.send("light torch")
    before = game.crawl.state.snapshot()
    game.send("north")
    game.send("undo", elapsed=4000)
    assert game.crawl.state.snapshot() == before


def test_undo_while_real_dice_are_wanted_gives_the_command_up():
    game = seeded(arena("wolf", mood=""), manual_dice=True)
    game.send("north")
    assert (game.send("undo").phase, game.frame.status.room) == ("crawl", "start")
