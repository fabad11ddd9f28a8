"""The drowned theme's own rules: the tide, what it costs to wade, and its locks."""

from functools import cache

import pytest

from rushlight.delves import Delve
from rushlight.delves.delve import Site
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


def with_lock(id):
    """A delve that has this lock, with no enemy at the door or at the key."""
    for seed in range(1, 200):
        delve = Delve("drowned", str(seed), 8)
        for each in Site(delve).stock.placed:
            if each.piece.path[:2] == ("locks", id):
                adventure, link = delve.adventure(), each.where
                if not any(adventure.rooms[x.id].enemies for x in (link.near, link.key)):
                    return Table(adventure, "d20"), link
    raise AssertionError(f"No delve has the lock {id}.")


@pytest.mark.parametrize(
    ("lock", "at_key", "at_door"),
    [
        ("counterweight", ["take judas"], ["put judas in basket"]),
        ("letter-lock", ["examine headstone"], ["turn rings", "canute"]),
        ("mussels", ["take starfish"], ["put starfish on mussels"]),
        ("queue", ["beat gong"], []),
        ("long-dive", ["play harmonium"], []),
        ("corpse-door", ["sign order"], ["show order"]),
        ("clam", ["tickle gertrude"], []),
        ("seal-mother", ["tip copper"], []),
    ],
)
def test_a_lock_opens_to_the_deeds_that_its_prose_invites(lock, at_key, at_door):
    table, link = with_lock(lock)
    table.set(items={"torch": 1}, abilities={}).do("light torch")
    table.set(room=link.near.id).send(f"go {link.way}")
    assert table.state.room == link.near.id
    table.set(room=link.key.id).do(*at_key)
    table.set(room=link.near.id).do(*at_door, f"go {link.way}")
    assert table.state.room == link.far.id
