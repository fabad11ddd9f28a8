"""Two hands: what counts, what the player chooses, and where the light goes."""

import pytest

from rushlight.game.items import gear
from rushlight.game.kernel.state import Foe
from tabletop import Table

LAIR = """
[enemies.brute]
stamina = 200
damage = "unarmed"
mood = "noticed"
[rooms.start]
exits.north = "lair"
[rooms.lair]
enemies = ["brute"]
"""
RULES = pytest.mark.parametrize("rules", ["core", "blades", "d20"])


def armed(rules, *items, lit=True):
    table = Table(LAIR if lit else LAIR.replace("[rooms.lair]", "[rooms.lair]\nlit = true"), rules)
    table.set(items=dict.fromkeys(("torch", *items), 1), skills={}, abilities={})
    table.do(*(["light torch"] if lit else []))
    return table


def attack(table, line="attack"):
    table.do(line)
    while table.phase != "fight":
        table.do("")


@RULES
def test_a_shield_does_not_count_beside_a_greatsword(rules):
    table = armed(rules, "great-weapon", "shield", "knife", lit=False)
    assert table.status.hands == ("greatsword",) and not gear.has_shield(table.crawl)
    table.do("hold shield", "north")
    assert gear.has_shield(table.crawl)
    attack(table)
    assert set(table.status.hands) == {"knife", "shield"}
    attack(table, "attack brute with greatsword")
    assert not gear.has_shield(table.crawl)


@RULES
def test_a_torch_takes_the_shield_hand_until_it_is_set_down(rules):
    table = armed(rules, "sword", "shield")
    table.do("north")
    assert table.status.hands == ("torch", "sword")
    table.do("set down torch")
    assert table.status.hands == ("sword", "shield") and not table.status.dark


@RULES
def test_a_greatsword_sets_the_light_down_and_it_is_picked_up_afterwards(rules):
    table = armed(rules, "great-weapon")
    table.do("north")
    attack(table)
    assert table.status.hands == ("greatsword",) and "torch" not in table.status.items
    table.set(foes={"lair": (Foe("brute", 1, 1),)}).do("attack")
    while table.phase != "crawl":
        table.do("")
    assert table.status.hands == ("torch",)


@RULES
def test_holding_the_torch_keeps_it_in_hand(rules):
    table = armed(rules, "great-weapon", "knife")
    table.do("hold torch", "north")
    attack(table)
    assert table.status.hands[0] == "torch" and not table.state.set_down


def test_a_light_on_the_ground_is_left_behind_by_flight():
    table = armed("core", "great-weapon")
    table.do("north")
    attack(table)
    table.do("south")
    while table.phase in ("assigning", "resisting"):
        table.do("")
    assert table.status.room == "start" and table.status.dark


@pytest.mark.parametrize(("die", "dark"), [(2, True), (3, False)])
def test_a_blow_may_put_out_a_torch_on_the_ground(die, dark):
    table = armed("core", "great-weapon").set(stats={"luck": 0})
    table.do("north")
    table.dice(threat=[1], kicked_light=die).do("attack")
    assert table.status.dark is dark


@RULES
def test_a_companion_or_a_hireling_frees_the_hand(rules):
    table = armed(rules, "sword", "shield").set(party=("bram",))
    table.crawl.rules.heroes.enlist(table.crawl, table.crawl.world.companions["bram"])
    table.do("bram, hold the torch")
    assert table.status.hands == ("sword", "shield")
    table.set(party=("porter",), bearer="").do("wait")
    assert table.status.hands == ("sword", "shield") and not table.status.dark


def test_oil_gives_no_more_light_than_a_torch():
    table = Table(LAIR).set(items={"lantern": 1, "oil": 1})
    table.do("light lantern")
    assert table.status.light == 60
