"""Effects that run once, a door that no search finds, and an enemy called from elsewhere."""

import pytest

from content.samples import only, read
from format.test_modules import LOFT, ROOM, RULES, findings, verdict
from tabletop import Table

UP = 'exits.up = "loft"\n'
DOOR = 'exits.up = { to = "loft", hidden = true, searchable = false }\n'
KNOCK = 'actions.rap.do = { reveal = "start.up" }\n'
HAG = '[enemies.hag]\nstamina = 60\npeaceful = "true"\n'


def win(test):
    return f'actions.win = {{ when = "{test}", do = {{ end = "won" }} }}\n'


# Once


@RULES
def test_each_once_runs_the_first_time_that_its_test_holds(rules):
    first = '{ once = true, then = { add = "n" } }'
    later = '{ when = "visits > 1", once = true, then = { add = "n", by = 10 } }'
    table, counts = Table(ROOM + UP + LOFT + f"on.enter = [{first}, {later}]", rules), []
    for _ in range(3):
        table.do("up", "down")
        counts.append(table.state.vars["n"])
    assert counts == [1, 11, 11]


def test_once_beside_another_effect_is_shown_how_to_wrap_it():
    text = ROOM + 'on.round = { add = "n", once = true }'
    assert "{ once = true, then = [...] }" in only(read(text).findings).hint


def test_once_is_never_false():
    text = ROOM + 'on.round = { once = false, then = { add = "n" } }'
    assert "can only be true" in only(read(text).findings).message


@pytest.mark.parametrize(("test", "winnable"), [("n == 1", True), ("n == 2", False)])
def test_prove_runs_it_only_once(test, winnable):
    loft = LOFT + 'on.enter = { once = true, then = { add = "n" } }'
    assert verdict(ROOM + UP + win(test) + loft) == (winnable, 0, True)


def test_prove_sees_that_the_one_time_can_be_wasted():
    pull = """actions.pull.do = { once = true, then = { when = "has('mirror')", add = "n" } }\n"""
    assert verdict(ROOM + 'items = ["mirror"]\n' + pull + win("n == 1")) == (True, 1, True)


# A door that no search finds


@RULES
def test_only_a_reveal_finds_an_exit_that_is_not_searchable(rules):
    table = Table(ROOM + DOOR + KNOCK + "actions.peer.do = { uncover = true }\n" + LOFT, rules)
    assert "nothing hidden" in table.do("search")
    assert "Nothing is hidden" in table.do("peer")
    table.refuse("up")
    table.do("rap", "up")
    assert table.state.room == "loft"


def test_check_and_prove_know_that_it_needs_revealing():
    loft = LOFT + win("true")
    assert verdict(ROOM + DOOR + KNOCK + loft) == (True, 0, True)
    assert verdict(ROOM + DOOR + loft) == (False, 0, True)
    assert "nothing reveals the exit start.up" in str(findings(ROOM + DOOR + loft))
    assert "'loft' is unreachable" not in str(findings(ROOM + DOOR + KNOCK + loft))


def test_an_exit_in_plain_sight_cannot_be_kept_from_a_search():
    text = ROOM + DOOR.replace("hidden = true, ", "") + LOFT
    assert only(read(text).findings).hint == "Add hidden = true."


# Summoning


@RULES
def test_a_summoned_enemy_is_the_same_one(rules):
    room = 'enemies = ["hag"]\nactions.shoo.do = { summon = "hag", room = "loft" }\n'
    table = Table(ROOM + UP + room + 'actions.ring.do = { summon = "hag" }\n' + LOFT + HAG, rules)
    assert "The hag goes up." in table.do("shoo")
    assert (len(table.state.foes["start"]), len(table.state.foes["loft"])) == (0, 1)
    assert "arrives from above" in table.do("ring")
    assert "arrives" not in table.do("ring")
    assert (len(table.state.foes["start"]), len(table.state.foes["loft"])) == (1, 0)


@RULES
def test_it_keeps_its_wounds_and_leaves_the_fight(rules):
    slap = 'actions.slap.do = [{ anger = "hag" }, { strike = "axe" }, '
    slap += '{ summon = "hag", room = "loft" }]\n'
    table = Table(ROOM + UP + 'enemies = ["hag"]\n' + slap + LOFT + HAG, rules)
    table.do("slap")
    assert only(table.state.foes["loft"]).stamina < 60
    assert table.state.stance == ""


@pytest.mark.parametrize(("slain", "winnable"), [(1, True), (2, False)])
def test_prove_calls_an_enemy_out_of_a_sealed_room_and_makes_no_copy(slain, winnable):
    room = 'actions.ring.do = { summon = "hag" }\n' + win(f"slain('hag') == {slain}")
    sealed = '[rooms.cell]\nenemies = ["hag"]\n[enemies.hag]\nstamina = 2\n'
    assert verdict(ROOM + room + sealed)[0] is winnable
