import pytest

from heroes import ROOM, veteran
from tabletop import HEADER

HALLS = """
[adventure]
id = "halls"
start = "start"
event_list = "halls"
[vars]
struck = ""
[rooms.start]
lit = true
exits.north = "moor"
exits.south = "haven"
[rooms.haven]
lit = true
safe = true
[rooms.moor]
area = "moor"
exits.north = "tor"
[rooms.tor]
area = "moor"
[areas.moor]
wild = true
event_list = "generic"
[actions.linger]
minutes = 60
[event_lists.halls.events.rats]
omen = "Squeaking."
do = [{ set = "struck", to = "rats" }]
[event_lists.halls.events.gas]
omen = "A smell."
approach = "endure"
threats = [{ text = "You choke", condition = "poisoned" }]
"""


@pytest.fixture
def table(sit):
    return veteran(sit(HALLS), {"grit": 1})


def struck(table):
    return [event["event"].rpartition(".")[2] for event in table.happened("event")]


def test_an_event_roll_comes_every_hour_and_a_six_is_nothing(table):
    table.do(*["wait"] * 9)
    assert not table.happened("event_roll")
    table.dice(event_roll=6).do("wait")
    assert (len(table.happened("event_roll")), struck(table)) == (1, [])


def test_events_are_crossed_out_until_the_list_resets(table):
    table.dice(event_roll=1).dice(event_roll=2).dice(event_roll=3)
    table.do("linger", "linger", "roll", "linger")
    assert struck(table) == ["rats", "gas", "rats"]


def test_an_omen_foretells_the_event_that_strikes(table):
    assert "A smell." in table.dice(event_roll=4, event=2).do("linger")
    table.dice(event_roll=1).do("linger")
    assert (struck(table), table.phase) == (["gas"], "stakes")
    assert "forewarned" not in table.frame.text
    assert "back" not in table.commands


def test_a_second_omen_strikes_with_a_die_for_the_warning(table):
    table.dice(event_roll=4, event=2).dice(event_roll=5)
    assert "2d (Grit 1, +1 forewarned)" in table.do("linger", "linger")


def test_two_sixes_bring_a_boon(table):
    table.set(abilities={"sixth-sense": True}).dice(event_roll=[6, 6]).do("linger")
    assert table.state.boons["dice"] == 1


def test_encumbered_rolls_two_and_keeps_the_lower_with_no_critical(table):
    table.set(conditions={"hero.encumbered": 0})
    table.dice(event_roll=[6, 6]).dice(event_roll=[6, 1]).do("linger", "linger")
    assert [roll["outcome"] for roll in table.happened("event_roll")] == ["quiet", "event"]


def test_a_safe_room_has_no_event_rolls(table):
    table.do("south", "linger", "linger")
    assert not table.happened("event_roll")


def test_the_wild_has_hour_long_moves_four_hour_rolls_and_night(table):
    table.do("north", "north", "south", "north")
    assert (table.status.time, table.happened("event_roll")) == ("day 1, 11:06", [])
    table.do("south")
    assert len(table.happened("event_roll")) == 1
    assert "Night has fallen" in table.do(*["linger"] * 8)
    assert table.status.dark


@pytest.mark.parametrize(
    ("pick", "shown"),
    [
        (1, "giant rat"),
        (2, "snuffed"),
        (3, "Exhausted"),
        (4, "gutters"),
        (5, "You fall"),
        (6, "Doom: 1 of 4"),
    ],
)
def test_the_generic_list(sit, pick, shown):
    table = veteran(sit("[rooms.start]\nlit = true\n[clocks.doom]"), unchecked=54)
    assert shown in table.dice(event_roll=1, event=pick).do("light torch", "wait")


CLOCKS = f"""
{ROOM}
[actions.tick]
say = "wind"
do = [{{ tick = "doom", by = 3 }}, {{ tick = "secret", by = 1 }}, {{ tick = "tide", by = 3 }}]
[actions.reset]
do = [{{ reset = "doom" }}]
[actions.risk]
threats = [{{ text = "You are heard", tick = "secret" }}]
[clocks.doom]
full = [{{ ivory = 1 }}]
[clocks.tide]
segments = 3
repeats = true
full = [{{ give = "salt" }}]
[clocks.secret]
name = "Betrayal"
hidden = true
[clocks.candle]
every = 12
"""


def test_a_full_clock_runs_once_and_stays_full_unless_it_repeats(sit):
    table = veteran(sit(CLOCKS), ivory=0)
    table.do("wind", "wind", "wind")
    assert (table.state.ivory, table.state.clocks["doom"]) == (1, 4)
    assert (table.state.items["salt"], table.state.clocks["tide"]) == (3, 0)


def test_resetting_a_clock_at_three_of_four_does_not_fill_it(sit):
    table = veteran(sit(CLOCKS), ivory=0)
    table.do("wind", "reset")
    assert (table.state.ivory, table.state.clocks["doom"]) == (0, 0)


def test_a_clock_can_keep_time(sit):
    table = sit(CLOCKS)
    table.do(*["wait"] * 5)
    assert table.state.clocks["candle"] == 2


def test_nothing_reveals_a_hidden_clock(sit):
    table, shown = veteran(sit(CLOCKS)), []
    table.script["threat"].append([1])
    for line in (
        "wind",
        "clocks",
        "help betrayal",
        "try work at betrayl",
        "risk",
        "roll",
        "",
        "why",
    ):
        shown.append(str(table.send(line).as_dict()).replace(line.split()[-1] if line else "?", ""))
    assert table.state.clocks["secret"] == 3
    assert "secret" not in "".join(shown)
    assert "Betrayal" not in "".join(shown)


def test_a_clock_that_is_reset_once_it_has_stopped_leaves_the_table(sit):
    rescue = '[actions.rescue]\ndo = [{ set = "safe" }, { reset = "tide" }]\n[vars]\nsafe = false'
    table = sit(f'{ROOM}enter = [{{ show = "tide" }}]\n[clocks.tide]\nwhen = "not safe"\n{rescue}')
    assert len(table.status.clocks) == 1
    table.do("rescue")
    assert table.status.clocks == ()


def test_an_event_that_was_not_foretold_is_told_with_its_sign(table):
    assert "A smell." in table.dice(event_roll=1, event=2).do("linger")
    assert struck(table) == ["gas"]


def test_a_rest_in_the_open_is_foretold_with_its_wait_for_the_dawn(sit):
    text = HEADER + 'hour = 19\nbegin = { show = "fair" }\n[areas.moor]\nwild = true\nsafe = true\n'
    table = sit(text + '[rooms.start]\narea = "moor"\n[clocks.fair]\nsegments = 20\nevery = 60')
    assert "takes 11 h" in (told := table.do("rest")) and "from 0 to 11 of 20" in told
    table.do("")
    assert table.state.clocks["fair"] == 11
