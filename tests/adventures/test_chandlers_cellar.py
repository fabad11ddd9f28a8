"""The first adventure: each lesson at its moment. Its walkthroughs reach the endings."""

import pytest

from rushlight.content.files import bundled_packs
from rushlight.content.load import load_adventure
from tabletop import Table

CELLAR = load_adventure("the-chandlers-cellar")
TO_THE_RAT = ("light torch", "down", "north", "slide down")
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
def test_each_ruleset_is_taught_in_its_own_words_and_no_others(rules):
    words = {
        "core": ("Stamina", "Luck can", "spotlight", "a die:"),
        "blades": ("position", "stress", "is a clock", "box of load"),
        "d20": ("HP", "DC", "initiative", "real time"),
    }
    table = Table(CELLAR, rules).set(items={"torch": 1, "knife": 1})
    told = play(table, *TO_THE_RAT, "douse")
    hints = " ".join(line for line in told.splitlines() if line.startswith("Hint:"))
    taught = {each for each, own in words.items() if any(word in hints for word in own)}
    assert taught == {rules}


@pytest.mark.parametrize("rules", ["blades", "d20"])
def test_a_failed_slide_leaves_the_hero_at_the_top_with_a_safe_way_down(rules):
    table = Table(CELLAR, rules)
    play(table, "light torch", "down", "north")
    table.do("slide down")
    assert [peril.fail for peril in table.state.challenge.perils] == [False, False, True]
    play(table, "back", "spread grit", "north")
    assert table.status.room == "scrap-room"


def test_the_rat_foretells_a_leap_at_the_light_and_lifting_it_foils_that():
    table = Table(CELLAR)
    play(table, *TO_THE_RAT)
    table.do("lift light")
    assert table.happened("move_foiled")
    assert not table.status.dark


def test_the_tallow_man_cannot_be_shoved_into_the_vat_under_pim():
    table = past_the_rat()
    play(table, "north", "sneak north", "attack man")
    assert table.phase == "fight"
    assert "shove" not in table.commands
    assert "shove" in with_pim_free().commands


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
