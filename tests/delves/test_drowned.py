"""The drowned theme's own rules: the tide, and what it costs to wade."""

from functools import cache

import pytest

from rushlight.delves import Delve
from tabletop import Table

RULES = pytest.mark.parametrize("rules", ["core", "blades", "d20"])


@cache
def abbey():
    return Delve("drowned", "1").adventure()


def at_the_door(rules, *items):
    table = Table(abbey(), rules)
    table.set(items={"torch": 1, "provision": 2} | dict.fromkeys(items, 1), abilities={})
    return table


def wait_for_high_water(table):
    table.do(*["wait"] * 12)
    assert table.state.vars["high_water"]


@RULES
@pytest.mark.parametrize(("gear", "meals"), [((), 1), (("oilskin",), 2)])
def test_wading_spoils_a_meal_unless_the_pack_is_kept_dry(rules, gear, meals):
    table = at_the_door(rules, *gear)
    wait_for_high_water(table)
    table.do("light torch", "in")
    assert table.state.items["provision"] == meals


@RULES
def test_sitting_out_the_tide_ends_at_low_water(rules):
    table = at_the_door(rules)
    wait_for_high_water(table)
    table.do("light torch", "in", "sit out tide")
    assert not table.state.vars["high_water"]


@RULES
@pytest.mark.parametrize(
    ("worn", "weight"), [((), 0), (("light-armour",), 1), (("light-armour", "heavy-armour"), 3)]
)
def test_an_expression_can_ask_for_the_heaviest_armour_carried(rules, worn, weight):
    scales = """
    [adventure]
    format = 2
    id = "test"
    start = "start"
    [vars]
    weight = -1
    [rooms.start]
    lit = true
    actions.weigh = { do = [{ set = "weight", to = "armour" }] }
    """
    table = Table(scales, rules).set(items=dict.fromkeys(worn, 1))
    table.do("weigh")
    assert table.state.vars["weight"] == weight
