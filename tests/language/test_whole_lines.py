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
exits.west = "church"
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
[enemies.brute]
stamina = 60
[items.horn]
name = "Davy's horn"
[people.oake]
sells = { rope = 1, pole = 1, torch = 1 }
shrug = "No idea."
topics.road.text = "It forks."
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
