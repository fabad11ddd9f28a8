"""Text, typed answers, things that take things, and people who move."""

import json
from pathlib import Path

import pytest

from rushlight.content.load import load_adventure
from tabletop import HEADER, Table

BARN = Path(__file__).parents[1] / "samples" / "tithe-barn"
ROOM = HEADER + "format = 2\n[rooms.start]\nlit = true\nsafe = true\n"


def barn(rules="core", **settings):
    return Table(load_adventure(BARN), rules, **settings)


def on_the_floor(**settings):
    table = barn(**settings)
    table.do("take bun", "answer sieve", "north")
    return table


def hand(table, *ids):
    return table.game.replay([("hand", *ids)])


@pytest.mark.parametrize("rules", ["core", "blades", "d20"])
@pytest.mark.parametrize("resumed", [False, True])
def test_the_tithe_barn_can_be_won(rules, resumed):
    table = barn(rules, resumed=resumed)
    table.do("answer a sieve", "north", "take sack", "put sack on scale")
    assert table.state.vars["sacks"] == 1
    assert "sack" not in table.state.items
    table.do("east", "take tally", "west", "south", "leave")
    assert table.state.ending == "reckoned"


def test_a_value_put_into_text_is_not_expanded_again():
    table = Table(ROOM + 'text = "{hero} has {{{1 + 2}}}, {dark}."', name="{ivory}")
    assert "{ivory} has {3}, no." in table.do("look")


def test_braces_are_plain_in_format_1():
    table = Table('[rooms.start]\nlit = true\ntext = "{hero} {{ {"')
    assert "{hero} {{ {" in table.do("look")


def test_a_cycle_moves_on_only_when_it_is_told():
    table = Table(ROOM + 'text = { cycle = ["One.", "Two.", "Three."] }')
    seen = [table.do("look").split()[1] for _ in range(2)]
    table.refuse("examine wombat")
    assert [*seen, table.do("look").split()[1]] == ["Two.", "Three.", "One."]


@pytest.mark.parametrize("count", [2, 3, 5])
def test_a_shuffle_shows_all_before_any_again(count):
    versions = json.dumps([f"v{n}" for n in range(count)])
    table = Table(ROOM + f"actions.hum.do = {{ say = {{ shuffle = {versions} }} }}")
    seen = [table.do("hum").split()[0] for _ in range(count * 8)]
    assert all(len(set(seen[n : n + count])) == count for n in range(0, len(seen), count))
    assert all(seen[n] != seen[n + 1] for n in range(len(seen) - 1))


def test_scenery_is_examined_and_never_listed():
    table = barn()
    assert "Tarred" in table.do("examine barn")
    assert not table.frame.as_dict()["scene"]["features"]


@pytest.mark.parametrize(
    "lines",
    [
        ["answer a sieve"],
        ["ANSWER The Sieve!"],
        ["say riddle"],
        ["answer", "a sieve."],
        ["1", "it's a sieve"],
        ["answer", "look", "answer sieve"],
        ["take bun. answer sieve"],
    ],
)
def test_an_answer_is_typed(lines):
    table = barn(resumed=True)
    table.do(*lines)
    assert table.state.locks == {"floor.south": False}


def test_a_wrong_answer_runs_wrong_and_gives_nothing_away():
    table = barn()
    frames = [table.frame.as_dict()]
    for line in ("answer", "help", "back", "answer", "colander", "answer sieve colander", "help"):
        frames.append(table.send(line).as_dict())
    assert [frame["asks"] for frame in frames[:6]] == [False, True, True, False, True, False]
    assert "pleased" in frames[5]["text"]
    assert not table.state.locks
    shown = json.dumps(frames)
    assert "sieve" not in shown
    assert "whistle" not in shown


def test_a_number_can_be_an_answer():
    table = Table(ROOM + 'actions.count = { question = "How many?", answers = ["1"], once = true }')
    table.do("count", "2")
    assert table.happened("answered")[0]["right"] is False
    table.do("count", "1")
    assert table.happened("acted")


def test_an_unlisted_action_works_when_typed():
    table = barn()
    assert "whistle" not in table.commands
    assert "dog" in table.do("whistle")


@pytest.mark.parametrize("how", ["put", "give", "show", "throw", "use"])
def test_takes_answers_every_way_of_handing(how):
    table = on_the_floor()
    table.do("take sack")
    assert hand(table, "sack", "feature:scale", how).error is None
    assert table.state.vars["sacks"] == 1


def test_what_a_thing_does_not_take_is_kept():
    table = on_the_floor()
    assert hand(table, "bun", "feature:scale").error
    assert "bun" in table.state.items


def test_a_container_holds_things_until_they_are_taken_out():
    table = on_the_floor()
    assert hand(table, "bun", "feature:bin").error is None
    assert "bun" not in table.state.items
    assert "In the bin: a currant bun." in table.do("south", "north", "examine bin")
    table.do("take bun")
    assert "bun" in table.state.items
    assert not any(table.state.stowed.values())


def test_a_cursed_ring_cannot_be_dropped_or_stowed():
    table = on_the_floor()
    table.do("take ring")
    assert "fist" in table.refuse("drop ring")
    assert "fist" in hand(table, "ring", "feature:bin").error


def test_giving_a_thing_raises_the_topic_that_parts_with_it():
    table = Table(
        ROOM
        + """people = ["nan"]
        items = ["mirror", "chalk"]
        [people.nan.topics.trade]
        when = "has('mirror')"
        do = [{ take = "mirror" }, { give = "crowbar" }]
        """
    ).set(items={})
    table.do("take mirror", "take chalk")
    table.refuse("give chalk to nan")
    table.refuse("show mirror to nan")
    table.do("give mirror to nan")
    assert set(table.state.items) == {"chalk", "crowbar"}


def test_a_verb_can_be_given_a_meaning():
    table = Table(
        ROOM
        + """verbs.listen = "Drip."
        scenery.bell = { text = "Bronze.", verbs.push = "Bong." }
        features.chest = { items = "rope", verbs.open = { once = true, do = { ivory = 5 } } }
        """
    )
    ivory = table.state.ivory
    assert table.do("listen", "push the bell").split()[0] == "Drip."
    assert table.state.round == 0
    assert "open chest" in table.commands
    table.do("open chest")
    assert table.state.ivory == ivory + 5
    assert "rope" in table.do("open chest")


def test_a_person_walks_a_route_until_sent():
    table = on_the_floor()
    where = []
    for _ in range(8):
        table.do("wait")
        where.append("talk to hob" in table.commands)
    assert True in where
    assert False in where
    while "talk to hob" not in table.commands:
        table.do("wait")
    table.do("give bun to hob")
    assert table.happened("person_went")
    table.do("south", "wait", "wait", "wait")
    assert "talk to hob" in table.commands


def test_a_person_follows():
    table = Table(
        ROOM
        + """people = "pip"
        exits.north = "yard"
        [rooms.yard]
        lit = true
        safe = true
        [people.pip]
        topics.come.do = { follow = "pip" }
        topics.stay = { when = "follows('pip')", do = { send = "pip" } }
        """
    )
    table.do("talk to pip", "come", "north", "talk to pip", "stay", "south")
    assert "talk to pip" not in table.commands


def test_replies_are_offered_alone_and_forgotten_on_leaving():
    table = on_the_floor(resumed=True)
    while "talk to hob" not in table.commands:
        table.do("wait")
    table.do("talk to hob", "tally")
    assert table.commands == ["swear", "shrug", "goodbye"]
    table.do("goodbye", "talk to hob")
    assert "swear" not in table.commands
    table.do("tally", "swear")
    assert "ask about tally" in table.commands
    assert "swore" in table.refuse("south")


def test_what_an_enemy_takes_aims_at_that_enemy(sit):
    table = sit(
        ROOM
        + """
        items = ["rope"]
        mood = "unaware"
        enemies = ["wolf", "ferryman"]
        [enemies.ferryman]
        like = "bandit"
        takes.rope = { do = [{ escape = true }] }
        """
    )
    table.do("take rope", "give rope to ferryman")
    assert [foe.enemy for foe in table.state.foes["start"]] == ["wolf"]


def test_a_test_can_ask_where_someone_is():
    table = Table(
        ROOM
        + 'people = "ann"\nactions.send.do = { send = "ann", room = "loft" }\n'
        + "actions.call.text = \"{if(located('ann.loft'), 'Aloft', 'Below')}.\"\n"
        + "[rooms.loft]\n[people.ann]"
    )
    assert "Below." in table.do("call")
    assert "Aloft." in table.do("send", "call")


def test_a_person_can_have_one_answer_for_every_other_gift():
    table = Table(
        ROOM
        + 'people = "ann"\nitems = ["rope", "salt"]\n'
        + '[people.ann]\ntakes.salt = "Just so."\nverbs.give = "Keep it, dear."'
    )
    assert "Keep it, dear." in table.do("take all", "give rope to ann")
    assert "Just so." in table.do("give salt to ann")
    assert "rope" in table.state.items and "salt" not in table.state.items


@pytest.mark.parametrize("every", [6, 12, 18])
@pytest.mark.parametrize("waits", range(4))
def test_a_walker_who_is_come_upon_stays_to_be_spoken_to(every, waits):
    table = Table(
        ROOM
        + 'exits.north = "lane"\n[rooms.lane]\nlit = true\nsafe = true\n[rooms.far]\n'
        + f'[people.odo]\nroute = ["lane", "far"]\nevery = {every}\ngreeting = "Ho."',
        resumed=True,
    )
    table.do(*["wait"] * waits)
    listed = "Odo is here" in table.do("north")
    assert not table.happened("went")
    assert not listed or "Ho." in table.do("talk to odo")
    table.do("south")
    assert not table.frame.scene.people


def test_a_condition_may_be_named_by_a_noun():
    table = Table(
        ROOM
        + 'actions.write.do = { condition = "cramp" }\nactions.flex.do = { cure = "cramp" }\n'
        + '[conditions.cramp]\nname = "a cramp"\nnoun = true'
    )
    assert "You have a cramp." in table.do("write")
    assert "You are rid of a cramp." in table.do("flex")
