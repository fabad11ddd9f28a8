"""Sweeping a floor, asking about another room, meeting people, and a room that floods."""

import pytest

from content.samples import only, read
from format.test_modules import LOFT, ROOM, RULES, START, findings, verdict, walk
from rushlight.workshop.prove import prove
from tabletop import HEADER, Table, world

WIN = """actions.win = { when = "has('mirror')", do = [{ end = "won" }] }\n"""
BIN = "features.bin.holds = true\n"
FLOOD = """[clocks.flood]
segments = 3
every = 6
when = "at('sump')"
repeats = true
full = [{ sweep = "drain" }, { move = "start" }]
[rooms.sump]
lit = true
safe = true
exits.up = "start"
on.leave = [{ reset = "flood" }]
[rooms.drain]
lit = true
safe = true
"""
HOB = """[people.hob]
route = ["loft", "start"]
every = 18
on.meet = [{ add = "n" }, { say = "Hob touches his cap." }]
topics.come.do = [{ follow = "hob" }]
"""


# Sweeping


@RULES
def test_all_that_lies_loose_is_swept_and_what_is_in_something_stays(rules):
    room = 'items = ["mirror", "rope", "rope"]\nactions.flush.do = { sweep = "loft" }\n'
    story = "> take mirror\n> put mirror in bin\n> flush\n? stowed('mirror') and not lies('rope')\n"
    story += "> up\n> take all\n? count('rope') == 2 and not has('mirror')"
    assert walk(ROOM + room + BIN + 'exits.up = "loft"\n' + LOFT, story, rules) is None


def test_a_burning_torch_is_swept_with_its_flame():
    room = 'actions.flush.do = { sweep = "cave" }\nexits.down = "cave"\n[rooms.cave]\nsafe = true'
    table = Table(ROOM + room)
    table.do("light torch", "drop torch", "flush", "down")
    assert not table.status.dark


def test_what_is_swept_to_the_hero_is_told():
    room = 'actions.flush.do = { sweep = "start", room = "loft" }\n' + LOFT + 'items = ["rope"]'
    assert "You see" in Table(ROOM + room).do("flush")


@pytest.mark.parametrize(("drain", "dead_ends"), [('exits.west = "start"', 0), ("", 1)])
def test_prove_finds_a_thing_that_can_be_swept_out_of_reach(drain, dead_ends):
    proof = prove(world(ROOM + WIN + 'items = ["mirror"]\n' + FLOOD + drain))
    assert (proof.winnable, proof.exhaustive) == (True, True)
    assert min(1, len(proof.dead_ends)) == dead_ends


def test_a_flood_costs_a_proof_little_however_much_it_could_sweep():
    ids = [f"gem-{n}" for n in range(8)]
    every = " and ".join(f"has('{id}')" for id in ids)
    toml = ROOM + WIN.replace("has('mirror')", every) + f"items = {ids}\n" + FLOOD
    toml += 'exits.west = "start"\n' + "".join(f"[items.{id}]\nslots = 0\n" for id in ids)
    assert verdict(toml) == (True, 0, True)


@RULES
def test_an_emptied_flood_leaves_the_status_bar_with_the_hero(rules):
    table = Table(ROOM + FLOOD, rules)
    table.do("down")
    assert table.status.clocks
    table.do("up")
    assert not table.status.clocks


# Asking about another room


@RULES
def test_a_test_can_ask_what_is_in_another_room(rules):
    toml = ROOM + BIN + 'items = ["mirror", "rope"]\nexits.up = "loft"\n' + LOFT
    toml += '[rooms.den]\nenemies = ["wolf"]'
    story = "> take mirror\n> put mirror in bin\n> up\n"
    story += "? stowed('mirror.start') and lies('rope.start') and present('wolf.den')\n"
    story += "? not (stowed('mirror') or lies('mirror.start') or present('wolf.start'))"
    assert walk(toml, story, rules) is None


def test_prove_leaves_a_thing_where_another_room_asks_for_it():
    win = WIN.replace("has('mirror')", "stowed('mirror.start')")
    toml = ROOM + BIN + 'items = ["mirror"]\nexits.up = { to = "loft", one_way = true }\n'
    assert verdict(toml + LOFT + win) == (True, 1, True)


@pytest.mark.parametrize(
    ("start", "test", "message"),
    [
        (START, "lies('rope.attic')", "attic"),
        (START, "stowed('rope.start')", "can never hold"),
        (HEADER, "present('wolf.start')", "needs format 2"),
    ],
)
def test_check_finds_a_room_that_cannot_answer(start, test, message):
    toml = f'{start}[rooms.start]\nactions.ask.when = "{test}"\n'
    assert any(message in each.message for each in findings(toml))


# Meeting


@RULES
def test_a_person_is_met_whichever_of_the_two_walks_in(rules):
    table = Table(ROOM + 'exits.up = "loft"\n' + LOFT + HOB, rules)
    assert "touches his cap" in table.do("up")
    assert "touches his cap" not in table.do("down")
    assert "touches his cap" in table.do("wait")
    table.do("talk to hob", "ask about come", "up", "down")
    assert table.state.vars["n"] == 2


@pytest.mark.parametrize("minutes", [2, 18])
def test_nobody_is_met_in_the_room_that_is_being_left(minutes):
    room = f'exits.east = {{ to = "yard", minutes = {minutes} }}\n[rooms.yard]\nsafe = true\n'
    table = Table(ROOM + room + LOFT + HOB.replace("18", str(minutes)))
    assert "Hob" not in table.do("east")
    assert table.state.vars.get("n", 0) == 0


@pytest.mark.parametrize(("format", "minutes", "ticks"), [(2, 6, 1), (2, 12, 0), (1, 6, 0)])
def test_a_step_of_stated_minutes_is_spent_in_the_room_beyond(format, minutes, ticks):
    table = Table(
        f'[adventure]\nformat = {format}\nid = "test"\nstart = "start"\n'
        f'[rooms.start]\nsafe = true\nexits.down = {{ to = "sump", minutes = {minutes} }}\n'
        "[rooms.sump]\nsafe = true\n[clocks.flood]\nevery = 6\nwhen = \"at('sump')\""
    )
    table.do("down")
    assert table.state.clocks.get("flood", 0) == ticks


def test_prove_counts_the_step_into_a_flood():
    flood = FLOOD.replace('exits.up = "start"', 'exits.up = { to = "start", minutes = 6 }')
    win = 'on.enter = { when = "clock(\'flood\') == 1", end = "won" }\n[rooms.drain]'
    assert verdict(ROOM + flood.replace("[rooms.drain]", win))[0] is False
    win = win.replace("on.enter", "on.round")
    assert prove(world(ROOM + flood.replace("[rooms.drain]", win))).run.lines == ("go down",)


def test_only_a_person_can_be_met():
    assert "It is for people" in only(read(ROOM + 'on.meet = { add = "n" }').findings).hint


def test_prove_waits_to_be_met():
    toml = ROOM + WIN.replace("has('mirror')", "n > 1") + LOFT + HOB
    assert verdict(toml.replace("topics.come", "#")) == (True, 0, True)
    assert verdict(toml) == (True, 1, True)


# Doors, fights and lights


def test_a_way_that_is_locked_on_leaving_stays_locked_behind_the_hero():
    table = Table(ROOM + 'exits.up = "loft"\non.leave = { lock = "start.up" }\n' + LOFT)
    assert "unlock" not in table.do("up")
    assert "locked" in table.refuse("down")


@RULES
def test_a_fight_that_an_action_starts_with_a_blow_starts_once(rules):
    room = 'enemies = ["hag"]\nactions.slap.do = [{ anger = "hag" }, { strike = "unarmed" }]\n'
    hag = '[enemies.hag]\nstamina = 60\npeaceful = "true"\non.fight_start = { add = "n" }'
    table = Table(ROOM + room + hag, rules)
    table.do("slap")
    assert (table.state.stance, table.state.vars["n"]) == ("fighting", 1)


def test_a_thing_is_put_in_what_holds_and_on_anything_else():
    toml = ROOM + BIN + 'features.bin.takes.knife = "Clang."\nfeatures.slab.takes.knife = "Clink."'
    labels = [choice.label for choice in Table(toml).frame.choices]
    assert {"Put the knife in the bin", "Put the knife on the slab"} <= set(labels)


STORE = '[rooms.store]\nsafe = true\nitems = ["mirror"]\non.light = { refuse = "No sparks." }\n'
DRAUGHT = 'exits.north = { to = "store", do = { douse = true } }\n'


@RULES
def test_prove_brings_a_light_to_where_none_can_be_made(rules):
    proof = prove(world(ROOM + WIN + 'exits.north = "store"\n' + STORE, rules))
    assert (proof.winnable, proof.exhaustive) == (True, True)


def test_prove_names_the_refusal_that_stops_its_route():
    proof = prove(world(ROOM + WIN + DRAUGHT + STORE))
    assert proof.winnable is None
    assert 'The game said: "No sparks."' in proof.why[1]


def test_prove_goes_round_such_a_step_and_vouches_for_no_more():
    home = 'actions.home.do = { end = "home" }\n'
    lesser = "[endings.home]\nwin = true\nlesser = true"
    proof = prove(world(ROOM + WIN + home + DRAUGHT + STORE + lesser))
    assert (proof.winnable, proof.exhaustive, proof.run.lines) == (True, False, ("home",))
    assert "No sparks." in proof.why[0]
    assert "may leave the hero with no light" in proof.why[1]
