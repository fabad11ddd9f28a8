"""The first adventure: a route to each ending, and each lesson at its moment."""

import pytest

from rushlight.content.files import bundled_packs
from rushlight.content.load import load_adventure
from tabletop import Table

CELLAR = load_adventure("the-chandlers-cellar")
TO_THE_RAT = ("light torch", "down", "north", "slide down")
TO_THE_SHOP = ("east", "up", "in")
every_ruleset = pytest.mark.parametrize("rules", bundled_packs())


def play(table, *lines):
    """Plays each line, taking the default answer to whatever it asks."""
    told = []
    for line in lines:
        told.append(table.do(line))
        while table.phase not in ("crawl", "talking", "fight", "ended"):
            told.append(table.do(""))
    return "\n".join(told)


def past_the_rat(rules="core"):
    table = Table(CELLAR, rules)
    play(table, *TO_THE_RAT)
    while table.phase == "fight":
        play(table, "attack rat")
    return table


def with_pim_free(rules="core"):
    table = past_the_rat(rules)
    play(table, "north", "sneak north", "free pim")
    return table


@every_ruleset
def test_flee_with_pim_and_keep_hesters_secret(rules):
    table = with_pim_free(rules)
    play(table, "flee east", "up", "in")
    assert "tell hester" not in table.commands
    assert "The Silver Mint" in play(table, "bolt trapdoor")
    assert table.state.ending == "kept"


@every_ruleset
def test_melt_the_tallow_man(rules):
    table = with_pim_free(rules)
    play(table, "flee east", "open tap", "up", "in")
    assert "odd-shilling" in table.status.items
    assert "bolt trapdoor" not in table.commands
    assert "The Silver Mint" in play(table, "tell hester")
    assert table.state.ending == "snuffed"


@every_ruleset
def test_the_bell_frees_pim_without_a_roll_and_lets_hester_say_goodbye(rules):
    table = past_the_rat(rules)
    play(table, "east", "take bell", "search", "north", "west", "ring bell")
    table.do("free pim")
    assert table.phase == "crawl"
    assert "The Silver Mint" in play(table, *TO_THE_SHOP, "give bell")
    assert table.state.ending == "closing-time"
    assert "mould-room" not in table.state.visits


def test_pulling_the_shilling_ends_the_fight():
    table = with_pim_free()
    assert table.phase == "fight"
    table.do("pull shilling")
    play(table, "push luck")
    assert table.phase == "crawl"
    assert "odd-shilling" in table.status.items


def test_pim_goes_under_if_the_hero_dawdles():
    table = Table(CELLAR)
    while table.phase != "ended":
        table.do("wait")
    assert (table.state.ending, table.state.minute) == ("too-late", 240)


def test_the_wheel_stops_once_pim_is_off_it():
    table = with_pim_free()
    play(table, "flee east", "up", *["wait"] * 45)
    assert table.phase == "crawl"


def test_the_rushlight_runs_out_and_a_supply_becomes_a_torch():
    table = Table(CELLAR)
    supply = table.state.items["supply"]
    told = play(table, "take rushlight", "light rushlight", "down", "east", "west", "north")
    while table.status.light:
        told += play(table, "wait")
    assert told.count("a Supply from your pack becomes one") == 1
    table.set(items={"supply": supply}).do("light torch")
    assert table.state.items["supply"] == supply - 1
    assert not table.status.dark


def test_a_hero_who_goes_down_unlit_is_told_what_to_type():
    assert "'light torch'" in Table(CELLAR).do("down")


def test_the_ramp_is_a_roll_against_two_threats_and_the_rat_seizes_the_spotlight():
    table = Table(CELLAR)
    table.do("light torch", "down", "north")
    assert "slide down" in table.refuse("north")
    table.do("slide down")
    assert (table.phase, len(table.state.challenge.perils)) == ("stakes", 2)
    while table.status.room == "ramp":
        table.do("")
    assert table.phase == "threat"
