import pytest

from heroes import veteran

CAVES = """
[rooms.start]
text = "Wet walls."
safe = true
items = ["rope"]
exits.north = "deep"
[rooms.start.actions.read]
minutes = 30
[rooms.deep]
name = "The Deep"
text = "Drips."
"""


@pytest.fixture
def table(sit):
    return veteran(sit(CAVES), items={"torch": 2, "supply": 1})


def test_a_torch_lasts_ten_rounds_with_two_warnings_and_one_end(table):
    table.do("light torch", *["wait"] * 9)
    assert [low["minutes"] for low in table.happened("light_low")] == [12, 6]
    assert table.status.light == 6
    table.do("wait", "wait")
    assert len(table.happened("light_out")) == 1
    assert (table.status.light, table.status.dark, table.state.items["torch"]) == (0, True, 1)


def test_in_the_dark_the_hero_feels_for_exits_and_sees_nothing_else(table):
    told = table.do("look")
    assert "Exits: north" in told
    assert "Wet walls" not in told
    assert "rope" not in told
    assert "The Deep" not in table.label("go north")
    table.refuse("take rope")
    table.refuse("search")
    assert "Wet walls" in table.do("light torch")


def test_what_was_dropped_can_be_found_by_touch(table):
    table.do("drop supply", "take supply")
    assert "supply" in table.status.items


def test_with_no_torch_a_supply_becomes_one(table):
    table.set(items={"supply": 1}).do("light torch")
    assert (table.status.items, table.status.light) == (("torch",), 60)
    assert "no torch, and no Supply" in table.set(items={}, flames=(), light=0).refuse(
        "light torch"
    )


def test_a_doused_light_keeps_its_remainder(table):
    table.do("light torch", "wait", "douse", "wait", "light torch")
    assert (table.status.light, table.state.items["torch"]) == (54, 2)


def test_a_second_light_rides_along_after_a_warning(table):
    assert "rides along" in table.do("light torch", "wait", "light torch")
    assert len(table.state.flames) == 1
    table.do("light torch", *["wait"] * 9)
    assert table.status.items == ("supply",)


def test_a_swap_is_offered_at_the_last_warning_and_starts_a_new_timer(table):
    table.do("light torch", *["wait"] * 8)
    assert "swap torch" not in table.commands
    table.do("wait")
    assert table.commands[0] == "swap torch"
    table.do("swap torch")
    assert (table.status.light, table.state.items["torch"]) == (60, 1)


@pytest.mark.parametrize(("die", "dark"), [(3, True), (4, False)])
def test_a_dropped_light_goes_out_on_one_to_three(table, die, dark):
    table.set(items={"torch": 1}).dice(dropped_light=die).do("light torch", "drop torch")
    assert table.status.dark == dark
    table.do("north")
    assert table.status.dark


def test_a_lantern_burns_oil_and_is_kept(table):
    table.set(items={"lantern": 1, "oil": 1}).do("light lantern", *["read"] * 4)
    assert (table.status.items, table.status.light) == (("lantern",), 0)
    assert "oil" in table.refuse("light lantern")


def test_darkness_is_checked_every_round_but_not_the_one_in_which_the_light_dies(table):
    table.do("light torch", *["wait"] * 9, "north")
    assert (table.status.dark, table.happened("roll")) == (True, [])
    table.dice(darkness=1).do("wait")
    assert table.happened("encounter")[0]["enemies"] == ("giant-rat",)
    assert "-1 darkness" in table.do("weigh attack")


def test_real_time_burns_by_the_clock_and_for_skipped_time_but_not_for_rounds(sit):
    table = veteran(sit(CAVES, light="real"))
    table.do("light torch", "wait")
    assert table.status.light == 60
    table.send("look", elapsed=600)
    assert table.status.light == 50
    table.do("read")
    assert table.status.light == 20


def test_a_refused_command_costs_no_real_time(sit):
    table = veteran(sit(CAVES, light="real"))
    table.do("light torch")
    assert table.send("xyzzy", elapsed=9999).error
    assert (table.status.light, table.state.items["torch"]) == (60, 1)


def test_the_clock_is_ignored_when_turns_burn_the_light(table):
    table.do("light torch")
    table.send("look", elapsed=600)
    assert table.status.light == 60


def test_riding_along_and_dousing_makes_no_light_out_of_nothing(table):
    table.set(items={"torch": 1, "candle": 1})
    table.do("light torch", "light candle", "light candle", "wait", "douse")
    assert dict(table.state.stubs) == {"torch": (54 * 60,), "candle": (24 * 60,)}
