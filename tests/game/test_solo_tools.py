import pytest

from heroes import ROOM, fighting, foes, veteran
from rushlight.game.kernel.crawl import Settings
from rushlight.play.game import Game
from tabletop import world

KEEP = f"""
{ROOM}
exits.north = {{ to = "vault", locked = true, name = "oak door" }}
exits.east = {{ to = "vault", locked = true, improvise = false, name = "great gate" }}
exits.west = {{ to = "vault", hidden = true }}
enter = [{{ tick = "flood", by = 3 }}, {{ show = "raft" }}]
[rooms.vault]
[clocks.flood]
segments = 8
[clocks.raft]
danger = false
approach = "force"
"""


@pytest.fixture
def table(sit):
    return veteran(sit(KEEP), {"labour": 2, "locks": 2, "awareness": 1})


@pytest.mark.parametrize(
    ("line", "dice", "answer"),
    [
        ("ask is it raining?", [3], "Bad"),
        ("ask +1 is it raining?", [4, 1], "Mixed"),
        ("ask very likely is it raining?", [6, 1, 1], "Good"),
        ("ask is it raining? +1", [6, 6], "Exceptional"),
        ("ask -1 is it raining?", [6, 6], "Good"),
        ("ask unlikely is it raining?", [6, 2], "Bad"),
    ],
)
def test_the_dice_of_fate(table, line, dice, answer):
    assert answer in table.dice(own=dice).do(line)
    assert table.status.round == 0


def test_prompts_dice_and_notes(table):
    assert "Twist: Someone got here first." in table.do("inspire twist")
    assert "[2] [5] = 8" in table.dice(own=[2, 5]).do("roll 2d6+1")
    assert "1,000" in table.refuse("roll 1001d6")
    table.do("note Go north, then east; [b]mind[/b] the gap")
    assert "1. Go north, then east; [b]mind[/b] the gap" in table.do("notes")


def test_the_players_own_clocks(table):
    table.do("clock 6 The tide", "tick tide +4", "tick tide -1")
    assert str(table.status.clocks[-1]) == "The tide 3/6"
    table.do("erase tide")
    table.refuse("tick tide")


def test_no_detour_changes_a_later_roll():
    def dice(*lines):
        game = Game(world(KEEP), Settings("7", quick=True))
        for line in (*lines, "try force door", "roll"):
            frame = game.send(line)
        return frame.lines[0]

    assert dice() == dice("roll 3d6", "ask well?", "inspire", "try listen", "back")


def test_forcing_a_door(table):
    table.dice(threat=[6, 6, 6, 1]).do("try to force the oak door", "roll", "north")
    assert table.status.room == "vault"


def test_a_lock_can_hold(table):
    table.dice(threat=[1, 1, 1]).do("pick north", "roll")
    table.refuse("north")


def test_a_writer_can_rule_improvising_out(table, sit):
    assert "beyond forcing" in table.refuse("try force gate")
    strict = sit(f'[adventure]\nid = "x"\nstart = "start"\nimprovise = false\n{ROOM}')
    assert "ruled out" in strict.refuse("try listen")


def test_scaring_a_foe(sit):
    table = fighting(sit, "wolf", skills={"command": 2})
    table.dice(threat=[6, 6, 1]).do("try scare the wolf", "roll")
    assert (foes(table), table.phase) == ([], "crawl")


def test_working_at_clocks(table):
    table.dice(threat=[6, 6, 1]).do("try work at the raft", "roll")
    table.dice(threat=[6, 6, 1]).do("try slow the flood", "roll")
    assert dict(table.state.clocks) == {"flood": 1, "raft": 2}


def test_anything_else_can_find_secrets_or_gain_an_edge(table):
    table.dice(threat=[6, 6]).do("try listen at the walls", "roll")
    assert "go west" in table.commands
    table.dice(threat=[6, 6, 1]).do("try brace myself", "roll")
    assert table.state.boons["dice"] == 1
