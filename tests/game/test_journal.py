"""Goals, learnings and the recap."""

from content.samples import read
from rushlight.game.aids import journal
from rushlight.game.kernel.crawl import Settings
from rushlight.journal.memory import MemoryStore
from rushlight.play.game import Game
from rushlight.sitting import Sitting
from rushlight.workshop.check import lint
from rushlight.workshop.prove import prove
from tabletop import world

BARE = """
[adventure]
format = 2
id = "well"
start = "yard"
intro = "It is raining.\\n\\nFetch the bucket."

[vars]
told = false
cut = false

[rooms.yard]
lit = true
safe = true
people = ["ann"]
exits.north = "shed"
actions.cut.do = [{ set = "cut" }]
actions.win.do = [{ end = "won" }]

[rooms.shed]
lit = true
safe = true

[people.ann]
topics.rope = { text = "The rope is rotten.", do = [{ set = "told" }] }

[endings.won]
win = true
"""
DECLARED = """
[goals]
main = "Main"
rope = { text = "Rope", when = "told", done = "visited('shed')", failed = "cut" }

[learnt]
rot = { text = "{hero} knows", when = "told" }
"""


def start(text):
    return Game(world(read(text).sound()), Settings("1", quick=True, name="Ada"))


def after(game, *lines):
    for line in lines:
        assert game.send(line).error is None
    return list(journal.goals(game.crawl).values()), journal.learnt(game.crawl)


def test_goals_and_learnings_follow_the_run_through_undo_and_to_its_end():
    game = start(BARE + DECLARED)
    assert after(game) == ([["Main"], [], []], [])
    heard = after(game, "talk to ann", "ask about rope", "goodbye")
    assert heard == ([["Main", "Rope"], [], []], ["Ada knows"])
    assert after(game, "cut")[0] == [["Main"], [], ["Rope"]]
    assert after(game, "undo") == heard
    assert after(game, "north", "south", "win")[0] == [[], ["Main", "Rope"], []]


def test_with_none_declared_it_has_the_intro_what_was_said_and_the_ways_left():
    game = start(BARE)
    goals, learnt = after(game, "talk to ann", "ask about rope", "goodbye")
    assert (goals[0], learnt) == (["Fetch the bucket."], ["Ann: The rope is rotten."])
    assert "north" in game.send("quests").text
    assert not game.turn.step
    after(game, "north")
    assert "north" not in game.send("score").text


def test_resuming_begins_with_the_recap():
    store = MemoryStore()
    with Sitting.start(start(BARE + DECLARED), store) as first:
        recap = first.send("recap").lines
    assert Sitting.resume(first.run.path, store).frame.lines[: len(recap)] == recap


def test_check_finds_a_deed_that_is_undeclared_or_never_recorded():
    asks = BARE + "[actions.boast]\nwhen = \"did('feat')\"\n"
    assert ["feat" in finding.message for finding in read(asks).findings] == [True]

    def warned(more):
        return any("feat" in finding.message for finding in lint(read(asks + more)))

    assert warned("[deeds.feat]")
    assert not warned("[deeds.feat]\nearlier = true")
    assert not warned('do = [{ deed = "feat" }]\n[deeds.feat]')


def test_prove_never_counts_on_a_deed():
    records = BARE.replace('{ set = "cut" }', '{ deed = "feat" }') + "[deeds.feat]"
    needs = records.replace("actions.win.do", "actions.win.when = \"did('feat')\"\nactions.win.do")
    assert [prove(world(read(text).sound())).winnable for text in (records, needs)] == [True, False]
