"""Lines as people type them: with remarks, turns of phrase, second thoughts and loose speech."""

import pytest

from heroes import veteran
from rushlight.language import offers

MILL = """
[adventure]
format = 2
id = "test"
start = "start"
[rooms.start]
lit = true
safe = true
text = "One brick is cleaner than the rest."
items = ["rope", "candle"]
people = ["nan", "tom"]
exits = { north = "den", east = "shed", down = { to = "shed", name = "trapdoor" } }
features.slate = { text = "DIP." }
scenery.brick = { text = "Loose.", verbs.pull = "It slides out." }
actions.lever = { label = "Pull the lever", say = ["pull lever"], text = "Clunk." }
actions.grit = { label = "Spread the grit", say = ["spread grit"], minutes = 36 }
[rooms.shed]
lit = true
safe = true
exits.north = { to = "ramp" }
[rooms.ramp]
lit = true
safe = true
actions.slide = { label = "Slide down the ramp", say = ["slide down"], text = "Whee." }
[rooms.den]
lit = true
enemies = ["tin-man"]
mood = "hostile"
ground = ["drop"]
exits.east = "ramp"
[enemies.tin-man]
stamina = 400
[people.nan]
sells = { torch = 1 }
buys = true
topics.candles = { label = "Ask who makes the candles" }
topics.bolt = { say = ["ask about bolt"], listed = false, text = "Draughts." }
topics.oath = { say = ["i will serve you"], listed = false, do = [{ ivory = 1 }] }
topics.bribe = { say = ["ask about vault"], listed = false, do = [{ ivory = -1 }] }
[people.tom]
topics.news = { label = "Ask for news" }
"""
ONLY_WORDS = {"it": "", "last": ""}


@pytest.fixture
def mill(sit):
    return veteran(sit(MILL, writer=True), items={"club": 1, "blanket": 1}, ivory=3)


def done(table, *lines):
    for line in lines:
        table.do(line)
    return [ids for ids in table.game.turn.commands if ids[0] != "gesture"]


def unchanged_by(table, line):
    before = table.state.snapshot() | ONLY_WORDS
    frame = table.send(line)
    assert table.state.snapshot() | ONLY_WORDS == before
    return frame


def offered(table, line):
    return [choice.order.ids for choice in unchanged_by(table, line).choices]


def topic(who, id):
    return ("act", f"people.{who}.topics.{id}")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("I'll grab that rope, could be handy", ("take", "rope")),
        ("whoa. this place is creepy, go east", ("go", "east")),
        ("go east, keeping as quiet as I can", ("go", "east")),
        ("wait, take the rope first", ("take", "rope")),
        ("oh and take the rope", ("take", "rope")),
        ("go north, no, east", ("go", "east")),
        ("im heading east", ("go", "east")),
        ("take a good hard look at the slate", ("examine", "feature:slate")),
        ("what does the slate say?", ("examine", "feature:slate")),
        ("give the lever a good yank", ("act", "rooms.start.actions.lever")),
        ("that brick looks odd, pry it out", ("act", "rooms.start.scenery.brick.verbs.pull")),
        ("step back and read the slate", ("examine", "feature:slate")),
    ],
)
def test_a_line_comes_to_the_one_deed_in_it(mill, line, command):
    assert done(mill, line) == [command]


def test_a_verb_that_ends_like_a_participle_is_still_a_deed(mill):
    mill.do("take rope. swing it")
    assert [ids[:2] for ids in mill.game.turn.commands] == [("take", "rope"), ("gesture", "shake")]


def test_what_is_written_down_is_left_as_typed(mill):
    assert done(mill, "note ugh, take a look first lol") == [("note", "ugh, take a look first lol")]


@pytest.mark.parametrize(
    "line",
    [
        "pull the lever. actually never mind",
        "go east if it's safe",
        "wait a second",
        "wait did that brick move?",
        "use the grit",
        "turn back the pages",
        "get away from the rope",
        "any bones lying around?",
        "try using force on the trapdoor",
        "take rope. plugh",
        ", ,",
        "eye",
    ],
)
def test_a_doubt_costs_nothing(mill, line):
    unchanged_by(mill, line)


def test_to_leave_what_lies_here_drops_nothing(mill):
    mill.do("@give rope")
    unchanged_by(mill, "leave the rope")


def test_on_my_back_is_no_way_back(mill):
    assert done(mill, "e", "n", "slide down on my back") == [("act", "rooms.ramp.actions.slide")]


def test_keywords_are_only_offered(mill):
    assert offered(mill, "snarfle those candles") == [("take", "candle")]


def test_a_landmark_leads_back_to_its_room(mill):
    done(mill, "e", "n")
    assert offered(mill, "run back to the slate") == [("travel", "start")]


@pytest.mark.parametrize(
    "yes", ["that's the plan", "yes im sure of it", "even better, yes", "yesss"]
)
def test_a_yes_may_be_wordy(mill, yes):
    mill.send("use the grit")
    assert done(mill, yes) == [("act", "rooms.start.actions.grit")]


@pytest.mark.parametrize("line", ["yes but not now", "yes, look", "half an hour? no thanks"])
def test_but_not_with_a_doubt_or_another_deed(mill, line):
    mill.send("use the grit")
    mill.send(line)
    assert mill.state.minute == 0


@pytest.mark.parametrize(
    ("line", "last"),
    [
        ("that's a lot of candles. who makes them all?", [topic("nan", "candles")]),
        ("why is there a bolt on that door?", [topic("nan", "bolt")]),
        ("Nan, tell me about those bolts", [topic("nan", "bolt")]),
        ("very well. I will serve you, lady", [topic("nan", "oath")]),
        ("any news for me Tom?", [("talk", "tom"), topic("tom", "news")]),
        ("tom whats the news", [("talk", "tom"), topic("tom", "news")]),
    ],
)
def test_speech_raises_one_topic(mill, line, last):
    assert done(mill, "talk to nan", line) == last


@pytest.mark.parametrize(
    "line",
    ["what about the latch?", "what about that oath?", "who would serve?", "is the vault big?"],
)
def test_no_likeness_reaches_or_shows_an_unlisted_topic(mill, line):
    mill.do("talk to nan")
    shown = {choice.order.ids for choice in unchanged_by(mill, line).choices}
    assert shown.isdisjoint(topic("nan", id) for id in ("bolt", "oath", "bribe"))


def test_an_order_or_a_price_goes_to_whoever_trades(mill):
    mill.do("talk to tom")
    mill.send("I'll take two torches")
    assert done(mill, "yes") == [("talk", "nan"), ("buy", "torch", "2")]
    mill.do("@give sword")
    assert offered(mill, "what would you give me for this sword?") == [("sell", "sword")]


def test_it_is_left_behind_with_its_room(mill):
    done(mill, "take rope", "e")
    assert not mill.state.it
    assert done(mill, "w", "take candle. e. drop it")[-1] == ("drop", "candle")


@pytest.fixture
def fight(mill):
    mill.do("n")
    return mill.set(phase="fight", it="blanket") if mill.state.phase != "fight" else mill


def test_it_after_a_blow_is_the_enemy(fight):
    fight.set(it="blanket")
    assert done(fight, "hit it with my club") == [("attack", "tin-man#1", "club")]


def test_two_words_for_a_blow_are_one_blow(fight):
    assert done(fight, "I lunge and stab it") == [("attack", "tin-man#1")]


def test_no_guess_flees(fight):
    assert offered(fight, "go on then") == [("go", "east")]


def test_a_blow_over_the_edge_is_the_ground(fight):
    assert offered(fight, "boot it off the roof") == [("use_ground", "drop")]


def test_only_so_many_verbs_are_looked_behind(mill, monkeypatch):
    verb, depths = offers._verb, []

    def counted(at, said, worded, *depth):
        depths.append(len(said))
        return verb(at, said, worded, *depth)

    monkeypatch.setattr(offers, "_verb", counted)
    mill.send("use " * 50 + "lever")
    assert 1 < len(set(depths)) <= 5


def test_the_only_exit_is_not_taken_for_the_way_back(sit):
    table = sit(
        MILL.replace('start = "start"', 'start = "ramp"').replace('exits.east = "ramp"', "")
    )
    for line in ("retrace my steps", "go back out"):
        unchanged_by(table, line)


def test_in_a_talk_go_on_takes_no_exit(sit):
    table = sit(
        MILL.replace('start = "start"', 'start = "ramp"')
        .replace('"tom"]', "]")
        .replace("[rooms.ramp]", '[rooms.ramp]\npeople = ["tom"]')
        .replace('exits.east = "ramp"', "")
    )
    table.do("talk to tom")
    unchanged_by(table, "go on")


def test_a_tool_shows_the_stakes_of_its_lock(sit):
    table = veteran(
        sit(MILL.replace('north = "den"', 'north = { to = "den", key = "candle" }')),
        items={"lockpicks": 1},
    )
    table.do("out come the lockpicks")
    assert (table.state.phase, table.state.challenge.kind) == ("stakes", "tamper")


def test_leave_it_drops_nothing(mill):
    mill.do("take rope")
    unchanged_by(mill, "leave it")


@pytest.mark.parametrize("line", ["oops, light it again", "ok I'll go get her", "take this!"])
def test_stray_words_spend_no_turn_of_a_fight(fight, line):
    unchanged_by(fight, line)


def test_a_fight_is_begun_only_by_name(sit):
    table = sit(MILL.replace("stamina = 400", 'stamina = 400\npeaceful = "ivory >= 0"'))
    table.do("n")
    assert table.state.phase == "crawl"
    assert offered(table, "kick it away") == [("attack", "tin-man#1")]


@pytest.mark.parametrize("line", ["? ?", "! !", "then? then?"])
def test_speech_with_no_words_is_refused_or_passed_over(mill, line):
    mill.do("talk to nan")
    unchanged_by(mill, line)


def asked_about(table, line):
    """The one command that the line is asked about as."""
    table.refuse(line)
    (answer,) = table.game.refusal.answers
    return [each.ids for each in answer.meaning.commands]


@pytest.mark.parametrize(
    ("reason", "agreed"),
    [("I don't care how long it takes", True), ("I don't want to", False), ("who cares", True)],
)
def test_a_reason_after_a_yes_takes_it_back_only_if_it_could_mean_to(mill, reason, agreed):
    mill.refuse("scatter some grit about")
    mill.send(f"yes, {reason}")
    assert (mill.state.minute > 0) == agreed


def test_a_rest_told_in_two_clauses_is_one_rest_with_a_meal(mill):
    mill.set(items={"provision": 2})
    mill.do("east", "rest")
    meal = next(each.order.ids for each in mill.frame.choices if each.default)
    mill.do("eat something and sleep")
    assert mill.game.turn.commands == (meal,)
    assert mill.phase == "crawl"


def test_camping_and_sleeping_still_stops_at_what_the_rest_will_cost(mill):
    mill.set(items={"provision": 2})
    if mill.send("make camp and sleep").error:
        mill.do("yes")
    assert (mill.phase, mill.state.minute) == ("resting", 0)


def test_being_done_with_resting_starts_no_talk(mill):
    mill.do("rest")
    mill.do("I'm done resting")
    assert mill.game.turn.commands == (("break_camp",),)


def test_a_kind_word_to_a_companion_leaves_the_next_sentence_to_the_hero(mill):
    mill.set(party=("bram",), stats={})
    mill.do("well done, Bram! I take the rope")
    assert mill.state.items["rope"] == 1


HALLS = """
[adventure]
format = 2
id = "test"
start = "start"
[areas.in]
lit = true
safe = true
[rooms]
start = { name = "Boiling Room", area = "in", exits = { north = "b", east = "ford" } }
b = { name = "Mould Room", area = "in", exits.north = "c" }
c = { name = "Great Hall", area = "in", exits.north = "d" }
d = { name = "Back Stair", area = "in", exits.north = "e" }
e = { name = "Counting Hall", area = "in" }
ford = { name = "Ullen Ford", area = "in" }
"""


def test_rooms_are_told_apart_by_more_than_their_last_word(sit):
    table = sit(HALLS)
    table.do("take the ford road")
    assert table.game.turn.commands == (("go", "east"),)
    table.do("west", "north", "north", "go to the boiler room")
    assert table.state.room == "start"
    assert "already" not in table.refuse("go to the counting hall")
