"""Counting what a container holds, and what a gift, a curse and an unlisted verb answer to."""

import pytest

from format.test_modules import LOFT, ROOM, RULES, findings, verdict, walk
from rushlight.workshop.playtest.exploring import Explorer
from rushlight.workshop.playtest.runs import Brief, play_run
from tabletop import Table, world

BAGS = 'items = ["bag", "bag", "bag"]\n'
BAG = "[items.bag]\nslots = 0\n"
WON = LOFT + 'enter = { end = "won" }\n'


def lift(test, triggers=""):
    cradle = f"features.cradle = {{ holds = true{triggers} }}\n"
    return ROOM + BAGS + cradle + f'exits.up = {{ to = "loft", when = "{test}" }}\n' + WON + BAG


@RULES
def test_what_is_stowed_can_be_counted_and_is_heard_once_it_is_in(rules):
    table = Table(lift("true", """, on.stow = { say = "Now {count_stowed('bag')}." }"""), rules)
    table.do("take 3 bags")
    assert "in the cradle.\nNow 1." in table.do("put bag in cradle")
    assert "Now 2." in table.do("put bag in cradle")
    assert "Now" not in table.do("drop bag")


@pytest.mark.parametrize(("least", "winnable"), [(3, True), (4, False)])
def test_prove_counts_them(least, winnable):
    assert verdict(lift(f"count_stowed('bag') >= {least}")) == (winnable, 0, True)


@pytest.mark.parametrize(("least", "winnable"), [(3, True), (4, False)])
def test_prove_follows_a_tally_of_the_amount_put_in_and_taken_out(least, winnable):
    tally = ', on.stow = { when = "using(\'bag\')", add = "n", by = "amount" }'
    tally += ', on.take = { when = "using(\'bag\')", add = "n", by = "0 - amount" }'
    assert verdict(lift(f"n >= {least}", tally)) == (winnable, 0, True)


def test_but_not_one_that_depends_on_how_many_go_at_once():
    tally = ', on.take = { add = "n", by = "amount * amount" }'
    assert verdict(lift("n == 9", tally))[0] is None


def test_check_knows_when_nothing_could_hold_them():
    text = lift("count_stowed('bag') > 1").replace("holds = true", 'text = "Wicker."')
    assert "can never hold" in str(findings(text))


def test_showing_a_thing_never_gives_it_away():
    pip = 'people = ["pip"]\n[people.pip]\ntakes.bag = { by = "give", text = "Mine." }\n'
    table = Table(ROOM + BAGS + pip + BAG)
    table.do("take bag")
    table.send("show bag to pip")
    assert table.state.items["bag"] == 1


@pytest.mark.parametrize("line", ["remove bag", "pull off the bag", "take the bag off"])
def test_what_cannot_be_dropped_cannot_be_taken_off(line):
    table = Table(ROOM + BAGS + BAG + 'on.drop = { refuse = "It clings." }')
    table.do("take bag")
    assert table.refuse(line) == "It clings."


@pytest.mark.parametrize(
    ("line", "times"),
    [("whistle loudly", 1), ("whistle a tune", 1), ("don't whistle", 0), ("whistle at bag", 0)],
)
def test_an_unlisted_verb_may_come_with_a_manner(line, times):
    table = Table(ROOM + BAGS + 'actions.whistle = { listed = false, do = { add = "n" } }\n' + BAG)
    table.send(line)
    assert table.state.vars.get("n", 0) == times


def test_a_walkthrough_can_let_time_pass():
    text = ROOM + '[clocks.dawn]\nevery = 60\nfull = { end = "won" }\n'
    assert walk(text, "! pass 180\n? clock('dawn') == 3\n! pass 600\n= won") is None


def test_the_explorer_does_not_keep_at_a_light_that_is_refused():
    text = ROOM + 'exits.up = "loft"\non.light = { refuse = "No." }\n[rooms.loft]\n'
    assert play_run(world(text + 'enter = { end = "won" }'), Explorer(), Brief(), 1).won
