"""What is done with no question, and what becomes of a line that a question breaks off."""

import pytest

from heroes import veteran

QUAY = """
[adventure]
format = 2
id = "test"
start = "quay"
[rooms.quay]
lit = true
safe = true
text = "A heron watches the mud."
people = ["osk"]
items = ["candle", "rope"]
exits.north = { to = "bandstand", name = "peat track" }
exits.in = "barge"
actions.cross.label = "Wade across the channel"
actions.cross.say = ["wade channel"]
actions.cross.threats = [{ text = "You sink", fail = true }]
scenery.slab = { text = "Flat.", verbs.lift = "A search would find its edge." }
actions.toll = { label = "Pay the toll", say = ["pay toll"], do = [{ ivory = -1 }] }
[rooms.barge]
lit = true
safe = true
[rooms.bandstand]
lit = true
safe = true
exits.north = "lobby"
[rooms.lobby]
lit = true
safe = true
[people.osk]
sells = { lantern = 8 }
topics.lock = { label = "Ask why he is here", text = "Dry." }
"""


@pytest.fixture
def game(sit):
    return veteran(sit(QUAY), items={"club": 1}, ivory=2).game


def done(game, *lines):
    for line in lines:
        frame = game.send(line)
    assert not frame.error, frame.error
    return [ids for ids in game.turn.commands if ids[0] != "gesture"]


@pytest.mark.parametrize(
    ("line", "phase"), [("paddle over the channel", "stakes"), ("make camp until dawn", "resting")]
)
def test_a_guess_that_only_opens_a_prompt_is_not_asked_about(game, line, phase):
    assert game.send(line).phase == phase
    assert game.send("back").phase == "crawl"


def test_a_hedged_one_still_is(game):
    assert game.send("maybe paddle over the channel").phase == "crawl"


def test_the_rest_of_a_line_never_backs_out_of_its_own_stakes(game):
    assert done(game, "wade channel and go north") == [("act", "rooms.quay.actions.cross")]
    assert game.frame.phase == "stakes"


def test_a_yes_does_all_the_rest_of_the_line(game):
    assert game.send("settle up the toll, take the rope, then go north").error
    assert [ids[0] for ids in done(game, "yes")] == ["act", "take", "go"]


def test_a_yes_to_a_question_in_mid_line_does_too(game):
    done(game, "take the rope, settle up the toll, then go north")
    assert [ids[0] for ids in done(game, "yes")] == ["act", "go"]


@pytest.mark.parametrize(
    ("lines", "heading"),
    [
        (["take the peat track"], "north"),
        (["drive the cattle to the bandstand"], "north"),
        (["lead them north"], "north"),
        (["try the north way"], "north"),
        (["the bandstand"], "north"),
        (["climb aboard"], "in"),
        (["north", "carry on along the path"], "north"),
        (["north", "too dull, keep heading north"], "north"),
    ],
)
def test_an_exit_is_taken_by_plain_words_for_it(game, lines, heading):
    assert done(game, *lines) == [("go", heading)]


def test_going_with_no_exit_named_offers_the_ways_not_yet_taken(game):
    game.send("north")
    assert [each.order.ids for each in game.send("run through the arch").choices] == [
        ("go", "north")
    ]


@pytest.mark.parametrize("line", ["no just go north", "no, I can't afford it. go north"])
def test_a_no_may_come_with_what_to_do_instead(game, line):
    assert game.send("settle up the toll").error
    assert done(game, line) == [("go", "north")]


def test_a_yes_with_other_words_for_the_same_thing_is_a_yes(game):
    assert game.send("settle up the toll").error
    assert done(game, "sure, donate the toll") == [("act", "rooms.quay.actions.toll")]


@pytest.mark.parametrize("line", ["x lantern", "what's the lantern good for?"])
def test_a_ware_can_be_looked_at_before_it_is_bought(game, line):
    assert "costs 8 ivory" in game.send(line).text


@pytest.mark.parametrize("line", ["dig up whatever is buried", "look under the mud", "lift slab"])
def test_a_search_is_there_for_a_yes_after_a_look_in_vain(game, line):
    assert done(game, line, "yes")[0][0] == "search"


def test_a_coin_is_offered_to_the_one_deed_that_takes_ivory(game):
    assert game.send("drop a coin in the mud").choices[0].label == "Pay the toll"


def test_words_that_name_two_ways_are_asked_about(game):
    game.send("north")
    assert len(game.send("go down the peat track to the lobby").choices) == 2
    assert game.crawl.state.room == "bandstand"


def test_a_room_next_door_is_looked_toward_and_offered(game):
    assert done(game, "check out the bandstand") == [("peek", "look", "north")]
    assert done(game, "yes") == [("go", "north")]


def test_what_has_no_bearing_on_a_rest_gets_its_choices(game):
    game.send("rest")
    frame = game.send("wrapped in my blanket by a fire")
    assert frame.phase == "resting"
    assert "rule" in {each.order.tag for each in frame.choices}


def test_her_is_not_someone_whom_the_prose_calls_he(sit):
    pair = (
        QUAY.replace('["osk"]', '["osk", "nan"]')
        + """text = "His hat is wet."
[people.nan]
text = "She is knitting."
"""
    )
    game = sit(pair).game
    assert done(game, "talk to osk", "talk to her") == [("talk", "nan")]


def test_a_walk_is_not_cut_short_by_what_the_line_did_before_it(game):
    done(game, "drop club", "north", "north", "south")
    assert game.send("go to quay and take rope and go to lobby").error is None
    assert game.crawl.state.room == "lobby"


@pytest.mark.parametrize("line", ["wait, not yet", "I'd better ask", "oh, A is the worse"])
def test_thinking_aloud_passes_no_time_and_rolls_no_dice(game, line):
    game.send("wade channel")
    game.send(line)
    assert not game.turn or {"wait", "ask"}.isdisjoint(ids[0] for ids in game.turn.commands)


def test_both_of_three_things_is_asked_about(game):
    done(game, "drop club")
    assert "Yes or no?" in game.send("take both").error


def test_nobody_stabs_with_a_bow(sit):
    den = QUAY.replace("[rooms.barge]", '[rooms.barge]\nenemies = ["wolf"]\nmood = "unaware"')
    game = veteran(sit(den), items={"bow": 1, "knife": 1}).game
    assert done(game, "in", "stab it") == [("attack", "wolf#1", "knife")]


def test_a_question_about_what_must_first_be_picked_up_is_only_offered(game):
    assert game.send("light the candle?").error
    assert "candle" not in game.crawl.state.items


@pytest.mark.parametrize("line", ["who is that? go north", "we're dry, so go north"])
def test_a_deed_after_a_question_or_a_remark_is_done(game, line):
    assert done(game, line)[-1] == ("go", "north")


def test_a_question_for_someone_backs_out_of_a_roll(game):
    assert done(game, "wade channel", "ask osk why he is here")[0] == ("back_out",)


def test_a_number_may_stand_for_it(sit):
    den = QUAY.replace(
        "[rooms.barge]", '[rooms.barge]\nenemies = ["wolf", "wolf"]\nmood = "unaware"'
    )
    assert done(veteran(sit(den)).game, "in", "I've got 1 hp. sneak out")[0] == ("go", "out")


def test_what_is_inside_is_not_what_lies_beside(sit):
    game = sit(
        QUAY.replace("actions.toll =", 'features.crock.items = ["chalk"]\nactions.toll =')
    ).game
    assert done(game, "open the crock and take what's inside")[1:] == [("take", "chalk")]


def test_another_thing_may_be_named_for_the_one_offered(game):
    assert game.send("should I take the candle?").error
    assert done(game, "no, the rope") == [("take", "rope")]


def test_a_line_that_came_to_nothing_still_says_what_it_is(game):
    assert game.send("defenestrate the rope").error
    assert done(game, "take it") == [("take", "rope")]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("will you come with me?", "will not come"),
        ("have you seen my hat?", "can tell you nothing"),
        ("can you spare a hat?", "nothing of the kind"),
        ("why did they leave you?", "Ask why he is here. Yes or no?"),
    ],
)
def test_what_has_no_topic_is_answered_in_kind(game, line, told):
    game.send("talk to osk")
    assert told in game.send(line).error


def test_what_is_asked_of_someone_never_goes_to_the_dice(game):
    assert game.send("ask one of the herons where the lock is").error
