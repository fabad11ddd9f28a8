"""Two objects, lists, pronouns, and the standard verbs."""

from pathlib import Path

import pytest

from heroes import ROOM, veteran
from rushlight.game.aids import gestures
from rushlight.language.grammar import grammar

LUMBER = (Path(__file__).parents[1] / "samples" / "lumber-room.toml").read_text(encoding="utf-8")
FLOOR = {"rope", "salt", "chalk", "mortar", "ink", "boots", "crown", "brass-key"}


@pytest.fixture
def room(sit):
    return veteran(sit(LUMBER), items={})


def held(table):
    return set(table.state.items)


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("take all but rope and salt", FLOOR - {"rope", "salt"}),
        ("get everything except the rope, salt, and chalk", FLOOR - {"rope", "salt", "chalk"}),
        ("take all apart from mortar and pestle and ink", FLOOR - {"mortar", "ink"}),
        ("take mortar and pestle and salt", {"mortar", "salt"}),
        ("take salt, mortar and pestle, rope", {"salt", "mortar", "rope"}),
        ("take the rope, not the salt", {"rope"}),
        ("I'll pick the rope & the salt up, please", {"rope", "salt"}),
        ("take mirror from chest", {"mirror"}),
        ("open chest and take all from it", {"mirror", "spikes"}),
        ("take rope and salt; drop them; take chalk", {"chalk"}),
        ("x rope. take it. take salt. put it down", {"rope"}),
        ("tkae the slat", {"salt"}),
        ("wear boots", {"boots"}),
    ],
)
def test_what_a_line_takes(room, line, taken):
    room.do(line)
    assert held(room) == taken


@pytest.mark.parametrize(
    "line",
    [
        "take rope and banana",
        "take all but banana",
        "take rope; frobnicate",
        "take rope then take banana",
        "take 3 inks",
        "take iron key",
        "buy 3 antidotes",
    ],
)
def test_a_line_is_understood_whole_before_any_of_it_is_done(room, line):
    room.refuse(line)


def test_counts(room):
    assert "only 2" in room.refuse("buy three antidotes")
    room.do("buy 2 antidotes from ida", "take both inks")
    assert dict(room.state.items) == {"antidote": 2, "ink": 2}


def test_what_is_put_in_a_chest_is_what_comes_out(room):
    room.do(
        "take rope", "open chest", "take all from chest", "put the mirror and rope into the chest"
    )
    assert held(room) == {"spikes"}
    room.refuse("take salt from chest")
    room.do("take everything out of the chest")
    assert held(room) == {"spikes", "mirror", "rope"}


def test_it_is_what_was_last_named_and_never_some_other_thing(room):
    room.do("take all but rope", "x chest")
    room.refuse("take it")
    room.refuse("n")
    assert "locked" in room.refuse("open it")
    room.do("x lever", "yank it", "use the iron key on the door", "n")
    assert room.frame.ending


def test_again_repeats_a_look(room):
    room.do("s", "look", "g")
    assert room.game.turn.commands == (("look",),)


def test_rooms_of_one_name_are_told_apart(room):
    room.do("s", "w", "e", "n")
    assert "south of Lumber Room" in room.refuse("go to tunnel")
    assert not any("-tunnel" in command for command in room.commands)
    room.do("west")
    assert room.status.room == "west-tunnel"


def test_a_question_about_one_entry_keeps_the_rest_of_the_list(room):
    room.do("pull lever", "drop iron key")
    room.refuse("take key and salt")
    room.do("the brass one")
    assert held(room) == {"brass-key", "salt"}


def test_every_standard_verb_has_an_answer_that_costs_nothing(room):
    lines = {p.verb: p for found in grammar().patterns.values() for p in found if p.gesture}
    assert set(lines) <= set(gestures.answers())
    room.do("take rope")
    before = room.state.snapshot()
    for verb in lines:
        for thing in ("chest", "rope", "ida", "me", "shelves", "iron door"):
            if verb not in ("save", "restart", "yes"):
                frame = room.game.replay([_gesture(room, verb, thing)])
                assert frame.lines, (verb, thing, frame.error)
    assert room.state.snapshot() | {"it": ""} == before | {"it": ""}


def _gesture(table, verb, thing):
    ids = {
        "chest": "feature:chest",
        "rope": "item:rope",
        "ida": "person:ida",
        "me": "companion:hero",
        "shelves": "prose:shelves",
        "iron door": "way:north",
    }
    return ("gesture", verb, ids[thing] if "thing" in gestures.answers()[verb] else "")


@pytest.mark.parametrize(
    "line",
    [
        *("look chest", "look inside the chest", "look north", "listen", "peek south", "smell"),
        *("touch lever", "push lever", "close chest", "sit", "burn the shelves", "x shelves"),
        *("what can I do?", "journal", "quests", "recap", "score", "restart", "which way is out?"),
    ],
)
def test_these_are_answered_and_take_no_turn(room, line):
    room.do(line)
    assert room.frame.lines
    assert (room.status.round, held(room)) == (0, set())


def test_a_yes_or_no_question_goes_to_the_oracle(room):
    room.do("is it raining?")
    assert room.game.turn.commands == (("ask", "is it raining?"),)


LAIRS = f"""
{ROOM}
exits.north = "den"
exits.east = "lair"
exits.west = "empty"
exits.down = {{ to = "den", hidden = true, one_way = true }}
[rooms.den]
lit = true
enemies = ["wolf", "wolf"]
[rooms.lair]
lit = true
enemies = ["wolf"]
mood = "ambush"
[rooms.empty]
"""


def test_looking_and_listening_warn_of_what_waits_but_keep_secrets(sit):
    table = sit(LAIRS)
    assert "2 wolves" in table.do("look north")
    assert "moving" in table.do("listen to the north")
    assert "wolf" not in table.do("peek east")
    assert table.do("listen east") != table.do("listen west").replace("west", "east")
    assert table.refuse("listen down") == table.refuse("listen up").replace("up", "down")
    assert table.status.round == 0


BELL = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
lit = true
safe = true
scenery.rope = { text = "Frayed.", verbs.tug = { do = [{ ivory = 1 }] } }
scenery.font = { text = "Dry.", verbs.bless = { do = [{ ivory = 10 }] } }
"""


@pytest.mark.parametrize(
    ("line", "gain"), [("pull on the rope", 1), ("x font. bless it", 10), ("push rope", 0)]
)
def test_a_writers_meaning_answers_every_word_for_its_verb(sit, line, gain):
    table = veteran(sit(BELL), items={}, ivory=0)
    table.do(line)
    assert table.state.ivory == gain


WEIR = """
[adventure]
format = 2
id = "test"
start = "start"
begin = [{ give = "key" }, { give = "loaf" }]
[rooms.start]
lit = true
safe = true
text = "Odo has left his bell on a nail."
exits = { up = { to = "loft", key = "key" }, east = { to = "loft", key = "key" }, down = "pool" }
[rooms.loft]
people = "odo"
[rooms.pool]
lit = true
enemies = "eel"
[people.odo]
[items.key]
[items.loaf]
name = "stale loaf"
aliases = "bread"
[enemies.eel]
name = "mother of eels"
mood = "noticed"
takes.loaf = { by = ["throw", "give"], do = { escape = true } }
"""


def test_up_after_open_is_the_way_where_one_is_locked(sit):
    table = sit(WEIR)
    table.do("open up")
    assert table.game.turn.commands == (("open", "way:up"),)


def test_someone_whom_only_the_prose_names_is_not_here(sit):
    assert sit(WEIR).refuse("talk to odo") == "Odo is not here."


def test_two_readings_that_come_to_one_deed_are_not_asked_about(sit):
    table = sit(WEIR)
    table.do("down", "throw bread to eel")
    assert "loaf" not in table.state.items
