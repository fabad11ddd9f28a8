"""What people and companions say of subjects that are no topics."""

import pytest

from heroes import veteran
from rushlight.game.kernel.registry import Refused

FOLD = """
[adventure]
format = 2
id = "test"
start = "fold"
[vars]
found = false
[rooms.fold]
lit = true
safe = true
people = ["nan"]
exits.north = "hill"
actions.call = { say = ["call tam"], do = [{ recruit = "tam" }] }
items = ["ring"]
[rooms.hill]
[items.ring]
[people.nan]
shrug = "Ask the sheep."
topics.wolves = { text = "Six of them." }
topics.wages = { text = "Here.", do = [{ ivory = 1 }] }
topics.stay = { text = "Will you stay?", replies.yes = { say = ["promise"], text = "Good." } }
chat.weather = "Snow by Friday, {hero}."
chat.husband = { aliases = ["ring", "live alone", "who are you"], text = "Buried at Easter." }
chat.lamb = { when = "found", text = "In the gully." }
chat.wolf = "Big."
chat.dog = { text = [{ cycle = ["Asleep.", "Still asleep."] }] }
[companions.tam]
shrug = "Tam scratches his ear."
chat.river = { aliases = ["ford"], text = "Too deep." }
"""


@pytest.fixture
def game(sit):
    return veteran(sit(FOLD)).game


def told(game, *lines):
    for line in lines:
        frame = game.send(line)
    return frame.text


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("ask about the weather", "Snow by Friday"),
        ("will the weather hold?", "Snow by Friday"),
        ("whose rings are those?", "Buried"),
        ("do you live up here all alone?", "Buried"),
        ("who are you?", "Buried"),
        ("I'm sorry about your husband", "Buried"),
        ("where is your hound?", "Asleep"),
        ("never mind the weather, what of your husband?", "Buried"),
    ],
)
def test_a_subject_is_raised_from_anywhere_in_a_line(game, line, answer):
    assert answer in told(game, "talk to nan", line)


@pytest.mark.parametrize("line", ["ask nan about her husband", "Nan, where is your husband?"])
def test_it_opens_the_talk_if_need_be(game, line):
    assert "Buried" in told(game, line)


@pytest.mark.parametrize("lines", [["show nan the ring"], ["talk to nan", "show her the ring"]])
def test_a_thing_that_is_shown_raises_it(game, lines):
    assert "Buried" in told(game, "take ring", *lines)


def test_a_topic_wins_a_tie(game):
    assert "Six of them" in told(game, "talk to nan", "any wolves about?")


def test_it_is_never_a_choice_and_costs_nothing(game):
    before = game.send("talk to nan")
    after = game.send("what about the weather?")
    assert after.choices == before.choices
    assert after.status == before.status
    assert "{hero}" not in after.text
    assert not any("weather" in each.command for each in game.crawl.choices())


def test_its_versions_take_turns(game):
    assert "Still asleep" in told(game, "talk to nan", "ask about dog", "ask about dog")


@pytest.mark.parametrize("line", ["ask about the lamb", "who is the king?"])
def test_anything_else_gets_the_shrug_and_the_topics(game, line):
    game.send("talk to nan")
    assert game.send(line).error.startswith("Ask the sheep. Would you rather:")


def test_bare_ids_reach_nothing_that_could_not_be_asked(game):
    game.send("talk to nan")
    for key in ("people.nan.chat.lamb", "people.nan.topics.wages", "rooms.fold"):
        with pytest.raises(Refused):
            game.crawl.perform(game.crawl.registry.command(("ask_about", "person:nan", key)))


@pytest.mark.parametrize(
    ("line", "answer"), [("how many wolves?", "Six of them"), ("and the weather?", "Snow")]
)
def test_a_question_leaves_an_awaited_reply_open(game, line, answer):
    assert answer in told(game, "talk to nan", "ask about stay", line)
    assert "Good." in told(game, "promise")


def test_a_topic_with_effects_is_asked_about_while_a_reply_is_awaited(game):
    told(game, "talk to nan", "ask about stay")
    assert "Yes or no?" in game.send("what about my wages?").error


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("Tam, should we take the ford?", "Too deep"),
        ("ask tam about the river", "Too deep"),
        ("is the river safe, Tam?", "Too deep"),
        ("Tam, who is the king?", "scratches his ear"),
        ("ask tam about the king", "scratches his ear"),
    ],
)
def test_a_companion_chats_too(game, line, answer):
    assert answer in told(game, "call tam", line)
