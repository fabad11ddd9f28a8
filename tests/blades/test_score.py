"""Creation, load, engagement, flashbacks, downtime and advancement."""

import pytest

from rushlight.game.hero import packing
from tabletop import Table

ROOM = """
[rooms.start]
lit = true
safe = true
[rooms.start.actions.climb]
approach = "move"
tier = 1
threats = [{ text = "You fall", harm = "beast" }]
"""
ATTRIBUTES = {
    "insight": ("hunt", "study", "survey", "tinker"),
    "prowess": ("finesse", "prowl", "skirmish", "wreck"),
    "resolve": ("attune", "command", "consort", "sway"),
}


@pytest.fixture
def town(score, sit):
    def reach(*first, **stats):
        table = score(**stats)
        table.do(*first, "win")
        return sit(ROOM, "blades", hero=packing.pack_up(table.crawl))

    return reach


def made(sit, load="normal"):
    table = sit(ROOM, "blades", quick=False)
    table.do("bravo", "dockside", "prowl", "prowl", "study", "sway", "drink", load)
    return table


def test_a_hero_is_made_with_seven_dots_and_two_at_most_in_one(sit):
    table = sit(ROOM, "blades", quick=False)
    assert "4 dots to place" in table.do("bravo", "dockside")
    assert "skirmish" not in table.commands
    sheet = table.do("prowl", "prowl", "study", "sway", "drink", "heavy", "Ash")
    assert "Ash, dockside bravo" in sheet
    assert "Prowess 2: Finesse 0, Prowl 2, Skirmish 2, Wreck 0" in sheet
    assert "Resolve 2: Attune 0, Command 1, Consort 0, Sway 1" in sheet
    assert "Vice: drink" in sheet


def test_every_rolled_hero_is_legal_and_can_fight():
    playbooks = set()
    for seed in range(25):
        table = Table(ROOM, "blades", seed=str(seed))
        dots = table.state.skills
        assert (sum(dots.values()), max(dots.values())) == (7, 2)
        assert dots["skirmish"]
        for attribute, actions in ATTRIBUTES.items():
            assert table.stat(attribute) == sum(action in dots for action in actions)
        playbooks.add(table.state.background)
    assert len(playbooks) > 5


@pytest.mark.parametrize(
    ("load", "boxes", "faces", "position"),
    [
        ("light", 3, [6, 1], "controlled"),
        ("normal", 5, [4], "risky"),
        ("heavy", 6, [6, 3], "desperate"),
    ],
)
def test_load_sways_the_engagement_roll_which_sets_the_first_position(
    sit, load, boxes, faces, position
):
    table = made(sit, load)
    table.dice(engagement=faces).do("Ash")
    assert table.state.items["supply"] == boxes
    assert f"Position: {position}" in table.do("climb")
    assert "Position: risky." in table.do("roll") + table.do("climb")


def test_the_engagement_roll_lapses_after_an_hour(sit):
    table = made(sit)
    table.dice(engagement=1).do("Ash", *["wait"] * 11)
    assert "Position: risky." in table.do("climb")


def test_items_are_declared_in_play_until_the_load_runs_out(score):
    table = score()
    assert "crowbar" in table.do("load")
    table.do("declare crowbar", "declare greatsword", "light torch")
    assert {"crowbar", "great-weapon", "torch"} <= set(table.status.items)
    assert "is 2 load, and you have 1 left" in table.refuse("declare greatsword")
    assert "cannot declare" in table.refuse("declare healing potion")


def test_flashbacks_cost_nothing_one_or_two_stress(score):
    table = score("[rooms.vault]\nexits.up = { to = 'start', one_way = true }")
    assert "'flashback errand' (0 stress)" in table.do("flashback")
    table.do("flashback errand")
    assert (table.stat("stress"), table.state.ivory, table.state.items["provision"]) == (0, 8, 3)
    assert "Position: controlled" in table.do("climb", "flashback I left a rope here")
    assert table.stat("stress") == 1
    assert "helpless" in table.do("roll", "north", "flashback snare")
    assert table.stat("stress") == 3


def test_a_flashback_can_find_what_is_hidden(score):
    table = score("[rooms.start.exits.down]\nto = 'beyond'\nhidden = true")
    table.dice(flashback_plans=[4, 1]).do("flashback plans")
    assert "go down" in table.commands


def test_a_flashback_cannot_undo_what_is_established(score):
    table = score()
    table.dice(flashback_plans=[1, 1]).do("flashback plans")
    assert "already established" in table.refuse("flashback plans")
    table.dice(action=1).do("climb", "roll")
    assert "cannot undo a roll" in table.refuse("flashback I never fell")


def test_a_veteran_keeps_stress_harm_and_trauma_but_not_their_load(score, sit):
    table = score(stress=4, trauma=1).set(conditions={"hero.trauma-cold": 0})
    table.do("declare crowbar")
    table.dice(action=1).do("climb", "roll", "armour")
    table.dice(action=1).do("climb", "roll", "accept", "win")
    table = sit(ROOM, "blades", hero=packing.pack_up(table.crawl))
    assert (table.phase, table.stat("stress"), table.stat("playbook_xp")) == ("town", 4, 5)
    assert table.status.conditions == ("Moderate Harm", "Cold")
    assert table.status.items == ("provision", "sword")
    assert not any(command.startswith("treat") for command in table.commands)
    table.do("load light", "depart")
    assert table.state.items["supply"] == 3
    assert "Armour: armour for 2 load" in table.do("sheet")


@pytest.mark.parametrize(("faces", "ticks"), [([3, 1], 1), ([5, 1], 2), ([6, 1], 3), ([6, 6], 5)])
def test_recovery_ticks_a_four_clock_that_lowers_all_harm(town, faces, ticks):
    table = town(lesser_harm=1, moderate_harm=2)
    table.dice(recover=faces).do("recover")
    assert table.stat("healing") == ticks % 4
    assert (table.stat("lesser_harm"), table.stat("moderate_harm")) == (
        (2, 0) if ticks > 3 else (1, 2)
    )


def test_vice_rolls_the_lowest_attribute_and_too_much_is_overindulgence(town):
    table = town(stress=6)
    assert "overindulge," not in table.dice(indulge_vice=4).do("indulge")
    assert table.stat("stress") == 2
    assert "67% overindulgence" in table.label("indulge")
    assert "You overindulge" in table.dice(indulge_vice=3).do("indulge")
    assert (table.stat("stress"), table.state.ivory) == (0, 5)


def test_two_activities_are_free_and_more_cost_ivory(town):
    table = town()
    table.do("train prowess")
    assert "only once" in table.refuse("train prowess")
    table.dice(project=[6, 1]).do("project 6 Buy the mill", "work on mill")
    assert (table.state.own_clocks["Buy the mill"].filled, table.state.ivory) == (3, 10)
    table.do("train insight")
    assert table.state.ivory == 2
    assert "costs 8 ivory" in table.refuse("train resolve")


def test_enter_alone_gets_through_town(town):
    table = town(stress=7, moderate_harm=1)
    table.do("", "", "")
    assert (table.phase, table.stat("stress")) == ("crawl", 1)
    assert table.stat("healing") == 3


def test_six_experience_buy_a_dot_which_may_raise_the_attribute(score):
    table = score(tier=3, prowess_xp=5)
    assert "advance wreck" not in table.commands
    table.do("climb", "roll", "advance wreck")
    assert (table.state.skills["wreck"], table.stat("prowess")) == (1, 3)
    assert table.stat("prowess_xp") == 0


def test_eight_playbook_experience_buy_a_special_ability(town):
    table = town(playbook_xp=4)
    table.do("advance long-fuse")
    assert str(table.status.vitals[0]) == "Stress 0/11"
