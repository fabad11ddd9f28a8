"""Words that lean on what has just happened: a pronoun, a yes in other words, a journey."""

import pytest
from msgspec import structs

from heroes import veteran

LODGE = """
[adventure]
format = 2
id = "test"
start = "start"
begin = [{ recruit = "bram" }]
[rooms.start]
lit = true
safe = true
items = ["purse"]
people = ["nan", "tom"]
exits = { west = "cell", in = "cell", east = "lane", north = "hall", south = "meadow" }
features.jar.items = ["salt"]
scenery.drain = { aliases = "field" }
features.locker.items = ["chalk", "rope"]
scenery.door = { name = "west door", text = "Ajar." }
scenery.stool.text = "Low."
actions.haul = { label = "Haul the sack out of the well", say = ["haul sack"], minutes = 36 }
[rooms.meadow]
name = "Long Field"
[rooms.cell]
lit = true
safe = true
[rooms.lane]
lit = true
safe = true
exits = { east = "field", south = "cell" }
on.enter = { when = "visits == 2", give = "salt" }
[rooms.field]
lit = true
safe = true
[rooms.hall]
lit = true
enemies = "ogre"
mood = "noticed"
ground = "slate"
[ground.slate]
sign = "A slate hangs overhead."
label = "Drop the slate"
do = { strike = "club" }
[items.purse]
[items.stub]
name = "widow's candle"
burns = 30
[people.nan]
sells = { pole = 1, sack = 1 }
topics.hire = { label = "Hire Nan (1 ivory)", say = ["hire nan"], do = { ivory = -1 } }
[people.tom]
topics.boy = { say = ["ask about boy"] }
topics.oath.replies.swear.text = "Good."
"""


@pytest.fixture
def lodge(sit):
    return veteran(sit(LODGE), items={"club": 1, "stub": 1, "supply": 2, "provision": 2}, ivory=3)


@pytest.mark.parametrize(
    ("lines", "commands"),
    [
        (["take purse", "open locker", "take them"], ["take chalk", "take rope"]),
        (["open jar", "take it"], ["take salt"]),
        (["open the jar with my bare hands"], ["open jar"]),
        (["peek into the long field"], ["peek look south"]),
        (["how badly hurt am I?"], ["sheet"]),
        (["what do I have that gives light?"], ["inventory"]),
        (["talk to tom", "see what Nan has for sale"], ["talk nan", "wares"]),
        (["talk to nan", "buy", "both"], ["buy pole", "buy sack"]),
        (["pull the sack up", "yes, then east"], ["act rooms.start.actions.haul", "go east"]),
        (["open locker", "I'll have the rope and the chalk"], ["take rope", "take chalk"]),
        (["open locker", "take the purse, leave the rope"], ["take purse"]),
        (["pull the sack up", "yes, quick"], ["act rooms.start.actions.haul"]),
        (["talk to tom", "go on then, what about the boy?"], ["act people.tom.topics.boy"]),
        (
            ["talk to tom", "ask about oath", "what about the boy?"],
            ["ask_about person:tom people.tom.topics.boy"],
        ),
        (["rest", "we'll have a feast", "yes"], ["rule feast"]),
        (["pick up the purse and look inside"], ["take purse", "examine item:purse"]),
        (["open the door"], ["gesture ajar way:west"]),
        (["look at that stool she's hiding"], ["examine scenery:stool"]),
        (["east and then east again"], ["go east", "go east"]),
        (["light the black candle", "yes"], ["light stub"]),
        (["use a supply to dig out a blanket"], ["unpack blanket"]),
        (["ask who's there"], ["gesture shout"]),
        (["talk to nan", "say goodbye and take a rest"], ["goodbye", "rest"]),
        (["talk to nan", "how is the stool holding up?"], ["examine scenery:stool"]),
        (["talk to nan", "how much for a pole?", "I'll take it"], ["buy pole"]),
        (
            ["talk to nan", "come with me", "all right, you're hired"],
            ["act people.nan.topics.hire"],
        ),
        (
            ["talk to nan", "turn to Tom and ask if he knew the boy"],
            ["talk tom", "act people.tom.topics.boy"],
        ),
        (["Bram, help me pull the sack up", "yes"], ["act rooms.start.actions.haul"]),
        (["pull the sack up", "no time for that, I'll go east"], ["go east"]),
        (["east", "east", "go to start", "keep going"], ["travel start"]),
        (["rest", "normal rest"], ["rule long-rest"]),
    ],
)
def test_the_last_line_comes_to_what_was_meant(lodge, lines, commands):
    for line in lines[:-1]:
        lodge.send(line)
    lodge.do(lines[-1])
    assert [" ".join(ids) for ids in lodge.game.turn.commands] == commands


def test_nobody_walks_on_unasked_after_a_deed_that_came_to_nothing(lodge):
    lodge.refuse("burn the stool and go east")
    assert lodge.state.room == "start"
    lodge.do("yes")
    assert lodge.state.room == "lane"


def test_seeing_what_lies_some_way_offers_to_go_there(lodge):
    lodge.do("see what's to the east")
    lodge.game.send("yes")
    assert lodge.state.room == "lane"


def test_a_question_tells_all_that_a_yes_will_do(lodge):
    assert "and then 'go east'" in lodge.refuse("pull the sack up, then go east")
    lodge.do("yes")
    assert lodge.state.room == "lane"


def test_the_ground_can_be_used_on_the_helpless(lodge):
    lodge.do("north")
    (ogre,) = lodge.crawl.place.foes
    lodge.set(foes={"hall": (structs.replace(ogre, dazed=2),)})
    lodge.do("drop the slate")
    assert lodge.happened("wounded")
