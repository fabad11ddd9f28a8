import pytest

from heroes import ROOM, veteran
from rushlight.language.completion import complete

HOUSE = """
[vars]
raised = false
[areas.house]
lit = true
safe = true

[rooms.start]
area = "house"
text = [{ when = "visits > 1", text = "The hall again." }, "A hall."]
details = [{ when = "raised", text = "The bridge is up." }]
items = ["key"]
hidden_items = ["salt"]
people = ["nan"]
exits.north = { to = "vault", key = "key" }
exits.west = { to = "priest-hole", hidden = true }
exits.down = { to = "priest-hole", one_way = true }
exits.east = { to = "yard", when = "not raised", blocked = "The bridge is raised.", trap = "dart" }
[rooms.start.features.chest]
items = ["rope"]
trap = "dart"
[rooms.start.features.safe]
key = "key"
opened = [{ ivory = 5 }]
[rooms.start.actions.raise]
say = ["raise bridge", "take key"]
once = true
do = [{ set = "raised" }]
[rooms.start.actions.gamble]
do = [{ roll = "luck" }]
[rooms.start.actions.abseil]
when = "tagged('rope') and raised"
do = [{ move = "yard" }]

[rooms.vault]
area = "house"
[rooms.priest-hole]
area = "house"
[rooms.yard]
area = "house"

[items.key]
name = "iron key"
[items.pearl]
value = 9
[traps.dart]
sign = "A pinhole."
threats = [{ text = "A dart hits", harm = "knife" }]
[tables.luck]
dice = "2d6"
rows = [{ roll = "6-", text = "Nothing." }, { roll = "7+", do = [{ give = "pearl" }] }]
[people.nan]
name = "Nan"
sells = { torch = 2, antidote = 3 }
stock = { antidote = 1 }
buys = true
[people.nan.topics.bridge]
when = "raised"
once = true
text = "Leave it up."
do = [{ reveal = "start.west" }]
"""


@pytest.fixture
def table(sit):
    return veteran(sit(HOUSE), ivory=6)


def test_a_key_opens_the_passage_is_kept_and_it_stays_open(table):
    assert "locked" in table.refuse("north")
    assert "go north" not in table.commands
    table.do("take iron key", "north", "drop key", "south", "north")
    assert table.status.room == "vault"


def test_nothing_reveals_a_hidden_exit_until_it_is_found(table):
    assert table.refuse("west").replace("west", "south") == table.refuse("south")
    shown = table.do("look", "map") + str(table.commands) + str(complete(table.crawl, "go ", []))
    assert "west" not in shown
    table.do("search", "west")
    assert table.status.room == "priest-hole"


def test_a_one_way_exit_has_no_way_back_and_a_secret_door_shows_from_behind(table):
    table.do("down")
    table.refuse("up")
    table.do("east")
    assert "go west" in table.commands


def test_a_search_finds_items_and_traps_which_are_then_avoided(table):
    assert "A pinhole." in table.do("search")
    table.do("take salt", "open chest", "take rope", "east")
    assert (table.phase, table.stat("stamina")) == ("crawl", 16)


def test_a_trap_springs_once(table):
    table.dice(threat=1, harm=2).do("east", "roll", "accept", "west", "east")
    assert (table.phase, table.stat("stamina")) == ("crawl", 14)


def test_a_trapped_chest_gives_up_its_contents_after_the_trap(table):
    assert "Inside" not in table.do("open chest")
    assert "Inside: a coil of rope" in table.do("roll")


def test_a_locked_container_needs_its_key(table):
    table.refuse("open safe")
    table.do("take iron key", "open safe")
    assert table.state.ivory == 11
    assert "open already" in table.refuse("open safe")


def test_a_phrase_wins_over_a_verb_only_while_it_is_on_offer(table):
    table.do("take key")
    assert "key" not in table.status.items
    assert table.refuse("east") == "The bridge is raised."
    table.do("take key")
    assert "key" in table.status.items


def test_descriptions_vary_with_state_and_visit(table):
    assert "A hall." in table.do("look")
    assert "The hall again. The bridge is up." in table.do("raise bridge", "down", "east")


def test_a_random_table(table):
    assert "Nothing." in table.dice(table=[3, 3]).do("gamble")
    table.dice(table=[3, 4]).do("gamble")
    assert "pearl" in table.status.items


def test_topics_have_conditions_and_effects_and_take_no_time(table):
    table.do("talk to nan")
    assert (table.phase, "ask about bridge" in table.commands) == ("talking", False)
    assert "Leave it up." in table.do("raise bridge", "talk", "ask nan about the bridge")
    table.do("")
    assert (table.phase, table.status.round, "go west" in table.commands) == ("crawl", 1, True)


def test_a_shop(table):
    table.set(items={"pearl": 1}).do("buy antidote", "buy torch", "sell pearl")
    assert (table.state.ivory, table.status.items) == (10, ("antidote", "torch"))
    table.refuse("buy antidote")


def test_supply_becomes_any_common_item_and_is_offered_where_one_would_help(table):
    table.set(items={"supply": 1})
    assert "cheap and common" in table.refuse("unpack grappling hook")
    assert "unpack rope" not in table.commands
    table.do("raise bridge")
    assert "unpack rope" in table.commands
    table.do("unpack rope", "abseil")
    assert (table.status.items, table.status.room) == (("rope",), "yard")


def test_a_thirteenth_slot_is_encumbering(table):
    table.set(items={"heavy-armour": 1, "bow": 1, "provision": 7, "supply": 5, "chalk": 9})
    assert "12 of 12" in table.do("inventory")
    table.do("take iron key")
    assert table.status.conditions == ("Encumbered",)
    table.do("drop provision")
    assert table.status.conditions == ()


@pytest.mark.parametrize(
    "loop",
    [
        '[rooms.a]\nenter = [{ move = "b" }]\n[rooms.b]\nenter = [{ move = "a" }]',
        '[rooms.a]\nenter = [{ roll = "t" }]\n[tables.t]\nrows = [{ do = [{ roll = "t" }] }]',
        '[rooms.a]\nenter = [{ tick = "c" }]\n[clocks.c]\nsegments = 1\n'
        'repeats = true\nfull = [{ tick = "c" }]',
        '[rooms.a]\nenter = [{ spring = "t" }]\n[traps.t]\nrepeats = true\ndo = [{ spring = "t" }]',
    ],
)
def test_a_loop_of_effects_is_undone_and_named(sit, loop):
    table = sit(f'{ROOM}exits.north = "a"\n{loop}')
    error = table.refuse("north")
    assert "10,000" in error
    assert "test.toml:" in error
    table.do("wait")


def test_a_long_chain_of_effects_that_ends_is_no_loop(sit):
    counting = 'rows = [{ do = [{ add = "n" }, { roll = "t", when = "n < 2000" }] }]'
    table = sit(
        f'[vars]\nn = 0\n{ROOM}[actions.count]\ndo = [{{ roll = "t" }}]\n[tables.t]\n{counting}'
    )
    table.do("count")
    assert table.state.vars["n"] == 2000
