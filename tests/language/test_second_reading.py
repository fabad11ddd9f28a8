"""Lines that the grammar alone would refuse: each kind, and what none of them may do."""

import pytest

from heroes import veteran
from rushlight.language import senses

KILN = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
lit = true
safe = true
text = '''Cobwebs hang from a fingerpost. Somebody is calling to the north. A plaster saint has
one garnet eye. Pots stand on a rack, two hundred years old.'''
items = ["handbell", "torch", "torch"]
people = ["nan"]
exits = { north = "den", in = "oven", east = "ramp" }
scenery.hearth = { text = "Cold.", aliases = ["chimney"] }
features.chest = { text = "Oak.", items = ["rope"] }
actions.pry = { label = "Pry out the garnet", say = ["pry garnet"], do = [{ ivory = 1 }] }
actions.spin = { say = ["rub saint"], listed = false, do = [{ ivory = 2 }] }
actions.quit = { label = "Swear off the saint", say = ["swear off"], do = [{ end = "done" }] }
actions.gong = { do = [{ say = "A moth flutters up." }] }
[rooms.start.actions.riddle]
question = "What burns?"
answers = ["tallow"]
text = "Tallow it is."
do = [{ ivory = 4 }]
[rooms.oven]
[rooms.den]
lit = true
enemies = ["ram"]
mood = "hostile"
ground = ["doorway"]
[rooms.ramp]
lit = true
safe = true
[rooms.ramp.actions.slide]
approach = "move"
tier = 1
threats = [
  { text = "You hit the wall", harm = "club" },
  { text = "The clatter carries", fail = true },
]
[items.handbell]
[people.nan]
greeting = "Ten ivory if you mend the flue."
sells = { pole = 1, blanket = 1 }
topics.start = { label = "Ask how it began", text = "The glaziers left.", do = [{ ivory = 8 }] }
topics.hounds = { do = [{ ivory = 16 }] }
[enemies.ram]
stamina = 40
text = "It moves like a cat."
[enemies.ram.moves.butt]
tell = "lowers its horns"
threat = "It knocks you flat"
answers.turn = { label = "Turn with it, and meet it coming in", say = ["turn"] }
answers.back = { label = "Put your back against something", say = ["back up"] }
[endings.done]
"""


@pytest.fixture
def kiln(sit):
    return veteran(sit(KILN), items={"club": 1}, ivory=0)


def offered(table, line):
    """The commands that a yes would come to. The line itself must do nothing."""
    before = table.state.snapshot() | {"it": "", "last": ""}
    table.send(line)
    assert table.state.snapshot() | {"it": "", "last": ""} == before
    assert not table.game.send("yes").error  # an open question is not kept in a save
    return table.game.turn.commands


def done(table, line):
    table.do(line)
    return table.game.turn.commands


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("x cobwebs", "Cobwebs hang"),
        ("read the signpost", "fingerpost"),
        ("examine the statue", "plaster saint"),
        ("how old are the pots?", "two hundred years"),
        ("climb the chimney", "chimney"),
        ("x the lid", "Oak"),
    ],
)
def test_what_the_prose_names_is_answered_from_it(kiln, line, told):
    assert told in kiln.do(line)


def test_so_is_what_has_just_been_told(sit):
    game = sit(KILN).game
    assert game.send("x moth").error
    game.send("gong")
    assert "A moth flutters up" in game.send("x moth").text


def test_half_a_name_a_plural_and_a_kind(kiln):
    kiln.do("grab the torches and the bell", "drop my weapon")
    assert dict(kiln.state.items) == {"torch": 2, "handbell": 1}


def test_what_is_put_away_or_left_is_not_dropped(kiln):
    kiln.do("put away the club", "put my club away", "leave the bell")
    assert dict(kiln.state.items) == {"club": 1}


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("how much stamina is left in me?", ("sheet",)),
        ("what weapons have we brought?", ("inventory",)),
        ("how does resting work?", ("help", "resting")),
        ("which road should I take?", ("exits",)),
        ("what's to the east", ("peek", "look", "east")),
        ("scrutinise the chest", ("examine", "feature:chest")),
    ],
)
def test_what_costs_nothing_is_answered_at_once(kiln, line, command):
    assert done(kiln, line) == (command,)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("pinch the gem while nobody is looking", ("act", "rooms.start.actions.pry")),
        ("touch the garnet", ("act", "rooms.start.actions.pry")),
        ("pry garnet later", ("act", "rooms.start.actions.pry")),
        ("hurry toward the voice to see who it is", ("go", "north")),
        ("filch the handbell", ("take", "handbell")),
        ("approach nan", ("talk", "nan")),
    ],
)
def test_a_near_deed_waits_for_a_yes(kiln, line, command):
    assert offered(kiln, line) == (command,)


def test_a_number_that_is_no_answer_picks_from_the_menu(kiln):
    third = kiln.frame.choices[2].order.ids
    assert kiln.game.send("filch the handbell").error
    kiln.game.send("3")
    assert kiln.game.turn.commands == (third,)


def test_an_offer_lasts_for_one_line(kiln):
    kiln.do("touch the garnet", "look", "yes")
    assert kiln.state.ivory == 0


@pytest.mark.parametrize(
    "line",
    [
        *("leave 2 ivory in the pots", "step out of the light", "drop a pot in the hearth"),
        *("sponge the saint", "scour the statue", "buff saint", "tallow", "x tallow"),
        *("smoke the cobwebs", "what a miserable place", "stack the pots and go north"),
    ],
)
def test_no_guess_moves_the_hero_or_finds_what_must_be_typed(kiln, line):
    text = kiln.send(line).text
    assert (kiln.status.room, kiln.state.ivory) == ("start", 0)
    assert "I do not understand" not in text or line in ("tallow", "sponge the saint", "buff saint")
    assert "Tallow it is" not in text
    kiln.send("yes")
    assert kiln.state.ivory == 0
    assert not kiln.frame.ending


def test_questions_reach_a_topic_by_a_like_word_or_by_its_text(kiln):
    kiln.do("where are the dogs?")
    assert kiln.state.ivory == 16
    assert offered(kiln, "why did the glaziers go?") == (("act", "people.nan.topics.start"),)


@pytest.mark.parametrize(
    ("line", "gesture"),
    [
        ("make it fifteen and we have a deal", "haggle"),
        ("I'll find them, I promise", "promise"),
        ("you are a liar", "rail"),
        ("nice shawl", "thank"),
    ],
)
def test_a_remark_is_heard(kiln, line, gesture):
    kiln.do("talk to nan")
    assert done(kiln, line) == (("gesture", gesture, "person:nan"),)


def test_failing_a_topic_what_was_said_already_is_the_answer(kiln):
    kiln.do("talk to nan")
    assert "Ten ivory" in kiln.do("is there a reward?")


def test_a_list_or_a_kind_never_reaches_for_the_wrong_thing(kiln):
    kiln.set(items={"light-armour": 1, "torch": 1, "rope": 1}).do("light torch")
    kiln.do("drop everything but the light")
    assert dict(kiln.state.items) == {"torch": 1}
    kiln.refuse("drop torch and club")


def test_trade_in_own_words(kiln):
    assert done(kiln, "what do you sell, Nan?") == (("talk", "nan"), ("wares",))
    kiln.do("ask about hounds")
    assert offered(kiln, "a pole, please") == (("buy", "pole"),)
    assert done(kiln, "I'll take a pole and a blanket") == (("buy", "pole"), ("buy", "blanket"))


@pytest.fixture
def den(kiln):
    kiln.do("n")
    while "turn" not in kiln.commands:
        kiln.do("")
    return kiln


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("spin round and face it", ("answer_move", "turn")),
        ("get my back against the wall", ("answer_move", "back")),
        ("hit the cat", ("attack", "ram#1")),
        ("taunt the ram", ("try", "distract ram")),
    ],
)
def test_a_fight_told_as_a_story(den, line, command):
    assert offered(den, line) == (command,)


@pytest.mark.parametrize(
    ("line", "tag"),
    [
        ("smash the ram", "attack"),
        ("back away and hit it in the eye", "attack"),
        ("run away!", "go"),
    ],
)
def test_a_plain_deed_in_a_fight_is_not_taken_for_a_manoeuvre(den, line, tag):
    assert [ids[0] for ids in done(den, line)] == [tag]


@pytest.mark.parametrize("line", ["talk to the man", "negotiate", "shove"])
def test_no_like_word_pays_a_price_at_the_stakes(sit, line):
    table = sit(KILN, "blades")
    table.do("e", "slide")
    table.send(line)
    assert not any(ids[0] == "throw_dice" for ids in getattr(table.game.turn, "commands", ()))


@pytest.fixture
def thrown(kiln):
    kiln.set(skills={"athletics": 2}).do("e", "slide")
    kiln.dice(threat=[4, 2, 1]).do("sure, why not")
    assert kiln.state.phase == "assigning"
    return kiln.game


@pytest.mark.parametrize(
    "line",
    ["put the 4 on the clatter", "I would rather be hurt than fail", "just stop the clatter"],
)
def test_threats_are_named_in_words(thrown, line):
    assert thrown.send(line).error
    thrown.send("yes")
    assert thrown.turn.commands == (("assign", "2 4"),)


def test_a_deed_typed_over_the_dice_follows_them(thrown):
    assert thrown.send("go west").error
    thrown.send("yes")
    assert [ids[0] for ids in thrown.turn.commands] == ["assign", "go"]


def test_forms_and_halves_of_words():
    assert "stop" in senses.forms("stopping")
    assert "hide" in senses.forms("hiding")
    assert "rat" not in senses.forms("rates")
    assert senses.is_half("bow", "crossbow")
    assert not senses.is_half("ring", "herring")
