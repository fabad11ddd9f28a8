"""Rerolls after the fact, initiative from the start, crawling actions, and recasting."""

import pytest

from tabletop import Table

HALL = """
[enemies.brute]
stamina = 200
damage = "club"
mood = "hostile"
[rooms.start]
lit = true
safe = true
exits.north = "lair"
features.statue = { text = "It has a gem for an eye." }
actions.fall = { do = [{ harm = "huge-beast" }] }
[rooms.lair]
lit = true
enemies = ["brute"]
"""


def hero(**stats):
    table = Table(HALL, "d20").set(items={"sword": 1}, abilities={}, skills={})
    return table.set(stats={"luck": 1, "dex": 10, "con": 10, **stats})


def test_a_token_rerolls_lost_initiative_and_undoes_what_came_of_it():
    table = hero()
    hp = table.stat("hp")
    table.dice(initiative=1, enemy_initiative=15, enemy_attack=19).do("north")
    assert table.stat("hp") < hp
    table.dice(initiative=19, enemy_initiative=15).do("sheet", "reroll")
    assert (table.stat("hp"), table.stat("luck"), table.phase) == (hp, 0, "fight")


@pytest.mark.parametrize("line", ["reroll", "re-roll damage", "spend luck", "use my luck token"])
def test_a_token_rerolls_middling_damage_and_the_new_roll_stands(line):
    table = hero()
    table.do("north")
    table.dice(attack=19, damage=4).do("attack")
    table.dice(damage=3).do(line)
    assert table.state.foes["lair"][0].stamina == 197
    table.refuse("reroll")


def test_a_token_rerolls_the_death_timer_or_a_death_roll():
    table = hero(hp=1)
    table.dice(formula=1).do("fall")
    table.dice(formula=4).do("reroll")
    assert table.state.rulings["dying.hero"] == 4
    table.set(stats={"luck": 1}).dice(death_roll=3).do("roll")
    table.dice(death_roll=20).do("reroll")
    assert (table.stat("hp"), table.phase) == (1, "crawl")


def test_a_reroll_needs_a_fresh_roll_and_can_be_undone():
    table = hero()
    table.do("wait")
    table.refuse("reroll")
    table.do("north")
    before = table.state.snapshot()
    table.do("reroll", "undo")
    assert table.state.snapshot() | {"last": ""} == before | {"last": ""}


def test_initiative_is_rolled_as_the_adventure_opens():
    events = Table(HALL, "d20").frame.as_dict()["events"]
    assert "opening-initiative" in [event.get("purpose") for event in events]


@pytest.mark.parametrize(
    ("line", "approach"),
    [
        ("try pry the gem from the statue", "force"),
        ("try sneaking up on the manticore", "sneak"),
        ("try tapping on the wall", "notice"),
        ("try scan the room for hidden enemies", "notice"),
        ("give a rousing speech", "talk"),
        ("try give a rousing speech", "talk"),
    ],
)
def test_every_crawling_action_can_be_tried(line, approach):
    table = hero()
    table.do(line)
    assert table.state.challenge.approach == approach


def test_only_a_plain_bolt_is_as_easy_to_cast_again():
    table = hero().set(skills={"sigils": 2})
    table.do("north", "cast cinder", "cast full stop", "weigh cast cinder")
    assert not table.state.challenge.edges
    table.do("back", "weigh cast full stop")
    assert table.state.challenge.edges == (("cast so lately", -1),)


def test_every_vital_has_a_max_and_none_is_over_it_during_creation():
    table = Table(HALL, "d20", quick=False)
    while True:
        vitals = table.frame.as_dict()["status"]["vitals"]
        assert all(each["value"] <= (each["max"] or each["value"]) for each in vitals)
        if table.phase != "creation":
            break
        table.do("")
    assert {each["name"]: each["max"] for each in vitals}["AC"] is None
