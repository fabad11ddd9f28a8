"""Lines that could be taken for the wrong deed, and kinds of line that were once missed."""

import pytest

from heroes import ROOM, veteran

YARD = """
[adventure]
format = 2
id = "test"
start = "start"
[areas.cellar]
[rooms.start]
lit = true
safe = true
text = "A ramp runs down to the north. Fly stares at the wall."
people = ["nan"]
exits = { north = { to = "den", name = "wicket" }, east = "shed" }
scenery.shop = { text = "Nan keeps it." }
scenery.keep = { text = "Grim." }
scenery.cows = { text = "Brown." }
scenery.prints = { text = "Small.", verbs.follow = "They go east." }
[rooms.start.actions.alms]
label = "Leave a coin for the saint"
say = ["make offering", "pray"]
do = [{ ivory = -1 }]
[rooms.shed]
lit = true
safe = true
people = ["tom"]
exits.down = "vault"
[rooms.vault]
area = "cellar"
[rooms.den]
lit = true
text = "Tin clerks stand by a wheel."
enemies = ["tin-man"]
mood = "hostile"
scenery.wheel = { text = "Wet." }
[enemies.tin-man]
stamina = 40
text = "A feather sticks out of its hat."
forms.puddle = { name = "puddle", when = "stamina < 3" }
[companions.fly]
text = "She is a collie."
[people.nan]
topics.ask = { label = "Ask Nan to come along", say = ["recruit nan"] }
topics.fighting = { label = "Ask how to fight the tin" }
topics.why = { label = "Ask why she is here" }
topics.way = { label = "Ask the way out" }
topics.made = { label = "Ask what she made" }
[people.tom]
topics.cellar = { label = "Ask what is in the cellar" }
"""


@pytest.fixture
def yard(sit):
    return veteran(sit(YARD, writer=True), items={"club": 1, "torch": 1, "provision": 1}, ivory=3)


def done(table, line):
    table.do(line)
    return table.game.turn.commands[-1]


def offered(table, line):
    before = table.state.snapshot() | {"it": "", "last": ""}
    table.send(line)
    assert table.state.snapshot() | {"it": "", "last": ""} == before
    assert not table.game.send("yes").error
    return table.game.turn.commands[0]


def fight(table):
    table.do("light torch", "@go den")
    while table.state.phase != "fight":
        table.do("")


def test_a_price_is_paid_unasked_only_for_the_label_or_the_command(yard):
    yard.do("Make the offering", "leave a coin for the saint")
    assert yard.state.ivory == 1
    assert offered(yard, "pray") == ("act", "rooms.start.actions.alms")


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("Nan, how do you fight these things?", "fighting"),
        ("why are you here", "why"),
        ("is there another way out of here?", "way"),
        ("I read your diary. I know what you made", "made"),
    ],
)
def test_speech_goes_to_the_topic_that_it_is_about(yard, line, topic):
    yard.do("talk to nan")
    assert done(yard, line) == ("act", f"people.nan.topics.{topic}")


def test_a_shop_is_entered_by_speaking_to_its_keeper(yard):
    assert done(yard, "go into the shop") == ("talk", "nan")


def test_down_there_is_the_place_below(yard):
    yard.do("east", "talk to tom")
    assert done(yard, "what's down there?") == ("act", "people.tom.topics.cellar")


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("walk down", ("go", "north")),
        ("enter the keep", ("go", "north")),
        ("catch my breath", ("rest",)),
    ],
)
def test_what_the_prose_points_to_is_offered(yard, line, command):
    assert offered(yard, line)[: len(command)] == command


def test_a_writers_answer_that_names_an_exit_offers_it(yard):
    yard.game.send("follow prints")
    assert yard.state.room == "start"
    yard.game.send("yes")
    assert yard.game.turn.commands == (("go", "east"),)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("hide among the cows", ("gesture", "hide")),
        ("build a campfire", ("gesture", "campfire")),
        ("add a stone to the keep", ("gesture", "heap")),
        ("how bad is my leg", ("sheet",)),
    ],
)
def test_answers_that_cost_nothing(yard, line, start):
    assert done(yard, line)[: len(start)] == start


def test_no_rat_is_a_ration(yard):
    assert yard.send("kill rat").error


def test_it_is_the_light_that_went_out(yard):
    yard.do("light torch", "x cows", "douse", "relight it")
    assert yard.state.flames


def test_in_a_fight_a_violent_verb_makes_it_the_enemy(yard):
    fight(yard)
    yard.do("x wheel")
    assert "wheel" not in " ".join(offered(yard, "push it into the pit"))


@pytest.mark.parametrize(
    ("line", "tool"), [("swing my club at the clerk", "club"), ("burn the puddle", "torch")]
)
def test_a_name_from_the_prose_or_a_form_that_is_gone_is_asked_about(yard, line, tool):
    fight(yard)
    assert offered(yard, line) == ("attack", "tin-man#1", tool)


@pytest.mark.parametrize("line", ["charge the tin man", "burn what's left of it"])
def test_other_words_for_a_blow(yard, line):
    fight(yard)
    assert done(yard, line)[:2] == ("attack", "tin-man#1")


def test_charging_past_is_no_blow_and_a_feather_is_its_own(yard):
    fight(yard)
    assert "away from the tin man" in yard.send("take the feather").error
    assert offered(yard, "charge past the tin man")[0] == "go"


def test_a_light_that_was_set_down_is_picked_up_on_a_yes(yard):
    fight(yard)
    yard.do("set down torch")
    assert offered(yard, "burn it with the torch") == ("hold", "torch")


@pytest.mark.parametrize("line", ["nah", "no, keep it"])
def test_declining_with_the_dice_down_spends_nothing(yard, line):
    fight(yard)
    yard.dice(threat=1).do("attack")
    assert yard.state.phase == "resisting"
    assert "resist" not in " ".join(done(yard, line))


def test_taking_cover_is_not_taking_the_blow(yard):
    fight(yard)
    yard.do("set down torch", "hold torch")
    assert "dodge" in offered(yard, "take cover behind the wheel")


def test_coaxing_is_for_the_enemy(yard):
    fight(yard)
    yard.send("here kitty kitty")
    assert "tin" in (yard.frame.error or str(yard.game.turn.commands))


def test_a_companion_by_a_pet_name_or_with_no_comma(sit):
    table = veteran(
        sit(YARD.replace('start = "start"', 'start = "start"\nbegin = [{ recruit = "fly" }]'))
    )
    assert "Fly stares" in table.do("what's wrong, girl?")
    assert offered(table, "Fly protect the cows")[1:3] == ("fly", "guard")


def test_treating_an_ailment_is_first_aid(yard):
    yard.set(stats={"stamina": 5}, items={"healers-kit": 1})
    assert offered(yard, "suck out the poison")[0] == "first_aid"


def test_a_format_1_phrase_still_pays_at_once(sit):
    action = '[rooms.start.actions.alms]\nsay = ["make offering", "pray"]\ndo = [{ ivory = -1 }]'
    table = veteran(sit(f'[adventure]\nid = "old"\nstart = "start"\n{ROOM}{action}'), ivory=3)
    table.do("pray")
    assert table.state.ivory == 2


TWO_THREATS = """
[rooms.start.actions.haul]
approach = "force"
threats = [{ text = "It burns", harm = "unarmed" }, { text = "The dog falls", fail = true }]
"""


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("blades", "no, I want to save the dog"),
        ("blades", "I'll take the hit but I don't want the dog to fall"),
        ("core", "use luck so I don't lose hold of her"),
    ],
)
def test_words_that_point_to_one_threat_never_settle_the_roll_another_way(sit, rules, line):
    table = sit('[adventure]\nid = "test"\nstart = "start"' + TWO_THREATS, rules)
    table.game.crawl.roller.source = lambda throw: None if throw.draw else [3] * throw.number
    table.do("haul")
    phase = table.game.send("roll").phase
    assert phase in ("assigning", "resisting")
    assert table.game.send(line).error
    assert table.state.phase == phase
