"""A line is judged as a whole: its asides, its quoted words, and what follows a question."""

import pytest

from heroes import veteran
from language.test_asking_less import done

GREEN = """
[adventure]
format = 2
id = "test"
start = "green"
[rooms.green]
lit = true
safe = true
people = ["oake"]
items = ["horn", "provision", "provision", "candle", "candle"]
features.chest = { locked = true, items = ["rope"], text = "It is oak." }
exits.west = { to = "church", name = "gap in the hedge" }
exits.east = "inn"
exits.south = "den"
exits.north = { to = "crypt", locked = true }
[rooms.church]
lit = true
[rooms.crypt]
lit = true
[rooms.inn]
lit = true
safe = true
[rooms.den]
lit = true
enemies = ["brute", "brute"]
mood = "noticed"
actions.wind = { label = "Wind up the sluice", say = ["open sluice"], when = "enemies == 0" }
[enemies.brute]
stamina = 60
[items.horn]
name = "Davy's horn"
[people.oake]
sells = { rope = 1, pole = 1, torch = 1 }
shrug = "No idea."
topics.road.text = "It forks."
topics.ford.text = "It is deep."
topics.well = { text = "Will you speak to it?", replies.yes = { say = ["i will"], text = "Good." } }
"""


@pytest.fixture
def game(sit):
    return veteran(sit(GREEN), items={"club": 1}, ivory=9).game


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        (["take the food"], [("take", "provision", "2")]),
        (["take the candles", "leave the candles here"], [("drop", "candle", "2")]),
        (["buy a rope and a torch from Oake"], [("buy", "rope"), ("buy", "torch")]),
        (
            ["talk to oake", "I'll have a rope, a pole and a torch"],
            [("buy", "rope"), ("buy", "pole"), ("buy", "torch")],
        ),
        (["east", "go to the church"], [("travel", "church")]),
        (["force my way west"], [("go", "west")]),
        (["climb on the chest and have a look"], [("examine", "feature:chest")]),
        (
            ["talk to oake", "ask about the road and the ford"],
            [("act", "people.oake.topics.road"), ("act", "people.oake.topics.ford")],
        ),
        (
            ["talk to oake", "ask about the well", "Yes, I'll speak to it for you"],
            [("act", "people.oake.topics.well.replies.yes")],
        ),
        (["I was sleeping! go west"], [("go", "west")]),
        (["take the horn, I'll come back for the rest"], [("take", "horn")]),
        (["leave that stuff. west"], [("go", "west")]),
        (["squeeze through the gap"], [("go", "west")]),
        (["On to the church we go"], [("go", "west")]),
        (["east", "leave the inn"], [("go", "west")]),
        (["pull the horn out"], [("take", "horn")]),
        (["take the horn", "take the rest"], [("take", "provision", "2"), ("take", "candle", "2")]),
        (["Oake's in a mood. go west"], [("go", "west")]),
        (["wait for dawn"], [("rest",)]),
        (["go back to sleep"], [("rest",)]),
        (["x horn", "I'll take it with me"], [("take", "horn")]),
        (["talk to oake", "look at her hands"], [("examine", "person:oake")]),
        (["give me a hint"], [("journal",)]),
        (['shout "Hey! Go west!" and take the horn'], [("take", "horn")]),
    ],
)
def test_it_comes_to_what_was_meant(game, lines, meant):
    assert done(game, *lines) == meant


def test_go_to_knows_no_room_behind_a_lock(game):
    done(game, "east")
    assert game.send("go to the crypt").error


def test_an_owner_is_not_the_thing_that_they_own(game):
    game.send("take Davy")
    assert "horn" not in game.crawl.state.items


def test_whoever_answers_part_of_a_line_does_not_shrug_at_the_rest(game):
    told = game.send("Morning, Oake. Anything I should know about the road?").text
    assert "It forks." in told
    assert "No idea." not in told


def test_a_no_may_name_another_enemy(game):
    done(game, "south")
    assert game.send("brain brute 1").error
    assert game.send("no, brute 2").error
    assert done(game, "yes") == [("attack", "brute#2")]


def test_nothing_is_offered_for_a_yes_while_the_game_has_a_question_of_its_own(sit):
    table = veteran(sit(GREEN, "blades"), items={"club": 1})
    table.do("south")
    table.game.crawl.roller.source = lambda throw: None if throw.draw else [4] * throw.number
    assert table.game.send("attack brute 1, then run north").phase == "resisting"
    assert done(table.game, "yes resist")[0][0] == "resist"


@pytest.mark.parametrize("line", ["use the lockpicks on the chest", "x chest. now pick it"])
def test_lockpicks_pick_the_lock_that_is_named(sit, line):
    game = veteran(sit(GREEN), items={"lockpicks": 1}).game
    assert game.send(line).phase == "stakes"


def test_a_deed_that_waits_for_the_enemy_to_go_says_so(game):
    done(game, "south")
    assert game.send("open the sluice").error == "Not while an enemy is here."


def test_a_blow_with_nothing_at_hand_is_offered_as_it_stands(game):
    done(game, "south")
    assert game.send("hit brute 1 with a low blow while he is helpless").error
    assert done(game, "yes") == [("attack", "brute#1")]


def test_a_full_pack_says_what_fills_it(sit):
    game = veteran(sit(GREEN), items={"club": 30, "rope": 1}).game
    assert "Taking 30 each: 30 clubs." in game.send("what is taking up the most room?").text


def test_a_blow_at_the_only_enemy_needs_no_yes_but_one_of_two_does(sit):
    two, one = (
        veteran(sit(GREEN.replace('["brute", "brute"]', foes)), items={"club": 1}).game
        for foes in ('["brute", "brute"]', '["brute"]')
    )
    assert done(one, "south", "kill the bastard") == [("attack", "brute#1")]
    done(two, "south")
    assert two.send("kill the bastard").error


def test_a_way_that_cannot_be_come_back_by_is_not_taken_on_a_guess(sit):
    game = veteran(sit(GREEN.replace('hedge" }', 'hedge", one_way = true }'))).game
    assert game.send("squeeze through the gap").error


def test_whoever_has_been_asked_things_before_does_not_greet_the_next_question(sit):
    game = veteran(sit(GREEN + '[people.oake.chat]\nsky = "Grey."')).game
    assert "looks up" in game.send("ask Oake about the road").text
    done(game, "goodbye")
    assert "looks up" not in game.send("ask Oake about the sky").text
    done(game, "goodbye")
    assert "looks up" in game.send("talk to Oake").text


def test_someone_who_was_asked_things_and_is_not_here_is_said_not_to_be(game):
    done(game, "ask Oake about the road", "east")
    assert game.send("Oake, where is the church?").error == "Oake is not here."


def test_a_weapon_and_a_part_of_the_enemy_make_a_blow_of_any_verb(game):
    done(game, "south")
    assert game.send("bury my club in his head").error
    assert done(game, "yes") == [("attack", "brute#1", "club")]
