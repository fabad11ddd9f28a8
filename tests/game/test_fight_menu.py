"""Every prompt of a fight is short, and says its stakes and its odds truly."""

import random
import re

import pytest

from rushlight.content.load import standard_library
from tabletop import Table

RULES = ["core", "blades", "d20"]
PIT = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
safe = true
exits.north = "pit"
actions.hire = {{ do = [{{ recruit = "bram" }}] }}
actions.arm = {{ do = [{{ give = "oil" }}, {{ give = "shield" }}, {{ give = "torch" }}] }}
[rooms.pit]
mood = "{mood}"
enemies = {enemies}
ground = ["doorway", "vat", "drop"]
items = ["rope"]
exits.east = "east"
exits.west = "west"
[rooms.east]
[rooms.west]
"""


def pit(rules, enemies, mood="hostile", **settings):
    table = Table(PIT.format(enemies=enemies, mood=mood), rules, **settings)
    table.do("arm", "light torch")
    return table


def check(table):
    choices = table.frame.choices
    assert len(choices) <= 9
    assert len({choice.label for choice in choices}) == len(choices)
    assert sum(choice.kind == "drop" for choice in choices) <= 1
    for choice in (each for each in choices if each.odds):
        assert sum(choice.odds.values()) == pytest.approx(1)
        shares = re.findall(r"([<>]?\d+)%", choice.label)
        if len(shares) > 1 and table.phase != "resisting":
            counted = [{"<1": 0, ">99": 100}.get(each, each) for each in shares]
            assert sum(map(int, counted)) == 100, choice.label
    if table.state.unfolded or table.phase not in ("fight", "threat"):
        return
    assert sum(choice.kind == "flee" for choice in choices) <= 1
    offered = {choice.command for choice in table.crawl.choices()}
    assert offered & {"reckless", "careful"} <= set(table.commands)


@pytest.mark.parametrize("rules", RULES)
def test_every_prompt_of_a_random_fight_is_short_and_every_line_works(rules):
    bestiary, phases = list(standard_library().enemies), set()
    for seed in range(20):
        bot = random.Random(seed)
        enemies = bot.choices(bestiary, k=bot.randint(1, 3))
        table = pit(rules, enemies, bot.choice(["hostile", "unaware"]), seed=str(seed))
        table.do(*["hire"] * (seed % 2))
        table.crawl.roller.source = None
        table.do("north")
        for _ in range(40):
            if table.phase in ("crawl", "ended"):
                break
            phases.add(table.phase)
            check(table)
            if bot.random() < 0.8 or table.phase != "fight" or table.send("weigh 1").error:
                table.do(bot.choice(table.commands))
    assert phases >= {"fight", "stakes", "resisting"}


@pytest.mark.parametrize("rules", ["core", "blades"])
def test_a_reaction_that_another_beats_has_no_line_and_can_be_typed(rules):
    skill = {"core": "blades", "blades": "skirmish"}[rules]
    table = pit(rules, ["wolf"], "ambush").set(skills={skill: 2}, abilities={}, items={"sword": 1})
    table.set(conditions={}).do("north")
    assert "parry" in table.commands and "dodge" not in table.commands
    table.do("dodge")


@pytest.mark.parametrize("rules", RULES)
def test_a_flask_is_listed_where_it_has_a_point(rules):
    table = pit(rules, ["ogre"]).set(items={"sword": 1, "oil": 1}, skills={}, abilities={})
    table.set(stats={"str": 12, "dex": 10} if rules == "d20" else {}).do("north")
    assert not any("oil" in command for command in table.commands)
    table.do("throw oil")


def test_no_line_says_no_risk_when_nothing_can_strike():
    table = pit("core", ["wolf"], "asleep").set(skills={"flame": 2})
    table.do("north")
    assert not any("no risk" in choice.label for choice in table.frame.choices)


def test_taking_a_blow_is_no_softer_than_failing_to_turn_it():
    table = pit("core", ["ogre"], "ambush").set(skills={}, abilities={}, conditions={})
    table.do("north")
    assert "great harm" in table.label("parry") and "great harm" in table.label("take it")


@pytest.mark.parametrize("rules", RULES)
def test_a_weapon_that_would_break_the_foretold_move_has_a_line_that_says_so(rules):
    wisp = """
[enemies.wisp]
stamina = 40
moves.swoop = { tell = "rises", threat = "It swoops", harm = "knife", broken_by = ["fire"] }
"""
    table = Table(PIT.format(enemies=["wisp"], mood="hostile") + wisp, rules)
    table.set(items={"sword": 1, "torch": 1}, skills={}, abilities={}).do("light torch", "north")
    assert "foils its move" in table.label("attack wisp with torch")
    table.do("attack wisp with torch")
    if table.phase == "resisting":
        table.do("")
    assert table.happened("move_foiled")
