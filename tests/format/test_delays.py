"""The `after` effect."""

import pytest

from content.samples import only, read
from format.test_modules import LOFT, ROOM, RULES, findings, verdict
from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from tabletop import Table

UP = 'exits.up = "loft"\n'


def ring(minutes, then='{ set = "n", to = "minute" }'):
    return f"actions.ring.do = {{ after = {minutes}, then = {then} }}\n"


@RULES
@pytest.mark.parametrize("resumed", [False, True])
def test_it_runs_once_the_minutes_have_passed_wherever_the_hero_is(rules, resumed):
    table = Table(ROOM + UP + ring(30) + LOFT, rules, resumed=resumed)
    table.do("wait", "ring", "up", *["wait"] * 12)
    assert table.state.vars["n"] == 6 + 30


@pytest.mark.parametrize(("minutes", "at"), [(1, 6), (6, 6), (7, 12), (720, 720)])
def test_it_is_counted_in_whole_rounds(minutes, at):
    table = Table(ROOM + ring(minutes))
    table.do("ring", *["wait"] * 125)
    assert table.state.vars["n"] == at


def test_it_is_not_hurried_while_it_waits_and_can_be_started_again():
    table = Table(ROOM + ring(18, '{ add = "n" }'))
    table.do("ring", "ring")
    assert table.state.vars.get("n", 0) == 0
    table.do("wait", "wait", "wait")
    assert table.state.vars["n"] == 1
    table.do("ring", "wait", "wait")
    assert table.state.vars["n"] == 2


def test_it_can_start_itself_again():
    again = '[{ add = "n" }, { after = 12, then = { add = "n", by = 10 } }]'
    table = Table(ROOM + ring(12, again))
    table.do("ring", *["wait"] * 6)
    assert table.state.vars["n"] == 11


def test_the_player_sees_no_clock_and_check_has_nothing_to_say():
    text = ROOM + ring(30) + 'actions.win = { when = "n > 0", do = { end = "won" } }\n'
    table = Table(text)
    assert "delay" not in table.do("ring")
    assert not table.game.frame.status.clocks
    assert findings(text) == []


def test_a_fault_within_it_is_reported_once():
    text = ROOM + ring(30, '{ end = "won", when = "here(\'ann\')" }') + "[people.ann]\n"
    assert sum("can never hold" in each.message for each in findings(text)) == 1


def test_there_is_nothing_left_to_refuse_by_then():
    text = ROOM + ring(30, '{ refuse = "No." }')
    assert only(read(text).findings).message == "There is no command here to refuse."


def test_a_library_and_an_adventure_may_each_have_one_in_the_same_place():
    def bell(by):
        return f"use = {{ after = 6, then = {{ ivory = {by} }} }}\nkept = true\n"

    own = '[items.bell]\nlike = "bell"\nadds_to = "use"\n' + bell(100)
    texts = {
        "a.toml": ROOM.replace("format = 2", 'format = 2\nuses = "lib"') + 'items = "bell"\n' + own,
        "lib/lib.toml": '[library]\nformat = 2\nid = "lib"\n[items.bell]\n' + bell(1000),
    }
    assert len(read_adventure(Files(texts)).sound().clocks) == 2


def test_prove_waits_for_it():
    win = 'actions.win = { when = "n > 0", do = { end = "won" } }\n'
    assert verdict(ROOM + ring(30, '{ set = "n", to = 1 }') + win) == (True, 0, True)


def test_prove_finds_a_fuse_that_shuts_the_only_way():
    loft = LOFT + 'actions.win.do = { end = "won" }\n'
    winnable, dead_ends, _ = verdict(ROOM + UP + ring(12, '{ lock = "start.up" }') + loft)
    assert winnable and dead_ends
