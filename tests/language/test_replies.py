"""A reply to someone's question, given in the player's own words."""

import pytest

from heroes import veteran

INN = """
[adventure]
format = 2
id = "test"
start = "inn"
[rooms.inn]
lit = true
safe = true
people = ["odo"]
items = ["rope"]
exits.north = "lane"
[rooms.lane]
[people.odo.topics.oath]
replies.swear = { say = ["i swear it"], text = "Good." }
replies.shirk = { say = ["no promises"], text = "Bad." }
[people.odo.topics.secret]
replies.keep = { say = ["i can"], text = "Good." }
replies.blab = { say = ["not for long"], text = "Bad." }
[people.odo.topics.errand]
replies.visitor = { say = ["a visitor"], text = "Good." }
replies.patient = { say = ["a patient"], text = "Bad." }
[people.odo.topics.plan]
replies.close = { say = ["close the baths"], text = "Good." }
replies.pay = { say = ["pay him"], do = [{ ivory = -1 }] }
"""


@pytest.fixture
def game(sit):
    return veteran(sit(INN), ivory=2).game


def after(game, topic, line):
    game.send(f"ask odo about {topic}")
    return game.send(line)


@pytest.mark.parametrize(
    ("topic", "line", "reply"),
    [
        ("oath", "Yes, I promise", "swear"),
        ("oath", "no! I will", "swear"),
        ("oath", "I can't promise that", "shirk"),
        ("oath", "nope", "shirk"),
        ("oath", "no problem", "swear"),
        ("secret", "of course, my lips are sealed", "keep"),
        ("secret", "no", "blab"),
        ("errand", "just visiting", "visitor"),
        ("errand", "I'm a patient, Odo", "patient"),
    ],
)
def test_a_clear_reply_is_given(game, topic, line, reply):
    assert not after(game, topic, line).error
    assert game.turn.commands[-1] == ("act", f"people.odo.topics.{topic}.replies.{reply}")


@pytest.mark.parametrize(
    ("topic", "line", "reply"),
    [
        ("plan", "shut this place down", "close"),
        ("plan", "I'd rather pay", "pay"),
        ("plan", "I won't pay", "close"),
        ("errand", "I'm not a patient", "visitor"),
        ("oath", "I'll find him, don't worry", "swear"),
    ],
)
def test_a_doubtful_or_costly_one_is_asked_about(game, topic, line, reply):
    frame = after(game, topic, line)
    assert frame.error
    assert [each.order.ids[1].rpartition(".")[2] for each in frame.choices] == [reply]


@pytest.mark.parametrize("line", ["yes", "get the spring running", "well, there's a thing"])
def test_anything_else_that_is_said_gets_the_replies(game, line):
    frame = after(game, "errand", line)
    assert "waiting for your answer" in frame.error
    assert len(frame.choices) == 2


@pytest.mark.parametrize(("line", "tag"), [("take rope", "take"), ("north", "go")])
def test_a_deed_is_still_a_deed(game, line, tag):
    assert not after(game, "oath", line).error
    assert game.turn.commands[-1][0] == tag
