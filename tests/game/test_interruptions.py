"""A failed action fails, and harm or an encounter ends sleep and long actions."""

import pytest

from tabletop import Table

RULES = pytest.mark.parametrize("rules", ["core", "blades", "d20"])
GAS = """
[rooms.start]
lit = true
safe = true
actions.dig = { say = "dig", minutes = 240, do = [{ say = "You dig." }] }
[clocks.gas]
hidden = true
segments = 5
every = 6
repeats = true
full = [%s]
"""
PRESS = """
[rooms.start]
lit = true
safe = true
[rooms.start.actions.snatch]
say = "snatch die"
approach = "move"
threats = [{ text = "You are seen", condition = "shaken" }]
do = [{ give = "crowbar" }]
"""


def settle(table):
    events = list(table.events)
    while table.phase == "resisting":
        table.do("accept")
        events += table.events
    return [event["type"] for event in events]


@RULES
@pytest.mark.parametrize("lines", [("rest", "eat one"), ("dig",)])
@pytest.mark.parametrize("effect", ['{ harm = "unarmed" }', '{ spawn = "giant-rat" }'])
def test_the_first_blow_or_enemy_ends_it(rules, lines, effect):
    table = Table(GAS % effect, rules)
    provisions = table.state.items["provision"]
    table.do(*lines)
    happened = settle(table)
    assert table.state.minute == 30
    assert happened.count("harmed") + happened.count("encounter") == 1
    assert "rested" not in happened and table.state.items["provision"] == provisions


@pytest.mark.parametrize("rules", ["core", "blades"])
def test_a_wanderer_in_the_night_spoils_the_rest(rules):
    table = Table("[rooms.start]\nlit = true", rules)
    table.do("rest")
    table.dice(event_roll=1).do("eat one")
    assert table.happened("encounter") and not table.happened("rested")
    assert table.state.minute == 240


@pytest.mark.parametrize(("rules", "got"), [("core", True), ("blades", False), ("d20", False)])
def test_a_bad_roll_fails_the_action_except_under_core(rules, got):
    table = Table(PRESS, rules).set(stats={"luck": 0}, items={})
    table.do("snatch die")
    table.crawl.roller.source = lambda throw: [1] * throw.number
    table.do("roll")
    settle(table)
    assert ("crowbar" in table.state.items) is got
    assert "hero.shaken" in table.state.conditions
    assert got or "snatch die" in table.commands
